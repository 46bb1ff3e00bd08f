//! Who is moving, and in what kind of game.

use arrayvec::ArrayVec;

use super::{
    Rows,
    clocks::{CLOCK_ROWS, Clocks, between_knots},
};
use crate::engine::{human::scales::Site, search::Clock};

const LOWEST_KNOT: f32 = 600.0;
const KNOT_SPACING: f32 = 300.0;
const KNOTS: usize = 9;
const SITES: usize = 3;
/// A slope, a slope for each site, and the knots.
const RATING_ROWS: usize = 1 + SITES + KNOTS;
/// The rows that count by degrees come first.
const GRADED_ROWS: usize = RATING_ROWS + CLOCK_ROWS;
/// The middle of the players whose ratings are not known.
const TYPICAL_RATING: f32 = 1700.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    BlitzOrRapid,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    #[cfg_attr(
        all(feature = "cli", not(feature = "training")),
        expect(dead_code, reason = "only games to learn from lack one")
    )]
    Unknown,
}

impl Speed {
    /// As Lichess classes a time control, which is by the seconds that 40 moves would have.
    pub fn of(start: f64, increment: f64) -> Self {
        match start + 40.0 * increment {
            ..180.0 => Self::Bullet,
            ..480.0 => Self::Blitz,
            ..1500.0 => Self::Rapid,
            _ => Self::Classical,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    all(feature = "cli", not(feature = "training")),
    expect(dead_code, reason = "play imitates one kind of game")
)]
pub enum Era {
    /// From 2017.
    Recent,
    /// From 2000.
    Earlier,
    LastCentury,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Roughly on Lichess's scale; the network learns what is left of the difference.
    pub rating: Option<f32>,
    pub site: Site,
    pub speed: Speed,
    pub era: Era,
    pub clocks: Option<Clocks>,
}

impl Mover {
    /// A player of today's Lichess blitz and rapid.
    pub fn rated(rating: u32) -> Self {
        Self {
            rating: Some(rating as f32),
            site: Site::Lichess,
            speed: Speed::BlitzOrRapid,
            era: Era::Recent,
            clocks: None,
        }
    }

    /// Such a player on a clock, whose rating is for that speed.
    pub fn timed(rating: u32, clock: Option<Clock>) -> Self {
        let speed = clock.and_then(|clock| {
            Some(Speed::of(clock.start?.as_secs_f64(), clock.increment.as_secs_f64()))
        });
        Self {
            speed: speed.unwrap_or(Speed::BlitzOrRapid),
            clocks: clock.map(Clocks::from),
            ..Self::rated(rating)
        }
    }

    /// As [`Clocks::haste`]; none without a clock.
    pub fn haste(self) -> [f32; 2] {
        self.clocks.map_or([0.0; 2], Clocks::haste)
    }

    /// Some of the first [`GRADED_ROWS`] rows, with how much each counts.
    pub fn graded_rows(self) -> ArrayVec<(usize, f32), 12> {
        let rating = self.rating.unwrap_or(TYPICAL_RATING);
        let knot = ((rating - LOWEST_KNOT) / KNOT_SPACING).clamp(0.0, KNOTS as f32 - 1.001);
        let slope = knot / 2.0 - 1.75;
        let mut rows = ArrayVec::new();
        rows.extend([(0, slope), (1 + self.site as usize, slope)]);
        rows.extend(between_knots(knot, 1 + SITES, KNOTS));
        for (row, amount) in self.clocks.iter().flat_map(|clocks| clocks.graded_rows(slope)) {
            rows.push((RATING_ROWS + row, amount));
        }
        rows
    }

    pub(super) fn describe(self, rows: &mut Rows) {
        rows.many(GRADED_ROWS, None);
        rows.many(1, self.rating.is_none().then_some(0));
        rows.one([(self.site as usize, SITES), (self.era as usize, 3)]);
        rows.one([(self.speed as usize, 6)]);
    }
}
