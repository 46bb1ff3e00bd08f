//! Portable Game Notation. Reading has two steps, so that a caller can pass over games by their
//! tags or share the work between threads: [`Reader`] cuts a stream into [`RawGame`]s, and
//! [`RawGame::parse`] replays one.

mod comment;
mod edit;
mod gap;
mod lexer;
mod path;
mod reader;
mod record;
mod replay;
mod scanner;
mod single;
mod symbols;
mod variant;
mod writer;

pub use single::PgnError;

pub use path::Path;
pub use reader::{MAX_GAME_BYTES, RawGame, Reader};
pub use record::{AnnotatedMove, GameResult, Record, Tags, Variation, prose, set_prose};
pub use replay::MAX_NESTING;

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {problem}")]
pub struct BadGame {
    pub game: usize,
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("at move {0} {1}")]
    Move(String, crate::chess::game::MoveError),
    #[error("at move {0} a null move answers a check")]
    NullMove(String),
    #[error("at move {0} '{1}' cannot be read: piece letters must be English (K, Q, R, B, N)")]
    Letters(String, String),
    #[error("bad FEN tag: {0}")]
    Fen(#[from] crate::chess::board::FenError),
    #[error("the variant '{0}' is neither standard chess nor Chess960")]
    Variant(String),
    #[error("{0}")]
    Syntax(&'static str),
}

#[cfg(test)]
mod round_trip;
#[cfg(test)]
mod tests;
