//! Fits how people of each rating mix instinct and calculation, and how often they lapse.

use std::{fs, path::PathBuf};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Outcome, pauses, rated::Priced};
use crate::{
    board::Move,
    files,
    human::{
        CHECKED_RATINGS, Calibration, Deliberation, FITTED_DEPTH, Level, Temper, felt_pawns,
        policy::normalise,
    },
    parallel::for_each_in_order,
    persona::Style,
    regression::Evidence,
    search::{Job, Limits, Searcher, Signals},
};

/// 1000 aims to err this much more than people, and 2200 this much less, to widen the steps.
const TILT: f64 = 0.1;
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
    /// Keep the weights, and fit only the lapses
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
        // One band's estimate is too noisy for even steps, so a line is drawn through them all.
        let mut line = Evidence::new(2);
        for level in &levels {
            let band: Vec<&Priced> =
                positions.iter().filter(|priced| priced.band == level.rating).collect();
            line.observe(&[1.0, trend(level.rating)], fit_lapses(level, &band), 1.0);
        }
        let line = line.step(100.0);
        for level in levels {
            level.lapses = rounded((line[0] + line[1] * trend(level.rating)).clamp(0.0, 1.0));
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

/// Per move: the loss, the blunders, the mistakes, those shared with the person, the matches, and
/// the captures or recaptures that win a piece.
type Errors = [f64; 6];

fn errors(priced: &Priced, mv: Move) -> Errors {
    let (loss, is_shared) = (priced.loss(mv), mv == priced.played);
    let takes = priced.game.position().exchange_value(mv) >= 200;
    let [blunder, mistake] = [BLUNDER, MISTAKE].map(|size| f64::from(loss >= size));
    [loss.into(), blunder, mistake, mistake * f64::from(is_shared), is_shared.into(), takes.into()]
}

/// Errors are linear in the share of lapses, so two trials give them for every share.
fn fit_lapses(level: &Level, band: &[&Priced]) -> f64 {
    let people = mean(band.iter().map(|priced| errors(priced, priced.played)).collect());
    let [never, always] = [0.0, 1.0].map(|lapses| trial(&Level { lapses, ..*level }, band, 1.0));
    let at = |share: f64| -> Errors {
        std::array::from_fn(|kind| never[kind] + share * (always[kind] - never[kind]))
    };
    let aim = 1.0 - TILT * trend(level.rating);
    // Blunders are fewer, so their count is the noisier.
    let misfit = |share| {
        (at(share)[0] / people[0] - aim).powi(2) + 0.2 * (at(share)[1] / people[1] - aim).powi(2)
    };
    let shares = (0..=100).map(|percent| f64::from(percent) / 100.0);
    let share =
        shares.min_by(|&left, &right| misfit(left).total_cmp(&misfit(right))).unwrap_or_default();
    let [loss, blunders, mistakes, shared, _, takings] = at(share);
    eprintln!(
        "{}: lapses {share:.2}, loss x{:.2} (x{:.2} to x{:.2}), blunders x{:.2}, takings x{:.2}, shared {:.1}%, match {:.1}%",
        level.rating,
        loss / people[0],
        never[0] / people[0],
        always[0] / people[0],
        blunders / people[1],
        takings / people[5],
        100.0 * shared / mistakes,
        100.0 * trial(level, band, 0.0)[4],
    );
    share
}

fn trial(level: &Level, band: &[&Priced], randomness: f32) -> Errors {
    let play = |searcher: &mut Searcher, priced: &&Priced| {
        let (game, temper) = (&priced.game, Temper { style: &Style::PLAIN, randomness });
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(game.position().hash());
        searcher.clear();
        let preferences = Deliberation::new(game, level.rating, searcher)
            .preferences(level, temper, searcher, &mut rng);
        let (limits, signals) = (Limits::nodes(level.nodes), Signals::default());
        let report = searcher.search(
            &Job { preferences: &preferences, ..Job::plain(game, &limits, &signals) },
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
