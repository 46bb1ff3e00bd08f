//! The full-screen game.

mod action;
mod app;
mod board;
mod canvas;
mod dialog;
mod drill_screen;
mod event_loop;
mod game_screen;
mod graph;
mod look;
mod menu;
mod new_game;
mod panel;
mod pieces;
mod pointer;
mod text_page;
mod view;

pub(crate) use app::Start;
pub(crate) use event_loop::run;
pub(crate) use look::{Look, Theme};

#[cfg(test)]
mod tests;
