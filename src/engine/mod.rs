//! Choosing a move: evaluation, search, the human model and personalities.

pub(crate) mod book;
pub(crate) mod controller;
pub(crate) mod eval;
pub(crate) mod human;
pub(crate) mod parallel;
pub(crate) mod persona;
pub(crate) mod search;
pub(crate) mod tablebase;
pub(crate) mod tactics;
pub(crate) mod weights;
