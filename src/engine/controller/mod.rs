//! The controller: turns settings and a game into a move, for every front end.

mod bench;
mod decision;
mod odds;
mod offers;
mod opening;
mod pace;
mod settings;
mod state;
mod think;

pub use decision::Decision;
pub use state::Engine;

pub use bench::bench;
pub use decision::Event;
pub use offers::wants_draw;
pub use pace::StartingTime;
pub use settings::Settings;
pub use state::DEFAULT_HASH_MB;

#[cfg(test)]
mod tests;
