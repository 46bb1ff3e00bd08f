//! The fitted numbers that turn the move model and the search into a player of a rating.

use std::{ops::RangeInclusive, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Hesitation;

/// The ratings whose levels are fitted to people. The others are set by games between levels.
pub(crate) const CHECKED_RATINGS: RangeInclusive<u32> = 1000..=2200;

/// The depth of the scores that the weights are fitted to.
pub(crate) const FITTED_DEPTH: i32 = 6;

pub(crate) static CALIBRATION: LazyLock<Calibration> = LazyLock::new(|| {
    toml::from_str(include_str!("calibration.toml")).expect("a test reads the embedded calibration")
});

/// The content of `calibration.toml`.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Calibration {
    /// The weights of [`Hesitation`]'s terms in the logarithm of a pause.
    pub pause: [f64; Hesitation::TERMS],
    /// The standard deviation of that logarithm.
    pub pause_spread: f64,
    /// By rising rating.
    pub levels: Vec<Level>,
}

/// A move's logit is the sum of its naturalness, its score at a glance and its searched score,
/// each with a weight. Scores count in felt pawns.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct Level {
    pub rating: u32,
    pub nodes: u64,
    pub naturalness: f64,
    pub glance: f64,
    pub search: f64,
    /// The scale of the noise that is added to each logit.
    pub temperature: f64,
    /// A move whose appeal is this far below the highest gets no help from the noise.
    pub tail: f64,
    /// The share of moves that are made on impulse, with hardly a look at the scores.
    pub lapses: f64,
}

impl Calibration {
    /// The nearest level whose weights predict people's moves.
    pub fn fitted_level(&self, rating: u32) -> Level {
        self.level(rating.clamp(*CHECKED_RATINGS.start(), *CHECKED_RATINGS.end()))
    }

    /// Between two listed ratings, a blend of them.
    pub fn level(&self, rating: u32) -> Level {
        let above = self
            .levels
            .partition_point(|level| level.rating < rating)
            .clamp(1, self.levels.len() - 1);
        let (low, high) = (self.levels[above - 1], self.levels[above]);
        let share = (f64::from(rating.saturating_sub(low.rating))
            / f64::from(high.rating - low.rating))
        .min(1.0);
        let blend = |of: fn(&Level) -> f64| of(&low) + share * (of(&high) - of(&low));
        Level {
            rating,
            nodes: blend(|level| (level.nodes as f64).ln()).exp().round() as u64,
            naturalness: blend(|level| level.naturalness),
            glance: blend(|level| level.glance),
            search: blend(|level| level.search.ln()).exp(),
            temperature: blend(|level| level.temperature),
            tail: blend(|level| level.tail),
            lapses: blend(|level| level.lapses),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::persona::{MAX_RATING, MIN_RATING};

    #[test]
    fn higher_ratings_search_more_and_trust_it_more() {
        for rating in (MIN_RATING..MAX_RATING).step_by(50) {
            let (lower, higher) = (CALIBRATION.level(rating), CALIBRATION.level(rating + 50));
            assert!(lower.nodes <= higher.nodes && lower.search < higher.search, "{lower:?}");
            assert!((0.0..=1.0).contains(&lower.lapses));
        }
    }
}
