//! What sets the levels apart beyond their fitted odds, and the weights of resigning.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub const RESIGN_TERMS: usize = 14;

pub static CALIBRATION: LazyLock<Calibration> = LazyLock::new(|| {
    toml::from_str(include_str!("calibration.toml")).expect("a test reads the embedded calibration")
});

/// The content of `calibration.toml`.
#[derive(Clone, Deserialize, Serialize)]
pub struct Calibration {
    /// The share of the fitted spread that a pause is drawn with. People make up for a long think,
    /// which draws that know nothing of each other do not, so with all of it a level flags too often.
    pub pause_spread: f64,
    /// The weights of the terms in the logit of resigning.
    pub resign: [f64; RESIGN_TERMS],
    /// By rising rating.
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Level {
    pub rating: u32,
    /// About how many the searches spend on a move.
    pub nodes: u64,
    /// Divides the fitted logits. It is 1 wherever there are people to fit to.
    pub temperature: f64,
    /// Lowers a move's logit for each pawn of utility that it loses.
    pub care: f64,
    /// From 0 to 1: how far a beginner's instincts sway the odds.
    pub naivety: f64,
    /// More care against a bare king: with only pawns, and with a piece.
    pub technique: [f64; 2],
}

impl Calibration {
    /// Between two listed ratings, a mix of them; beyond them all, the nearest.
    pub fn level(&self, rating: u32) -> Level {
        let last = self.levels.len() - 1;
        let rating = rating.clamp(self.levels[0].rating, self.levels[last].rating);
        let above = self.levels.partition_point(|level| level.rating < rating).clamp(1, last);
        let (low, high) = (self.levels[above - 1], self.levels[above]);
        let share = f64::from(rating - low.rating) / f64::from(high.rating - low.rating);
        let mix = |low: f64, high: f64| low + share * (high - low);
        Level {
            rating,
            nodes: mix((low.nodes as f64).ln(), (high.nodes as f64).ln()).exp().round() as u64,
            temperature: mix(low.temperature, high.temperature),
            care: mix(low.care, high.care),
            naivety: mix(low.naivety, high.naivety),
            technique: [0, 1].map(|kind| mix(low.technique[kind], high.technique[kind])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn higher_ratings_search_more_and_trust_it_more() {
        for rating in (0..3000).step_by(50) {
            let (lower, higher) = (CALIBRATION.level(rating), CALIBRATION.level(rating + 50));
            assert!(lower.nodes <= higher.nodes && lower.care <= higher.care, "{lower:?}");
            assert!(lower.temperature >= higher.temperature, "{lower:?}");
            assert!(lower.naivety >= higher.naivety, "{lower:?}");
            assert!((0..2).all(|kind| lower.technique[kind] <= higher.technique[kind]));
        }
    }
}
