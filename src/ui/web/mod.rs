//! The application in a browser. It only carries messages to and from `app`; its routes are private.

mod address;
mod assets;
mod devices;
mod guard;
mod hub;
mod joining;
mod routes;

use std::{
    io,
    net::{SocketAddr, TcpListener},
    thread,
};

use self::guard::Guard;
pub(crate) use self::{address::Home, devices::Devices, hub::Input};
use crate::{app::Refusal, host::runtime::Runtime};

/// Serves until the program is told to end. Every change is saved as it is made.
pub(crate) fn serve(
    listener: TcpListener,
    home: Home,
    devices: Option<Devices>,
    runtime: Runtime<Input>,
) -> io::Result<Result<(), Refusal>> {
    let inbox = runtime.inbox();
    let router = routes::router(
        inbox.clone(),
        Guard { port: listener.local_addr()?.port(), home, devices: devices.clone() },
    );
    let network = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = network.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // A move is a small packet, and must not wait for company.
    let listener =
        axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
    thread::spawn(move || {
        network.block_on(async {
            axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()).await
        })
    });
    ctrlc::set_handler(move || _ = inbox.send(Input::Quit)).ok();
    Ok(hub::run(runtime, devices))
}
