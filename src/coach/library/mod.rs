//! What a collection of games is searched by.

mod facts;
mod filter;
mod speed;

pub use facts::{Facts, Fate, Identity, POSITION_BYTES, date_of, position_key};
pub use filter::Filter;
pub use speed::{Speed, is_by_the_move, time_control};
