//! How long to think.

use std::time::{Duration, Instant};

use super::{Clock, Limits};

/// The moves that a clock without a next control is shared among.
const HORIZON: u32 = 22;
/// Longer clocks are all alike, and would overflow.
const LONGEST: Duration = Duration::from_secs(1 << 24);

pub(super) struct Timer {
    began: Instant,
    /// What an ordinary move deserves.
    target: Option<Duration>,
    deadline: Option<Duration>,
}

/// What the iterations so far say about how hard the choice is.
pub(super) struct Difficulty {
    /// Iterations since the best move changed.
    pub stable_iterations: u32,
    /// The share of all nodes that went to the best move.
    pub best_move_share: f64,
    /// How far the score is below its running mean.
    pub score_drop: i32,
}

impl Timer {
    pub fn new(limits: &Limits, overhead: Duration, began: Instant) -> Self {
        let shares = limits.clock.map(|clock| shares(clock, overhead));
        // A large overhead must not eat the whole of a short `movetime`.
        let movetime = limits.movetime.map(|time| time - overhead.min(time / 2));
        let deadline = movetime.into_iter().chain(shares.map(|(_, most)| most)).min();
        Self { began, target: shares.map(|(target, _)| target), deadline }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn is_up(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    pub fn is_on_clock(&self) -> bool {
        self.target.is_some()
    }

    pub fn allows_iteration(&self, difficulty: &Difficulty) -> bool {
        let doubt = 0.8 + 0.9 / f64::from(difficulty.stable_iterations + 1);
        let rivalry = 2.1 - 1.55 * difficulty.best_move_share;
        let worry = (1.0 + f64::from(difficulty.score_drop) / 50.0).clamp(0.85, 1.5);
        self.target.is_none_or(|target| self.elapsed() < target.mul_f64(doubt * rivalry * worry))
    }
}

/// The time for an ordinary move, and the most for any.
fn shares(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let usable = clock.remaining.min(LONGEST).saturating_sub(2 * overhead);
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON) + 1);
    let target = (usable / moves + clock.increment.min(LONGEST) * 3 / 4).mul_f64(0.72);
    let most = (5 * target).min(usable.mul_f64(if moves <= 2 { 0.75 } else { 0.5 }));
    (target.min(most), most)
}

/// The longest that a move may take under these limits without any risk to the clock.
pub(crate) fn spare_time(limits: &Limits, overhead: Duration) -> Option<Duration> {
    let on_clock = limits.clock.map(|clock| {
        let reserve = Duration::from_secs(2) + 20 * overhead;
        let spare = clock.remaining.saturating_sub(reserve) / 8;
        spare.min(shares(clock, overhead).1)
    });
    let fixed = limits.movetime.map(|time| time.saturating_sub(2 * overhead).mul_f64(0.9));
    on_clock.into_iter().chain(fixed).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_overdrawn() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 1, 25, 1000, 600_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 20, 30_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let clock = Clock { remaining, increment, moves_to_go };
                    let (target, most) = shares(clock, overhead);
                    assert!(target <= most && most <= remaining.saturating_sub(overhead));
                    let limits = Limits { clock: Some(clock), ..Limits::NONE };
                    assert!(spare_time(&limits, overhead).unwrap() <= remaining / 8);
                }
            }
        }
    }
}
