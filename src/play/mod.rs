//! Games in the terminal, on a full screen or line by line.

mod clock;
mod order;
pub(crate) mod plain;
mod recap;
mod record;
mod saved;
pub(crate) mod screen;
mod seat;
mod store;
mod table;
mod task;

pub(crate) use clock::TimeControl;
pub(crate) use seat::Seat;
pub(crate) use store::Store;
pub(crate) use table::{House, Table};
