//! What each address does.

use std::convert::Infallible;

use axum::{
    Json, Router,
    body::{Body, to_bytes},
    extract::{DefaultBodyLimit, Path, State},
    http::{HeaderMap, StatusCode, header},
    middleware,
    response::{Html, IntoResponse, Redirect, Response, Sse, sse::Event},
    routing::{get, post},
};
use futures_util::stream;

use super::{
    actions::Action,
    assets,
    guard::{self, Guard},
    session::{Handle, Session},
    views,
};

const MAX_ACTION_BYTES: usize = 16 << 10;
const MAX_UPLOAD_BYTES: usize = 32 << 20;
/// A report has its own style within it, and no script.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn router(handle: Handle, guard: Guard) -> Router {
    let at = |path: &str| format!("{}{path}", guard.prefix());
    let home = at("/");
    Router::new()
        .route(&at(""), get(async move || Redirect::temporary(&home)))
        .route(&at("/"), get(async || Html(assets::index())))
        .route(&at("/page/{name}"), get(asset))
        .route(&at("/events/{place}"), get(events))
        .route(
            &at("/cast"),
            get(async |State(handle): State<Handle>| Json(handle.ask(views::cast).await)),
        )
        .route(
            &at("/progress"),
            get(async |State(handle): State<Handle>| Json(handle.ask(views::progress).await)),
        )
        .route(&at("/insight/{ply}"), get(insight))
        .route(&at("/game.pgn"), get(pgn))
        .route(&at("/report.html"), get(report))
        .route(&at("/act"), post(act))
        .route(&at("/upload"), post(upload))
        .layer(DefaultBodyLimit::max(MAX_ACTION_BYTES))
        .layer(middleware::from_fn_with_state(guard.clone(), guard::check))
        .with_state(handle)
}

fn found(response: Option<impl IntoResponse>) -> Response {
    response.map_or(StatusCode::NOT_FOUND.into_response(), IntoResponse::into_response)
}

async fn asset(Path(name): Path<String>) -> Response {
    found(assets::file(&name).map(|(kind, content)| ([(header::CONTENT_TYPE, kind)], content)))
}

/// The whole state, now and whenever it changes. The game runs only while a page is at the `board`.
async fn events(State(handle): State<Handle>, Path(place): Path<String>) -> impl IntoResponse {
    let watcher = handle.watch(place == "board").await;
    Sse::new(stream::unfold(watcher, async |mut watcher| {
        let event = Event::default().data(watcher.next().await?);
        Some((Ok::<_, Infallible>(event), watcher))
    }))
}

/// A refusal is an answer like any other, so it is no error of HTTP's.
async fn act(State(handle): State<Handle>, Json(action): Json<Action>) -> impl IntoResponse {
    Json(handle.ask(|session| session.act(action).err()).await)
}

async fn upload(State(handle): State<Handle>, headers: HeaderMap, body: Body) -> Response {
    let length = headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let bytes = if length > Some(MAX_UPLOAD_BYTES) {
        None
    } else {
        to_bytes(body, MAX_UPLOAD_BYTES).await.ok()
    };
    let Some(bytes) = bytes else {
        return (StatusCode::PAYLOAD_TOO_LARGE, "A file may have at most 32 MB.").into_response();
    };
    handle.ask(|session| session.take_upload(bytes)).await;
    Json(()).into_response()
}

async fn insight(State(handle): State<Handle>, Path(ply): Path<usize>) -> Response {
    let Some((game, rating)) =
        handle.ask(move |session| session.reviewed_position(ply)).await.flatten()
    else {
        return Json(()).into_response();
    };
    found(tokio::task::spawn_blocking(move || Json(views::insight(&game, rating))).await.ok())
}

async fn pgn(State(handle): State<Handle>) -> Response {
    let text =
        handle.ask(|session: &mut Session| Some(session.live.as_ref()?.pgn())).await.flatten();
    found(text.map(|text| ([(header::CONTENT_TYPE, "application/x-chess-pgn")], text)))
}

async fn report(State(handle): State<Handle>) -> Response {
    let page =
        handle.ask(|session: &mut Session| Some(session.report.as_ref()?.html())).await.flatten();
    found(page.map(|page| ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page))))
}
