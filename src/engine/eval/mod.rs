//! What a position is worth, in centipawns for the side to move.

mod accumulator;
mod bias;
pub mod chances;
pub mod layers;
pub mod nnue;
mod refresh;
pub mod volatility;
pub mod winning;

pub use accumulator::Evaluator;
pub use bias::Bias;
pub use chances::{wdl, winning_chance};
pub use volatility::Volatility;

/// The sum of the evaluations after each legal move, for the benchmarks.
pub fn evaluate_moves(position: &crate::chess::board::Position) -> i32 {
    let mut evaluator = Evaluator::new(1);
    evaluator.reset(position);
    let evaluate = |mv| {
        let after = position.after(mv);
        evaluator.push(position, mv, &after);
        let score = evaluator.evaluate(&after);
        evaluator.pop();
        score
    };
    position.legal_moves().map(evaluate).sum()
}
