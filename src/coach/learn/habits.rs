//! Counts what a player does, against comparable players.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::PlayedGame;
use crate::engine::{
    persona::{HABITS, Habit},
    tactics::PositionFeatures,
};

/// Moves 4 to 40.
const PLIES: Range<usize> = 6..80;
/// With fewer games, their spread says too little about the noise.
pub const FEWEST_GAMES: usize = 20;
/// In standard errors. Of so many habits, one would pass the usual 2 by chance.
const BEYOND_NOISE: f64 = 3.0;
/// A smaller difference is not worth a word, as the logarithm of a ratio.
const MARKED: f64 = 0.06;

/// The content of `peers.toml`, by rising rating. The last are masters.
#[derive(Deserialize, Serialize)]
pub struct Peers {
    pub bands: Vec<Band>,
}

#[derive(Deserialize, Serialize)]
pub struct Band {
    pub rating: u32,
    /// In a hundred moves.
    pub rates: BTreeMap<String, f64>,
}

/// One game's moves, and how many of them show each habit.
pub struct Count {
    moves: f64,
    shown: [f64; HABITS.len()],
}

pub fn count(games: &[PlayedGame]) -> Vec<Count> {
    let (traits, mut counts) = (Habit::traits(), Vec::new());
    for played in games {
        let mut count = Count { moves: 0.0, shown: [0.0; _] };
        played.for_each_move(PLIES, |game, mv| {
            let amounts = PositionFeatures::of(game).traits(mv);
            count.moves += 1.0;
            for (shown, place) in count.shown.iter_mut().zip(traits) {
                *shown += f64::from(amounts[place]);
            }
        });
        counts.push(count);
    }
    counts
}

/// In a hundred moves.
pub fn rate(counts: &[Count], index: usize) -> f64 {
    let moves: f64 = counts.iter().map(|count| count.moves).sum();
    100.0 * counts.iter().map(|count| count.shown[index]).sum::<f64>() / moves.max(1.0)
}

/// Those that are beyond noise, the most marked first.
pub(super) fn habits(games: &[PlayedGame], rating: u32) -> Vec<Habit> {
    let Peers { bands } =
        toml::from_str(include_str!("peers.toml")).expect("a test reads the embedded rates");
    let mut counts = count(games);
    counts.retain(|count| count.moves > 0.0);
    if counts.len() < FEWEST_GAMES {
        return Vec::new();
    }
    let above = bands.partition_point(|band| band.rating < rating).clamp(1, bands.len() - 1);
    let (low, high) = (&bands[above - 1], &bands[above]);
    let share = ((f64::from(rating) - f64::from(low.rating)) / f64::from(high.rating - low.rating))
        .clamp(0.0, 1.0);
    let moves: f64 = counts.iter().map(|count| count.moves).sum();
    let mut habits = Vec::new();
    for (index, (key, _)) in HABITS.into_iter().enumerate() {
        let (own, usual) =
            (rate(&counts, index), low.rates[key] + share * (high.rates[key] - low.rates[key]));
        // Games are the independent draws. A habit that was never seen still has Poisson's noise.
        let squares: f64 = counts
            .iter()
            .map(|count| (count.shown[index] - own / 100.0 * count.moves).powi(2))
            .sum();
        let error = 100.0 * squares.max(usual / 100.0 * moves).sqrt() / moves;
        let ratio = (own / usual).max(0.01);
        if (own - usual).abs() >= BEYOND_NOISE * error && ratio.ln().abs() >= MARKED {
            habits
                .push(Habit { index, ratio: ((100.0 * ratio).round() / 100.0).min(100.0) as f32 });
        }
    }
    habits.sort_by(|left, right| right.ratio.ln().abs().total_cmp(&left.ratio.ln().abs()));
    habits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{board::Color, game::Game};

    #[test]
    fn a_habit_needs_many_games() {
        let moves = Game::of("", "d4 d5 Nc3 Nf6 Bf4 e6 Qd2 Be7 O-O-O O-O f3").moves().to_vec();
        let games = vec![PlayedGame { side: Color::White, moves, rating: None }; 30];
        assert!(
            habits(&games, 1500)
                .iter()
                .any(|habit| habit.key() == "long_castling" && habit.ratio > 10.0)
        );
        assert_eq!(habits(&games[..2], 1500), []);
    }
}
