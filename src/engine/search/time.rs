//! How long to think.

use std::time::Duration;

use web_time::Instant;

use super::{Clock, Limits, params::*};

/// Longer clocks are all alike, and would overflow.
const LONGEST: Duration = Duration::from_secs(1 << 24);

pub(super) struct Timer {
    began: Instant,
    /// What an ordinary move deserves.
    target: Option<Duration>,
    deadline: Option<Duration>,
}

/// What the iterations so far say about how hard the choice is.
pub(super) struct Stability {
    /// Iterations since the best move changed.
    pub stable_iterations: u32,
    /// The share of all nodes that went to the best move.
    pub best_move_share: f64,
    /// How far the score is below its running mean.
    pub score_drop: i32,
    /// By how many grades, of both kinds, the root is more volatile than is usual.
    pub grades: i32,
}

impl Timer {
    pub fn new(limits: &Limits, overhead: Duration, began: Instant) -> Self {
        let budget = limits.clock.map(|clock| budget(clock, overhead));
        // A large overhead must not eat the whole of a short `movetime`.
        let movetime = limits.movetime.map(|time| time - overhead.min(time / 2));
        let deadline = movetime.into_iter().chain(budget.map(|budget| budget.most)).min();
        Self { began, target: budget.map(|budget| budget.target), deadline }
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

    pub fn allows_iteration(&self, stability: &Stability) -> bool {
        let doubt = TIME_STABILITY_BASE
            + share(time_stability_percent()) / f64::from(stability.stable_iterations + 1);
        let rivalry =
            1.0 + share(time_nodes_percent()) * (TIME_USUAL_NODE_SHARE - stability.best_move_share);
        let worry = (1.0 + f64::from(stability.score_drop) / TIME_SCORE_DROP)
            .clamp(TIME_SCORE_DROP_LEAST, TIME_SCORE_DROP_MOST);
        let sharpness = (1.0 + share(time_grade_percent() * stability.grades)).max(0.2);
        let factor = doubt * rivalry * worry * sharpness;
        self.target.is_none_or(|target| self.elapsed() < target.mul_f64(factor))
    }
}

fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

#[derive(Clone, Copy)]
struct Budget {
    /// For an ordinary move.
    target: Duration,
    /// For any.
    most: Duration,
}

fn budget(clock: Clock, overhead: Duration) -> Budget {
    let usable = clock.remaining.min(LONGEST).saturating_sub(2 * overhead);
    let horizon = time_horizon() as u32;
    let moves = clock.moves_to_go.map_or(horizon, |moves| moves.clamp(1, horizon) + 1);
    let target = (usable / moves + clock.increment.min(LONGEST) * TIME_INCREMENT_QUARTERS / 4)
        .mul_f64(share(time_target_percent()));
    let most = (target * time_most_tenths() as u32 / 10).min(usable.mul_f64(if moves <= 2 {
        TIME_LAST_MOVE_SHARE
    } else {
        TIME_MOST_SHARE
    }));
    Budget { target: target.min(most), most }
}

/// The longest that a move may take under these limits without any risk to the clock.
pub fn spare_time(limits: &Limits, overhead: Duration) -> Option<Duration> {
    let on_clock = limits.clock.map(|clock| {
        let reserve = PAUSE_RESERVE + PAUSE_RESERVE_OVERHEADS * overhead;
        let spare = clock.remaining.saturating_sub(reserve) / PAUSE_CLOCK_DIVISOR;
        spare.min(budget(clock, overhead).most)
    });
    let fixed =
        limits.movetime.map(|time| time.saturating_sub(2 * overhead).mul_f64(PAUSE_MOVETIME_SHARE));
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
                    let clock = Clock { remaining, increment, moves_to_go, ..Clock::default() };
                    let Budget { target, most } = budget(clock, overhead);
                    assert!(target <= most && most <= remaining.saturating_sub(overhead));
                    let limits = Limits { clock: Some(clock), ..Limits::NONE };
                    assert!(spare_time(&limits, overhead).unwrap() <= remaining / 8);
                }
            }
        }
    }
}
