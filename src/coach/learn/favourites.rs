//! Fits the weights of a player's favourite moves.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use arrayvec::ArrayVec;

use super::{
    PlayedGame,
    tastes::{Choice, STUDIED},
};
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        human::matrix::log_softmax,
        persona::{Cue, Favourite, Favourites, MAX_WEIGHT, Route, Style},
        tactics::PositionFeatures,
    },
};

const ROUNDS_PER_WEIGHT: usize = 6;
/// This many favourites with a cue keep a file far below its limit.
const MAX_CUED: usize = 2000;
/// Less likely moves are left out of the fit, unless they were played.
const LEAST_LOGIT: f32 = -6.0;
/// A lighter weight is not worth a line in the file.
const LIGHTEST: f32 = 0.08;

/// The player's moves, each among the likely others. Two long lists take a fraction of the memory
/// that a list for each move would.
#[derive(Clone, Default)]
pub struct Samples {
    pub choices: Vec<Sample>,
    options: Vec<Alternative>,
}

#[derive(Clone)]
pub struct Sample {
    options: Range<usize>,
    /// Counted from the first of its options.
    pub chosen: usize,
    pub ply: u32,
    cues: [Option<Cue>; 2],
}

#[derive(Clone)]
struct Alternative {
    mv: Move,
    routes: [Route; 2],
    logit: f32,
}

impl Samples {
    pub(super) fn push(&mut self, game: &Game, choice: &Choice) {
        let position = game.position();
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
        self.choices.push(Sample { options, chosen, ply: position.ply(), cues: Cue::of(game) });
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
    #[cfg(feature = "training")]
    pub fn logits(&self, sample: &Sample, favourites: &Favourites) -> Vec<f32> {
        let mut logits = Vec::new();
        for option in &self.options[sample.options.clone()] {
            logits.push(
                option.logit
                    + Favourites::share(sample.ply) * favourites.weight(option.routes, sample.cues),
            );
        }
        log_softmax(&mut logits);
        logits
    }
}

impl Sample {
    /// The favourites that are fitted for an option: both its routes, and the narrower on each cue.
    fn favourites(&self, option: &Alternative) -> impl Iterator<Item = Favourite> {
        let [_, route] = option.routes;
        let always = option.routes.map(|route| Favourite { route, cue: Cue::Always });
        always
            .into_iter()
            .chain(self.cues.into_iter().flatten().map(move |cue| Favourite { route, cue }))
    }
}

/// A favourite while it is fitted.
struct Unknown {
    favourite: Favourite,
    spread: f32,
    weight: f32,
}

/// The cued moves that were played more than once, the commonest first.
fn repeated(samples: &Samples) -> Vec<Favourite> {
    let mut counts: BTreeMap<Favourite, u32> = BTreeMap::new();
    for sample in &samples.choices {
        let played = &samples.options[sample.options.start + sample.chosen];
        for favourite in sample.favourites(played).filter(|found| found.cue != Cue::Always) {
            *counts.entry(favourite).or_default() += 1;
        }
    }
    let mut repeated: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
    repeated.sort_by_key(|&(_, count)| Reverse(count));
    repeated.into_iter().take(MAX_CUED).map(|(favourite, _)| favourite).collect()
}

/// What is left to explain in styled samples. True weights are believed to be within about
/// `spread` of zero, and those with a cue within `cued`. Without that, none has a cue.
pub fn fit(samples: &Samples, spread: f32, cued: Option<f32>) -> Favourites {
    let (mut unknowns, mut places) = (Vec::new(), HashMap::new());
    if let Some(spread) = cued {
        for favourite in repeated(samples) {
            places.insert(favourite, unknowns.len() as u32);
            unknowns.push(Unknown { favourite, spread, weight: 0.0 });
        }
    }
    // Each option's unknowns are looked up once, and not in every round.
    let mut members = vec![ArrayVec::<u32, 4>::new(); samples.options.len()];
    for sample in &samples.choices {
        for index in sample.options.clone() {
            for favourite in sample.favourites(&samples.options[index]) {
                if favourite.cue == Cue::Always {
                    places.entry(favourite).or_insert_with(|| {
                        unknowns.push(Unknown { favourite, spread, weight: 0.0 });
                        unknowns.len() as u32 - 1
                    });
                }
                members[index].extend(places.get(&favourite).copied());
            }
        }
    }
    // All of a move's weights are stepped at once, so a whole step for each would overshoot.
    let shared_by = if cued.is_some() { 4 } else { 2 };
    for _ in 0..ROUNDS_PER_WEIGHT * shared_by {
        let evidence = evidence(samples, &members, &unknowns);
        for (Unknown { spread, weight, .. }, [gradient, hessian]) in
            unknowns.iter_mut().zip(evidence)
        {
            let step = (gradient - *weight / spread.powi(2)) / (hessian + spread.powi(-2));
            *weight += (step / shared_by as f32).clamp(-0.5, 0.5);
        }
    }
    let mut favourites = Favourites::default();
    for Unknown { favourite, weight, .. } in unknowns {
        let weight = ((100.0 * weight).round() / 100.0).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        if weight.abs() >= LIGHTEST {
            favourites.0.insert(favourite, weight);
        }
    }
    favourites
}

/// For each unknown, the gradient of the log-likelihood and the diagonal of the Hessian.
fn evidence(
    samples: &Samples,
    members: &[ArrayVec<u32, 4>],
    unknowns: &[Unknown],
) -> Vec<[f32; 2]> {
    let (mut evidence, mut logits) = (vec![[0.0; 2]; unknowns.len()], Vec::new());
    for sample in &samples.choices {
        let (share, members) = (Favourites::share(sample.ply), &members[sample.options.clone()]);
        logits.clear();
        for (option, places) in samples.options[sample.options.clone()].iter().zip(members) {
            let weight: f32 = places.iter().map(|&place| unknowns[place as usize].weight).sum();
            logits.push(option.logit + share * weight);
        }
        log_softmax(&mut logits);
        for (index, (logit, places)) in logits.iter().zip(members).enumerate() {
            let chance = logit.exp();
            for &place in places {
                let [gradient, hessian] = &mut evidence[place as usize];
                *gradient += share * (f32::from(index == sample.chosen) - chance);
                *hessian += share * share * chance * (1.0 - chance);
            }
        }
    }
    evidence
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chess::{board::Color, game::parse_move},
        coach::learn::tastes::gather,
    };

    #[test]
    fn a_move_that_follows_only_one_other_is_tied_to_it() {
        let lines = ["e4 e5 Nf3 Nc6 a3", "e4 e5 Nc3 Nc6 h3"];
        let played = |line| PlayedGame {
            side: Color::White,
            moves: Game::of("", line).moves().to_vec(),
            rating: None,
        };
        let games: Vec<_> = lines.repeat(8).into_iter().map(played).collect();
        let samples = gather(games.iter(), 1600, &mut |_| {}).samples;
        let lead = |cued, line| {
            let (favourites, game) = (fit(&samples, 0.5, cued), Game::of("", line));
            let taste = |text| favourites.taste(&game, parse_move(game.position(), text).unwrap());
            taste("a3") - taste("h3")
        };
        assert!(lead(Some(0.8), "e4 e5 Nf3 Nc6") > 1.0);
        assert!(lead(Some(0.8), "e4 e5 Nc3 Nc6") < -1.0);
        assert_eq!(lead(None, "e4 e5 Nf3 Nc6"), lead(None, "e4 e5 Nc3 Nc6"));
    }
}
