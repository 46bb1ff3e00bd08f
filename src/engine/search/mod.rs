//! Iterative-deepening alpha-beta. It knows nothing of personalities: they reach it as plain
//! data, in a [`Preferences`].

mod helpers;
mod history;
mod history_updates;
mod job;
mod limits;
mod lmr;
mod move_picker;
mod moves;
mod node;
mod params;
mod preferences;
mod pruning;
mod quiescence;
mod ranking;
mod report;
mod root;
mod score;
mod scorer;
mod searcher;
mod signals;
mod static_eval;
mod time;
mod transposition;
mod tunable;
mod worker;

pub use limits::{Limits, Stop};
pub use report::Line;
pub use score::Score;

pub(crate) use job::Job;
pub(crate) use limits::Clock;
#[cfg(feature = "tuning")]
pub(crate) use params::TUNABLES;
pub(crate) use preferences::{MERIT_PER_CENTIPAWN, Preferences};
pub(crate) use report::{Heartbeat, Progress, Report};
pub(crate) use scorer::Scorer;
pub(crate) use searcher::Searcher;
pub(crate) use signals::Signals;
pub(crate) use time::spare_time;

#[cfg(test)]
mod tests;
