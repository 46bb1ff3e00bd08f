//! Portable Game Notation. Reading has two steps, so that a caller can pass over games by their
//! tags or share the work between threads: [`Reader`] cuts a stream into [`RawGame`]s, and
//! [`RawGame::parse`] replays one.

mod lexer;
mod reader;
mod record;
mod replay;
mod scanner;
mod single;
mod writer;

pub use single::PgnError;

pub(crate) use reader::{RawGame, Reader};
pub(crate) use record::{AnnotatedMove, GameResult, Record, Tags, Variation};

/// The game of this number, counted from 1, or why it cannot be had.
pub(crate) fn read_game(source: impl std::io::Read, number: usize) -> Result<Record, String> {
    let raw = Reader::new(source).nth(number - 1).ok_or(format!("there is no game {number}"))?;
    raw.map_err(|error| error.to_string())?.parse().map_err(|error| error.to_string())
}

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {problem}")]
pub(crate) struct BadGame {
    pub game: usize,
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("at move {0} {1}")]
    Move(String, super::MoveError),
    #[error("at move {0} a null move is not legal chess")]
    NullMove(String),
    #[error("bad FEN tag: {0}")]
    Fen(#[from] crate::board::FenError),
    #[error("the variant '{0}' is neither standard chess nor Chess960")]
    Variant(String),
    #[error("{0}")]
    Syntax(&'static str),
}

#[cfg(test)]
mod tests;
