//! Fits style weights: how a player's moves depart from what the human model expects.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{PlayedGame, favourites::Sample};
use crate::{
    board::{Move, Position},
    human::{Level, Odds, TABLE_KB},
    parallel::for_each_in_order,
    persona::{MAX_WEIGHT, Style, TRAITS, Traits},
    regression::Evidence,
    search::Searcher,
};

/// Earlier moves are memory and later ones technique, not taste.
pub(crate) const MIDDLEGAME: Range<usize> = 12..70;
const NODES: u64 = 250;
const CONTROLS: usize = 2;
pub(crate) const FITTED: usize = TRAITS.len() + CONTROLS;
/// The moves that favourites are fitted to. Earlier ones are the repertoire's.
const STUDIED: Range<usize> = 4..70;
/// About how far players' true weights lie from their peers'. It sets the shrinkage.
pub(super) const SPREAD: f64 = 0.17;
/// A player also steers for positions in which some moves come naturally. The model expects those
/// moves there, so they show as no taste; this share of their surplus is added in play.
const STEERING: f64 = 0.5;
const RESISTANCE: f64 = 0.3;
/// A style that would shift logits by more is amplified less, or it would cost strength.
const MAX_EFFECT: f64 = 1.35;

/// What everybody shows of a trait, online and among masters.
#[derive(Deserialize, Serialize)]
pub(crate) struct Norm {
    /// The model's error, which is nobody's style.
    pub weight: [f64; 2],
    /// How much of the trait the model expects in a move.
    pub rate: [f64; 2],
}

pub(crate) type Baseline = BTreeMap<String, Norm>;

static BASELINE: LazyLock<Baseline> = LazyLock::new(|| {
    toml::from_str(include_str!("baseline.toml")).expect("a test reads the embedded baseline")
});

/// One of the player's moves among the others that were legal.
pub(crate) struct Choice {
    pub moves: Vec<Move>,
    pub traits: Vec<Traits>,
    /// The logarithms of the probabilities that the model gives.
    pub logits: Vec<f32>,
    /// How likely before any search and how good each move is. These get weights of their own, which are then
    /// dropped, so that being erratic or accurate does not pass for a taste.
    controls: Vec<[f32; CONTROLS]>,
    pub chosen: usize,
    ply: u32,
}

pub(crate) fn for_each_choice(
    played: &PlayedGame,
    rating: u32,
    plies: Range<usize>,
    searcher: &mut Searcher,
    mut visit: impl FnMut(&Position, Choice),
) {
    // The odds as they are fitted to people, without what sets the levels further apart.
    let level = Level { rating, nodes: NODES, temperature: 1.0, care: 0.0 };
    played.for_each_move(plies, |game, mv| {
        let odds = Odds::plain(game, &level, searcher);
        let Some(chosen) = odds.seen.index_of(mv) else { return };
        visit(
            game.position(),
            Choice {
                moves: odds.seen.moves.to_vec(),
                traits: odds.seen.moves.iter().map(|&mv| odds.seen.features.traits(mv)).collect(),
                controls: odds
                    .policy
                    .iter()
                    .zip(odds.losses())
                    .map(|(&policy, loss)| [policy, -loss])
                    .collect(),
                logits: odds.logits,
                chosen,
                ply: game.position().ply(),
            },
        );
    });
}

/// What some games show.
pub(crate) struct Study {
    pub evidence: Evidence,
    /// For each trait, the total that the model expects in these positions. A move counts by the
    /// share of the middlegame that it goes on to shape.
    expected: Vec<f64>,
    influence: f64,
    pub samples: Vec<Sample>,
}

impl Study {
    pub fn new() -> Self {
        Self {
            evidence: Evidence::new(FITTED),
            expected: vec![0.0; FITTED],
            influence: 0.0,
            samples: Vec::new(),
        }
    }

    fn observe(&mut self, choice: &Choice) {
        let joined = |(traits, controls): (&Traits, &[f32; CONTROLS])| -> [f32; FITTED] {
            std::array::from_fn(|index| {
                traits.get(index).copied().unwrap_or_else(|| controls[index - TRAITS.len()])
            })
        };
        let features: Vec<_> = choice.traits.iter().zip(&choice.controls).map(joined).collect();
        self.evidence.observe_choice(&features, &choice.logits, choice.chosen);
        let influence = (MIDDLEGAME.end as f64 - f64::from(choice.ply)) / MIDDLEGAME.len() as f64;
        self.influence += influence;
        for (traits, chance) in
            choice.traits.iter().zip(choice.logits.iter().map(|logit| logit.exp()))
        {
            self.expected
                .iter_mut()
                .zip(traits)
                .for_each(|(total, amount)| *total += influence * f64::from(chance * amount));
        }
    }

    /// How much of a trait the model expects in a move.
    pub fn rate(&self, index: usize) -> f64 {
        self.expected[index] / self.influence.max(f64::MIN_POSITIVE)
    }

    pub fn merge(&mut self, mut other: Self) {
        self.samples.append(&mut other.samples);
        self.influence += other.influence;
        self.evidence.merge(&other.evidence);
        self.expected.iter_mut().zip(&other.expected).for_each(|(total, more)| *total += more);
    }
}

