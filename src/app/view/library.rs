//! The list of a profile's games, and the report on them.

use serde::{Deserialize, Serialize};

use super::Fate;
use crate::{
    app::{Id, import::Site},
    chess::pgn::Path,
    coach::report::sheet::Sheet,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GamesView {
    /// The unfinished first, and the latest first in each part.
    pub rows: Vec<GameRow>,
    /// Both from 1.
    pub page: usize,
    pub pages: usize,
    /// All of the profile's games, and those that the filter lets through.
    pub total: usize,
    pub found: usize,
    /// What is wrong with the filter.
    pub problem: Option<String>,
    /// The names under which games have been imported.
    pub players: Vec<String>,
    pub accounts: Vec<AccountView>,
    pub reviews: ReviewQueue,
}

/// Its fields up to `accuracy` are those of `games list --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRow {
    pub id: Id,
    pub white: String,
    pub black: String,
    /// As PGN writes it.
    pub result: String,
    /// As `2026-01-31`; empty if it is not known.
    pub date: String,
    pub source: Source,
    pub finished: bool,
    pub rated: bool,
    pub reviewed: bool,
    pub rating_change: Option<i32>,
    /// The profile's, once it is reviewed.
    pub accuracy: Option<f64>,
    /// Where to open it, for what a search has found in it.
    pub at: Option<Path>,
    /// Such as `You v Tal (1400)`.
    pub title: String,
    /// Such as `Won by checkmate`, `Aborted` or `Move 12`.
    pub state: String,
    /// For the profile, if it has played the game to its end.
    pub fate: Option<Fate>,
    pub can_remove: bool,
    /// That of the character who played, or else `person`.
    pub emblem: String,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Played,
    File,
    Lichess,
    ChessCom,
}

impl Source {
    pub fn name(self) -> &'static str {
        ["played", "file", "lichess", "chesscom"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AccountView {
    pub site: Site,
    pub name: String,
    /// Such as `Ann on Lichess`.
    pub title: String,
    /// Such as `Fetched on 2026-01-31`.
    pub state: String,
}

/// The games that wait for a review.
#[derive(Clone, Default, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewQueue {
    pub left: usize,
    pub is_paused: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportView {
    /// The profile's own that the filter lets through, and how many of the latest a report can cover.
    pub games: usize,
    pub most_games: usize,
    /// As in the list of games.
    pub problem: Option<String>,
    pub players: Vec<String>,
    pub reviews: ReviewQueue,
    /// On those that were reviewed when it was made.
    pub sheet: Option<Sheet>,
}
