//! The names of openings, from Lichess's public list as the `esca` crate ships it.

mod aliases;
mod lines;
mod search;

pub use lines::names;
pub use search::{completions, find_line, search_key};
use serde::Serialize;

use crate::chess::{board::Position, game::Game};

/// No named line is longer.
pub const LONGEST_LINE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Opening {
    pub eco: &'static str,
    /// As `Family: Variation, Subvariation`.
    pub name: &'static str,
}

impl Opening {
    /// By position, so the order of the moves does not matter.
    pub fn at(position: &Position) -> Option<Self> {
        let foreign = esca::Position::from_fen(&position.to_string()).ok()?;
        esca::openings::lookup(&foreign).map(|named| Self { eco: named.eco, name: named.name })
    }

    /// The last named position that a game has reached.
    pub fn of(game: &Game) -> Option<Self> {
        game.positions().iter().take(LONGEST_LINE + 1).rev().find_map(Self::at)
    }

    /// Such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }
}

impl std::fmt::Display for Opening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.name, self.eco)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transposition_has_the_same_name_and_a_game_keeps_its_last() {
        let name = |moves: &str| Opening::of(&Game::of("", moves)).map(|opening| opening.name);
        assert_eq!(name("e4 e5 Nf3 Nc6 Bb5"), Some("Ruy Lopez"));
        assert_eq!(name("Nf3 Nc6 e4 e5 Bb5 h5 h4"), Some("Ruy Lopez"));
        assert_eq!(name(""), None);
    }
}
