//! When a search should end.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use crate::chess::board::Move;

/// When a search should end: at the first limit that it meets.
///
/// ```
/// use understudy::{Engine, Game, Limits};
///
/// let decision = Engine::default().decide(&Game::default(), &Limits::depth(5));
/// assert_eq!(decision.line().map(|line| line.depth()), Some(5));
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
    pub(crate) stop: Option<Stop>,
}

/// Ends a search from another thread. Its clones are the same switch, and it stays thrown.
///
/// ```
/// use understudy::{Engine, Game, Limits, Stop};
///
/// let stop = Stop::default();
/// let limits = Limits::depth(100).until(&stop);
/// let search = std::thread::spawn(move || Engine::default().best_move(&Game::default(), &limits));
/// stop.stop();
/// assert!(search.join().expect("no panic").is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes a search answer at once, with the best move that it has found.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    pub(super) fn is_thrown(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Stop {}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
    /// The opponent's time, and that with which both began. Only a limited level minds them.
    pub other: Option<Duration>,
    pub start: Option<Duration>,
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
        stop: None,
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

    /// Play on a clock with this much time left, which gains `increment` with each move.
    ///
    /// ```
    /// use std::time::Duration;
    /// use understudy::{Engine, Game, Limits};
    ///
    /// let limits = Limits::clock(Duration::from_secs(1), Duration::from_millis(10));
    /// assert!(Engine::default().best_move(&Game::default(), &limits).is_some());
    /// ```
    pub fn clock(remaining: Duration, increment: Duration) -> Self {
        Self { clock: Some(Clock { remaining, increment, ..Clock::default() }), ..Self::NONE }
    }

    /// These limits, and also a [`Stop`].
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.moves.is_empty() || self.moves.contains(&mv)
    }

    /// Whether a search is sure to end without being stopped.
    pub(crate) fn is_finite(&self) -> bool {
        let has_limit = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        !self.infinite && (has_limit || self.movetime.is_some() || self.clock.is_some())
    }
}
