//! What a position is worth, in centipawns for the side to move.

mod accumulator;
mod bias;
mod chances;
mod mating;
pub(crate) mod network;

pub(crate) use accumulator::Evaluator;
pub(crate) use bias::Bias;
pub(crate) use chances::{wdl, winning_chance};
