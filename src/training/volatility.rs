//! Fits how far a short search moves the evaluation, by quantile regression on its logarithm.

use std::path::PathBuf;

use bytemuck::Zeroable;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Outcome, evenly, for_each_game,
    optimiser::{Adam, flat, scheduled},
    perceptron::split,
    positions::stray,
    self_play::best,
};
use crate::{
    chess::{
        board::{Color, Position},
        game::Game,
    },
    engine::{
        eval::{
            Evaluator, Volatility,
            nnue::{STACKS, stack},
            volatility::{HEADER, Heads, Signs, signs, weighted_sum},
        },
        parallel::for_each_in_order,
        search::{Limits, Searcher},
    },
    host::files,
};

/// Each position comes after up to so many random moves, as those of a search do.
const RANDOM_PLIES: usize = 4;
const FIRST_PLY: usize = 12;
/// Beyond this score a search spends little time, and only some positions are kept.
const LOPSIDED: i32 = 300;
const LOPSIDED_SHARE: f64 = 0.2;
const DEPTH: u32 = 3;
const TABLE_KILOBYTES: usize = 256;
/// The share of the searches that stay within a margin.
const QUANTILE: f32 = 0.9;
/// In centipawns: added to a change, so that small ones are all alike.
const FLOOR: f32 = 8.0;
/// The logarithm of the factor from one grade to the next, for the fall and for the rise.
const GRADE_STEPS: [f32; 2] = [0.3, 0.5];
const EPOCHS: usize = 12;
const BATCH: usize = 512;
const RATE: f32 = 0.02;

/// Fits the volatility to the evaluation network that this program was built with.
#[derive(clap::Args)]
pub(super) struct FitVolatility {
    /// PGN files near whose positions it searches
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The most positions to start from
    #[arg(long, default_value_t = 900_000)]
    count: usize,
}

/// How far one search moved the evaluation one way.
struct Change {
    stack: usize,
    signs: Signs,
    logarithm: f32,
}

type Weights = [Signs; STACKS];

impl Change {
    fn margin(&self, weights: &Weights) -> f32 {
        weighted_sum(&weights[self.stack], &self.signs)
    }
}

impl FitVolatility {
    pub fn run(self) -> Outcome {
        let (mut positions, mut rng) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
        for_each_game(&self.games, |record| {
            positions.extend(record.game().positions().iter().skip(FIRST_PLY).step_by(5).cloned());
        })?;
        let mut changes = [Vec::new(), Vec::new()];
        for_each_in_order(
            evenly(&positions, self.count),
            || (Searcher::new(TABLE_KILOBYTES), Evaluator::new(0)),
            |(searcher, evaluator), position| measure(position, searcher, evaluator),
            |both| {
                for (all, change) in changes.iter_mut().zip(both.into_iter().flatten()) {
                    all.extend(change);
                }
            },
        );
        let mut heads = Heads { header: HEADER, ..Heads::zeroed() };
        for (way, name) in ["fall", "rise"].into_iter().enumerate() {
            let [mut learned, held_out] = split(&changes[way]);
            if held_out.len() < BATCH {
                return Err("these games have too few positions".into());
            }
            let weights = fit(&mut learned, &mut rng);
            let median = report(name, &weights, held_out);
            for (to, weights) in heads.weights.iter_mut().zip(weights) {
                to[way] = graded(weights, median, GRADE_STEPS[way]);
            }
        }
        Ok(files::replace(&self.output, bytemuck::bytes_of(&heads))?)
    }
}

/// The fall near a position, and the rise unless a capture is best there.
fn measure(
    start: &Position,
    searcher: &mut Searcher,
    evaluator: &mut Evaluator,
) -> Option<[Option<Change>; 2]> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(start.hash());
    let position = stray(start.clone(), rng.random_range(1..=RANDOM_PLIES), &mut rng);
    evaluator.reset(&position);
    let eval = evaluator.evaluate(&position);
    if position.in_check()
        || !position.has_legal_move()
        || Color::ALL.iter().any(|&side| position.has_bare_king(side))
        || eval.abs() > LOPSIDED && !rng.random_bool(LOPSIDED_SHARE)
    {
        return None;
    }
    let pieces = position.occupied().size();
    let change = |by: i32| Change {
        stack: stack(pieces),
        signs: signs(&evaluator.infer(&position), pieces),
        logarithm: (by.max(0) as f32 + FLOOR).ln(),
    };
    let (mv, score) = best(&Game::new(position.clone()), searcher, &Limits::depth(DEPTH));
    Some([Some(change(eval - score)), (!position.is_noisy(mv)).then(|| change(score - eval))])
}

fn fit(changes: &mut [&Change], rng: &mut impl RngExt) -> Weights {
    let (mut weights, mut gradient) = (Weights::zeroed(), Weights::zeroed());
    let mut adam = Adam::new(flat(&mut weights).len(), 0.0, 1e-6);
    let steps = EPOCHS * changes.len().div_ceil(BATCH);
    for _ in 0..EPOCHS {
        changes.shuffle(rng);
        for batch in changes.chunks(BATCH) {
            for change in batch {
                let slope = f32::from(change.margin(&weights) > change.logarithm) - QUANTILE;
                let totals = gradient[change.stack].as_flattened_mut();
                for (total, sign) in totals.iter_mut().zip(change.signs.as_flattened()) {
                    *total += slope * sign;
                }
            }
            let rate = scheduled(RATE, adam.steps as f32 / steps as f32);
            adam.step(vec![flat(&mut weights)], vec![vec![flat(&mut gradient)]], rate);
        }
    }
    weights
}

/// Prints the real margin in each fifth of these by the foretold one, and returns the median of that.
fn report(name: &str, weights: &Weights, mut changes: Vec<&Change>) -> f32 {
    changes.sort_by(|left, right| left.margin(weights).total_cmp(&right.margin(weights)));
    let mut margins = Vec::new();
    for fifth in changes.chunks_exact(changes.len() / 5) {
        let mut real = Vec::from_iter(fifth.iter().map(|change| change.logarithm));
        real.sort_by(f32::total_cmp);
        margins.push((real[(QUANTILE * real.len() as f32) as usize].exp() - FLOOR).round());
    }
    eprintln!("{name}, {} held out: {margins:?} centipawns", changes.len());
    changes[changes.len() / 2].margin(weights)
}

/// Weights whose sum is a grade, with this median in the middle of the usual one.
fn graded(mut weights: Signs, median: f32, step: f32) -> Signs {
    weights[3][0] += (f32::from(Volatility::USUAL.fall) + 0.5) * step - median;
    weights.map(|row| row.map(|weight| weight / step))
}
