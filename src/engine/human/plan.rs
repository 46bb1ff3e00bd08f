//! What people have and odds for one move at a time lack: a plan. Left to those odds, whole games
//! leave known openings sooner than people's, castle less and undo more moves.

use crate::{chess::board::Move, engine::tactics::PositionFeatures};

/// In these half-moves people play what they know, so the logits are multiplied by this.
const KNOWN_PLIES: u32 = 12;
const OPENING_RESOLVE: f32 = 1.04;
/// Added to a move's logit.
const CASTLING: f32 = 0.15;
const STRAIGHT_BACK: f32 = -0.12;

/// The logit that a move has with a plan. The weights make whole games match the training games.
pub(super) fn planned(logit: f32, before: &PositionFeatures, mv: Move) -> f32 {
    let resolve = if before.position().ply() < KNOWN_PLIES { OPENING_RESOLVE } else { 1.0 };
    let is_back =
        before.recent[1].is_some_and(|own| (own.mv.from(), own.mv.to()) == (mv.to(), mv.from()));
    resolve * logit + CASTLING * f32::from(mv.is_castle()) + STRAIGHT_BACK * f32::from(is_back)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::Game;

    #[test]
    fn a_plan_favours_castling_and_not_taking_a_move_back() {
        let game = Game::of("", "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nc3 Nf6 Bg5 a6");
        let logit = |text: &str| {
            let mv = game.position().parse_uci(text).unwrap();
            planned(-2.0, &PositionFeatures::of(&game), mv)
        };
        assert!(logit("e1g1") > -2.0 && logit("g5c1") < -2.0);
        assert_eq!(logit("g5h4"), -2.0);
    }
}
