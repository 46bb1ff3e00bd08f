//! Skill levels, and the ratings that they stand for.

use std::{fmt, str::FromStr};

use crate::chess::text::excerpt;

pub const MIN_RATING: u32 = 100;
pub const MAX_RATING: u32 = 2800;
/// From this rating a player is compared with masters over the board.
pub const MASTER: u32 = 2500;
/// Who plays at each level.
pub const LEVEL_WORDS: [&str; 10] = [
    "has just learned the moves",
    "a beginner who leaves pieces to be taken",
    "a casual player",
    "knows some openings and simple tactics",
    "a keen amateur",
    "a club player",
    "a strong club player",
    "an expert",
    "a master",
    "far beyond any person",
];
const LEVEL_RATINGS: [u32; 9] = [500, 750, 1000, 1200, 1400, 1600, 1900, 2200, 2500];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// On Lichess's blitz and rapid scale.
    Rated(u32),
    Full,
}

impl Strength {
    /// The nearest rating that the engine can play at.
    pub fn rated(rating: u32) -> Self {
        Self::Rated(rating.clamp(MIN_RATING, MAX_RATING))
    }

    /// For a level from 1 to 10.
    pub fn of_level(level: u8) -> Self {
        LEVEL_RATINGS
            .get(usize::from(level.max(1)) - 1)
            .map_or(Self::Full, |&rating| Self::Rated(rating))
    }

    /// The limited level that is closest to a rating.
    pub fn nearest_level(rating: u32) -> u8 {
        (1..)
            .zip(LEVEL_RATINGS)
            .min_by_key(|(_, level)| level.abs_diff(rating))
            .map_or(1, |(level, _)| level)
    }

    /// Who plays so well.
    pub fn words(self) -> &'static str {
        match self {
            Self::Rated(..200) => "a small child at a first game",
            Self::Rated(200..400) => "still learning how the pieces move",
            Self::Rated(rating) => LEVEL_WORDS[usize::from(Self::nearest_level(rating)) - 1],
            Self::Full => LEVEL_WORDS[9],
        }
    }

    pub fn rating(self) -> Option<u32> {
        match self {
            Self::Rated(rating) => Some(rating),
            Self::Full => None,
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.rating().map_or("full strength".into(), |rating| format!("rating {rating}")))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// The personality's own level.
    #[default]
    Auto,
    /// The opponent's rating, if it is known.
    Match,
    /// From 1 to 10.
    Level(u8),
}

impl Skill {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Auto, Self::Match].into_iter().chain((1..=10).map(Self::Level))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("Auto"),
            Self::Match => f.pad("Match"),
            Self::Level(level) => level.fmt(f),
        }
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Self::all().find(|skill| skill.to_string().eq_ignore_ascii_case(text.trim()))).ok_or_else(
            || format!("'{}' is not a skill level: choose 1 to 10, Auto or Match", excerpt(text)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_stand_for_their_ratings() {
        assert_eq!(
            [1, 3, 9, 10].map(|level| Strength::of_level(level).rating()),
            [Some(500), Some(1000), Some(2500), None]
        );
        assert_eq!([0, 1290, 3000].map(Strength::nearest_level), [1, 4, 9]);
        assert_eq!("match".parse(), Ok(Skill::Match));
        assert!("11".parse::<Skill>().unwrap_err().contains("1 to 10"));
    }
}
