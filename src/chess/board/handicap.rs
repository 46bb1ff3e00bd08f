//! Games at odds, in which one side starts without a man.

use serde::{Deserialize, Serialize};

use super::{Color, Position};

/// What is given: by custom the f-pawn, or the piece on the queen's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Handicap {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
}

impl Handicap {
    pub const ALL: [Self; 5] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    pub fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen"][self as usize]
    }

    /// The start in which this side gives it.
    pub fn start(self, giver: Color) -> Position {
        let pieces = ["rnbqkbnr", "r1bqkbnr", "rn1qkbnr", "1nbqkbnr", "rnb1kbnr"][self as usize];
        let pawns = if self == Self::Pawn { "ppppp1pp" } else { "pppppppp" };
        let board = match giver {
            Color::White => {
                format!("rnbqkbnr/pppppppp/8/8/8/8/{}", [pawns, pieces].join("/").to_uppercase())
            }
            Color::Black => format!("{pieces}/{pawns}/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        };
        // A castling right without its rook is dropped.
        format!("{board} w KQkq - 0 1").parse().expect("a test reads each start")
    }

    /// The one that a game starts with, and who gives it.
    pub fn of(start: &Position) -> Option<(Self, Color)> {
        if start.occupied().size() != 31 {
            return None;
        }
        let all = Self::ALL.into_iter().flat_map(|one| Color::ALL.map(|giver| (one, giver)));
        all.into_iter().find(|&(one, giver)| one.start(giver).hash() == start.hash())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_giver_lacks_just_that_man() {
        for (handicap, worth) in Handicap::ALL.into_iter().zip([100, 300, 300, 500, 900]) {
            for giver in Color::ALL {
                let start = handicap.start(giver);
                assert_eq!(start.material_lead(!giver), worth);
                assert_eq!(Handicap::of(&start), Some((handicap, giver)));
            }
        }
        assert!(Handicap::Rook.start(Color::Black).to_string().ends_with("w KQk - 0 1"));
        assert_eq!(Handicap::of(&Position::default()), None);
    }
}
