//! Fits the ratings of puzzles to Lichess's.

use std::{fs::File, io::Write, path::PathBuf};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{Outcome, moments, open, rounded};
use crate::{
    coach::{
        Analyst,
        puzzles::{Wanted, features::features, rating::Model, read_lichess},
    },
    engine::parallel::map_in_order,
    host::files,
};

/// One puzzle in this many is held out.
const HELD_OUT: usize = 8;

/// Lichess's rating, and the features.
type Example = (u32, Vec<f32>);

/// Fits the network that rates a puzzle by its position and solution.
#[derive(clap::Args)]
pub(super) struct FitPuzzleRatings {
    /// Lichess's puzzles, as CSV
    puzzles: PathBuf,
    /// Holds each puzzle's features as a line of JSON. Run again, it goes on from there
    #[arg(long)]
    cache: PathBuf,
    #[arg(long)]
    output: PathBuf,
    /// The puzzles to use, drawn at random
    #[arg(long, default_value_t = 5000)]
    count: usize,
    #[arg(long, default_value_t = 12)]
    units: usize,
    #[arg(long, default_value_t = 40)]
    passes: usize,
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    #[arg(long, default_value_t = 0.003)]
    decay: f32,
}

impl FitPuzzleRatings {
    pub fn run(&self) -> Outcome {
        let examples = self.examples()?;
        let (held_out, training) = examples.split_at(examples.len() / HELD_OUT);
        let model = self.fit(training);
        for (name, examples) in [("fitted", training), ("held out", held_out)] {
            println!("{} puzzles {name}: {}", examples.len(), agreement(&model, examples));
        }
        Ok(files::replace(&self.output, (serde_json::to_string(&model)? + "\n").as_bytes())?)
    }

    fn examples(&self) -> Outcome<Vec<Example>> {
        let mut cache = File::options().create(true).append(true).open(&self.cache)?;
        let cached = std::fs::read_to_string(&self.cache)?;
        let mut examples: Vec<Example> =
            cached.lines().take(self.count).map(serde_json::from_str).collect::<Result<_, _>>()?;
        let mut puzzles: Vec<_> =
            read_lichess(open(&self.puzzles)?, Wanted::default()).collect::<Result<_, _>>()?;
        puzzles.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        map_in_order(
            puzzles.iter().take(self.count).skip(examples.len()),
            Analyst::default,
            |analyst, puzzle| {
                let rating = puzzle.rated().map_or(0, |(rating, _)| rating);
                (rating, features(puzzle.position(), &puzzle.solution, analyst))
            },
            |example| {
                cache.write_all((serde_json::to_string(&example)? + "\n").as_bytes())?;
                examples.push(example);
                Outcome::Ok(())
            },
        )?;
        if examples.len() < 2 * HELD_OUT {
            Err("there are too few puzzles".into())
        } else {
            Ok(examples)
        }
    }

    /// By stochastic gradient descent on the squared error, at a rate that falls to zero.
    fn fit(&self, examples: &[Example]) -> Model {
        let (mut rng, width) = (Xoshiro256PlusPlus::seed_from_u64(1), examples[0].1.len());
        let scale = |feature: usize| {
            let [mean, spread] = moments(examples.iter().map(|(_, features)| features[feature]));
            [mean, spread.max(0.1)].map(|value| rounded(value.into()) as f32)
        };
        let mut random = |count| Vec::from_iter((0..count).map(|_| rng.random_range(-0.1..0.1)));
        let mut model = Model {
            scales: (0..width).map(scale).collect(),
            hidden: (0..self.units).map(|_| random(width + 1)).collect(),
            output: random(self.units + width + 1),
        };
        let target = |rating: u32| (rating as f32 - Model::SCALE[0]) / Model::SCALE[1];
        let mut rows = Vec::from_iter(
            examples.iter().map(|(rating, features)| (target(*rating), model.inputs(features))),
        );
        for pass in 0..self.passes {
            let rate = self.rate * (1.0 - pass as f32 / self.passes as f32).powi(2);
            let descend = |weights: &mut [f32], values: &[f32], error: f32| {
                for (weight, value) in weights.iter_mut().zip(values) {
                    *weight -= rate * (error * value + self.decay * *weight);
                }
            };
            rows.shuffle(&mut rng);
            for (target, inputs) in &rows {
                let (output, values) = model.forward(inputs);
                let error = output - target;
                for (unit, weights) in model.hidden.iter_mut().enumerate() {
                    let slope = model.output[unit] * (1.0 - values[unit].powi(2));
                    descend(weights, inputs, error * slope);
                }
                descend(&mut model.output, &values, error);
            }
        }
        for weight in model.hidden.iter_mut().flatten().chain(&mut model.output) {
            *weight = rounded((*weight).into()) as f32;
        }
        model
    }
}

fn agreement(model: &Model, examples: &[Example]) -> String {
    let pair = |(rating, features): &Example| [*rating as f32, model.rating(features) as f32];
    let pairs = Vec::from_iter(examples.iter().map(pair));
    let [real, given] = [0, 1].map(|side| moments(pairs.iter().map(move |pair| pair[side]))[1]);
    let [_, error] = moments(pairs.iter().map(|[real, given]| real - given));
    let correlation = (real.powi(2) + given.powi(2) - error.powi(2)) / (2.0 * real * given);
    format!("correlation {correlation:.3}, error {error:.0}")
}
