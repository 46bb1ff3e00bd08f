//! Choosing a move from a book or a repertoire.

use rand::{Rng, seq::IndexedRandom};

use super::Engine;
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    engine::search::Limits,
};

/// A player knows one half-move of a repertoire for each this many rating points, less a few.
const RATING_PER_PLY: u32 = 100;

impl Engine {
    /// The error says how the book is damaged.
    pub(crate) fn book_move(
        &self,
        game: &Game,
        limits: &Limits,
        rng: &mut impl Rng,
    ) -> Result<Option<Move>, String> {
        let position = game.position();
        let seeks_truth = self.settings.is_analysing || limits.infinite || limits.mate.is_some();
        let mut choices = match &self.book {
            _ if !self.settings.own_book || seeks_truth => Vec::new(),
            Some(book) => book.choices(game).map_err(|error| error.to_string())?,
            None => self.remembered(position).to_vec(),
        };
        choices.retain(|&(mv, _)| {
            limits.allows(mv) && position.is_legal(mv) && game.occurrences(&position.after(mv)) == 0
        });
        let Some(heaviest) = choices.iter().rev().max_by_key(|(_, weight)| weight) else {
            return Ok(None);
        };
        let sharpness = 100.0 / f64::from(self.settings.randomness.max(1));
        let chance = |&(_, weight): &(Move, u32)| {
            (f64::from(weight) / f64::from(heaviest.1)).powf(sharpness)
        };
        let drawn =
            choices.choose_weighted(rng, chance).ok().filter(|_| self.settings.randomness > 0);
        Ok(Some(drawn.unwrap_or(heaviest).0))
    }

    pub(super) fn remembered(&self, position: &Position) -> &[(Move, u32)] {
        let plies = self
            .settings
            .strength()
            .rating()
            .map_or(u32::MAX, |rating| (rating / RATING_PER_PLY).saturating_sub(2).max(4));
        if position.ply() < plies {
            self.settings.personality.repertoire.choices(position)
        } else {
            &[]
        }
    }
}
