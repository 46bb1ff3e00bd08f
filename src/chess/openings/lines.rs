//! The moves that lead to each named opening.

use std::{collections::HashSet, sync::LazyLock};

use super::Opening;
use crate::chess::game::Game;

/// For each named position, the commonest way there in the training games; the most played first.
const MOVES: &str = include_str!("lines.txt");

/// One for each named position, the most played first. Several may have the same name.
pub(super) static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let line = |moves| Some(Line { opening: Opening::at(play(moves).position())?, moves });
    MOVES.lines().filter_map(line).collect()
});

pub(super) struct Line {
    pub opening: Opening,
    moves: &'static str,
}

impl Line {
    pub fn game(&self) -> Game {
        play(self.moves)
    }
}

fn play(moves: &str) -> Game {
    let mut game = Game::default();
    for text in moves.split(' ') {
        game.push(game.position().parse_uci(text).expect("a test plays the embedded lines"));
    }
    game
}

/// Every opening's name, once, the most played first.
pub fn names() -> Vec<&'static str> {
    let mut seen = HashSet::new();
    LINES.iter().map(|line| line.opening.name).filter(|&name| seen.insert(name)).collect()
}
