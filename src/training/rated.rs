//! Rated games and priced positions, as the human model learns from them.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::{Outcome, for_each_game};
use crate::{
    board::{Color, Move},
    game::{Game, pgn::Record},
    human::{Mover, OTHER_POOL_SHIFT},
};

/// So that one busy account does not stand for its whole rating.
const GAMES_PER_PLAYER: usize = 150;
/// For collections of masters' games that give no ratings.
const UNRATED_MASTER: u32 = 2550;

/// Hands over each standard game with the players that may be learned from.
pub(super) fn for_each_rated_game(
    paths: &[PathBuf],
    mut visit: impl FnMut(&Record, [Option<Mover>; 2]),
) -> Outcome {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for_each_game(paths, |record| {
        let pool = record.tags.get("RatingPool");
        let is_online = record.tags.is_from_lichess();
        let movers = Color::ALL.map(|color| {
            if is_online && let Some(name) = record.tags.player(color) {
                let count = counts.entry(name.into()).or_default();
                *count += 1;
                (*count <= GAMES_PER_PLAYER).then_some(())?;
            }
            let rating =
                record.tags.rating(color).or(pool.is_none().then_some(UNRATED_MASTER))? as f32;
            Some(if is_online {
                Mover { rating, slowness: 0.0 }
            } else {
                Mover { rating: rating + OTHER_POOL_SHIFT as f32, slowness: 1.0 }
            })
        });
        if record.tags.get("FEN").is_none() {
            visit(&record, movers);
        }
    })
}

/// A position from a rated game, with the winning chance that each move gives away.
pub(super) struct Priced {
    pub band: u32,
    pub game: Game,
    pub played: Move,
    losses: HashMap<String, f32>,
}

impl Priced {
    /// Reads JSON Lines.
    pub fn read_all(path: &Path) -> Outcome<Vec<Self>> {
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
        fs::read_to_string(path)
            .map_err(|error| format!("{}: {error}", path.display()))?
            .lines()
            .map(read)
            .collect()
    }

    pub fn loss(&self, mv: Move) -> f32 {
        self.losses.get(&mv.uci(false)).copied().unwrap_or_default()
    }
}
