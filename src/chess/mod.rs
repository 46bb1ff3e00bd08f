//! The 0x88 board, the rules, and the forms in which games are written. It does no I/O.

pub(crate) mod board;
pub(crate) mod book;
pub(crate) mod cpu;
pub(crate) mod epd;
pub(crate) mod game;
pub(crate) mod openings;
pub(crate) mod pgn;
pub(crate) mod text;
