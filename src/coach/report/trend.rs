//! How a player changes over time, at each speed.

use std::cmp::Reverse;

use chrono::{Datelike, NaiveDate, Weekday};
use serde::Serialize;

use super::{Digest, Weakness, advice::FEW_GAMES, tenths};
use crate::coach::{library::Speed, rating::estimate};

const MOST_PERIODS: usize = 16;
/// A period has this many games on average, at the least.
const PERIOD_GAMES: usize = 4;
/// A change is real from this many standard errors. A dozen weaknesses are tried, so they need more.
const BEYOND_CHANCE: f64 = 2.1;
const BEYOND_CHANCE_AMONG_MANY: f64 = 2.8;
/// A site's rating wanders by about this much while the player stays the same.
const WANDERING: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Rating,
    EstimatedRating,
    Accuracy,
    /// Its cost, in points of the result in 100 games.
    #[serde(untagged)]
    Weakness(Weakness),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Better,
    Worse,
    Noise,
}

#[derive(Serialize)]
pub struct Trend {
    pub speed: Speed,
    pub measure: Measure,
    pub name: String,
    /// The first half of the games, and the second.
    pub earlier: Period,
    pub later: Period,
    pub change: Change,
    pub periods: Vec<Period>,
    /// The last of those against all before it, if both have games enough.
    pub latest_change: Option<Change>,
}

#[derive(Serialize)]
pub struct Period {
    /// The dates of its first and last games, where they have any.
    pub since: Option<String>,
    pub until: Option<String>,
    pub games: usize,
    pub value: f64,
}

/// The most played speed first. The games are in the order of time.
pub(super) fn trends(digests: &[Digest]) -> Vec<Trend> {
    let of_speed = |speed| Vec::from_iter(digests.iter().filter(|digest| digest.speed == speed));
    let mut groups = Speed::ALL.map(of_speed);
    groups.sort_by_key(|games| Reverse(games.len()));
    let measures = [Measure::Rating, Measure::EstimatedRating, Measure::Accuracy];
    let mut trends = Vec::new();
    for games in &groups {
        for measure in measures.into_iter().chain(Weakness::ALL.map(Measure::Weakness)) {
            trends.extend(measure.trend(games));
        }
    }
    trends
}

impl Measure {
    fn trend(self, games: &[&Digest]) -> Option<Trend> {
        // Sites rate differently, so only the latest one's ratings are followed.
        let pool = games.iter().rev().find_map(|game| Some(&game.rating.as_ref()?.0));
        let counts = |game: &&Digest| {
            self.of(game).is_some()
                && (self != Self::Rating || game.rating.as_ref().map(|(own, _)| own) == pool)
        };
        let games = Vec::from_iter(games.iter().copied().filter(counts));
        if games.len() < FEW_GAMES || games.iter().all(|game| self.of(game) == Some(0.0)) {
            return None;
        }
        let ((earlier, later), periods) = (games.split_at(games.len() / 2), periods(&games));
        let (before, latest) = games.split_at(games.len() - periods.last()?.len());
        Some(Trend {
            speed: games[0].speed,
            measure: self,
            name: match self {
                Self::Rating => format!("{} rating", pool?),
                Self::EstimatedRating => "Rating by the moves".into(),
                Self::Accuracy => "Accuracy".into(),
                Self::Weakness(weakness) => weakness.name().into(),
            },
            earlier: self.period(earlier),
            later: self.period(later),
            change: self.change(earlier, later),
            periods: periods.into_iter().map(|games| self.period(games)).collect(),
            latest_change: (before.len().min(latest.len()) >= FEW_GAMES / 2)
                .then(|| self.change(before, latest)),
        })
    }

    fn of(self, game: &Digest) -> Option<f64> {
        match self {
            Self::Rating => game.rating.as_ref().map(|&(_, rating)| rating.into()),
            Self::EstimatedRating => estimate([game.clues]).map(|one| one.rating.into()),
            Self::Accuracy => game.accuracy,
            Self::Weakness(weakness) => game.cost(weakness),
        }
    }

    /// The mean, and the sum of squares about it.
    fn moments(self, games: &[&Digest]) -> [f64; 2] {
        let values = Vec::from_iter(games.iter().filter_map(|game| self.of(game)));
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        [mean, values.iter().map(|value| (value - mean).powi(2)).sum()]
    }

    fn period(self, games: &[&Digest]) -> Period {
        let mut dates = games.iter().map(|game| game.date.clone()).filter(|date| !date.is_empty());
        let value = match self {
            Self::Rating => self.moments(games)[0].round(),
            Self::EstimatedRating => {
                estimate(games.iter().map(|game| game.clues)).map_or(0.0, |one| one.rating.into())
            }
            _ => tenths(self.moments(games)[0]),
        };
        Period { since: dates.clone().next(), until: dates.next_back(), games: games.len(), value }
    }

    /// By Student's test.
    fn change(self, earlier: &[&Digest], later: &[&Digest]) -> Change {
        let [[before, first], [after, second]] = [earlier, later].map(|games| self.moments(games));
        let [few, more] = [earlier, later].map(|games| games.len() as f64);
        let error = ((first + second) / (few + more - 2.0) * (1.0 / few + 1.0 / more)).sqrt();
        let (gain, bar) = match self {
            Self::Weakness(_) => (before - after, BEYOND_CHANCE_AMONG_MANY * error),
            Self::Rating => (after - before, BEYOND_CHANCE * error.hypot(WANDERING)),
            _ => (after - before, BEYOND_CHANCE * error),
        };
        match gain {
            _ if gain > bar => Change::Better,
            _ if gain < -bar => Change::Worse,
            _ => Change::Noise,
        }
    }
}

/// By the finest unit of the calendar that gives few enough; in equal parts, where none gives two.
fn periods<'a>(games: &'a [&'a Digest]) -> Vec<&'a [&'a Digest]> {
    let units: [fn(NaiveDate) -> i32; 5] = [
        |day| day.num_days_from_ce(),
        |day| day.week(Weekday::Mon).first_day().num_days_from_ce(),
        |day| 12 * day.year() + day.month0() as i32,
        |day| 4 * day.year() + day.month0() as i32 / 3,
        |day| day.year(),
    ];
    let most = (games.len() / PERIOD_GAMES).clamp(2, MOST_PERIODS);
    // A year or a month alone counts as its first day.
    let day = |game: &Digest| format!("{}-01-01", game.date).get(..10)?.parse().ok();
    let days: Vec<Option<NaiveDate>> = games.iter().map(|game| day(game)).collect();
    for unit in units {
        let (mut periods, mut rest) = (Vec::new(), games);
        for same in days.chunk_by(|one, next| one.map(unit) == next.map(unit)) {
            periods.extend(rest.split_off(..same.len()));
        }
        if (2..=most).contains(&periods.len()) {
            return periods;
        }
    }
    games.chunks(games.len().div_ceil(most)).collect()
}
