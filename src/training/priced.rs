//! Positions from people's games in which every move has been priced.

use std::{collections::HashMap, fs, path::PathBuf};

use serde::Deserialize;

use super::Outcome;
use crate::chess::{board::Move, game::Game};

/// A position from a rated game, with the winning chance that each move gives away.
pub(super) struct Priced {
    pub band: u32,
    pub game: Game,
    pub played: Move,
    losses: HashMap<String, f32>,
}

impl Priced {
    /// Reads JSON Lines.
    pub fn read_all(paths: &[PathBuf]) -> Outcome<Vec<Self>> {
        #[derive(Deserialize)]
        struct Row {
            band: u32,
            moves: String,
            played: String,
            loss: HashMap<String, f32>,
        }
        let read = |line: &str| {
            let row: Row = serde_json::from_str(line)?;
            let mut game = Game::default();
            for text in row.moves.split_whitespace().chain([&*row.played]) {
                game.push(
                    game.position()
                        .parse_uci(text)
                        .ok_or_else(|| format!("{text} is not legal"))?,
                );
            }
            let played = game.moves()[game.moves().len() - 1];
            game.step_back();
            Ok(Self { band: row.band, game, played, losses: row.loss })
        };
        let mut positions = Vec::new();
        for path in paths {
            let text =
                fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
            positions.extend(text.lines().map(read).collect::<Outcome<Vec<_>>>()?);
        }
        Ok(positions)
    }

    pub fn loss(&self, mv: Move) -> f32 {
        self.losses.get(&mv.uci(false)).copied().unwrap_or_default()
    }
}
