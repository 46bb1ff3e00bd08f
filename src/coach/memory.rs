//! How well a card is remembered, by the scheduler FSRS.

use chrono::{Days, NaiveDate, NaiveTime};
use rs_fsrs::{FSRS, Parameters, Rating, Seed, State};
use serde::{Deserialize, Serialize};

/// The crate's defaults, but with reviews a day apart or more. Its `Default` would read the clock.
const PARAMETERS: Parameters = Parameters {
    request_retention: 0.9,
    maximum_interval: 365,
    w: [
        0.4072, 1.1829, 3.1262, 15.4722, 7.2102, 0.5316, 1.0651, 0.0234, 1.616, 0.1544, 1.0824,
        1.9813, 0.0953, 0.2975, 2.2042, 0.2407, 2.9466, 0.5034, 0.6567,
    ],
    decay: Parameters::DECAY,
    factor: Parameters::FACTOR,
    enable_short_term: false,
    enable_fuzz: false,
    seed: Seed::Empty,
};
/// The days that a card without a memory was put off for, by its successes since it was failed.
const STREAK_DAYS: [u64; 4] = [1, 3, 7, 21];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Memory {
    /// The days after which the chance of recall is down to 90%.
    stability: f64,
    /// From 1 to 10.
    difficulty: f64,
    reviewed: NaiveDate,
}

impl Memory {
    /// That of a card that has come back today as it should, after so many successes.
    pub(super) fn of_streak(streak: usize, today: NaiveDate) -> Self {
        let days = STREAK_DAYS[streak.min(STREAK_DAYS.len() - 1)];
        Self {
            stability: days as f64,
            difficulty: PARAMETERS.init_difficulty(Rating::Again),
            reviewed: today.checked_sub_days(Days::new(days)).unwrap_or(today),
        }
    }

    /// The memory after a try, and the days until the next. What is failed comes back tomorrow.
    pub(super) fn review(old: Option<Self>, is_solved: bool, today: NaiveDate) -> (Self, u64) {
        let time = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc();
        let card = old.map_or_else(Default::default, |old| rs_fsrs::Card {
            // A stored memory may be damaged, and a clock may have been set back.
            stability: old.stability.clamp(0.1, 36_500.0),
            difficulty: old.difficulty.clamp(1.0, 10.0),
            last_review: time(old.reviewed.min(today)),
            state: State::Review,
            ..Default::default()
        });
        let rating = if is_solved { Rating::Good } else { Rating::Again };
        let rs_fsrs::Card { stability, difficulty, scheduled_days, .. } =
            FSRS::new(PARAMETERS).next(card, time(today), rating).card;
        let days = if is_solved { scheduled_days.unsigned_abs() } else { 1 };
        (Self { stability, difficulty, reviewed: today }, days)
    }
}
