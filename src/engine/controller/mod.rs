//! The controller: turns settings and a game into a move, for every front end.

mod bench;
mod decision;
mod offers;
mod opening;
mod settings;
mod state;
mod think;

pub use decision::Decision;
pub use state::Engine;

pub(crate) use bench::bench;
pub(crate) use decision::Event;
pub(crate) use offers::wants_draw;
pub(crate) use settings::Settings;
pub(crate) use state::DEFAULT_HASH_MB;

#[cfg(test)]
mod tests;
