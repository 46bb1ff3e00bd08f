//! What a search is asked.

use std::time::Duration;

use super::{Limits, Preferences, Signals};
use crate::{chess::game::Game, engine::tablebase::Tablebase};

pub struct Job<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub preferences: &'a Preferences,
    pub signals: &'a Signals,
    pub tablebase: Option<&'a Tablebase>,
    /// How many of the best moves to find.
    pub lines: usize,
    pub overhead: Duration,
}

impl<'a> Job<'a> {
    /// A search for the best move, and nothing more.
    pub fn plain(game: &'a Game, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self {
            game,
            limits,
            preferences: Preferences::NONE,
            signals,
            tablebase: None,
            lines: 1,
            overhead: Duration::ZERO,
        }
    }
}
