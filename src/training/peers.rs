//! Counts how often people of each rating show each habit.

use std::path::PathBuf;

use super::{Outcome, rated::RatedGame, rounded};
use crate::{
    chess::board::Color,
    coach::learn::{
        PlayedGame,
        habits::{Band, Peers, count, rate},
    },
    engine::persona::{HABITS, MASTER},
    host::files,
};

const BANDS: [u32; 6] = [800, 1000, 1300, 1600, 1900, 2200];
const HALF_WIDTH: u32 = 150;

/// Counts the habits that cards compare with.
#[derive(clap::Args)]
pub(super) struct CountPeers {
    /// Rated Lichess games
    #[arg(long, required = true)]
    online: Vec<PathBuf>,
    /// Games of masters who are not on the roster
    #[arg(long)]
    masters: PathBuf,
    #[arg(long)]
    output: PathBuf,
}

impl CountPeers {
    pub fn run(self) -> Outcome {
        let (online, masters) =
            (RatedGame::read_all(&self.online)?, RatedGame::read_all(&[self.masters])?);
        let mut bands: Vec<Band> = BANDS.map(|rating| band(rating, &online, HALF_WIDTH)).into();
        bands.push(band(MASTER, &masters, u32::MAX));
        Ok(files::replace(&self.output, toml::to_string(&Peers { bands })?.as_bytes())?)
    }
}

fn band(rating: u32, games: &[RatedGame], half_width: u32) -> Band {
    let mut played = Vec::new();
    for game in games {
        for side in Color::ALL
            .into_iter()
            .filter(|side| game.rating(side.index()).abs_diff(rating) <= half_width)
        {
            played.push(PlayedGame { side, moves: game.moves.clone(), rating: None });
        }
    }
    eprintln!("{rating}: {} games", played.len());
    let counts = count(&played);
    let rates = HABITS
        .iter()
        .enumerate()
        .map(|(index, (key, _))| (key.to_string(), rounded(rate(&counts, index))));
    Band { rating, rates: rates.collect() }
}
