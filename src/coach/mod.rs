//! Explanations, reviews, reports, puzzles and practice, as data.

mod accuracy;
pub mod analysis;
mod analyst;
mod annotate;
mod answer;
mod attempt;
mod deck;
pub mod diagram;
#[cfg_attr(
    feature = "cli",
    allow(dead_code, unused_imports, reason = "the drills have yet to use it")
)]
pub mod endgames;
mod exercise;
mod explain;
mod graph;
pub mod learn;
pub mod library;
mod mates;
mod memory;
mod mistake;
mod notes;
#[cfg_attr(
    feature = "cli",
    allow(dead_code, unused_imports, reason = "the drills have yet to use it")
)]
pub mod opening_tree;
mod praise;
#[cfg_attr(
    feature = "cli",
    allow(dead_code, unused_imports, reason = "the drills have yet to use it")
)]
pub mod prepare;
mod promotions;
#[cfg_attr(
    feature = "cli",
    allow(dead_code, unused_imports, reason = "the drills have yet to use it")
)]
pub mod puzzles;
pub mod rating;
mod reasons;
pub mod regression;
#[cfg_attr(
    feature = "cli",
    allow(dead_code, unused_imports, reason = "the drills have yet to use it")
)]
pub mod repertoire;
pub mod report;
mod review;
mod stored;
mod story;
mod stream;
mod stretch;
pub mod study;
mod tactics;
#[cfg(test)]
mod tests;
mod tutor;
mod verdict;

pub use analyst::{Analyst, Effort};
pub use attempt::Attempt;
pub use deck::{Card, Deck};
pub use exercise::{Exercise, ExerciseKind};
pub use explain::Explanation;
pub use graph::Graphs;
pub use notes::LINE_PLIES;
pub use praise::Praise;
pub use reasons::Claim;
pub use review::{PeopleShares, Review, ReviewOptions, ReviewedMove, TYPICAL_RATING};
pub use stored::REVIEW_VERSION;
pub use stream::review_games;
pub use tactics::Kind;
pub use tutor::{hint, warning};
pub use verdict::{Verdict, verdict};
