//! How a game has ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::{
    board::Color,
    game::Outcome,
    pgn::{GameResult, Record},
    text::excerpt,
};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    Rule(Outcome),
    Resignation,
    Agreement,
    Time,
    /// As a file gives it, which may be not at all.
    Recorded(String),
    /// It was given up before the first move of the side that did so, and counts for nothing.
    Aborted,
    /// It is only looked through, and its file has no result.
    Unknown,
}

impl Ending {
    /// As the moves show it, or else the result.
    pub fn of(record: &Record) -> Option<Self> {
        if let Some(outcome) = record.game().outcome() {
            return Some(outcome.into());
        }
        let winner = match record.result {
            GameResult::Win(side) => Some(side),
            GameResult::Draw => None,
            GameResult::Unknown => return None,
        };
        // The sites say it in their own words.
        let termination = record.tags.get("Termination").unwrap_or_default().to_lowercase();
        let known = [
            ("on time", "time forfeit"),
            ("time forfeit", "time forfeit"),
            ("resignation", "resignation"),
        ];
        let known =
            known.into_iter().find(|(words, _)| winner.is_some() && termination.contains(words));
        let said = record.tags.get("Ending").or(known.map(|(_, cause)| cause));
        let cause = Cause::Recorded(excerpt(said.unwrap_or_default()));
        Some(Self { winner, cause })
    }

    pub fn result(&self) -> GameResult {
        match self.cause {
            Cause::Aborted | Cause::Unknown => GameResult::Unknown,
            _ => GameResult::of(self.winner),
        }
    }

    /// Such as ` by checkmate`, or nothing.
    pub fn how(&self) -> String {
        let cause = self.to_string();
        if cause.is_empty() { cause } else { format!(" by {cause}") }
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
            Cause::Aborted | Cause::Unknown => Ok(()),
        }
    }
}
