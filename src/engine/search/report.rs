//! What a search finds.

use std::time::Duration;

use super::Score;
use crate::chess::board::Move;

/// A principal variation: a move, the play that a search expects after it, and its score.
///
/// ```
/// use understudy::{Engine, Game, Limits};
///
/// let game = Game::new("kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?);
/// let decision = Engine::default().decide(&game, &Limits::depth(12));
/// let line = decision.line().expect("White can move");
/// assert_eq!((line.moves().len(), line.score().mate(), line.depth()), (3, Some(2), 12));
/// # Ok::<(), understudy::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    /// Without offsets.
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

impl Line {
    /// There is at least one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// For the side that makes the first move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The half-moves that were searched.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In order of merit. Empty only if there is no legal move.
    pub lines: Vec<Line>,
    pub deepest_ply: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_fullness: u16,
    pub tablebase_hits: u64,
}

/// What a search tells while it runs.
pub enum Progress<'a> {
    Iteration(&'a Report),
    Heartbeat(Heartbeat),
}

/// Where a long iteration has got to.
#[derive(Clone, Copy, Default)]
pub struct Heartbeat {
    pub depth: u32,
    /// The root move that is being searched, and its place from 1.
    pub mv: Move,
    pub number: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_fullness: u16,
}
