//! The full-screen game.

mod app;
mod board;
mod canvas;
mod control;
mod dialog;
mod drill_screen;
mod event_loop;
mod game_list;
mod game_screen;
mod game_view;
mod graph;
mod layout;
mod look;
mod menu;
mod new_game;
mod panel;
mod pieces;
mod pointer;
mod profile_list;
mod text_field;
mod text_page;

pub(crate) use app::Options;
pub(crate) use event_loop::run;

#[cfg(test)]
mod tests;
