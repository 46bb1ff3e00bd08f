//! Explanations, reviews, reports, puzzles and practice, as data.

mod accuracy;
pub(crate) mod analysis;
mod analyst;
mod annotate;
mod answer;
mod deck;
pub(crate) mod diagram;
mod drill;
mod exercise;
mod explain;
mod graph;
pub(crate) mod learn;
mod mates;
mod notes;
mod praise;
mod promotions;
pub(crate) mod regression;
pub(crate) mod report;
mod review;
mod spoils;
mod stored;
mod stream;
#[cfg(test)]
mod tests;
mod tutor;
mod wording;

pub(crate) use analyst::{Analyst, Effort};
pub(crate) use deck::{Card, Deck};
pub(crate) use drill::{Drill, DrillPlace};
pub(crate) use exercise::Exercise;
pub(crate) use explain::{Explanation, Kind};
pub(crate) use graph::Graphs;
pub(crate) use praise::Praise;
pub(crate) use review::{PeopleShares, Review, ReviewOptions, ReviewedMove, TYPICAL_RATING};
#[allow(unused_imports)]
pub(crate) use stored::REVIEW_VERSION;
pub(crate) use stream::review_games;
pub(crate) use tutor::{Hint, hint, warning};
