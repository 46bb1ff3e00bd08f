//! How people of a rating choose their moves, and how long they take.

pub(crate) mod blend;
pub(crate) mod blend_inputs;
pub(crate) mod calibration;
pub(crate) mod inputs;
pub(crate) mod lookahead;
pub(crate) mod matrix;
pub(crate) mod odds;
pub(crate) mod policy;
pub(crate) mod resigning;
pub(crate) mod scales;
mod timing;
mod utility;

pub use odds::{MoveOdds, human_odds};

pub(crate) use calibration::{CALIBRATION, Level};
pub(crate) use inputs::{Mover, Observation};
pub(crate) use odds::{Odds, TABLE_KB};
pub(crate) use timing::Hesitation;
use utility::utility;

#[cfg(test)]
mod tests;
