//! A chess engine that plays the part of a celebrity, at any strength.

mod board;
mod eval;
mod files;
mod game;
mod text;
#[cfg(feature = "training")]
mod training;

pub use board::{Color, FenError, Move, Piece, Position, Role, Square};
pub use game::{Game, MoveError, Outcome};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use training::run as train;
