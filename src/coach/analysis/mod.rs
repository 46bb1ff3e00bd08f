//! Judging positions and test suites.

mod insight;
mod suite;

pub use insight::{CelebrityMove, HumanMove, Insight};
pub use suite::{Attempt, is_epd, solve_suite};
