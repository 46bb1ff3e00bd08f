//! Fits the weights of a player's favourite moves.

use std::collections::BTreeMap;

use crate::{
    board::Position,
    human::matrix::log_softmax,
    persona::{Favourites, MAX_WEIGHT, Route, Style, Traits},
};

const ROUNDS: usize = 12;
/// Each move has two weights that are stepped at once, so a whole step would overshoot.
const DAMPING: f32 = 0.5;
/// Less likely moves are left out of the fit, unless they were played.
const LEAST_LOGIT: f32 = -6.0;
/// A lighter weight is not worth a line in the file.
const LIGHTEST: f32 = 0.08;

/// One of the player's moves among the likely others.
pub(crate) struct Sample {
    pub options: Vec<Alternative>,
    pub chosen: usize,
    pub ply: u32,
}

pub(crate) struct Alternative {
    pub routes: [Route; 2],
    /// In 127ths, to keep many games in little memory.
    traits: Box<[i8]>,
    pub logit: f32,
}

impl Sample {
    pub(super) fn new(position: &Position, choice: &super::tastes::Choice) -> Self {
        let (mut options, mut chosen) = (Vec::new(), 0);
        for (index, &mv) in choice.moves.iter().enumerate() {
            if index == choice.chosen {
                chosen = options.len();
            } else if choice.logits[index] < LEAST_LOGIT {
                continue;
            }
            let traits = choice.traits[index].iter().map(|amount| (127.0 * amount) as i8).collect();
            options.push(Alternative {
                routes: Route::of(position, mv),
                traits,
                logit: choice.logits[index],
            });
        }
        Self { options, chosen, ply: position.ply() }
    }

    /// The log-probabilities of its options for a player with these tastes.
    pub fn logits(&self, style: &Style, favourites: &Favourites) -> Vec<f32> {
        let mut logits = Vec::new();
        for option in &self.options {
            let traits: Traits =
                std::array::from_fn(|index| f32::from(option.traits[index]) / 127.0);
            logits.push(
                option.logit
                    + style.taste(&traits)
                    + Favourites::share(self.ply) * favourites.weight(option.routes),
            );
        }
        log_softmax(&mut logits);
        logits
    }
}

/// What is left to explain beyond the style. True weights are believed to be within about
/// `spread` of zero.
pub(crate) fn fit(samples: &[Sample], style: &Style, spread: f32) -> Favourites {
    let mut favourites = Favourites::default();
    for _ in 0..ROUNDS {
        // The gradient of the log-likelihood, and the diagonal of the Hessian.
        let mut evidence: BTreeMap<Route, [f32; 2]> = BTreeMap::new();
        for sample in samples {
            let share = Favourites::share(sample.ply);
            for (index, logit) in sample.logits(style, &favourites).into_iter().enumerate() {
                let chance = logit.exp();
                for route in sample.options[index].routes {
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
