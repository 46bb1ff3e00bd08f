//! Tells the positions that an evaluation can judge from those that need a search.

use crate::{
    chess::board::{Move, MoveList, Position},
    engine::eval::Evaluator,
};

/// The evaluator must be able to follow this many moves.
pub(super) const MAX_CAPTURES: usize = 6;
/// A capture that gains less is as good as a quiet move.
const MARGIN: i32 = 25;

pub(super) fn is_quiet(position: &Position, evaluator: &mut Evaluator) -> bool {
    if position.in_check() {
        return false;
    }
    if captures(position).is_empty() {
        return true;
    }
    evaluator.reset(position);
    let target = evaluator.evaluate(position) + MARGIN;
    !capture_reaches(position, evaluator, target, MAX_CAPTURES)
}

/// Whether some capture is worth the target, once the exchanges are over.
fn capture_reaches(
    position: &Position,
    evaluator: &mut Evaluator,
    target: i32,
    depth: usize,
) -> bool {
    depth > 0
        && captures(position).iter().any(|&mv| {
            let after = position.after(mv);
            evaluator.push(position, mv, &after);
            let is_answered = evaluator.evaluate(&after) > -target
                || capture_reaches(&after, evaluator, 1 - target, depth - 1);
            evaluator.pop();
            !is_answered
        })
}

/// Those that lose no material, with the promotions.
fn captures(position: &Position) -> Vec<Move> {
    let mut moves = MoveList::new();
    position.generate::<true, false>(&mut moves);
    moves.iter().copied().filter(|&mv| position.exchange_at_least(mv, 0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_quiet_unless_a_capture_wins_or_the_king_is_in_check() {
        let quiet = |fen: &str| is_quiet(&fen.parse().unwrap(), &mut Evaluator::new(MAX_CAPTURES));
        assert!(quiet("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"));
        assert!(quiet("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -"));
        assert!(!quiet("5r1k/6pp/ppqR4/2p5/8/P2P1PB1/1P3KPP/8 w - -"));
        assert!(!quiet("4k3/8/8/8/8/8/8/r3K2R w - -"));
    }
}
