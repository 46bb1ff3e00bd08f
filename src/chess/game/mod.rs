//! Games: their history and outcome and SAN.

mod explain;
mod history;
mod outcome;
mod san;
mod stored;

pub use history::Game;
pub use outcome::Outcome;
pub use san::MoveError;

pub use explain::{gait, why_illegal};
pub use san::{is_dash, looks_like_move, move_label, move_words, numbered_line, parse_move, san};
