//! Explanations, reviews, reports, puzzles and practice, as data.

mod accuracy;
pub mod analysis;
mod analyst;
mod annotate;
mod answer;
mod attempt;
mod deck;
pub mod diagram;
mod exercise;
mod explain;
mod graph;
pub mod learn;
mod mates;
mod notes;
mod praise;
mod promotions;
mod reasons;
pub mod regression;
pub mod report;
mod review;
mod stored;
mod story;
mod stream;
pub mod study;
mod tactics;
#[cfg(test)]
mod tests;
mod tutor;
mod verdict;

pub use analyst::{Analyst, Effort};
pub use attempt::Attempt;
pub use deck::{Card, Deck};
pub use exercise::Exercise;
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
