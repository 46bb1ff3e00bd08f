//! What a score is worth to a person.

use crate::engine::search::Score;

/// At this many pawns, one more counts a quarter as much as in a level position.
const HALF_SATURATED: f32 = 4.0;
/// However lopsided the game, a pawn counts this much.
const LEAST_SLOPE: f32 = 0.125;
const MATE_PAWNS: f32 = 40.0;
/// A mate that is nearer than this many moves is worth more for each of them.
const NEAR_MATE: i32 = 12;
const PER_MOVE_SAVED: f32 = 0.25;

/// In pawns of a level position. It rises with the score, also where the game is won.
pub fn utility(score: Score) -> f32 {
    let pawns = (score.0.abs() as f32 / 100.0).min(MATE_PAWNS);
    let moves_saved = score.mate().map_or(0, |moves| (NEAR_MATE - moves.abs()).max(0));
    let size = pawns * HALF_SATURATED / (HALF_SATURATED + pawns)
        + LEAST_SLOPE * pawns
        + PER_MOVE_SAVED * moves_saved as f32;
    size.copysign(score.0 as f32)
}
