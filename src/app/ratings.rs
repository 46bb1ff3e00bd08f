//! A profile's ratings over time: its own here, and those that its imported games have.

use std::cmp::Reverse;

use super::{
    standing::Standing,
    store::DayRating,
    view::{RatingHistory, Source},
};
use crate::{
    chess::text::counted,
    coach::{
        library::{Filter, Speed},
        report::sheet::{Chart, Point},
    },
};

const MOST_POINTS: usize = 60;
const MOST_POOLS: usize = 4;

impl DayRating {
    /// Such as `Lichess blitz`.
    pub(super) fn title(&self) -> String {
        if self.speed == Speed::Other.name() {
            self.pool.clone()
        } else {
            format!("{} {}", self.pool, self.speed)
        }
    }
}

/// `days` has a date and a rating for each step. There is at least one.
fn history(title: String, days: &[(&String, u32)], games: usize, filter: &Filter) -> RatingHistory {
    let mut points = Vec::new();
    for part in days.rchunks(days.len().div_ceil(MOST_POINTS)).rev() {
        let (first, (last, rating)) = (part[0].0, part[part.len() - 1]);
        let [since, until] =
            [first, last].map(|date| Some(date.clone()).filter(|date| !date.is_empty()));
        points.push(Point {
            label: last.clone(),
            value: rating.into(),
            games: Filter { since, until, ..filter.clone() },
        });
    }
    let ((date, rating), games) = (days[days.len() - 1], counted(games, "game"));
    let details = if date.is_empty() { games } else { format!("{games}, to {date}") };
    RatingHistory { rating, details, chart: Chart { title, points } }
}

impl Standing {
    /// For each pool and speed, the most played first.
    fn pools(&self) -> Vec<&[DayRating]> {
        let same = self
            .elsewhere
            .chunk_by(|one, next| (&one.pool, &one.speed) == (&next.pool, &next.speed));
        let mut pools = Vec::from_iter(same);
        pools.sort_by_key(|days| Reverse(days.iter().map(|day| day.games).sum::<u32>()));
        pools
    }

    pub(super) fn latest_elsewhere(&self) -> Option<&DayRating> {
        self.pools().first()?.last()
    }

    pub(super) fn histories(&self) -> Vec<RatingHistory> {
        let mut histories = Vec::new();
        let dates =
            Vec::from_iter(self.games.iter().filter(|game| game.is_rated).map(|game| &game.date));
        if let Some(&first) = dates.first() {
            let days = Vec::from_iter(
                [first].into_iter().chain(dates.iter().copied()).zip(self.ratings.iter().copied()),
            );
            let played = Filter { source: Some(Source::Played.name().into()), ..Filter::default() };
            histories.push(history("Understudy".into(), &days, dates.len(), &played));
        }
        for pool in self.pools().into_iter().take(MOST_POOLS) {
            let days = Vec::from_iter(pool.iter().map(|day| (&day.date, day.rating)));
            let games = pool.iter().map(|day| day.games as usize).sum();
            let speed = Filter { speed: Some(pool[0].speed.clone()), ..Filter::default() };
            histories.push(history(pool[0].title(), &days, games, &speed));
        }
        histories
    }
}
