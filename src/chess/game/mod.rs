//! Games: their history and outcome and SAN.

mod explain;
mod history;
mod outcome;
mod san;

pub use history::Game;
pub use outcome::Outcome;
pub use san::MoveError;

pub(crate) use explain::{gait, why_illegal};
pub(crate) use san::{
    is_dash, looks_like_move, move_label, move_words, numbered_line, parse_move, san,
};
