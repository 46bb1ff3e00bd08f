//! What makes a search choose other than the best move.
//!
//! The root plays the move of the highest *merit*: its score on some scale, plus its offset.

use super::score::{INFINITE, MATE, SLOWEST_MATE, is_proven};
use crate::{board::Move, eval::Bias};

/// Merit is finer than centipawns, so that a flattened scale still tells all scores apart.
pub(crate) const MERIT_PER_CENTIPAWN: i32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    pub scale: Scale,
    /// In merit. A move that is not listed has none.
    pub offsets: Vec<(Move, i32)>,
    /// For the side that is to move at the root.
    pub bias: Bias,
}

impl Preferences {
    pub const NONE: &Self = &Self { scale: Scale::Exact, offsets: Vec::new(), bias: Bias::NONE };
}

/// How a score counts towards merit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// In proportion. No offset outweighs a proven result or a quicker mate.
    Exact,
    /// As people feel it: a pawn matters less the more lopsided the game is.
    Felt,
}

impl Scale {
    /// Never falls as the score rises.
    pub fn merit(self, score: i32, offset: i32) -> i32 {
        match self {
            Self::Exact if is_proven(score) => MERIT_PER_CENTIPAWN * score,
            Self::Exact => MERIT_PER_CENTIPAWN * score + offset,
            Self::Felt => score.signum() * felt(score.abs()) + offset,
        }
    }

    /// The highest score whose merit is at most this, or minus infinity if there is none.
    pub(super) fn score_at(self, merit: i32, offset: i32) -> i32 {
        let (mut low, mut high) = (-INFINITE, INFINITE);
        while low < high {
            let middle = high - (high - low) / 2;
            if self.merit(middle, offset) <= merit { low = middle } else { high = middle - 1 }
        }
        low
    }
}

fn felt(score: i32) -> i32 {
    const HALF_SATURATED: i32 = 400;
    /// Higher evaluations are all alike.
    const CRUSHING: i32 = 2500;
    const NEAR_MATE_PLIES: i32 = 24;
    const MERIT_PER_PLY: i32 = 100;
    let plain = score.min(CRUSHING);
    let plies_saved = (score - (MATE - NEAR_MATE_PLIES)).max(0);
    MERIT_PER_CENTIPAWN * plain * HALF_SATURATED / (HALF_SATURATED + plain)
        + plain
        + (score - SLOWEST_MATE).max(0)
        + MERIT_PER_PLY * plies_saved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn score_at_inverts_merit() {
        for scale in [Scale::Exact, Scale::Felt] {
            for score in [-MATE + 2, -900, -1, 0, 35, 2400, MATE - 41, MATE - 1] {
                assert_eq!(scale.score_at(scale.merit(score, 77), 77), score);
            }
            assert_eq!(scale.score_at(i32::MIN, 0), -INFINITE);
            assert_eq!(scale.score_at(i32::MAX, 0), INFINITE);
        }
    }
}
