//! What is shown of a study. Its lines of moves are in UCI notation, with spaces between.

use serde::{Deserialize, Serialize};

use super::{BookView, LegalMove, Picture, Squares};
use crate::{app::Id, chess::board::Color};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudyRow {
    pub id: Id,
    pub title: String,
    /// Such as `24 half-moves · 2026-01-31`.
    pub details: String,
    /// Of the position that was last worked on.
    pub fen: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudyView {
    pub id: Id,
    pub title: String,
    /// The side that starts at the bottom of the board.
    pub near: Color,
    /// The game that it is about.
    pub game: Option<Id>,
    /// The start comes first.
    pub nodes: Vec<StudyNode>,
    /// The id and the name of each character whose odds can be asked for.
    pub characters: Vec<(String, String)>,
    /// Likewise of each set of games whose opening tree can be shown.
    pub trees: Vec<(String, String)>,
    /// Those that can be asked for, and those of a row's `trend`.
    pub ratings: Vec<u32>,
    pub trend_ratings: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudyNode {
    pub uci: String,
    /// The move's number, such as `3...`.
    pub label: String,
    pub san: String,
    /// `??`, `?`, `?!`, `!?`, `!`, `!!` or nothing.
    pub mark: String,
    pub comment: String,
    /// Places in `nodes`. The first goes on with this line, and the others start variations.
    pub next: Vec<usize>,
}

/// The position at a client's cursor, with all that has been found there so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionView {
    /// The cursor's line, and as much of it as the study has.
    pub asked: Option<String>,
    pub line: String,
    pub picture: Picture,
    pub legal_moves: Vec<LegalMove>,
    /// Such as `White to move` or `Checkmate`.
    pub status: String,
    pub opening: Option<String>,
    pub evaluation: Option<Evaluation>,
    pub lines: Vec<EngineLine>,
    /// That of the lines, in half-moves.
    pub depth: u32,
    pub is_deepening: bool,
    /// Whose odds these are. A character that is gone gives way to people.
    pub rating: u32,
    pub character: Option<String>,
    /// Every legal move, the likeliest first.
    pub moves: Vec<MoveRow>,
    /// Of the move that has led here.
    pub explained: Option<Explained>,
    pub book: Option<BookView>,
}

/// Both are for White.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluation {
    /// Such as `+0.3`, `#-2` or `1-0`.
    pub score: String,
    /// In percent.
    pub chance: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineLine {
    pub score: String,
    pub moves: Vec<LineMove>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineMove {
    /// With its number where a line has that, such as `3. Bb5`.
    pub text: String,
    pub uci: String,
    pub squares: Squares,
}

/// What the coach makes of a move.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explained {
    /// Such as `18. Qh3`.
    pub title: String,
    /// `??`, `?`, `?!` or nothing.
    pub mark: String,
    pub sentence: String,
    /// From the position after the move, and from the one before it.
    pub refutation: Vec<LineMove>,
    pub better: Vec<LineMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveRow {
    pub san: String,
    pub uci: String,
    /// Whether it is likely, among the engine's best, or in the study.
    pub is_notable: bool,
    /// From 0 to 1, and such as `40%` or `few`.
    pub share: f32,
    pub share_text: String,
    /// Its share at each of the study's `trend_ratings`. This and the rest come a moment later.
    pub trend: Vec<f32>,
    /// For White.
    pub score: Option<String>,
    /// The mover's in percent: against the best reply, and against those that these players make.
    pub chances: Option<[u32; 2]>,
    pub trap: Option<Trap>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trap {
    pub sentence: String,
    /// The move, the reply that falls for it, and what follows.
    pub moves: Vec<LineMove>,
}
