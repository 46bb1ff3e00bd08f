//! The game in a browser. It only translates to and from `play` and `coach`; its routes are private.

mod actions;
mod assets;
mod guard;
mod jobs;
mod routes;
mod session;
mod setup;
mod views;

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
};

use self::{guard::Guard, session::Handle};
use crate::app::play::{Config, Store};

pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// On loopback only. Port 0 picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { guard: Guard::new(listener.local_addr()?.port()), listener })
    }

    /// With the token that every call needs.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the program is ended. Every change is saved as it is made.
    pub fn run(self, store: Store, config: Config) -> io::Result<()> {
        let router = routes::router(Handle::spawn(store, config), self.guard);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A move is a small packet, and must not wait for company.
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
            axum::serve(listener, router).await
        })
    }
}
