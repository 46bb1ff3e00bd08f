//! The 0x88 board, the rules, and the forms in which games are written. It does no I/O.

pub mod board;
pub mod book;
pub mod cpu;
pub mod epd;
pub mod game;
pub mod openings;
pub mod pgn;
pub mod text;
