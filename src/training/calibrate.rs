//! Compares the levels with people on priced positions, and shows what their settings would do.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Outcome, priced::Priced, scores::Scores};
use crate::engine::{
    human::{CALIBRATION, Level, Mover, Observation, Odds, TABLE_KB, matrix::log_softmax},
    parallel::for_each_in_order,
    search::{Job, Limits, Searcher, Signals},
};

const BLUNDER: f32 = 20.0;

/// Gives each band's exact figures, at its own care and at others.
#[derive(clap::Args)]
pub(super) struct Calibrate {
    /// Priced positions, as JSON Lines
    #[arg(required = true)]
    positions: Vec<PathBuf>,
    /// Changes to the level's care
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, default_value = "-0.1,0,0.1")]
    care: Vec<f32>,
}

/// Sums over a band.
#[derive(Clone, Default)]
struct Errors {
    loss: f32,
    blunders: f32,
}

impl Errors {
    fn add(&mut self, loss: f32, probability: f32) {
        self.loss += probability * loss;
        self.blunders += probability * f32::from(loss >= BLUNDER);
    }
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let positions = Priced::read_all(&self.positions)?;
        let mut bands: BTreeMap<u32, Vec<&Priced>> = BTreeMap::new();
        for priced in &positions {
            bands.entry(priced.band).or_default().push(priced);
        }
        for (rating, band) in bands {
            self.compare(&CALIBRATION.level(rating), &band);
        }
        Ok(())
    }

    fn compare(&self, level: &Level, band: &[&Priced]) {
        let mut people = Errors::default();
        let mut trials = vec![(Errors::default(), Scores::default()); self.care.len()];
        let weigh = |searcher: &mut Searcher, index: usize| {
            let (game, signals) = (&band[index].game, Signals::default());
            let seen = Observation::of(game, Mover::rated(level.rating));
            let limits = Limits::NONE;
            let job = Job::plain(game, &limits, &signals);
            (band[index], Odds::new(seen, level, &[], &job, searcher))
        };
        for_each_in_order(
            0..band.len(),
            || Searcher::new(TABLE_KB),
            weigh,
            |(priced, odds)| {
                people.add(priced.loss(priced.played), 1.0);
                for (care, (errors, scores)) in self.care.iter().zip(&mut trials) {
                    let mut logits: Vec<f32> = odds
                        .logits
                        .iter()
                        .zip(odds.losses())
                        .map(|(logit, loss)| logit - care * loss)
                        .collect();
                    log_softmax(&mut logits);
                    scores.add(&logits, odds.seen.index_of(priced.played).unwrap_or_default());
                    for (&mv, logit) in odds.seen.moves.iter().zip(logits) {
                        errors.add(priced.loss(mv), logit.exp());
                    }
                }
            },
        );
        for (care, (errors, scores)) in self.care.iter().zip(trials) {
            println!(
                "{} with care {:+.2}: {scores}; against people, loss x{:.2}, blunders x{:.2}",
                level.rating,
                level.care as f32 + care,
                errors.loss / people.loss,
                errors.blunders / people.blunders,
            );
        }
    }
}
