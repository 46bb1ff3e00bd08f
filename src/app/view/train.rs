//! What is shown of training: drills, openings and plans.

use serde::{Deserialize, Serialize};

use super::{JobView, LegalMove, Picture, Squares};
use crate::{
    app::{Id, Place, Sides},
    chess::{board::Color, pgn::Path},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrainView {
    /// How the practice of one's own mistakes stands.
    pub practice: String,
    /// Whether today's training has been left midway, and whether it has been finished.
    pub is_begun: bool,
    pub is_done: bool,
    /// `None` before the first puzzle.
    pub puzzle_rating: Option<u32>,
    /// Such as `12 of 20 solved.`
    pub puzzles: String,
    /// The id and the name of each.
    pub themes: Vec<(String, String)>,
    pub endgames: Vec<EndgameRow>,
    /// The reviewed games that were winning, and not won.
    pub spoiled: usize,
    /// The half-moves in each.
    pub repertoires: Sides<usize>,
    /// The id and the name of each character that can be prepared against.
    pub characters: Vec<(String, String)>,
    /// That of the people who are prepared against.
    pub rating: u32,
    /// Plans and opponents' games, the latest first.
    pub plans: Vec<JobView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EndgameRow {
    pub id: String,
    pub name: String,
    pub group: String,
    pub is_solved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillView {
    pub id: Id,
    /// Each command names the one that it saw.
    pub turn: u32,
    /// Such as `Practice: 2 of 5`, and `2 of 5`.
    pub heading: String,
    pub progress: String,
    /// Where it was begun; in a game, with the place of the move.
    pub back: Place,
    pub path: Option<Path>,
    /// Whether there is one to show. At first it may have to be dealt, and there may be none.
    pub has_exercise: bool,
    pub picture: Picture,
    pub near: Color,
    /// Empty unless a move is wanted.
    pub legal_moves: Vec<LegalMove>,
    pub is_finished: bool,
    pub task: String,
    /// Where it comes from, or an endgame's idea.
    pub source: String,
    /// The move of the game.
    pub played: Option<Squares>,
    pub feedback: String,
    pub is_wrong: bool,
    /// Whether it has just been done, unaided.
    pub is_solved: bool,
    pub arrow: Option<Squares>,
    /// Once it is over: its positions, to step through. The one in `picture` is among them.
    pub steps: Vec<Picture>,
    /// Whether it is a line that has ended, and so can become a game.
    pub can_play_on: bool,
    /// How many have been solved, and when any come back.
    pub summary: String,
}

/// Some moves from the usual start.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningRow {
    /// Such as `1. e4 c5`; and in UCI notation.
    pub moves: String,
    pub line: String,
    pub fen: String,
    pub opening: Option<String>,
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RepertoireView {
    pub side: Color,
    pub is_empty: bool,
    /// `None` while it is being made.
    pub sheet: Option<RepertoireSheet>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RepertoireSheet {
    /// The likeliest of `line_count`.
    pub lines: Vec<OpeningRow>,
    pub line_count: usize,
    pub gaps: Vec<OpeningRow>,
    /// The rest are from the profile's own games.
    pub wrong_turns: Vec<OpeningRow>,
    pub departures: Vec<DepartureRow>,
    /// Whether they repeat enough to make a repertoire of.
    pub can_adopt: bool,
}

/// Where a game has left the repertoire.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DepartureRow {
    pub id: Id,
    pub label: String,
    pub at: Path,
    /// Whether it was by the profile's own move.
    pub is_own: bool,
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanView {
    /// The profile's.
    pub side: Color,
    pub summary: String,
    pub lines: Vec<OpeningRow>,
}

/// What some games and the repertoires have in a position of a study.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BookView {
    /// The id of the games that are shown, as in a study's `trees`.
    pub tree: Option<String>,
    /// The commonest first.
    pub branches: Vec<BranchRow>,
    /// `None` unless the study has the usual start.
    pub repertoires: Option<Sides<RepertoireHere>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BranchRow {
    pub san: String,
    pub uci: String,
    pub games: u32,
    /// Wins, draws and losses, and the score in percent, for the player whose games they are.
    pub results: [u32; 3],
    pub score: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RepertoireHere {
    /// Whether it has the move that has led here.
    pub has_line: bool,
    /// Its moves from here, in SAN.
    pub moves: Vec<String>,
}
