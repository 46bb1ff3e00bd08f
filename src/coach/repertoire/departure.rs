//! Where a game left a repertoire.

use serde::{Deserialize, Serialize};

use super::Repertoire;
use crate::chess::game::{Game, numbered_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Leaver {
    Player,
    Opponent,
    /// The line had come to its end.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Departure {
    /// The half-moves before the one that left it.
    pub ply: usize,
    pub by: Leaver,
    pub sentence: String,
}

impl Repertoire {
    /// For a game in which the player had the repertoire's side. One that comes back to it by
    /// transposition has not left it. `None` if it is still in it, or has another start.
    pub fn departure(&self, game: &Game) -> Option<Departure> {
        let (book, positions) = (self.book(), game.positions());
        let last_known = positions.iter().rposition(|position| !book.moves(position).is_empty())?;
        let expected = book.moves(&positions[last_known]);
        let is_followed = expected.contains(game.moves().get(last_known)?);
        let ply = last_known + usize::from(is_followed);
        let told = |ply: usize, mv| numbered_line(&positions[ply], &[mv]);
        let played = told(ply, *game.moves().get(ply)?);
        let (by, sentence) = if is_followed {
            let last = told(last_known, game.moves()[last_known]);
            (Leaver::Nobody, format!("The game followed your repertoire to its end, {last}."))
        } else if positions[ply].turn() == self.side {
            let own = Vec::from_iter(expected.iter().map(|&mv| told(ply, mv))).join(" or ");
            (Leaver::Player, format!("You left your repertoire with {played}: it has {own}."))
        } else {
            (Leaver::Opponent, format!("Your repertoire has no answer to {played}."))
        };
        Some(Departure { ply, by, sentence })
    }
}
