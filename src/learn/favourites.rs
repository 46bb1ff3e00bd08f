//! Fits the weights of a player's favourite moves.

use std::{collections::BTreeMap, ops::Range};

use super::{
    PlayedGame,
    tastes::{Choice, STUDIED},
};
use crate::{
    board::{Move, Position},
    human::matrix::log_softmax,
    persona::{Favourites, MAX_WEIGHT, Route, Style},
    tactics::PositionFeatures,
};

const ROUNDS: usize = 12;
/// Each move has two weights that are stepped at once, so a whole step would overshoot.
const DAMPING: f32 = 0.5;
/// Less likely moves are left out of the fit, unless they were played.
const LEAST_LOGIT: f32 = -6.0;
/// A lighter weight is not worth a line in the file.
const LIGHTEST: f32 = 0.08;

/// The player's moves, each among the likely others. Two long lists take a fraction of the memory
/// that a list for each move would.
#[derive(Clone, Default)]
pub(crate) struct Samples {
    pub choices: Vec<Sample>,
    options: Vec<Alternative>,
}

#[derive(Clone)]
pub(crate) struct Sample {
    options: Range<usize>,
    /// Counted from the first of its options.
    pub chosen: usize,
    pub ply: u32,
}

#[derive(Clone)]
struct Alternative {
    mv: Move,
    routes: [Route; 2],
    logit: f32,
}

impl Samples {
    pub(super) fn push(&mut self, position: &Position, choice: &Choice) {
        let (first, mut chosen) = (self.options.len(), 0);
        for (index, (&mv, &logit)) in choice.moves.iter().zip(&choice.logits).enumerate() {
            if index == choice.chosen {
                chosen = self.options.len() - first;
            } else if logit < LEAST_LOGIT {
                continue;
            }
            self.options.push(Alternative { mv, routes: Route::of(position, mv), logit });
        }
        let options = first..self.options.len();
        self.choices.push(Sample { options, chosen, ply: position.ply() });
    }

    pub(super) fn append(&mut self, mut other: Self) {
        let shift = self.options.len();
        for sample in &mut other.choices {
            sample.options = sample.options.start + shift..sample.options.end + shift;
        }
        self.choices.append(&mut other.choices);
        self.options.append(&mut other.options);
    }

    /// With a style's tastes in the logits. `games` are those that the samples came from.
    pub fn styled<'a>(
        mut self,
        games: impl Iterator<Item = &'a PlayedGame>,
        style: &Style,
    ) -> Self {
        let mut choices = self.choices.iter().peekable();
        for played in games {
            played.for_each_move(STUDIED, |game, _| {
                let ply = game.position().ply();
                let Some(sample) = choices.next_if(|sample| sample.ply == ply) else { return };
                let features = PositionFeatures::of(game);
                for option in &mut self.options[sample.options.clone()] {
                    option.logit += style.taste(&features.traits(option.mv));
                }
            });
        }
        self
    }

    /// The log-probabilities of a sample's options for a player with these favourites.
    pub fn logits(&self, sample: &Sample, favourites: &Favourites) -> Vec<f32> {
        let mut logits = Vec::new();
        for option in &self.options[sample.options.clone()] {
            logits.push(
                option.logit + Favourites::share(sample.ply) * favourites.weight(option.routes),
            );
        }
        log_softmax(&mut logits);
        logits
    }
}

/// What is left to explain in styled samples. True weights are believed to be within about
/// `spread` of zero.
pub(crate) fn fit(samples: &Samples, spread: f32) -> Favourites {
    let mut favourites = Favourites::default();
    for _ in 0..ROUNDS {
        // The gradient of the log-likelihood, and the diagonal of the Hessian.
        let mut evidence: BTreeMap<Route, [f32; 2]> = BTreeMap::new();
        for sample in &samples.choices {
            let share = Favourites::share(sample.ply);
            for (index, logit) in samples.logits(sample, &favourites).into_iter().enumerate() {
                let chance = logit.exp();
                for route in samples.options[sample.options.start + index].routes {
                    let [gradient, hessian] = evidence.entry(route).or_default();
                    *gradient += share * (f32::from(index == sample.chosen) - chance);
                    *hessian += share * share * chance * (1.0 - chance);
                }
            }
        }
        for (route, [gradient, hessian]) in evidence {
            let weight = favourites.0.entry(route).or_default();
            let step = (gradient - *weight / spread.powi(2)) / (hessian + spread.powi(-2));
            *weight += (DAMPING * step).clamp(-0.5, 0.5);
        }
    }
    favourites.0.retain(|_, weight| {
        *weight = ((100.0 * *weight).round() / 100.0).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        weight.abs() >= LIGHTEST
    });
    favourites
}
