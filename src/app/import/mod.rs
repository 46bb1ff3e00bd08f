//! Games that join a profile's library, from a file or from an account on a site.

mod account;
mod chesscom;
mod lichess;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(super) use self::account::{Account, DownloadError, Fetch};
pub use self::account::{Download, Response, Site};
use super::{game::imported, view::Source};
use crate::{
    chess::{
        board::{Color, Position},
        pgn::{GameResult, Problem, RawGame, Record},
        text::counted,
    },
    coach::{
        learn::{Kept, Player},
        library::Facts,
    },
};

/// Games are stored this many at a time.
const BATCH: usize = 500;
const VARIANT: &str = "in another variant";
const ABORTED: &str = "aborted";
const UNFINISHED: &str = "unfinished";
const OF_OTHERS: &str = "of other players";

/// A game that is ready to be stored.
#[derive(Deserialize, Serialize)]
pub struct Arrival {
    pub(super) pgn: String,
    pub(super) state: String,
    pub(super) source: Source,
    pub(super) facts: Facts,
}

/// A game of a file, or why it is skipped.
pub struct Found(Result<Arrival, &'static str>);

impl Kept for Found {
    const PURPOSE: &'static str = "imported";

    fn of(record: &Record, side: Color) -> Self {
        Self(Arrival::of(record, side, Source::File))
    }
}

impl Arrival {
    fn of(record: &Record, side: Color, source: Source) -> Result<Self, &'static str> {
        let termination = record.tags.get("Termination").unwrap_or_default().to_lowercase();
        let has_no_result = record.result == GameResult::Unknown;
        if record.chess960 || record.start.hash() != Position::default().hash() {
            Err(VARIANT)
        } else if has_no_result && (source != Source::File || termination == "unterminated") {
            Err(if termination == "abandoned" { ABORTED } else { UNFINISHED })
        } else if record.line.moves.len() < 2 {
            Err(ABORTED)
        } else if record.is_cut_off {
            Err("cut off")
        } else {
            let (pgn, state) = imported(record.clone(), side, source);
            Ok(Self { pgn, state, source, facts: Facts::of(record, Some(side)) })
        }
    }
}

/// What an import has come to, so far or in the end.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportTally {
    pub added: usize,
    /// Those that were stored already.
    pub known: usize,
    /// By reason.
    pub skipped: BTreeMap<String, usize>,
}

impl ImportTally {
    /// Such as `Added 2 games. Skipped: 1 aborted.`
    pub fn text(&self) -> String {
        let mut text = match self.added {
            0 => "There is no new game.".into(),
            added => format!("Added {}.", counted(added, "game")),
        };
        match self.known {
            0 => {}
            1 => text += " 1 was here already.",
            known => text += &format!(" {known} were here already."),
        }
        let reasons = self.skipped.iter().map(|(reason, count)| format!("{count} {reason}"));
        if !self.skipped.is_empty() {
            text += &format!(" Skipped: {}.", Vec::from_iter(reasons).join(", "));
        }
        text
    }

    fn skip(&mut self, reason: &str, count: usize) {
        if count > 0 {
            *self.skipped.entry(reason.into()).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.added += other.added;
        self.known += other.known;
        for (reason, &count) in &other.skipped {
            self.skip(reason, count);
        }
    }
}

/// Games that are stored as one, with a tally of those that were left out.
#[derive(Default, Deserialize, Serialize)]
pub struct Batch {
    pub(super) games: Vec<Arrival>,
    pub(super) tally: ImportTally,
}

impl Batch {
    /// For a player who was found among this many games of files. There is at least one.
    pub fn split(player: Player<Found>, games_read: usize) -> Vec<Self> {
        let (mut batches, mut batch) = (Vec::new(), Self::default());
        let own = player.games.len() + player.skipped.values().sum::<usize>();
        batch.tally.skip(OF_OTHERS, games_read.saturating_sub(own));
        for (reason, count) in player.skipped {
            match reason {
                "repeated" => batch.tally.known += count,
                "without moves" => batch.tally.skip(ABORTED, count),
                reason => batch.tally.skip(reason, count),
            }
        }
        for Found(found) in player.games {
            if batch.games.len() == BATCH {
                batches.push(std::mem::take(&mut batch));
            }
            batch.add(found);
        }
        batches.push(batch);
        batches
    }

    fn add(&mut self, found: Result<Arrival, &'static str>) {
        match found {
            Ok(game) => self.games.push(game),
            Err(reason) => self.tally.skip(reason, 1),
        }
    }

    /// A game that a site has sent for this account.
    fn offer(&mut self, raw: &RawGame, account: &Account) {
        let is_own = |&side: &Color| {
            raw.tags.player(side).is_some_and(|name| name.eq_ignore_ascii_case(&account.name))
        };
        self.add(match (raw.parse(), Color::ALL.into_iter().find(is_own)) {
            (Err(error), _) if matches!(error.problem, Problem::Variant(_)) => Err(VARIANT),
            (Err(_), _) => Err("unreadable"),
            (_, None) => Err(OF_OTHERS),
            (Ok(record), Some(side)) => Arrival::of(&record, side, account.site.source()),
        });
    }
}
