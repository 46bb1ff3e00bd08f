//! The full-screen game.

mod action;
mod app;
mod board;
mod canvas;
mod dialog;
mod event_loop;
mod game_screen;
mod look;
mod menu;
mod new_game;
mod panel;
mod pieces;
mod text_page;
mod view;

pub(crate) use event_loop::run;
pub(crate) use look::{Look, Theme};

#[cfg(test)]
mod tests;
