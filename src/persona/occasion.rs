//! The moments that a personality has lines for.

use crate::board::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Occasion {
    Greeting,
    Play,
    Capture,
    Sacrifice,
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
    pub const ALL: [Self; 13] = [
        Self::Greeting, Self::Play, Self::Capture, Self::Sacrifice, Self::Check, Self::Blunder,
        Self::Mistake, Self::Comeback, Self::Setback, Self::Mate, Self::Win, Self::Loss, Self::Draw,
    ];

    /// Its key in a personality file.
    #[rustfmt::skip]
    pub fn key(self) -> &'static str {
        [
            "greeting", "play", "capture", "sacrifice", "check", "blunder", "mistake", "comeback",
            "setback", "mate", "win", "loss", "draw",
        ][self as usize]
    }

    pub(super) fn ending(side: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == side { Self::Win } else { Self::Loss })
    }
}
