//! A personality described for people.

use super::{Personality, Strength, TRAITS};
use crate::{
    board::{Color, Position},
    game::numbered_line,
};

const TRAITS_SHOWN: usize = 10;
const OPENINGS_SHOWN: usize = 3;
/// The cells of a bar on each side of the middle.
const BAR: usize = 10;

impl Personality {
    /// Such as `level 3 (rating 1000)`.
    pub(crate) fn level_text(&self) -> String {
        format!("level {} ({})", self.skill, Strength::of_level(self.skill))
    }

    pub(crate) fn origin_text(&self) -> String {
        self.origin
            .map_or("written".into(), |origin| format!("learned from {} games", origin.games))
    }

    /// The commonest beginnings of its lines as this side, with their shares.
    pub(crate) fn favourite_openings(&self, side: Color) -> Vec<(String, f64)> {
        let favourites = self.repertoire.favourites(side, OPENINGS_SHOWN).into_iter();
        favourites
            .map(|(moves, share)| (numbered_line(&Position::default(), moves), share))
            .collect()
    }

    pub(crate) fn trait_heading() -> String {
        format!("{:17}{:>BAR$}|likes", "Traits", "avoids")
    }

    /// Its most marked traits as bars, dislikes to the left. Plain ASCII.
    pub(crate) fn trait_bars(&self, count: usize) -> Vec<String> {
        let ranked = self.style.ranked();
        let widest = ranked.first().map_or(1.0, |(_, weight)| weight.abs().max(1.0));
        let bar = |&(index, weight): &(usize, f32)| {
            let cells = "#".repeat((BAR as f32 * weight.abs() / widest).ceil() as usize);
            let (left, right) = if weight < 0.0 { (&*cells, "") } else { ("", &*cells) };
            format!(
                "{:17}{left:>BAR$}|{right:BAR$} {weight:+.1}",
                TRAITS[index].key.replace('_', " ")
            )
        };
        ranked.iter().take(count).map(bar).collect()
    }

    /// The lines of its card.
    pub(crate) fn card(&self) -> Vec<String> {
        let mut lines = vec![
            format!("{}, {}, {}", self.name, self.level_text(), self.origin_text()),
            self.description.clone(),
        ];
        let bars = self.trait_bars(TRAITS_SHOWN);
        if !bars.is_empty() {
            lines.extend([String::new(), Self::trait_heading()]);
            lines.extend(bars);
        }
        for side in Color::ALL {
            let openings = self.favourite_openings(side);
            if !openings.is_empty() {
                lines.extend([String::new(), format!("Favourite openings as {side}")]);
                lines.extend(
                    openings.iter().map(|(line, share)| format!("{:4.0}%  {line}", 100.0 * share)),
                );
            }
        }
        lines
    }
}
