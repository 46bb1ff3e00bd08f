//! What draws someone who has just learned the moves, and what escapes them.

use crate::{
    chess::board::{Move, Role},
    engine::tactics::PositionFeatures,
};

/// The queen tempts most in these half-moves.
const EARLY_PLIES: u32 = 24;

/// What is added to a move's logit for a complete beginner. The games to learn from have hardly
/// any, so the weights are set by hand.
pub(super) fn instinct(before: &PositionFeatures, mv: Move) -> f32 {
    let (position, features) = (before.position(), before.of_move(mv));
    let (after, is_quiet) = (&features.after.position, features.victim.is_none());
    let is_mate = after.in_check() && !after.has_legal_move();
    let is_rescue = features.danger.worst_loss < before.danger.worst_loss;
    let habits = [
        // The further off a piece is, the less it is seen.
        (!is_quiet, -0.5 - 0.35 * f32::from(mv.from().distance(mv.to()))),
        (is_mate, -2.5),
        (is_quiet && is_rescue, -1.0),
        // Nobody asks whether the square is safe.
        (is_quiet && features.exchange < 0, 1.0),
        (is_quiet && !features.targets().is_empty(), 0.8),
        (features.role == Role::Queen && position.ply() < EARLY_PLIES, 1.0),
        (is_quiet && features.moves_same_piece(), 0.4),
        (features.advance() > 0, 0.5),
        (features.role == Role::King, -0.5),
    ];
    habits.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).sum()
}
