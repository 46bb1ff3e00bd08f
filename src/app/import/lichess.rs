//! Lichess's games, in pages from the newest back.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{Account, Batch, DownloadError, account::Step};
use crate::chess::pgn::{Reader, Tags};

/// Lichess sends 20 games a second, so a page takes 15 s.
const PAGE: usize = 300;
/// It takes no earlier time.
const EARLIEST_MS: i64 = 1_356_998_400_070;

/// Times are the seconds at which games began.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Cursor {
    /// All earlier games are had.
    since: Option<i64>,
    pass: Option<Pass>,
}

/// A way back to `since`, which has been begun.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Pass {
    /// All later games are had, and of this second those with these addresses.
    until: i64,
    seen: Vec<String>,
    /// What `since` becomes: the time of the newest game, or of the oldest that was still going on.
    next_since: i64,
}

impl Cursor {
    pub fn is_midway(&self) -> bool {
        self.pass.is_some()
    }

    pub fn path(&self, name: &str) -> String {
        let mut path = format!("/api/games/user/{name}?max={PAGE}&clocks=true&ongoing=true");
        if let Some(since) = self.since {
            path += &format!("&since={}", (1000 * since).max(EARLIEST_MS));
        }
        if let Some(pass) = &self.pass {
            path += &format!("&until={}", (1000 * pass.until + 999).max(EARLIEST_MS));
        }
        path
    }

    /// Returns false for a game that this pass has met already.
    fn note(&mut self, began: i64, tags: &Tags) -> bool {
        let first = Pass { until: began, seen: Vec::new(), next_since: began };
        let (pass, address) =
            (self.pass.get_or_insert(first), tags.get("Site").unwrap_or_default());
        if began < pass.until {
            (pass.until, pass.seen) = (began, Vec::new());
        } else if began > pass.until || pass.seen.iter().any(|seen| seen == address) {
            return false;
        }
        pass.seen.push(address.into());
        let is_aborted = tags.get("Termination") == Some("Abandoned");
        if tags.get("Result") == Some("*") && !is_aborted {
            pass.next_since = began;
        }
        true
    }
}

fn began(tags: &Tags) -> Option<i64> {
    let text = format!("{} {}", tags.get("UTCDate")?, tags.get("UTCTime")?);
    Some(NaiveDateTime::parse_from_str(&text, "%Y.%m.%d %H:%M:%S").ok()?.and_utc().timestamp())
}

pub(super) fn read(
    account: &mut Account,
    is_resumed: bool,
    body: &str,
    mut is_whole: bool,
    batch: &mut Batch,
) -> Result<Step, DownloadError> {
    if !body.trim().is_empty() && !body.trim_start().starts_with('[') {
        return Err(DownloadError::Garbled);
    }
    let mut games = Vec::new();
    for raw in Reader::of(body) {
        match raw {
            Ok(raw) if !raw.is_cut_off => games.push((began(&raw.tags), raw)),
            _ => is_whole = false,
        }
    }
    games.sort_by_key(|&(began, _)| std::cmp::Reverse(began));
    let (is_first, mut has_moved) = (account.lichess == Cursor::default(), false);
    for (began, raw) in &games {
        let is_new = began.is_none_or(|began| account.lichess.note(began, &raw.tags));
        has_moved |= is_new && began.is_some();
        if is_new {
            batch.offer(raw, account);
        }
    }
    let cursor = &mut account.lichess;
    let until = cursor.pass.as_ref().map(|pass| pass.until);
    if !is_whole {
        return Err(DownloadError::CutOff);
    } else if is_first && games.is_empty() {
        return Ok(Step::Status { is_missing: false });
    } else if has_moved && until > cursor.since {
        // Even after a short page, since a stream can end early without a sign.
        return Ok(Step::Games { is_resumed });
    }
    cursor.since = cursor.pass.take().map(|pass| pass.next_since).or(cursor.since);
    Ok(if is_resumed { Step::Games { is_resumed: false } } else { Step::Done })
}
