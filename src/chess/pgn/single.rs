//! One game to and from PGN, for programs that use the library.

use super::{GameResult, Reader, Record};
use crate::chess::game::Game;

/// Why some text is not a game in PGN. It names the line and the move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PgnError(String);

impl Game {
    /// The main line of the first game in some PGN, at its end. A game that can be read only in
    /// part, or that contradicts itself, is an error.
    ///
    /// ```
    /// use understudy::Game;
    ///
    /// let game = Game::from_pgn("[White \"Ann\"]\n\n1. f3 e5 (1... d5) 2. g4?? Qh4#")?;
    /// assert!(game.to_pgn().contains("1. f3 e5 2. g4 Qh4# 0-1"));
    /// assert!(Game::from_pgn("1. e4 e4").unwrap_err().to_string().contains("'e4' is not legal"));
    /// # Ok::<(), understudy::PgnError>(())
    /// ```
    pub fn from_pgn(text: &str) -> Result<Self, PgnError> {
        let mut record = Reader::new(text.as_bytes()).record(1).map_err(PgnError)?;
        record.warnings.pop().map_or_else(|| Ok(record.game()), |doubt| Err(PgnError(doubt)))
    }

    /// The moves up to the current position as PGN, with the result if the rules have ended it.
    pub fn to_pgn(&self) -> String {
        let outcome = self.outcome_with_claims();
        let result =
            outcome.map_or(GameResult::Unknown, |outcome| GameResult::of(outcome.winner()));
        Record { result, ..Record::of(self) }.to_string()
    }
}
