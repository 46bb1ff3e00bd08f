//! Estimates a player's rating.

use super::{PlayedGame, Progress};
use crate::{
    chess::game::Game,
    coach::{
        TYPICAL_RATING,
        library::Speed,
        rating::{Clues, estimate},
    },
    engine::{
        parallel::for_each_in_order,
        persona::{MAX_RATING, MIN_RATING},
    },
};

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
    let (mut all, count) = (Vec::new(), sample.len());
    let clues = |(): &mut (), played: &&PlayedGame| {
        let mut game = Game::default();
        for &mv in &played.moves {
            game.push(mv);
        }
        Clues::of_game(&game, played.side, Speed::Other)
    };
    for_each_in_order(
        sample,
        || (),
        clues,
        |clues| {
            all.push(clues);
            progress("Judging the level", all.len(), count);
        },
    );
    let rating = estimate(all).map_or(TYPICAL_RATING, |estimated| estimated.rating);
    Estimate { rating: rating.clamp(MIN_RATING, MAX_RATING), source: "judged from the moves" }
}
