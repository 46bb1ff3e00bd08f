//! Keeps out all but the page that was opened at the printed address.

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

use super::Home;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone)]
pub(super) struct Guard {
    port: u16,
    home: Home,
}

impl Guard {
    pub fn new(port: u16, home: Home) -> Self {
        Self { port, home }
    }

    /// The start of every path.
    pub fn prefix(&self) -> String {
        format!("/{:032x}", self.home.key)
    }

    /// Another name that leads here is a trick of DNS.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    /// The answer to a request that goes no further.
    fn stop(&self, request: &Request) -> Option<Response> {
        let text =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_own_page =
            |origin: &str| origin.strip_prefix("http://").is_some_and(|host| self.is_own(host));
        // Numbers are compared in one step, so the time taken tells nothing.
        let number = |text: &str| u128::from_str_radix(text, 16).ok();
        let path = request.uri().path();
        let reason = if !text(header::HOST).is_some_and(|host| self.is_own(host)) {
            "Understudy answers only to 127.0.0.1 and localhost."
        } else if !text(header::ORIGIN).is_none_or(is_own_page) {
            "Understudy answers only to its own page."
        } else if let Some(code) = path.strip_prefix("/open/") {
            if number(code).is_some_and(|code| self.home.redeem(code)) {
                let query =
                    request.uri().query().map_or(String::new(), |query| format!("?{query}"));
                return Some(
                    Redirect::temporary(&format!("{}/{query}", self.prefix())).into_response(),
                );
            }
            "That link works only once. Open the address that 'understudy web' has printed."
        } else if path.split('/').nth(1).and_then(number) != Some(self.home.key) {
            "Open the whole address that 'understudy web' has printed."
        } else {
            return None;
        };
        Some((StatusCode::FORBIDDEN, reason).into_response())
    }
}

pub(super) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = match guard.stop(&request) {
        Some(response) => response,
        None => next.run(request).await,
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
