//! What each address does.

use std::sync::atomic::{AtomicU32, Ordering};

use axum::{
    Extension, Router,
    body::{Body, to_bytes},
    extract::{
        DefaultBodyLimit, Path, Query, State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::{HeaderMap, StatusCode, header},
    middleware,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use serde::Deserialize;
use tokio::sync::{mpsc, oneshot};

use super::{
    Input, assets,
    guard::{self, Caller, Guard},
    hub::Page,
    joining,
};
use crate::{
    app::{Client, Now, ProfileId, Session, Upload},
    host::runtime::Inbox,
};

/// Room for a study's longest line, or a game that is pasted.
const MAX_MESSAGE_BYTES: usize = 256 << 10;
const MAX_UPLOAD_BYTES: usize = 32 << 20;
/// The messages that may wait for a page to read them.
const BACKLOG: usize = 256;
/// Where a report's diagrams lead.
const BOARD: &str = "../#position?fen=";
/// A report has its own style within it, and no script.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

#[derive(Clone)]
pub(super) struct Shared {
    pub inbox: Inbox<Input>,
}

impl Shared {
    /// `None` if the program is ending.
    pub async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> Option<T> {
        self.call(Caller(None), |session, _, _| ask(session)).await
    }

    /// As a client that makes this one call.
    async fn call<T: Send + 'static>(
        &self,
        Caller(device): Caller,
        call: impl FnOnce(&mut Session, Client, Now) -> T + Send + 'static,
    ) -> Option<T> {
        let (client, (answer, answered)) = (new_client(), oneshot::channel());
        self.inbox.send(Input::Call(Box::new(move |session, now| {
            if let Some(device) = device {
                session.admit(client, device);
            }
            answer.send(call(session, client, now)).ok();
            session.leave(client, now);
        })));
        answered.await.ok()
    }
}

pub(super) fn router(inbox: Inbox<Input>, guard: Guard) -> Router {
    let mut router = Router::new()
        .route(
            "/{key}",
            get(async |Path(key): Path<String>| Redirect::temporary(&format!("/{key}/"))),
        )
        .route("/{key}/", get(async || Html(assets::index())))
        .route(
            "/{key}/page/{name}",
            get(async |Path((_, name)): Path<(String, String)>| asset(&name)),
        )
        .route("/{key}/socket", get(socket))
        .route("/{key}/upload", post(upload))
        .route("/{key}/report/{job}", get(report));
    if let Some(devices) = guard.devices.clone() {
        router = router
            .route("/", get(joining::greet))
            .route("/join", get(joining::greet).post(joining::join))
            .route("/page/{name}", get(async |Path(name): Path<String>| asset(&name)))
            .route("/{key}/devices", get(joining::invite).post(joining::remove))
            .layer(Extension(devices));
    }
    router
        .layer(DefaultBodyLimit::max(MAX_MESSAGE_BYTES))
        .layer(middleware::from_fn_with_state(guard, guard::check))
        .with_state(Shared { inbox })
}

fn new_client() -> Client {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    Client(COUNT.fetch_add(1, Ordering::Relaxed))
}

fn asset(name: &str) -> Response {
    match assets::file(name) {
        Some((kind, content)) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn socket(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| relay(socket, shared.inbox, caller).await)
}

async fn relay(mut socket: WebSocket, inbox: Inbox<Input>, caller: Caller) {
    let (client, (sender, mut outgoing)) = (new_client(), mpsc::channel::<String>(BACKLOG));
    let mut is_open = inbox.send(Input::Join(client, Page { caller, sender }));
    while is_open {
        is_open = tokio::select! {
            text = outgoing.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await.is_ok(),
                None => false,
            },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => inbox.send(Input::Message(client, text.to_string())),
                message => matches!(message, Some(Ok(_))),
            },
        };
    }
    inbox.send(Input::Leave(client));
}

#[derive(Deserialize)]
struct UploadQuery {
    profile: Option<ProfileId>,
    name: String,
}

async fn upload(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
    Query(query): Query<UploadQuery>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let length = headers.get(header::CONTENT_LENGTH);
    let length = length.and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let bytes = match length > Some(MAX_UPLOAD_BYTES) {
        true => None,
        false => to_bytes(body, MAX_UPLOAD_BYTES).await.ok(),
    };
    let Some(bytes) = bytes else {
        return (StatusCode::PAYLOAD_TOO_LARGE, "A file may have at most 32 MB.").into_response();
    };
    let upload = Upload { profile: query.profile, name: query.name, bytes: bytes.into() };
    let answer = shared
        .call(caller, |session, client, now| session.receive_upload(client, upload, now))
        .await;
    ([(header::CONTENT_TYPE, "application/json")], answer.unwrap_or_default()).into_response()
}

async fn report(
    State(shared): State<Shared>,
    Extension(Caller(device)): Extension<Caller>,
    Path((_, job)): Path<(String, String)>,
) -> Response {
    match shared
        .ask(move |session| {
            session.report_html(device.map(|actor| actor.profile), &job, Some(BOARD))
        })
        .await
    {
        Some(Ok(page)) => {
            ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response()
        }
        Some(Err(refusal)) => (StatusCode::NOT_FOUND, refusal.to_string()).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
