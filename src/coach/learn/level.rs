//! Estimates a player's rating.

use super::{PlayedGame, Progress, tastes::MIDDLEGAME};
use crate::engine::{
    human::{Mover, Observation, policy::POLICY},
    parallel::for_each_in_order,
    persona::{MAX_RATING, MIN_RATING},
};

/// The ratings that the move model tells apart.
const CANDIDATES: [u32; 10] = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500, 2800];
/// Before any move is seen, a rating is believed to be about this far from the middle.
const TYPICAL: f32 = 1600.0;
const SPREAD: f32 = 500.0;

pub struct Estimate {
    /// On Lichess's scale.
    pub rating: u32,
    /// What it rests on.
    pub source: &'static str,
}

/// Without rating tags, it is judged from the moves of a sample of at most this many games.
pub fn estimate_rating(games: &[&PlayedGame], sample: usize, progress: Progress) -> Estimate {
    let mut ratings: Vec<u32> = games.iter().filter_map(|game| game.rating).collect();
    if ratings.len() * 10 >= games.len() {
        ratings.sort_unstable();
        return Estimate {
            rating: ratings[ratings.len() / 2].clamp(MIN_RATING, MAX_RATING),
            source: "from the games' rating tags",
        };
    }
    let sample = games.iter().step_by(games.len().div_ceil(sample));
    let (mut totals, mut done, count) = (
        CANDIDATES.map(|rating| -((rating as f32 - TYPICAL) / SPREAD).powi(2) / 2.0),
        0,
        sample.len(),
    );
    for_each_in_order(
        sample,
        || (),
        |(), game| log_likelihoods(game),
        |likelihoods| {
            totals.iter_mut().zip(likelihoods).for_each(|(total, likelihood)| *total += likelihood);
            done += 1;
            progress("Judging the level", done, count);
        },
    );
    let likeliest =
        CANDIDATES.into_iter().zip(totals).max_by(|left, right| left.1.total_cmp(&right.1));
    Estimate {
        rating: likeliest.map_or(MIN_RATING, |(rating, _)| rating),
        source: "judged from the moves",
    }
}

fn log_likelihoods(played: &PlayedGame) -> [f32; CANDIDATES.len()] {
    let mut totals = [0.0; _];
    played.for_each_move(MIDDLEGAME, |game, mv| {
        let mut seen = Observation::of(game, Mover::rated(MIN_RATING));
        let Some(chosen) = seen.index_of(mv) else { return };
        for (total, rating) in totals.iter_mut().zip(CANDIDATES) {
            seen.mover = Mover::rated(rating);
            *total += POLICY.log_probabilities(&seen)[chosen];
        }
    });
    totals
}
