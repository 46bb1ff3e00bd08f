//! What a position is worth, in centipawns for the side to move.

mod accumulator;
mod bias;
mod chances;
pub(crate) mod layers;
pub(crate) mod nnue;
mod refresh;
mod winning;

pub(crate) use accumulator::Evaluator;
pub(crate) use bias::Bias;
#[cfg(feature = "training")]
pub(crate) use chances::win_rate;
pub(crate) use chances::{wdl, winning_chance};

/// The sum of the evaluations after each legal move, for the benchmarks.
pub fn evaluate_moves(position: &crate::chess::board::Position) -> i32 {
    let mut evaluator = Evaluator::new(1);
    evaluator.reset(position);
    let evaluate = |mv| {
        evaluator.push(position, mv);
        let score = evaluator.evaluate(&position.after(mv));
        evaluator.pop();
        score
    };
    position.legal_moves().map(evaluate).sum()
}
