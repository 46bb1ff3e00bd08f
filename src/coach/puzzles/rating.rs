//! A puzzle's rating on the scale of Lichess's puzzles.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{
    PuzzleTheme,
    features::{combination, features},
};
use crate::{
    chess::board::{Move, Position},
    coach::{Analyst, Exercise, ExerciseKind},
};

/// Ratings are multiples of this, within these bounds.
pub(super) const STEP: u32 = 10;
pub(super) const LOWEST: u32 = 400;
const HIGHEST: u32 = 2900;

pub(super) static MODEL: LazyLock<Model> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rating.json")).expect("a test reads the embedded model")
});

/// A network with one hidden layer, from [`features`] to a rating.
#[derive(Clone, Deserialize, Serialize)]
pub struct Model {
    /// The mean and the standard deviation of each feature.
    pub scales: Vec<[f32; 2]>,
    /// For each hidden unit, a weight for each input.
    pub hidden: Vec<Vec<f32>>,
    /// A weight for each hidden unit, and then for each input.
    pub output: Vec<f32>,
}

impl Model {
    /// The rating that an output of 0 stands for, and the points that 1 adds.
    pub const SCALE: [f32; 2] = [1500.0, 500.0];

    /// The features in standard deviations, and a constant.
    pub fn inputs(&self, features: &[f32]) -> Vec<f32> {
        let scaled = features.iter().zip(&self.scales);
        let scaled =
            scaled.map(|(value, [mean, spread])| ((value - mean) / spread).clamp(-4.0, 4.0));
        scaled.chain([1.0]).collect()
    }

    /// The output, and the values that it sums.
    pub fn forward(&self, inputs: &[f32]) -> (f32, Vec<f32>) {
        let dot = |weights: &[f32], values: &[f32]| {
            weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<f32>()
        };
        let units = self.hidden.iter().map(|weights| dot(weights, inputs).tanh());
        let values = Vec::from_iter(units.chain(inputs.iter().copied()));
        (dot(&self.output, &values), values)
    }

    pub fn rating(&self, features: &[f32]) -> u32 {
        let rating = Self::SCALE[0] + Self::SCALE[1] * self.forward(&self.inputs(features)).0;
        ((rating / STEP as f32).round() as u32 * STEP).clamp(LOWEST, HIGHEST)
    }
}

pub(super) fn rating(position: &Position, solution: &[Move], analyst: &mut Analyst) -> u32 {
    MODEL.rating(&features(position, solution, analyst))
}

/// An exercise as a puzzle. Its rating rests on the position and the solution alone, and it has
/// no theme unless the solution mates or wins material.
pub fn rated(exercise: Exercise, analyst: &mut Analyst) -> Exercise {
    let rating = rating(exercise.position(), &exercise.solution, analyst);
    let (line, _) = combination(&exercise.game, &exercise.solution, analyst);
    let themes = line.as_ref().map_or(Vec::new(), PuzzleTheme::of);
    Exercise { kind: ExerciseKind::Puzzle { rating, themes }, ..exercise }
}
