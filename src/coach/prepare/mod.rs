//! A plan for the opening against one opponent: sound lines that they are likely to enter, and
//! likely to play badly.

mod node;
mod opponent;
mod plan;
mod planner;
#[cfg(test)]
mod tests;
mod tools;

pub use opponent::Opponent;
pub use plan::{Plan, PlannedLine};
pub use planner::Planner;

use super::learn::Progress;
use crate::engine::search::Signals;

/// For a player of this rating. `None` after a stop.
pub fn prepare(
    opponent: &Opponent,
    rating: u32,
    signals: &Signals,
    progress: Progress,
) -> Option<Plan> {
    let mut planner = Planner::new(rating);
    while !signals.is_stopped() {
        if let Some(plan) = planner.step(opponent) {
            return Some(plan);
        }
        let (stage, done, total) = planner.progress();
        progress(stage, done, total);
    }
    None
}
