//! Chess.com's games, month by month from the newest back.

use chrono::{Days, Months, NaiveDate};
use serde::Deserialize;

use super::{Account, Batch, DownloadError, Fetch, VARIANT, account::Step};
use crate::chess::pgn::Reader;

/// A month's archive may lag behind by a day, and days differ round the world.
const SETTLING: Days = Days::new(3);

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct ArchivedGame {
    /// Bughouse has none.
    pgn: Option<String>,
    rules: Option<String>,
}

fn first_day(month: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(&format!("{month}/01"), "%Y/%m/%d").ok()
}

pub(super) fn read_archives(
    account: &Account,
    body: &str,
    is_whole: bool,
) -> Result<Step, DownloadError> {
    let failure = if is_whole { DownloadError::Garbled } else { DownloadError::CutOff };
    let Archives { archives } = serde_json::from_str(body).map_err(|_| failure)?;
    let mut left = Vec::new();
    // Only the month is taken from an address, so that a reply can lead to no other host.
    for address in archives {
        let day = address.rsplit_once("/games/").and_then(|(_, month)| first_day(month));
        left.push(day.ok_or(DownloadError::Garbled)?.format("%Y/%m").to_string());
    }
    left.sort_unstable();
    left.dedup();
    let Some(newest) = left.last().cloned() else { return Ok(Step::Status { is_missing: false }) };
    left.retain(|month| !account.months.contains(month));
    Ok(Step::Months { left, newest })
}

pub(super) fn read_month(
    fetch: &mut Fetch,
    mut left: Vec<String>,
    newest: String,
    body: &str,
    batch: &mut Batch,
) -> Result<Step, DownloadError> {
    let list = body.split_once("\"games\"").and_then(|(_, rest)| rest.split_once('['));
    let is_begun = body.trim().is_empty() || body.trim_start().starts_with('{');
    let mut rest =
        list.ok_or(if is_begun { DownloadError::CutOff } else { DownloadError::Garbled })?.1;
    // One game at a time, so that those before a cut are kept.
    while !rest.trim_start().starts_with(']') {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<ArchivedGame>();
        let game = match stream.next() {
            Some(Ok(game)) => game,
            Some(Err(error)) if !error.is_eof() => return Err(DownloadError::Garbled),
            _ => return Err(DownloadError::CutOff),
        };
        rest = rest[stream.byte_offset()..].trim_start().trim_start_matches(',');
        match game.pgn.as_deref().and_then(|pgn| Reader::of(pgn).next()) {
            _ if game.rules.is_some_and(|rules| rules != "chess") => batch.add(Err(VARIANT)),
            Some(Ok(raw)) => batch.offer(&raw, &fetch.account),
            _ => batch.add(Err("unreadable")),
        }
    }
    let is_settled = |month: &String| {
        *month != newest
            && first_day(month).is_some_and(|day| day + Months::new(1) + SETTLING <= fetch.today)
    };
    fetch.account.months.extend(left.pop().filter(is_settled));
    Ok(Step::Months { left, newest })
}
