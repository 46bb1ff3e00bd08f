//! Fits style weights: how a player's moves depart from what the human model expects.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use super::{PlayedGame, favourites::Samples};
use crate::{
    chess::{board::Move, game::Game},
    coach::regression::Evidence,
    engine::{
        human::{CALIBRATION, Level, Odds, TABLE_KB},
        parallel::for_each_in_order,
        persona::{MAX_WEIGHT, Style, TRAITS, Traits},
        search::Searcher,
    },
};

/// Earlier moves are memory and later ones technique, not taste.
pub const MIDDLEGAME: Range<usize> = 12..70;
const NODES: u64 = 250;
const CONTROLS: usize = 2;
pub const FITTED: usize = TRAITS.len() + CONTROLS;
/// The moves that favourites are fitted to. Earlier ones are the repertoire's.
pub(super) const STUDIED: Range<usize> = 4..70;
/// About how far players' true weights lie from their peers'. It sets the shrinkage.
pub(super) const SPREAD: f64 = 0.17;
/// A style that would shift logits by more is amplified less, or it would cost strength.
const MAX_EFFECT: f64 = 1.35;

/// The weight that everybody shows for each trait, online and among masters. It is the model's
/// error, and nobody's style.
pub type Baseline = BTreeMap<String, [f64; 2]>;

static BASELINE: LazyLock<Baseline> = LazyLock::new(|| {
    toml::from_str(include_str!("baseline.toml")).expect("a test reads the embedded baseline")
});

/// One of the player's moves among the others that were legal.
pub struct Choice {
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

pub fn for_each_choice(
    played: &PlayedGame,
    rating: u32,
    plies: Range<usize>,
    searcher: &mut Searcher,
    mut visit: impl FnMut(&Game, Choice),
) {
    let level = Level { rating, nodes: NODES, ..CALIBRATION.level(rating) };
    played.for_each_move(plies, |game, mv| {
        let odds = Odds::of_people(game, &level, searcher);
        let Some(chosen) = odds.seen.index_of(mv) else { return };
        visit(
            game,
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
pub struct Study {
    pub evidence: Evidence,
    pub samples: Samples,
}

impl Study {
    pub(crate) fn new() -> Self {
        Self { evidence: Evidence::new(FITTED), samples: Samples::default() }
    }

    fn observe(&mut self, choice: &Choice) {
        let joined = |(traits, controls): (&Traits, &[f32; CONTROLS])| -> [f32; FITTED] {
            std::array::from_fn(|index| {
                traits.get(index).copied().unwrap_or_else(|| controls[index - TRAITS.len()])
            })
        };
        let features: Vec<_> = choice.traits.iter().zip(&choice.controls).map(joined).collect();
        self.evidence.observe_choice(&features, &choice.logits, choice.chosen);
    }

    pub fn merge(&mut self, other: Self) {
        self.samples.append(other.samples);
        self.evidence.merge(&other.evidence);
    }
}

/// `progress` hears how many games are done.
pub fn gather<'a>(
    games: impl Iterator<Item = &'a PlayedGame> + Send,
    rating: u32,
    progress: &mut dyn FnMut(usize),
) -> Study {
    let observe = |searcher: &mut Searcher, game: &PlayedGame| {
        let mut study = Study::new();
        for_each_choice(game, rating, STUDIED, searcher, |game, choice| {
            study.samples.push(game, &choice);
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

/// The weights that all players of this rating share.
pub fn baseline(rating: u32) -> Vec<f64> {
    let mastery = ((f64::from(rating) - 2200.0) / 300.0).clamp(0.0, 1.0);
    let blend = |[online, masters]: [f64; 2]| online + mastery * (masters - online);
    TRAITS.iter().map(|named| blend(BASELINE[named.key])).chain([0.0; CONTROLS]).collect()
}

pub(super) struct Caricature {
    pub style: Style,
    /// How many times the fitted weights they are.
    pub amplified: f32,
}

/// The weights that predict the player best.
pub fn faithful(study: &Study, rating: u32, spread: f64) -> Style {
    let weights = study.evidence.beyond(&baseline(rating)).step(spread);
    Style(std::array::from_fn(|index| ((100.0 * weights[index]).round() / 100.0) as f32))
}

/// A caricature, of at most this many times the fitted weights.
pub(super) fn amplified(study: &Study, rating: u32, most: f64) -> Caricature {
    let (evidence, common) = (&study.evidence, baseline(rating));
    let chosen = evidence.beyond(&common).step(SPREAD);
    // One Newton step measures a ratio of rates, and a weight is its logarithm.
    let damped = |weight: f64| weight.signum() * weight.abs().ln_1p();
    let weight = |index: usize| damped(common[index] + chosen[index]) - damped(common[index]);
    let weights: Vec<f64> = (0..FITTED).map(|index| trust(index) * weight(index)).collect();
    let factor = (10.0 * (MAX_EFFECT / evidence.effect(&weights)).clamp(1.0, most)).floor() / 10.0;
    let stored = |weight: f64| {
        (((100.0 * factor * weight).round() / 100.0) as f32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
    };
    Caricature {
        style: Style(std::array::from_fn(|index| stored(weights[index]))),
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
        chess::board::Color,
        engine::{
            controller::{Engine, Settings},
            persona::Personality,
            search::Limits,
        },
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
        let Caricature { style, .. } =
            amplified(&gather(games.iter(), 1600, &mut |_| {}), 1600, 5.0);
        let (index, weight) = style.ranked()[0];
        assert!(index == planted && weight > 0.5, "{} {weight}", TRAITS[index].key);
    }
}
