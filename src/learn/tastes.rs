//! Fits style weights: how a player's moves depart from what the human model expects.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{PlayedGame, Progress};
use crate::{
    parallel::for_each_in_order,
    persona::{
        MAX_WEIGHT, Style, TRAITS, Traits,
        human::{CALIBRATION, Deliberation, Mover},
    },
    regression::Evidence,
    search::Searcher,
};

/// Earlier moves are memory, not taste.
pub(crate) const FIRST_PLY: usize = 12;
const DEPTH: i32 = 2;
/// About how far players' true weights lie from their peers'. It sets the shrinkage.
const SPREAD: f64 = 0.2;
const AMPLIFICATION: f64 = 5.0;
/// A style that would shift logits by more is amplified less, or it would cost strength.
const MAX_EFFECT: f64 = 0.8;

/// By trait: the weights that everybody shows, online and among masters. They are the model's
/// errors, not anyone's style.
pub(crate) type Baseline = BTreeMap<String, [f64; 2]>;

static BASELINE: LazyLock<Baseline> = LazyLock::new(|| {
    toml::from_str(include_str!("baseline.toml")).expect("a test reads the embedded baseline")
});

/// One of the player's moves among the others that were legal.
pub(crate) struct Choice {
    pub traits: Vec<Traits>,
    /// The logarithms of the probabilities that the model gives.
    pub logits: Vec<f32>,
    pub chosen: usize,
}

pub(crate) fn for_each_choice(
    played: &PlayedGame,
    rating: u32,
    first_ply: usize,
    searcher: &mut Searcher,
    mut visit: impl FnMut(Choice),
) {
    searcher.clear();
    played.for_each_move(first_ply, |game, mv| {
        let deliberation = Deliberation::new(game, rating, searcher);
        let Deliberation { moves, scene, .. } = &deliberation;
        let Some(chosen) = moves.iter().position(|&other| other == mv) else { return };
        let scores = searcher.score_moves(game, moves, DEPTH);
        visit(Choice {
            traits: moves.iter().map(|&mv| scene.traits(mv)).collect(),
            logits: deliberation.likelihoods(&CALIBRATION.fitted_level(rating), &scores),
            chosen,
        });
    });
}

pub(crate) fn gather(games: &[PlayedGame], rating: u32, progress: Progress) -> Evidence {
    let observe = |searcher: &mut Searcher, game: &PlayedGame| {
        let mut evidence = Evidence::new(TRAITS.len());
        for_each_choice(game, rating, FIRST_PLY, searcher, |choice| {
            evidence.observe_choice(&choice.traits, &choice.logits, choice.chosen);
        });
        evidence
    };
    let (mut total, mut done) = (Evidence::new(TRAITS.len()), 0);
    for_each_in_order(
        games.iter(),
        || Searcher::new(256),
        observe,
        |evidence| {
            total.merge(&evidence);
            done += 1;
            progress("Studying the games", done, games.len());
        },
    );
    total
}

/// What players of this rating have in common beyond the model.
pub(crate) fn baseline(rating: u32) -> Vec<f64> {
    let mastery = f64::from(Mover::rated(rating).slowness);
    let blend = |[online, masters]: [f64; 2]| online + mastery * (masters - online);
    TRAITS.iter().map(|named| blend(BASELINE[named.key])).collect()
}

/// The style, and how many times the fitted weights it is.
pub(super) fn amplified_style(evidence: &Evidence, rating: u32) -> (Style, f32) {
    let common = baseline(rating);
    let step = evidence.beyond(&common).step(SPREAD);
    // One Newton step measures a ratio of rates, and a weight is its logarithm.
    let damped = |weight: f64| weight.signum() * weight.abs().ln_1p();
    let weights: Vec<f64> = step
        .iter()
        .zip(common)
        .map(|(own, common)| damped(common + own) - damped(common))
        .collect();
    let factor =
        (10.0 * (MAX_EFFECT / evidence.effect(&weights)).clamp(1.0, AMPLIFICATION)).floor() / 10.0;
    let stored = |index: usize| {
        (((100.0 * factor * weights[index]).round() / 100.0) as f32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
    };
    (Style(std::array::from_fn(stored)), factor as f32)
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
        let (style, _) = amplified_style(&gather(&games, 1600, &mut |_, _, _| {}), 1600);
        let (index, weight) = style.ranked()[0];
        assert!(index == planted && weight > 0.5, "{} {weight}", TRAITS[index].key);
    }
}
