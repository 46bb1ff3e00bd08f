//! All that a front end shows of a game, as plain data. Its text is safe to show.

use serde::Serialize;

use super::LiveGame;
use crate::chess::{
    board::Color,
    game::{move_label, san},
    openings::Opening,
    text::printable,
};

#[derive(Serialize)]
pub(crate) struct Snapshot {
    /// White, then Black.
    pub players: [Player; 2],
    pub start_fen: String,
    pub moves: Vec<PlayedMove>,
    pub is_check: bool,
    /// The rule by which a draw could be claimed now.
    pub claim: Option<String>,
    pub is_rated: bool,
    /// Set once the game is over.
    pub verdict: Option<String>,
    pub opening: Option<Opening>,
}

#[derive(Serialize)]
pub(crate) struct Player {
    pub name: String,
    /// The name, with an engine's strength.
    pub title: String,
    pub is_person: bool,
    /// Whether it is one of the built-in personalities.
    pub is_built_in: bool,
    pub is_to_move: bool,
    pub seconds_left: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct PlayedMove {
    /// Its number, such as `3...`.
    pub label: String,
    pub san: String,
    pub uci: String,
    /// Of the position after it.
    pub fen: String,
    /// What was said, or what a PGN file says.
    pub remarks: Vec<String>,
}

impl LiveGame {
    pub fn snapshot(&self) -> Snapshot {
        let player = |side: Color| Player {
            name: self.seat(side).name(),
            title: self.seat(side).title(),
            is_person: self.is_person(side),
            is_built_in: self.seat(side).bot().is_some_and(|bot| bot.file.is_none()),
            is_to_move: !self.is_over() && self.turn() == side,
            seconds_left: self.remaining(side).map(|left| left.as_secs_f64()),
        };
        let mut moves = Vec::new();
        for (annotated, positions) in self.annotated().iter().zip(self.game.positions().windows(2))
        {
            moves.push(PlayedMove {
                label: move_label(&positions[0]),
                san: san(&positions[0], annotated.mv),
                uci: annotated.mv.uci(self.record.chess960),
                fen: positions[1].to_string(),
                remarks: annotated.prose().iter().map(|remark| printable(remark)).collect(),
            });
        }
        let claim = self.game.outcome_with_claims().filter(|_| !self.is_over());
        Snapshot {
            players: Color::ALL.map(player),
            start_fen: self.record.start.to_string(),
            moves,
            is_check: self.game.position().in_check(),
            claim: claim.map(|outcome| outcome.to_string()),
            is_rated: self.is_rated,
            verdict: self.verdict(),
            opening: Opening::of(&self.game),
        }
    }
}
