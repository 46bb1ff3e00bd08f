//! The moments that a personality has lines for, and what a line may mention.

use crate::chess::board::{Color, Move, Position, Role, Square};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
pub enum Occasion {
    Greeting,
    AfterWin,
    AfterLoss,
    AfterDraw,
    Opening,
    Play,
    Capture,
    Castle,
    Promotion,
    Sacrifice,
    Tactic,
    Check,
    Blunder,
    Mistake,
    Comeback,
    Setback,
    Mate,
    Win,
    Loss,
    Draw,
}

impl Occasion {
    #[rustfmt::skip]
    pub const ALL: [Self; 20] = [
        Self::Greeting, Self::AfterWin, Self::AfterLoss, Self::AfterDraw, Self::Opening, Self::Play,
        Self::Capture, Self::Castle, Self::Promotion, Self::Sacrifice, Self::Tactic, Self::Check,
        Self::Blunder, Self::Mistake, Self::Comeback, Self::Setback, Self::Mate, Self::Win, Self::Loss,
        Self::Draw,
    ];

    /// Its key in a personality file.
    #[rustfmt::skip]
    pub fn key(self) -> &'static str {
        [
            "greeting", "after_win", "after_loss", "after_draw", "opening", "play", "capture", "castle",
            "promotion", "sacrifice", "tactic", "check", "blunder", "mistake", "comeback", "setback",
            "mate", "win", "loss", "draw",
        ][self as usize]
    }

    pub(super) fn ending(side: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == side { Self::Win } else { Self::Loss })
    }
}

/// The placeholders that format 1 lacks.
const NEWER: [&str; 3] = ["{square}", "{opening}", "{tactic}"];

/// What a line's placeholders stand for.
#[derive(Clone, Copy, Default)]
pub(super) struct Mentions {
    pub piece: Option<Role>,
    pub square: Option<Square>,
    pub opening: Option<&'static str>,
    pub tactic: Option<&'static str>,
}

impl Mentions {
    /// The piece that moves, and where to.
    pub fn of_move(position: &Position, mv: Move) -> Self {
        Self {
            piece: Some(position.mover(mv).role()),
            square: Some(mv.landing()),
            ..Self::default()
        }
    }

    /// `None` if the line mentions what is not there. A placeholder in doubled braces stays as text.
    pub fn fill(&self, line: &str) -> Option<String> {
        let square = self.square.map(|square| square.to_string());
        let mut text = line.replace("{piece}", self.piece.map_or("piece", Role::name));
        for (name, value) in NEWER.into_iter().zip([square.as_deref(), self.opening, self.tactic]) {
            let mut parts = Vec::new();
            for part in text.split(&format!("{{{name}}}")) {
                parts.push(if part.contains(name) {
                    part.replace(name, value?)
                } else {
                    part.into()
                });
            }
            text = parts.join(name);
        }
        Some(text)
    }

    /// A line of format 1, written so that it still says the same.
    pub fn from_format_1(line: &str) -> String {
        NEWER
            .iter()
            .fold(line.into(), |text: String, name| text.replace(name, &format!("{{{name}}}")))
    }
}
