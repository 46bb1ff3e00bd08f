//! The 0x88 board and the rules of chess and Chess960.

mod attacks;
mod exchange;
mod fen;
mod foreign;
mod geometry;
mod handicap;
mod legality;
mod make;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod setup;
mod square;
mod square_set;
mod threats;
mod zobrist;

pub use fen::FenError;
pub use handicap::Handicap;
pub use moves::Move;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use square::Square;

pub use geometry::{KING_STEPS, aligned_step, surroundings};
pub use make::Undo;
pub use moves::{MAX_MOVES, MoveKind, MoveList};
pub use square_set::SquareSet;
pub use threats::Threats;

#[cfg(test)]
pub(crate) mod tests;
