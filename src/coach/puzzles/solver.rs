//! A person's puzzle rating, and the puzzles that they have met.

use std::collections::{HashSet, VecDeque};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{PuzzleTheme, Wanted, stock};
use crate::coach::Exercise;

/// The most that one puzzle moves the rating: at first, and once it has settled.
const FIRST_STEP: f64 = 240.0;
const SETTLED_STEP: f64 = 24.0;
const RATINGS: [f64; 2] = [100.0, 3200.0];
/// Puzzles are posed this far below the rating, so that about three in five are solved.
const EASE: u32 = 70;
/// With fewer fitting puzzles in hand, more should be made.
const RESERVE: usize = 10;
/// Before this many, a puzzle may come again.
const REMEMBERED: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Solver {
    pub rating: u32,
    pub tried: u32,
    pub solved: u32,
    /// Solved since the last failure.
    pub streak: u32,
    /// The keys of the puzzles that were tried, the oldest first.
    seen: VecDeque<u32>,
}

/// It stays the same from release to release.
fn key(puzzle: &Exercise) -> u32 {
    crc32fast::hash(puzzle.position().epd().as_bytes())
}

impl Solver {
    /// Any guess will do, such as the rating in games: the first puzzles move it quickly.
    pub fn new(rating: u32) -> Self {
        Self { rating, tried: 0, solved: 0, streak: 0, seen: VecDeque::new() }
    }

    /// What to ask the stock, the maker or Lichess's file for.
    pub fn wanted(&self, theme: Option<PuzzleTheme>) -> Wanted {
        Wanted { rating: Some(self.rating.saturating_sub(EASE)), theme }
    }

    /// The puzzles of the stock and of `more` that have not been tried, the most fitting first.
    pub fn puzzles<'a, R: Rng>(
        &self,
        theme: Option<PuzzleTheme>,
        more: &'a [Exercise],
        rng: &mut R,
    ) -> impl Iterator<Item = Exercise> + use<'a, R> {
        let mut seen: HashSet<u32> = self.seen.iter().copied().collect();
        stock::puzzles(self.wanted(theme), more, rng).filter(move |puzzle| seen.insert(key(puzzle)))
    }

    /// Whether few untried puzzles are left at the solver's rating.
    pub fn needs_more(
        &self,
        theme: Option<PuzzleTheme>,
        more: &[Exercise],
        rng: &mut impl Rng,
    ) -> bool {
        let last = self.puzzles(theme, more, rng).nth(RESERVE - 1);
        let rating = last.as_ref().and_then(Exercise::rated).map(|(rating, _)| rating);
        rating.is_none_or(|rating| self.wanted(theme).miss(rating) > 0)
    }

    pub fn has_tried(&self, puzzle: &Exercise) -> bool {
        self.seen.contains(&key(puzzle))
    }

    /// Counts the first try at a rated puzzle, and says what came of it. Any other try is `None`.
    pub fn note(&mut self, puzzle: &Exercise, is_solved: bool) -> Option<String> {
        let (difficulty, _) = puzzle.rated().filter(|_| !self.has_tried(puzzle))?;
        if self.seen.len() >= REMEMBERED {
            self.seen.pop_front();
        }
        self.seen.push_back(key(puzzle));

        let old = f64::from(self.rating);
        let expected = 1.0 / (1.0 + 10f64.powf((f64::from(difficulty) - old) / 400.0));
        let step = (FIRST_STEP / (1.0 + f64::from(self.tried) / 4.0)).max(SETTLED_STEP);
        let new = (old + step * (f64::from(is_solved) - expected)).clamp(RATINGS[0], RATINGS[1]);
        self.rating = new.round() as u32;
        self.tried = self.tried.saturating_add(1);
        self.solved = self.solved.saturating_add(is_solved.into());
        self.streak = if is_solved { self.streak.saturating_add(1) } else { 0 };

        let change = f64::from(self.rating) - old;
        let standing = format!("Your puzzle rating is {} ({change:+}).", self.rating);
        Some(match self.streak {
            0 => format!("That one is rated {difficulty}. {standing}"),
            1 | 2 => format!("Solved! It is rated {difficulty}. {standing}"),
            streak => format!("Solved, {streak} in a row! It is rated {difficulty}. {standing}"),
        })
    }
}
