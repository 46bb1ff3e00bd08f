//! The time that both players have left.

use arrayvec::ArrayVec;

use crate::engine::search::Clock;

/// An increment is worth this many moves' worth of time in hand.
const INCREMENTS: f32 = 8.0;
/// With more seconds in hand than this, nobody hurries.
const UNHURRIED: f32 = 60.0;
/// At 2, 4, 8 and so on seconds in hand, and for the opponent at every other one of them.
const OWN_KNOTS: usize = 10;
const OTHER_KNOTS: usize = 5;
pub(super) const CLOCK_ROWS: usize = OWN_KNOTS + OTHER_KNOTS + 4;

/// In seconds, as a turn begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clocks {
    pub own: f32,
    pub other: f32,
    pub increment: f32,
    /// What each side began with, if that is known.
    pub start: Option<f32>,
}

impl From<Clock> for Clocks {
    fn from(clock: Clock) -> Self {
        Self {
            own: clock.remaining.as_secs_f32(),
            other: clock.other.unwrap_or(clock.remaining).as_secs_f32(),
            increment: clock.increment.as_secs_f32(),
            start: clock.start.map(|start| start.as_secs_f32()),
        }
    }
}

impl Clocks {
    /// The binary logarithms of the mover's and the opponent's time in hand.
    pub fn in_hand(self) -> [f32; 2] {
        [self.own, self.other].map(|left| (left + INCREMENTS * self.increment).max(1.0).log2())
    }

    /// For the mover and the opponent: 0 with time to think, and 1 with 7.5 s in hand.
    pub fn haste(self) -> [f32; 2] {
        self.in_hand().map(|time| (UNHURRIED.log2() - time).max(0.0) / 3.0)
    }

    /// From -1 with a quarter of the opponent's time to 1 with four times as much.
    pub fn lead(self) -> f32 {
        let [own, other] = self.in_hand();
        ((own - other) / 2.0).clamp(-1.0, 1.0)
    }

    /// Some of [`CLOCK_ROWS`] rows, with how much each counts. `level` stands for the rating.
    pub(super) fn graded_rows(self, level: f32) -> ArrayVec<(usize, f32), 8> {
        let ([own, other], [haste, other_haste]) = (self.in_hand(), self.haste());
        let mut rows = ArrayVec::new();
        rows.extend(between_knots(own - 1.0, 0, OWN_KNOTS));
        rows.extend(between_knots((other - 1.0) / 2.0, OWN_KNOTS, OTHER_KNOTS));
        let products = [
            haste * level,
            haste * self.increment.min(1.0),
            self.lead(),
            self.lead() * haste.max(other_haste),
        ];
        rows.extend((OWN_KNOTS + OTHER_KNOTS..).zip(products));
        rows
    }
}

/// The two of `count` rows from `first` that lie around a place, each counting by its nearness.
pub(super) fn between_knots(place: f32, first: usize, count: usize) -> [(usize, f32); 2] {
    let place = place.clamp(0.0, count as f32 - 1.001);
    let below = first + place as usize;
    [(below, 1.0 - place.fract()), (below + 1, place.fract())]
}
