//! How long a person takes over a move.

use std::time::Duration;

use rand::{Rng, RngExt};

use super::{CALIBRATION, Observation, calibration::PAUSE_TERMS, policy::POLICY};
use crate::{chess::board::Move, engine::search::Clock};

/// The pace of a game without a clock.
const CASUAL_SECONDS: f64 = 4.0;
const LONGEST_SECONDS: f64 = 60.0;
const OPENING_PLIES: f64 = 16.0;

/// What a pause depends on.
#[derive(Clone, Copy)]
pub struct Hesitation {
    /// The seconds that the clock allows for a move.
    pace: f64,
    /// The entropy of the policy.
    doubt: f64,
    is_recapture: bool,
    /// From 1 for a first move or a book move down to 0.
    routine: f64,
    /// How unlikely the chosen move is.
    surprise: f64,
}

impl Hesitation {
    pub fn new(seen: &Observation, mv: Move, clock: Option<Clock>, is_book: bool) -> Self {
        let policy = POLICY.log_probabilities(seen);
        let ply = f64::from(seen.features.position().ply());
        Self {
            pace: clock.map_or(CASUAL_SECONDS, |clock| {
                clock.remaining.as_secs_f64() / 40.0 + clock.increment.as_secs_f64() / 2.0
            }),
            doubt: policy.iter().map(|logit| f64::from(-logit * logit.exp())).sum(),
            is_recapture: seen.features.is_recapture(mv),
            routine: if is_book { 1.0 } else { (1.0 - ply / OPENING_PLIES).max(0.0) },
            surprise: seen.index_of(mv).map_or(0.0, |index| f64::from(-policy[index]).min(5.0)),
        }
    }

    pub fn terms(&self) -> [f64; PAUSE_TERMS] {
        [
            1.0,
            self.pace.max(0.01).ln(),
            self.doubt,
            self.is_recapture.into(),
            self.routine,
            self.surprise,
        ]
    }

    pub fn pause(&self, rng: &mut impl Rng) -> Duration {
        let typical: f64 =
            self.terms().iter().zip(CALIBRATION.pause).map(|(term, weight)| term * weight).sum();
        // Nearly normal, and without the far tails.
        let deviation = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum::<f64>();
        Duration::from_secs_f64(
            (typical + CALIBRATION.pause_spread * deviation).exp().min(LONGEST_SECONDS),
        )
    }
}
