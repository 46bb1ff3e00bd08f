//! The controller: turns settings and a game into a move, for every front end.

mod bench;
mod offers;
mod opening;
mod settings;
mod think;

pub use think::Engine;

pub(crate) use bench::bench;
pub(crate) use offers::wants_draw;
pub(crate) use settings::Settings;
pub(crate) use think::{DEFAULT_HASH_MB, Event};

#[cfg(test)]
mod tests;