/// `progress` hears how many games are done.
pub(crate) fn gather<'a>(
    games: impl Iterator<Item = &'a PlayedGame> + Send,
    rating: u32,
    progress: &mut dyn FnMut(usize),
) -> Study {
    let observe = |searcher: &mut Searcher, game: &PlayedGame| {
        let mut study = Study::new();
        for_each_choice(game, rating, STUDIED, searcher, |position, choice| {
            study.samples.push(Sample::new(position, &choice));
            if MIDDLEGAME.contains(&(choice.ply as usize)) {
                study.observe(&choice);
            }
        });
        study
    };
    let (mut total, mut done) = (Study::new(), 0);
    for_each_in_order(
        games,
        || Searcher::new(TABLE_KB),
        observe,
        |study| {
            total.merge(study);
            done += 1;
            progress(done);
        },
    );
    total
}

/// One part of the norms, for players of this rating.
pub(crate) fn baseline(rating: u32, part: fn(&Norm) -> [f64; 2]) -> Vec<f64> {
    let mastery = ((f64::from(rating) - 2200.0) / 300.0).clamp(0.0, 1.0);
    let blend = |[online, masters]: [f64; 2]| online + mastery * (masters - online);
    TRAITS.iter().map(|named| blend(part(&BASELINE[named.key]))).chain([0.0; CONTROLS]).collect()
}

pub(super) struct Tastes {
    pub style: Style,
    pub steering: Style,
    /// How many times the fitted weights they are.
    pub amplified: f32,
}

/// The weights that predict the player best.
pub(crate) fn faithful(study: &Study, rating: u32, spread: f64) -> Style {
    let weights = study.evidence.beyond(&baseline(rating, |norm| norm.weight)).step(spread);
    Style(std::array::from_fn(|index| ((100.0 * weights[index]).round() / 100.0) as f32))
}

/// A caricature, of at most this many times the fitted weights.
pub(super) fn amplified(study: &Study, rating: u32, most: f64) -> Tastes {
    let (evidence, common) = (&study.evidence, baseline(rating, |norm| norm.weight));
    let chosen = evidence.beyond(&common).step(SPREAD);
    let rates = baseline(rating, |norm| norm.rate);
    let surplus: Vec<f64> = (0..FITTED)
        .map(|index| (study.rate(index) - rates[index]) * evidence.observations as f64)
        .collect();
    let steered = evidence.weights_for(&surplus, RESISTANCE, SPREAD / STEERING);
    // One Newton step measures a ratio of rates, and a weight is its logarithm.
    let damped = |weight: f64| weight.signum() * weight.abs().ln_1p();
    let weights = |share: f64| -> Vec<f64> {
        let weight = |index: usize| {
            damped(common[index] + chosen[index] + share * steered[index]) - damped(common[index])
        };
        (0..FITTED).map(|index| trust(index) * weight(index)).collect()
    };
    let (tastes, whole) = (weights(0.0), weights(STEERING));
    let factor = (10.0 * (MAX_EFFECT / evidence.effect(&whole)).clamp(1.0, most)).floor() / 10.0;
    let stored = |weight: f64| {
        (((100.0 * factor * weight).round() / 100.0) as f32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
    };
    Tastes {
        style: Style(std::array::from_fn(|index| stored(tastes[index]))),
        steering: Style(std::array::from_fn(|index| stored(whole[index] - tastes[index]))),
        amplified: factor as f32,
    }
}

/// How much of a fitted weight is kept.
fn trust(index: usize) -> f64 {
    // Much of what a shallow search takes for a sacrifice is calculation, and the material comes back.
    TRAITS.get(index).map_or(0.0, |named| if named.key.ends_with("sacrifices") { 0.6 } else { 1.0 })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        board::Color,
        engine::{Engine, Settings},
        game::Game,
        persona::Personality,
        search::Limits,
    };

    #[test]
    fn a_planted_taste_is_the_first_to_be_found() {
        let planted = TRAITS.iter().position(|named| named.key == "rook_pawns").unwrap();
        let mut personality = Personality::default();
        personality.style.0[planted] = 2.0;
        let personality = Arc::new(personality);
        let play = |seed| {
            let settings = Settings {
                personality: personality.clone(),
                rating: Some(1600),
                seed,
                ..Settings::default()
            };
            let (mut engine, mut game) = (Engine::new(settings), Game::default());
            while let Some(mv) =
                engine.best_move(&game, &Limits::nodes(500)).filter(|_| game.moves().len() < 50)
            {
                game.push(mv);
            }
            Color::ALL.map(|side| PlayedGame { side, moves: game.moves().to_vec(), rating: None })
        };
        let games: Vec<_> = (1..=20).flat_map(play).collect();
        let Tastes { style, .. } = amplified(&gather(games.iter(), 1600, &mut |_| {}), 1600, 5.0);
        let (index, weight) = style.ranked()[0];
        assert!(index == planted && weight > 0.5, "{} {weight}", TRAITS[index].key);
    }
}
