//! Judging games, positions and test suites.

mod accuracy;
mod annotate;
mod epd;
mod graph;
mod insight;
mod review;
mod stream;
mod suite;

pub(crate) use graph::Graphs;
pub(crate) use insight::{CelebrityMove, HumanMove, Insight};
pub(crate) use review::{Judgement, Review};
pub(crate) use stream::review_games;
pub(crate) use suite::{Attempt, is_epd, solve_suite};
