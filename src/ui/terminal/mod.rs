//! The game in a terminal, on a full screen or line by line. Both only feed the session, and show
//! what comes back.

mod connection;
mod console;
mod drill_input;
mod input;
mod line_drill;
mod line_io;
pub(crate) mod line_mode;
mod saving;
pub(crate) mod screen;

pub(crate) use connection::{Connection, Message};
