//! A small leaning in the evaluation, which lets a style make plans.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::chess::board::{Color, Position, Role};

/// The most that a bias can add to or take from a score, in centipawns.
const LIMIT: i32 = 40;
/// The bias is gone at this phase: a rook and a minor piece each.
const ENDING: i32 = 6;

/// What one side likes. Each weight is in centipawns, for the amount that its comment names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bias {
    /// About two pieces close to the enemy king.
    pub king_pressure: i32,
    /// Four steps by pawns on the enemy king's wing.
    pub pawn_storm: i32,
    /// Both queens on the board.
    pub queens: i32,
    /// A pawn's worth of extra material.
    pub material: i32,
}

impl Bias {
    pub const NONE: Self = Self { king_pressure: 0, pawn_storm: 0, queens: 0, material: 0 };

    /// Differs between biases, and between the sides that hold one.
    pub fn fingerprint(&self, side: Color) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((self, side))
    }

    /// The leaning of `side` towards this position.
    pub fn of(&self, position: &Position, side: Color) -> i32 {
        let king = position.king(!side);
        let pressure: i32 = position
            .non_pawn_pieces(side)
            .map(|at| 4 - i32::from(at.distance(king).clamp(2, 4)))
            .sum();
        let storm: i32 = (position.pieces(side, Role::Pawn))
            .filter(|pawn| pawn.file().abs_diff(king.file()) <= 1 && !matches!(king.file(), 3 | 4))
            .map(|pawn| i32::from(side.relative_rank(pawn.rank())) - 1)
            .sum();
        let queens =
            Color::ALL.iter().all(|&color| !position.pieces(color, Role::Queen).is_empty());
        let surplus = position.material_lead(side).clamp(-300, 300);
        let total = (self.king_pressure * pressure + self.pawn_storm * storm) / 4
            + self.queens * i32::from(queens)
            + self.material * surplus / 100;
        total.clamp(-LIMIT, LIMIT) * (position.phase() - ENDING).clamp(0, 10) / 10
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bias_is_clamped_and_fades_out_in_endings() {
        let bias = Bias { queens: 500, material: 500, ..Bias::NONE };
        assert_eq!(bias.of(&Position::default(), Color::White), LIMIT);
        assert_eq!(bias.of(&"4k2r/8/8/8/8/8/PP6/R3K3 w - -".parse().unwrap(), Color::White), 0);
    }
}
