//! What makes a search choose other than the best move.
//!
//! The root plays the move of the highest *merit*: its score plus its offset.

use super::score::{INFINITE, is_proven};
use crate::{chess::board::Move, engine::eval::Bias};

/// Merit is finer than centipawns, so that a faint taste still counts.
pub const MERIT_PER_CENTIPAWN: i32 = 8;

#[derive(Clone, Debug)]
pub struct Preferences {
    /// In merit. A move that is not listed has none.
    pub offsets: Vec<(Move, i32)>,
    /// For the side that is to move at the root.
    pub bias: Bias,
}

impl Preferences {
    pub const NONE: &Self = &Self { offsets: Vec::new(), bias: Bias::NONE };
}

/// Never falls as the score rises. No offset outweighs a proven result or a quicker mate.
pub(super) fn merit(score: i32, offset: i32) -> i32 {
    MERIT_PER_CENTIPAWN * score + if is_proven(score) { 0 } else { offset }
}

/// The highest score whose merit is at most this, or minus infinity if there is none.
pub(super) fn score_at(target: i32, offset: i32) -> i32 {
    let (mut low, mut high) = (-INFINITE, INFINITE);
    while low < high {
        let middle = high - (high - low) / 2;
        if merit(middle, offset) <= target { low = middle } else { high = middle - 1 }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::score::MATE;

    #[test]
    fn score_at_inverts_merit() {
        for score in [-MATE + 2, -900, -1, 0, 35, 2400, MATE - 41, MATE - 1] {
            assert_eq!(score_at(merit(score, 77), 77), score);
        }
        assert_eq!(score_at(i32::MIN, 0), -INFINITE);
        assert_eq!(score_at(i32::MAX, 0), INFINITE);
    }
}
