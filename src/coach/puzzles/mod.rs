//! Puzzles without end: a stock, a maker of more, their ratings and the solver's.

pub mod features;
mod lichess;
pub mod maker;
pub mod rating;
mod solver;
pub mod stock;
#[cfg(test)]
mod tests;
mod theme;

pub use lichess::read_lichess;
pub use solver::Solver;
pub use theme::PuzzleTheme;

use serde::{Deserialize, Serialize};

/// A puzzle is at a rating if it is within this many points of it.
pub const NEAR: u32 = 150;

/// Which puzzles are wanted. `None` takes any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Wanted {
    pub rating: Option<u32>,
    pub theme: Option<PuzzleTheme>,
}

impl Wanted {
    fn takes_themes(self, themes: &[PuzzleTheme]) -> bool {
        self.theme.is_none_or(|theme| themes.contains(&theme))
    }

    /// By how much a rating is too far from the one that is wanted.
    pub fn miss(self, rating: u32) -> u32 {
        self.rating.map_or(0, |wanted| wanted.abs_diff(rating).saturating_sub(NEAR))
    }
}
