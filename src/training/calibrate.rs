//! Fits how people of each rating mix instinct and calculation, and how erratic they are.

use std::{fs, path::PathBuf};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Outcome, pauses, rated::Priced};
use crate::{
    files,
    parallel::for_each_in_order,
    persona::{
        Style,
        human::{
            CHECKED_RATINGS, Calibration, Deliberation, FITTED_DEPTH, Level, Temper, felt_pawns,
            policy::normalise,
        },
    },
    regression::Evidence,
    search::{Job, Limits, Searcher, Signals},
};

const STRIDE: f64 = 0.2;
/// The search makes the choice, so it must count for something.
const LEAST_SEARCH: f64 = 0.06;
const NEWTON_STEPS: usize = 8;
const BLUNDER: f32 = 20.0;
const MISTAKE: f32 = 10.0;

/// Refits the levels from 1000 to 2200, and the pauses. The rest of the file is kept.
#[derive(clap::Args)]
pub(super) struct Calibrate {
    /// Priced positions, as JSON Lines
    #[arg(long)]
    positions: PathBuf,
    /// Rated games with %clk comments
    #[arg(long)]
    games: Option<PathBuf>,
    /// The calibration to change
    #[arg(long)]
    file: PathBuf,
    /// Keep the weights, and fit only the temperatures
    #[arg(long)]
    keep_weights: bool,
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let mut calibration: Calibration = toml::from_str(&fs::read_to_string(&self.file)?)?;
        let positions = Priced::read_all(&self.positions)?;
        let mut levels: Vec<&mut Level> = calibration
            .levels
            .iter_mut()
            .filter(|level| CHECKED_RATINGS.contains(&level.rating))
            .collect();
        if !self.keep_weights {
            let weights = fit_weights(&positions);
            for level in &mut levels {
                let at =
                    |term: usize| rounded(weights[term] + trend(level.rating) * weights[term + 3]);
                (level.naturalness, level.glance, level.search) =
                    (at(0), at(1), at(2).max(LEAST_SEARCH));
            }
        }
        for level in levels {
            let band: Vec<&Priced> =
                positions.iter().filter(|priced| priced.band == level.rating).collect();
            level.temperature = fit_temperature(level, &band);
        }
        if let Some(games) = self.games {
            (calibration.pause, calibration.pause_spread) = pauses::fit(games)?;
        }
        Ok(files::replace(&self.file, toml::to_string(&calibration)?.as_bytes())?)
    }
}

pub(super) fn rounded(value: f64) -> f64 {
    (1000.0 * value).round() / 1000.0
}

/// From -1 at 1000 to 1 at 2200.
fn trend(rating: u32) -> f64 {
    (f64::from(rating) - 1600.0) / 600.0
}

/// The weights of naturalness, the glance and the search at 1600, then how each changes with rating.
fn fit_weights(positions: &[Priced]) -> Vec<f64> {
    let describe = |searcher: &mut Searcher, priced: &Priced| {
        searcher.clear();
        let seen = Deliberation::new(&priced.game, priced.band, searcher);
        let scores = searcher.score_moves(&priced.game, &seen.moves, FITTED_DEPTH);
        let features = |index: usize| -> [f32; 6] {
            let terms = [
                seen.naturalness[index],
                felt_pawns(seen.glances[index]),
                felt_pawns(scores[index]),
            ];
            std::array::from_fn(|term| {
                terms[term % 3] * if term < 3 { 1.0 } else { trend(priced.band) as f32 }
            })
        };
        let chosen = seen.moves.iter().position(|&mv| mv == priced.played).unwrap_or(0);
        ((0..scores.len()).map(features).collect::<Vec<_>>(), chosen)
    };
    let mut choices = Vec::new();
    for_each_in_order(
        positions.iter(),
        || Searcher::new(256),
        describe,
        |choice| choices.push(choice),
    );
    let mut weights = vec![0.8, 0.0, 0.0, 0.0, 0.0, 0.0];
    for _ in 0..NEWTON_STEPS {
        let mut evidence = Evidence::new(weights.len());
        for (options, chosen) in &choices {
            let logit = |features: &[f32; 6]| {
                features.iter().zip(&weights).map(|(&value, &weight)| value * weight as f32).sum()
            };
            let mut logits: Vec<f32> = options.iter().map(logit).collect();
            normalise(&mut logits);
            evidence.observe_choice(options, &logits, *chosen);
        }
        weights.iter_mut().zip(evidence.step(10.0)).for_each(|(weight, step)| *weight += step);
    }
    weights
}

