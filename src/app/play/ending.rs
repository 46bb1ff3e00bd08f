//! How a game has ended.

use std::fmt;

use crate::chess::{
    board::Color,
    game::Outcome,
    pgn::{GameResult, Record},
    text::excerpt,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Rule(Outcome),
    Resignation,
    Agreement,
    Time,
    /// As a file gives it, which may be not at all.
    Recorded(String),
}

impl Ending {
    /// An ending that the moves do not show.
    pub fn recorded(record: &Record) -> Option<Self> {
        let winner = match record.result {
            GameResult::Win(side) => Some(side),
            GameResult::Draw => None,
            GameResult::Unknown => return None,
        };
        let cause = Cause::Recorded(excerpt(record.tags.get("Ending").unwrap_or_default()));
        Some(Self { winner, cause })
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner(), cause: Cause::Rule(outcome) }
    }
}

/// Completes "White wins by ...".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::Rule(outcome) => outcome.fmt(f),
            Cause::Resignation => f.write_str("resignation"),
            Cause::Agreement => f.write_str("agreement"),
            Cause::Time if self.winner.is_some() => f.write_str("time forfeit"),
            Cause::Time => f.write_str("time forfeit against too little to mate"),
            Cause::Recorded(text) => f.write_str(text),
        }
    }
}
