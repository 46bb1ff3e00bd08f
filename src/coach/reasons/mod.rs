//! Why a move is bad. The files here find causes in the engine's lines, and `words` tells them.

mod branch;
mod cause;
mod defenders;
mod draws;
mod endings;
mod gain;
mod king;
mod material;
mod opening;
mod oversight;
mod position;
mod reason;
mod tactic;
#[cfg(test)]
mod tests;
mod threats;
mod words;

pub(super) use branch::Branch;
pub use cause::{Cause, Claim};
pub(super) use gain::Gain;
pub(super) use reason::Reason;
pub(super) use words::{Frame, Voice};
