//! Everything that a user can set. No setting changes another, so their order never matters.

use std::{sync::Arc, time::Duration};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    chess::game::Game,
    engine::persona::{Personality, Skill, Strength, Style},
};

#[derive(Clone, Debug)]
pub struct Settings {
    pub personality: Arc<Personality>,
    pub skill: Skill,
    /// Overrides `skill`.
    pub rating: Option<u32>,
    pub opponent_rating: Option<u32>,
    /// In percent.
    pub style: u32,
    /// In percent.
    pub randomness: u32,
    /// 0 for a different game each time.
    pub seed: u64,
    pub commentary: bool,
    pub human_timing: bool,
    /// Whether a pause may cost the game on time, as a person's may.
    pub may_flag: bool,
    /// Whether a time for the move may be overrun for the sake of a remark.
    pub may_overrun: bool,
    pub own_book: bool,
    /// Sets the personality and the level aside, with the book, pauses and remarks.
    pub is_analysing: bool,
    /// How many of the best moves to report.
    pub lines: usize,
    pub move_overhead: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            personality: Arc::default(),
            skill: Skill::Auto,
            rating: None,
            opponent_rating: None,
            style: 100,
            randomness: 100,
            seed: 0,
            commentary: true,
            human_timing: false,
            may_flag: false,
            may_overrun: false,
            own_book: true,
            is_analysing: false,
            lines: 1,
            move_overhead: Duration::from_millis(10),
        }
    }
}

impl Settings {
    pub fn strength(&self) -> Strength {
        match (self.rating, self.skill, self.opponent_rating) {
            _ if self.is_analysing => Strength::Full,
            (Some(rating), ..) | (_, Skill::Match, Some(rating)) => Strength::rated(rating),
            (_, Skill::Level(level), _) => Strength::of_level(level),
            _ => self.personality.strength(),
        }
    }

    /// The personality's, as strong as `style` makes them.
    pub fn tastes(&self) -> Style {
        if self.is_analysing {
            return Style::PLAIN;
        }
        self.personality.tastes().scaled(self.style as f32 / 100.0)
    }

    /// With a seed it depends on the position alone, so pondering and take-backs change nothing.
    pub fn rng(&self, game: &Game) -> Xoshiro256PlusPlus {
        let seed = if self.seed == 0 { rand::random() } else { self.seed };
        let spread = (seed << 16 ^ seed >> 48 ^ u64::from(game.position().ply()))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Xoshiro256PlusPlus::seed_from_u64(spread ^ game.position().hash())
    }
}
