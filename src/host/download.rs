//! Requests to the sites that games are imported from.

use std::{io::Read, time::Duration};

use ureq::Agent;

use crate::{
    app::import::{Download, Response, Site},
    engine::search::Signals,
};

const USER_AGENT: &str = concat!("Understudy/", env!("CARGO_PKG_VERSION"), " (a chess coach)");
/// A longer reply is cut off there.
const MAX_BYTES: usize = 64 << 20;
/// After this long without a byte, a reply is given up.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(30));
/// Between two looks at whether it is still wanted.
const CHUNK_BYTES: u64 = 1 << 14;

fn address(site: Site) -> String {
    let variable = match site {
        Site::Lichess => "UNDERSTUDY_LICHESS_URL",
        Site::ChessCom => "UNDERSTUDY_CHESSCOM_URL",
    };
    let given = std::env::var(variable).ok().filter(|address| !address.is_empty());
    given.map_or(site.address().into(), |address| address.trim_end_matches('/').into())
}

fn agent() -> Agent {
    Agent::config_builder()
        .user_agent(USER_AGENT)
        .http_status_as_error(false)
        .timeout_resolve(PATIENCE)
        .timeout_connect(PATIENCE)
        .timeout_per_read(PATIENCE)
        .build()
        .new_agent()
}

/// With as much of the body as has come.
pub fn get(download: &Download, signals: &Signals) -> (Response, Vec<u8>) {
    let request =
        agent().get(address(download.site) + &download.path).header("Accept", &download.accept);
    let reply = match request.call() {
        Ok(reply) => reply,
        Err(error) => {
            let problem = Some(error.into_io().to_string());
            return (Response { status: None, problem }, Vec::new());
        }
    };
    let (status, mut reader, mut body) =
        (Some(reply.status().as_u16()), reply.into_body().into_reader(), Vec::new());
    let problem = loop {
        match reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut body) {
            Ok(0) => break None,
            Ok(_) if body.len() > MAX_BYTES || signals.is_stopped() => {
                break Some("given up".into());
            }
            Ok(_) => {}
            Err(error) => break Some(error.to_string()),
        }
    };
    (Response { status, problem }, body)
}
