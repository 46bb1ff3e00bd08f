//! When a search that finds no mate is evidence that there is none.

use crate::{
    chess::board::{Color, Position},
    engine::search::Score,
};

/// In centipawns. Behind by this much, a side is as good as mated, however long that takes to find.
const HOPELESS: i32 = 1300;
/// A bare king is, from this much.
const HOPELESS_ALONE: i32 = 400;

/// From the mover's scores: if a move seems to allow a mate, 0 for the position before it; if it
/// seems to lose one, 1 for the position after. That is where a mate may have been overlooked.
pub(super) fn doubted_side(expected: Score, reached: Score) -> Option<usize> {
    match (expected.mate(), reached.mate()) {
        (None, Some(_)) if reached.0 < 0 => Some(0),
        (Some(_), None) if expected.0 > 0 => Some(1),
        _ => None,
    }
}

/// For the side whose score this is.
pub(super) fn is_hopeless(position: &Position, side: Color, score: Score) -> bool {
    -score.0 >= if position.has_bare_king(side) { HOPELESS_ALONE } else { HOPELESS }
}
