//! How people of a rating choose their moves, and how long they take.

mod calibration;
mod choice;
mod inputs;
pub(crate) mod policy;
mod timing;

pub(crate) use calibration::{CALIBRATION, Calibration, Level};
pub(crate) use choice::{Deliberation, Temper, felt_pawns};
pub(crate) use inputs::Mover;
pub(crate) use timing::Hesitation;
