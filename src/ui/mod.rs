//! The front ends. They draw and read input, and hold no rule about chess.

pub(crate) mod cli;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzz;
pub(crate) mod terminal;
pub(crate) mod uci;
pub(crate) mod web;
