//! How people of a rating choose their moves, and how long they take.

mod calibration;
mod choice;
mod deliberation;
mod impulse;
mod inputs;
mod odds;
pub(crate) mod policy;
mod timing;

pub use odds::{MoveOdds, human_odds};

pub(crate) use calibration::{CALIBRATION, FITTED_DEPTH, Level};
#[cfg(feature = "training")]
pub(crate) use calibration::{CHECKED_RATINGS, Calibration};
pub(crate) use choice::Temper;
pub(crate) use deliberation::{Deliberation, felt_pawns};
pub(crate) use inputs::{Mover, OTHER_POOL_SHIFT};
pub(crate) use timing::Hesitation;
