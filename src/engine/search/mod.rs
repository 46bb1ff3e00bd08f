//! Iterative-deepening alpha-beta. It knows nothing of personalities: they reach it as plain
//! data, in a [`Preferences`].

mod correction;
mod helpers;
mod history;
mod history_updates;
mod job;
mod limits;
mod lmr;
mod margins;
mod memory;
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

pub use job::Job;
pub use limits::Clock;
#[cfg(feature = "tuning")]
pub use params::TUNABLES;
pub use preferences::{MERIT_PER_CENTIPAWN, Preferences};
pub use report::{Heartbeat, Progress, Report};
pub use scorer::Scorer;
pub use searcher::Searcher;
pub use signals::Signals;
pub use time::spare_time;

#[cfg(test)]
mod tests;
