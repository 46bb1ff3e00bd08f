//! The remarks that a profile has heard, so that a character does not repeat itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Id;
use crate::engine::persona::Mark;

/// A line may come again after this many games.
const GAMES_KEPT: usize = 10;

/// For each character's id, its last games with what it said in them, the oldest first.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Heard(BTreeMap<String, Vec<(Id, Vec<Mark>)>>);

impl Heard {
    pub fn add(&mut self, character: String, game: &Id, line: Mark) {
        let games = self.0.entry(character).or_default();
        match games.iter_mut().find(|(id, _)| id == game) {
            Some((_, lines)) => lines.push(line),
            None => games.push((game.clone(), vec![line])),
        }
        if games.len() > GAMES_KEPT {
            games.remove(0);
        }
    }

    /// The oldest first.
    pub fn lines(&self, character: &str) -> Vec<Mark> {
        self.0.get(character).into_iter().flatten().flat_map(|(_, lines)| lines).copied().collect()
    }
}
