//! Judging positions and test suites.

mod insight;
mod suite;

pub(crate) use insight::{CelebrityMove, HumanMove, Insight};
pub(crate) use suite::{Attempt, is_epd, solve_suite};
