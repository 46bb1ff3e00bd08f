//! Counts the mistakes that are usual at each rating.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Outcome, rated::RatedGame};
use crate::{
    chess::{board::Color, game::Game},
    coach::{
        Analyst, ReviewOptions,
        report::{
            mistakes::{Band, Bands, Counts},
            review_pupil,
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
    /// The games for each band of ratings
    #[arg(long, default_value_t = 40)]
    count: usize,
}

impl CountMistakes {
    pub fn run(&self) -> Outcome {
        let games = RatedGame::read_all(&self.games)?;
        let mut chosen = Vec::new();
        for band in BANDS {
            let fits = |game: &&RatedGame| {
                game.is_imitated()
                    && [0, 1].iter().all(|&ply| game.rating(ply).abs_diff(band) <= HALF_WIDTH)
            };
            let fitting: Vec<&RatedGame> = games.iter().filter(fits).collect();
            let step = (fitting.len() / self.count.max(1)).max(1);
            chosen.extend(
                fitting.into_iter().step_by(step).take(self.count).map(|game| (band, game)),
            );
        }
        let review = |analyst: &mut Analyst, (band, rated): (u32, &RatedGame)| {
            let mut game = Game::default();
            for &mv in &rated.moves {
                game.push(mv);
            }
            let options = ReviewOptions { ratings: [Some(band); 2], wants_praise: false };
            (band, review_pupil(game, &options, &Signals::default(), analyst))
        };
        let mut counts: BTreeMap<u32, Counts> = BTreeMap::new();
        for_each_in_order(chosen.into_iter(), Analyst::default, review, |(band, review)| {
            for side in Color::ALL {
                counts.entry(band).or_default().add(&review, side);
            }
        });
        let bands = Bands {
            bands: counts.into_iter().map(|(rating, counts)| Band { rating, counts }).collect(),
        };
        Ok(files::replace(&self.output, toml::to_string(&bands)?.as_bytes())?)
    }
}