/// Per move: the loss, the blunders, the mistakes, those shared with the person, and the matches.
type Errors = [f64; 5];

fn errors(priced: &Priced, mv: crate::board::Move) -> Errors {
    let (loss, is_shared) = (priced.loss(mv), mv == priced.played);
    let [blunder, mistake] = [BLUNDER, MISTAKE].map(|size| f64::from(loss >= size));
    [loss.into(), blunder, mistake, mistake * f64::from(is_shared), is_shared.into()]
}

/// Near the present temperature errors are about linear in it, so three trials place the best.
fn fit_temperature(level: &Level, band: &[&Priced]) -> f64 {
    let people = mean(band.iter().map(|priced| errors(priced, priced.played)).collect());
    let tried = [-STRIDE, 0.0, STRIDE]
        .map(|step| trial(&Level { temperature: level.temperature + step, ..*level }, band, 1.0));
    let at = |step: f64| -> Errors {
        let slope = |kind: usize| (tried[2][kind] - tried[0][kind]) / (2.0 * STRIDE);
        std::array::from_fn(|kind| {
            tried.iter().map(|errors| errors[kind]).sum::<f64>() / 3.0 + step * slope(kind)
        })
    };
    // Blunders are fewer, so their count is the noisier.
    let misfit = |step| {
        (at(step)[0] / people[0] - 1.0).powi(2) + 0.4 * (at(step)[1] / people[1] - 1.0).powi(2)
    };
    let steps = (-40..=40)
        .map(|hundredths| f64::from(hundredths) / 100.0)
        .filter(|step| level.temperature + step >= STRIDE);
    let step =
        steps.min_by(|&left, &right| misfit(left).total_cmp(&misfit(right))).unwrap_or_default();
    let [loss, blunders, mistakes, shared, _] = at(step);
    eprintln!(
        "{}: temperature {:.2}, loss x{:.2}, blunders x{:.2}, shared {:.1}%, match {:.1}%",
        level.rating,
        level.temperature + step,
        loss / people[0],
        blunders / people[1],
        100.0 * shared / mistakes,
        100.0 * trial(level, band, 0.0)[4],
    );
    rounded(level.temperature + step)
}

fn trial(level: &Level, band: &[&Priced], randomness: f32) -> Errors {
    let play = |searcher: &mut Searcher, priced: &&Priced| {
        let (game, temper) = (&priced.game, Temper { style: &Style::PLAIN, randomness });
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(game.position().hash());
        searcher.clear();
        let steering =
            Deliberation::new(game, level.rating, searcher).steering(level, temper, &mut rng);
        let (limits, signals) = (Limits::nodes(level.nodes), Signals::default());
        let report = searcher.search(
            &Job { steering: &steering, ..Job::plain(game, &limits, &signals) },
            &mut |_| {},
        );
        errors(priced, report.lines[0].moves[0])
    };
    let mut all = Vec::new();
    for_each_in_order(band.iter(), || Searcher::new(256), play, |errors| all.push(errors));
    mean(all)
}

fn mean(all: Vec<Errors>) -> Errors {
    std::array::from_fn(|kind| {
        all.iter().map(|errors| errors[kind]).sum::<f64>() / all.len() as f64
    })
}
