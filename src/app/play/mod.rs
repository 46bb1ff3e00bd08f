//! A game in progress, and the player's stored record. It has no terminal: a front end sends
//! [`Command`]s, runs [`Task`]s, and shows [`Event`]s and [`Snapshot`]s.

mod agenda;
mod clock;
mod command;
mod ending;
mod event;
mod live;
mod picture;
mod practice;
mod progress;
mod recap;
mod record;
mod saved;
mod seat;
mod snapshot;
mod store;
mod task;
mod wording;

pub(crate) use clock::{TimeControl, clock_face};
pub(crate) use command::{Command, Refusal, read_move};
pub(crate) use event::Event;
pub(crate) use live::{Config, LiveGame};
pub(crate) use picture::{Gesture, Picture, squares};
pub(crate) use practice::Practice;
pub(crate) use record::{PlayerRecord, Tally};
pub(crate) use saved::{Opened, YOU};
pub(crate) use seat::Seat;
pub(crate) use snapshot::Snapshot;
pub(crate) use store::Store;
pub(crate) use task::{Answer, Task};

#[cfg(test)]
pub(crate) mod tests;
