//! Keeps out all but the page that was opened at the printed address.

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone)]
pub(super) struct Guard {
    port: u16,
    token: u128,
}

impl Guard {
    pub fn new(port: u16) -> Self {
        Self { port, token: rand::random() }
    }

    /// The start of every path.
    pub fn prefix(&self) -> String {
        format!("/{:032x}", self.token)
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}/", self.port, self.prefix())
    }

    /// Another name that leads here is a trick of DNS.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let text =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        if !text(header::HOST).is_some_and(|host| self.is_own(host)) {
            Some("Understudy answers only to 127.0.0.1 and localhost.")
        } else if text(header::ORIGIN).is_some_and(|origin| {
            !origin.strip_prefix("http://").is_some_and(|host| self.is_own(host))
        }) {
            Some("Understudy answers only to its own page.")
        } else if u128::from_str_radix(token, 16) != Ok(self.token) {
            // Numbers are compared in one step, so the time taken tells nothing.
            Some(
                "Open the whole address that 'understudy web' has printed. It changes at each start.",
            )
        } else {
            None
        }
    }
}

pub(super) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = match guard.refusal(&request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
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
