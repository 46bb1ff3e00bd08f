//! Judging positions and test suites.

mod epd;
mod insight;
mod suite;

#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use epd::Problem;
pub(crate) use insight::{CelebrityMove, HumanMove, Insight};
pub(crate) use suite::{Attempt, is_epd, solve_suite};
