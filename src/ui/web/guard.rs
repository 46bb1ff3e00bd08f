//! Keeps out all but the page that was opened at the printed address, and devices that have joined.

use std::net::{Ipv4Addr, SocketAddr};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

use super::{Home, devices::Devices};
use crate::app::Actor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/// What a device needs before it has a key.
const PUBLIC: [&str; 5] = ["/", "/join", "/page/icon.svg", "/page/base.css", "/page/pages.css"];

/// The device that has made a request, unless it is this machine.
#[derive(Clone, Copy)]
pub(super) struct Caller(pub Option<Actor>);

#[derive(Clone)]
pub(super) struct Guard {
    pub port: u16,
    pub home: Home,
    /// Only if the local network is served.
    pub devices: Option<Devices>,
}

fn refusal(reason: &'static str) -> Box<Response> {
    (StatusCode::FORBIDDEN, reason).into_response().into()
}

impl Guard {
    /// Another name that leads here is a trick of DNS.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_known = matches!(name, "127.0.0.1" | "localhost")
            || self.devices.is_some() && name.parse::<Ipv4Addr>().is_ok();
        is_known && port.parse() == Ok(self.port)
    }

    /// `None` for a page that needs no key. The error is the answer to a request that goes no further.
    fn identify(&self, request: &Request, is_local: bool) -> Result<Option<Caller>, Box<Response>> {
        let text =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = text(header::HOST).filter(|host| self.is_own(host)) else {
            return Err(refusal("Understudy answers only at the addresses that it has printed."));
        };
        if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(refusal("Understudy answers only to its own page."));
        }
        // Numbers are compared in one step, so the time taken tells nothing.
        let number = |text: &str| u128::from_str_radix(text, 16).ok();
        let path = request.uri().path();
        if let Some(code) = path.strip_prefix("/open/").filter(|_| is_local) {
            if !number(code).is_some_and(|code| self.home.redeem(code)) {
                return Err(refusal(
                    "That link works only once. Open the address that 'understudy web' has printed.",
                ));
            }
            let query = request.uri().query().map_or(String::new(), |query| format!("?{query}"));
            return Err(Redirect::temporary(&format!("/{:032x}/{query}", self.home.key))
                .into_response()
                .into());
        }
        let key = path.split('/').nth(1).and_then(number);
        match &self.devices {
            _ if is_local && key == Some(self.home.key) => Ok(Some(Caller(None))),
            None => Err(refusal("Open the whole address that 'understudy web' has printed.")),
            Some(_) if PUBLIC.contains(&path) => Ok(None),
            Some(devices) => match key.and_then(|key| devices.find(key)) {
                Some(device) => Ok(Some(Caller(Some(device.actor)))),
                None => Err(refusal(
                    "This device has not joined, or has been removed. Scan the code on the computer that runs Understudy.",
                )),
            },
        }
    }
}

pub(super) async fn check(
    State(guard): State<Guard>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.identify(&request, peer.ip().is_loopback()) {
        Err(response) => *response,
        Ok(caller) => {
            if let Some(caller) = caller {
                request.extensions_mut().insert(caller);
            }
            next.run(request).await
        }
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
