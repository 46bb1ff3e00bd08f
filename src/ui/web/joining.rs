//! The plain pages by which a device joins, and by which this machine invites and removes devices.

use std::net::SocketAddr;

use axum::{
    Extension, Form,
    extract::{ConnectInfo, Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Redirect, Response},
};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Deserialize;

use super::{Input, devices::Devices, guard::Caller, routes::Shared};
use crate::app::{ProfileSummary, YOU};

const COOKIE: &str = "understudy_device";

fn page(status: StatusCode, title: &str, content: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) " · Understudy" }
            link rel="icon" href="/page/icon.svg";
            link rel="stylesheet" href="/page/base.css";
            link rel="stylesheet" href="/page/pages.css";
            main class="sheaf narrow joining" { h1 { (title) } (content) }
        }
    };
    (status, Html(page.into_string())).into_response()
}

fn code_page(problem: Option<String>) -> Response {
    let status = if problem.is_some() { StatusCode::FORBIDDEN } else { StatusCode::OK };
    let content = html! {
        form class="card setup" action="/join" {
            @if let Some(problem) = problem { p role="alert" { (problem) } }
            label class="field" {
                strong { "The code that the other computer shows" }
                input name="code" required autocomplete="off" autocapitalize="characters" autofocus;
            }
            button class="primary" { "Join" }
        }
    };
    page(status, "Join Understudy", content)
}

async fn profiles(shared: &Shared) -> Vec<ProfileSummary> {
    shared.ask(|session| session.profiles().unwrap_or_default()).await.unwrap_or_default()
}

async fn profile_page(shared: &Shared, code: &str, problem: Option<String>) -> Response {
    let content = html! {
        @if let Some(problem) = problem { p role="alert" { (problem) } }
        form class="card setup" method="post" action="/join" {
            input type="hidden" name="code" value=(code);
            label class="field" { strong { "I am new here, and my name is" } input name="name" required maxlength="40"; }
            button class="primary" { "Join" }
        }
        form class="card setup" method="post" action="/join" {
            input type="hidden" name="code" value=(code);
            strong { "Or go on with a profile, with its games and its rating" }
            div class="buttons" {
                @for profile in profiles(shared).await {
                    button name="name" value=(profile.name) {
                        @if profile.name == YOU { "Host, who runs Understudy" } @else { (profile.name) }
                    }
                }
            }
        }
    };
    page(StatusCode::OK, "Who plays on this device?", content)
}

/// Where a device that has joined before belongs.
fn known_address(devices: &Devices, headers: &HeaderMap) -> Option<String> {
    let mut cookies = headers.get(header::COOKIE)?.to_str().ok()?.split(';');
    let key = cookies.find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='))?;
    Some(format!("/{}/", devices.find(u128::from_str_radix(key, 16).ok()?)?.key))
}

#[derive(Deserialize)]
pub(super) struct Joiner {
    code: Option<String>,
    #[serde(default)]
    name: String,
}

pub(super) async fn greet(
    State(shared): State<Shared>,
    Extension(devices): Extension<Devices>,
    Query(joiner): Query<Joiner>,
    headers: HeaderMap,
) -> Response {
    if let Some(address) = known_address(&devices, &headers) {
        return Redirect::to(&address).into_response();
    }
    let Some(code) = joiner.code else { return code_page(None) };
    match devices.check_code(&code) {
        Ok(()) => profile_page(&shared, &code, None).await,
        Err(problem) => code_page(Some(problem.to_string())),
    }
}

pub(super) async fn join(
    State(shared): State<Shared>,
    Extension(devices): Extension<Devices>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Form(Joiner { code, name }): Form<Joiner>,
) -> Response {
    if let Some(address) = known_address(&devices, &headers) {
        return Redirect::to(&address).into_response();
    }
    let code = code.unwrap_or_default();
    if let Err(problem) = devices.check_code(&code) {
        return code_page(Some(problem.to_string()));
    }
    let label = format!("{}, since {}", peer.ip(), chrono::Local::now().format("%Y-%m-%d %H:%M"));
    let joined = match shared.ask(move |session| session.pick_profile(&name)).await {
        Some(Ok(profile)) => devices.add(profile, label).map_err(|problem| problem.to_string()),
        Some(Err(refusal)) => Err(refusal.to_string()),
        None => return StatusCode::SERVICE_UNAVAILABLE.into_response(),
    };
    match joined {
        Ok(device) => {
            let cookie = format!(
                "{COOKIE}={}; Max-Age=31536000; Path=/; HttpOnly; SameSite=Lax",
                device.key
            );
            ([(header::SET_COOKIE, cookie)], Redirect::to(&format!("/{}/", device.key)))
                .into_response()
        }
        Err(problem) => profile_page(&shared, &code, Some(problem)).await,
    }
}

pub(super) async fn invite(
    State(shared): State<Shared>,
    Extension(devices): Extension<Devices>,
    Extension(Caller(device)): Extension<Caller>,
) -> Response {
    if device.is_some() {
        return StatusCode::FORBIDDEN.into_response();
    }
    let profiles = profiles(&shared).await;
    let name = |id| {
        profiles.iter().find(|profile| profile.id == id).map_or("Nobody", |profile| &profile.name)
    };
    let drawing = devices.qr_code().map(|code| code.render::<qrcode::render::svg::Color>().build());
    let drawing = drawing.unwrap_or_default();
    let content = html! {
        section class="card" {
            p { "Scan this with a phone or tablet on the same network." }
            div class="qr" role="img" aria-label="A QR code of the address and the code" {
                (PreEscaped(&drawing[drawing.find("<svg").unwrap_or(0)..]))
            }
            p {
                "Or open " strong { (devices.origins().join(" or ")) } " on it, and type the code "
                strong id="code" { (devices.code()) } "."
            }
            p class="quiet" { "This is plain HTTP, for a network that you trust. Whoever has the code can pick any profile." }
        }
        form class="card" method="post" {
            h2 { "Devices that have joined" }
            @for device in devices.all() {
                p class="device" {
                    span { strong { (name(device.actor.profile)) } " " span class="quiet" { (device.label) } }
                    button name="device" value=(device.actor.device) { "Remove" }
                }
            }
            @if devices.all().is_empty() { p class="quiet" { "None yet. Reload this page to see who has joined." } }
        }
        div class="buttons" { a class="button primary" href="./#cast" { "Back to the opponents" } }
    };
    page(StatusCode::OK, "Invite a device", content)
}

#[derive(Deserialize)]
pub(super) struct Removal {
    device: u32,
}

pub(super) async fn remove(
    State(shared): State<Shared>,
    Extension(devices): Extension<Devices>,
    Extension(Caller(caller)): Extension<Caller>,
    Form(Removal { device }): Form<Removal>,
) -> Response {
    if caller.is_some() {
        return StatusCode::FORBIDDEN.into_response();
    }
    let saved = devices.remove(device);
    shared.inbox.send(Input::Dismiss(device));
    match saved {
        Ok(()) => Redirect::to("devices").into_response(),
        Err(error) => {
            let text = format!(
                "It is removed only until Understudy ends, since that cannot be saved: {error}."
            );
            (StatusCode::INSUFFICIENT_STORAGE, text).into_response()
        }
    }
}
