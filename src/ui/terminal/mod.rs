//! The game in a terminal, on a full screen or line by line. Both only translate to and from `play`.

mod console;
mod drill_input;
mod input;
pub(crate) mod line_drill;
pub(crate) mod line_mode;
pub(crate) mod screen;

pub(crate) use console::Console;
