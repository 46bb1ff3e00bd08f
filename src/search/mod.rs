//! Iterative-deepening alpha-beta. It knows nothing of personalities: they reach it as plain
//! data, in a [`Steering`].

mod history;
mod judgement;
mod learning;
mod limits;
mod moves;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod reduction;
mod root;
mod score;
mod searcher;
mod signals;
mod steering;
mod table;
mod time;
mod worker;

pub use limits::Limits;

pub(crate) use limits::Clock;
pub(crate) use score::Score;
pub(crate) use searcher::{Job, Line, Report, Searcher};
pub(crate) use signals::Signals;
pub(crate) use steering::{MERIT_PER_CENTIPAWN, Scale, Steering};
pub(crate) use time::spare_time;

#[cfg(test)]
mod tests;
