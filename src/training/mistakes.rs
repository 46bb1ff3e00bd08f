//! Counts the mistakes that are usual at each rating, and what they cost.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

use super::{Outcome, for_each_game, rated::RatedGame};
use crate::{
    chess::board::Color,
    coach::{
        Analyst,
        learn::Kept,
        report::{
            Digest, StudiedGame,
            mistakes::{Band, Bands, Counts},
        },
    },
    engine::{parallel::for_each_in_order, search::Signals},
    host::files,
};

const BANDS: [u32; 7] = [700, 1000, 1300, 1600, 1900, 2200, 2500];
const HALF_WIDTH: u32 = 150;

/// Reviews recent Lichess games as `report` does, and counts their mistakes.
#[derive(clap::Args)]
pub(super) struct CountMistakes {
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The players for each band of ratings, each with one game
    #[arg(long, default_value_t = 90)]
    count: usize,
}

impl CountMistakes {
    pub fn run(&self) -> Outcome {
        // By band, and by whether the game has clocks.
        let mut fitting: BTreeMap<(u32, bool), Vec<StudiedGame>> = BTreeMap::new();
        let mut names = HashSet::new();
        for_each_game(&self.games, |record| {
            let Some(game) = RatedGame::new(&record).filter(RatedGame::is_imitated) else { return };
            let has_clocks = record.line.moves.first().is_some_and(|first| first.clock().is_some());
            for side in Color::ALL {
                let band = BANDS
                    .into_iter()
                    .find(|&band| game.rating(side.index()).abs_diff(band) <= HALF_WIDTH);
                if let Some(band) = band
                    && record.tags.player(side).is_none_or(|name| names.insert(name.to_owned()))
                {
                    fitting
                        .entry((band, has_clocks))
                        .or_default()
                        .push(StudiedGame::of(&record, side));
                }
            }
        })?;
        let mut chosen = Vec::new();
        for (&(band, _), games) in &fitting {
            let count = self.count.div_ceil(2).max(1);
            let sample = games.iter().step_by((games.len() / count).max(1)).take(count);
            chosen.extend(sample.map(|game| (band, game)));
        }
        let digest = |analyst: &mut Analyst, (band, game): (u32, &StudiedGame)| {
            (band, Digest::of(game, &game.review(band, &Signals::default(), analyst)))
        };
        let mut counts: BTreeMap<u32, Counts> = BTreeMap::new();
        for_each_in_order(chosen.into_iter(), Analyst::default, digest, |(band, digest)| {
            counts.entry(band).or_default().add(&digest);
        });
        let bands = Bands {
            bands: counts.into_iter().map(|(rating, counts)| Band { rating, counts }).collect(),
        };
        Ok(files::replace(&self.output, toml::to_string(&bands)?.as_bytes())?)
    }
}
