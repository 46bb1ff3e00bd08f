//! What each address does.

use std::sync::atomic::{AtomicU32, Ordering};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{
        Path, Query, State,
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
    guard::{self, Guard},
};
use crate::{
    app::{Client, ProfileId, Upload},
    host::runtime::Inbox,
};

const MAX_MESSAGE_BYTES: usize = 16 << 10;
const MAX_UPLOAD_BYTES: usize = 32 << 20;
/// The messages that may wait for a page to read them.
const BACKLOG: usize = 256;
/// A report has its own style within it, and no script.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

type Hub = State<Inbox<Input>>;

pub(super) fn router(inbox: Inbox<Input>, guard: Guard) -> Router {
    let at = |path: &str| format!("{}{path}", guard.prefix());
    let home = at("/");
    Router::new()
        .route(&at(""), get(async move || Redirect::temporary(&home)))
        .route(&at("/"), get(async || Html(assets::index())))
        .route(&at("/page/{name}"), get(asset))
        .route(&at("/socket"), get(socket))
        .route(&at("/upload"), post(upload))
        .route(&at("/report/{job}"), get(report))
        .layer(middleware::from_fn_with_state(guard.clone(), guard::check))
        .with_state(inbox)
}

fn new_client() -> Client {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    Client(COUNT.fetch_add(1, Ordering::Relaxed))
}

async fn asset(Path(name): Path<String>) -> Response {
    match assets::file(&name) {
        Some((kind, content)) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn socket(State(inbox): Hub, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| relay(socket, inbox).await)
}

async fn relay(mut socket: WebSocket, inbox: Inbox<Input>) {
    let (client, (sender, mut outgoing)) = (new_client(), mpsc::channel::<String>(BACKLOG));
    let mut is_open = inbox.send(Input::Join(client, sender));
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
    State(inbox): Hub,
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
    let (answer, answered) = oneshot::channel();
    inbox.send(Input::Upload { client: new_client(), upload, answer });
    ([(header::CONTENT_TYPE, "application/json")], answered.await.unwrap_or_default())
        .into_response()
}

async fn report(State(inbox): Hub, Path(job): Path<String>) -> Response {
    let (page, answered) = oneshot::channel();
    inbox.send(Input::Report { job, page });
    match answered.await {
        Ok(Ok(page)) => {
            ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response()
        }
        Ok(Err(refusal)) => (StatusCode::NOT_FOUND, refusal.to_string()).into_response(),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}
