//! How people of a rating choose their moves, and how long they take.

mod beginner;
pub mod blend;
pub mod blend_inputs;
pub mod calibration;
pub mod inputs;
pub mod lookahead;
pub mod matrix;
pub mod odds;
pub mod perceptron;
mod plan;
pub mod policy;
pub mod resigning;
pub mod scales;
pub mod timing;
mod utility;

pub use odds::{MoveOdds, human_odds};

pub use calibration::{CALIBRATION, Level};
pub use inputs::{Mover, Observation};
pub use odds::{Odds, TABLE_KB};
pub use timing::Hesitation;
use utility::utility;

#[cfg(test)]
mod tests;
