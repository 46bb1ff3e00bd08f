//! Choosing a move: evaluation, search, the human model and personalities.

pub mod book;
pub mod controller;
pub mod eval;
pub mod human;
pub mod parallel;
pub mod persona;
pub mod search;
pub mod tablebase;
pub mod tactics;
pub mod weights;
