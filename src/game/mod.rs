//! Games: their history and outcome, SAN and PGN.

mod explain;
mod history;
mod outcome;
pub(crate) mod pgn;
mod san;

pub use history::Game;
pub use outcome::Outcome;
pub use pgn::PgnError;
pub use san::MoveError;

pub(crate) use explain::{gait, why_illegal};
pub(crate) use san::{move_label, move_words, numbered_line, parse_move, san};
