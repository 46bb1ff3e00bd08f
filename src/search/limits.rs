//! When a search should end.

use std::time::Duration;

use crate::board::Move;

/// When a search should end: at the first limit that it meets.
///
/// ```
/// use std::time::Duration;
/// use understudy::Limits;
///
/// assert_ne!(Limits::depth(8), Limits::movetime(Duration::from_millis(100)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    /// Stop on finding a mate in this many moves.
    pub(crate) mate: Option<u32>,
    pub(crate) clock: Option<Clock>,
    /// Hold the answer back until told to stop.
    pub(crate) infinite: bool,
    /// The moves to choose from; empty for all.
    pub(crate) moves: Vec<Move>,
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

impl Limits {
    pub(crate) const NONE: Self = Self {
        depth: None,
        nodes: None,
        movetime: None,
        mate: None,
        clock: None,
        infinite: false,
        moves: Vec::new(),
    };

    /// Search this many half-moves deep.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::NONE }
    }

    /// Search about this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::NONE }
    }

    /// Search for this long at most.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::NONE }
    }

    /// Whether a search is sure to end without being stopped.
    pub(crate) fn is_finite(&self) -> bool {
        let has_limit = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        !self.infinite && (has_limit || self.movetime.is_some() || self.clock.is_some())
    }
}
