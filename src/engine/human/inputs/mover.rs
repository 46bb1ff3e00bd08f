//! Who is moving, and in what kind of game.

use super::Rows;
use crate::engine::human::scales::Site;

const LOWEST_KNOT: f32 = 600.0;
const KNOT_SPACING: f32 = 300.0;
const KNOTS: usize = 9;
const SITES: usize = 3;
/// A slope, a slope for each site, and the knots.
pub(super) const RATING_ROWS: usize = 1 + SITES + KNOTS;
/// The middle of the players whose ratings are not known.
const TYPICAL_RATING: f32 = 1700.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    all(feature = "cli", not(feature = "training")),
    expect(dead_code, reason = "play imitates one kind of game")
)]
pub enum Speed {
    BlitzOrRapid,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Unknown,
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
}

impl Mover {
    /// A player of today's Lichess blitz and rapid.
    pub fn rated(rating: u32) -> Self {
        let rating = Some(rating as f32);
        Self { rating, site: Site::Lichess, speed: Speed::BlitzOrRapid, era: Era::Recent }
    }

    /// Some of the first [`RATING_ROWS`] rows, with how much each counts.
    pub fn rating_rows(self) -> [(usize, f32); 4] {
        let rating = self.rating.unwrap_or(TYPICAL_RATING);
        let knot = ((rating - LOWEST_KNOT) / KNOT_SPACING).clamp(0.0, KNOTS as f32 - 1.001);
        let (slope, below) = (knot / 2.0 - 1.75, 1 + SITES + knot as usize);
        [
            (0, slope),
            (1 + self.site as usize, slope),
            (below, 1.0 - knot.fract()),
            (below + 1, knot.fract()),
        ]
    }

    pub(super) fn describe(self, rows: &mut Rows) {
        rows.many(RATING_ROWS, None);
        rows.many(1, self.rating.is_none().then_some(0));
        rows.one([(self.site as usize, SITES), (self.era as usize, 3)]);
        rows.one([(self.speed as usize, 6)]);
    }
}
