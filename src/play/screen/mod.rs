//! The full-screen game.

mod action;
mod app;
mod board;
mod canvas;
mod dialog;
mod look;
mod menu;
mod panel;
mod picker;
mod pieces;
mod reading;
mod sitting;
mod terminal;
mod view;

pub(crate) use look::{Look, Theme};
pub(crate) use terminal::run;

#[cfg(test)]
mod tests;
