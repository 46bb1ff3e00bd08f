//! A personality described for people.

use serde::Serialize;

use super::{MASTER, Personality, Strength, TRAITS};
use crate::chess::{
    board::{Color, Move, Position},
    game::{Game, numbered_line},
    openings::Opening,
};

const TENDENCIES_SHOWN: usize = 8;
const OPENINGS_SHOWN: usize = 3;
/// Rarer first moves are left out.
const LEAST_SHARE: f64 = 0.03;
/// A first move's main line is followed while it keeps this share of the games.
const MAIN_LINE_SHARE: f64 = 0.08;
const MAIN_LINE_PLIES: usize = 8;

#[derive(Serialize)]
pub struct FavouriteOpening {
    pub line: String,
    /// Of its games with that colour, from 0 to 1.
    pub share: f64,
    pub name: Option<&'static str>,
}

impl FavouriteOpening {
    fn new(moves: &[Move], share: f64) -> Self {
        let mut game = Game::default();
        moves.iter().for_each(|&mv| game.push(mv));
        let name = Opening::of(&game).map(|opening| opening.name);
        Self {
            line: numbered_line(&Position::default(), moves),
            share: (1000.0 * share).round() / 1000.0,
            name,
        }
    }

    /// Such as `1. e4 c5 (Sicilian Defense)`.
    pub fn text(&self) -> String {
        self.name.map_or(self.line.clone(), |name| format!("{} ({name})", self.line))
    }
}

impl Personality {
    /// Such as `level 3 (rating 1000)`.
    pub(crate) fn level_text(&self) -> String {
        match self.rating {
            Some(_) => self.strength().to_string(),
            None => format!("level {} ({})", self.skill, Strength::of_level(self.skill)),
        }
    }

    pub(crate) fn origin_text(&self) -> String {
        self.origin.map_or("written".into(), |origin| {
            format!("learned from {}", crate::chess::text::counted(origin.games as usize, "game"))
        })
    }

    /// Its commonest first moves as this side, each followed by its main line if that is common too.
    pub(crate) fn favourite_openings(&self, side: Color) -> Vec<FavouriteOpening> {
        let counted = self.origin.map_or(0, |origin| origin.games_by_side[side.index()]);
        let games = self.repertoire.weight(side).max(counted.into()) as f64;
        let mut favourites = Vec::new();
        for (first, weight) in
            self.repertoire.continuations(side, &[]).into_iter().take(OPENINGS_SHOWN)
        {
            if (weight as f64) < LEAST_SHARE * games {
                break;
            }
            favourites.push(FavouriteOpening::new(first, weight as f64 / games));
            let (mut line, mut main) = (first, None);
            while let Some(&(longer, weight)) = self.repertoire.continuations(side, line).first()
                && weight as f64 >= MAIN_LINE_SHARE * games
                && longer.len() <= MAIN_LINE_PLIES
            {
                (line, main) = (longer, Some(weight));
            }
            favourites
                .extend(main.map(|weight| FavouriteOpening::new(line, weight as f64 / games)));
        }
        favourites
    }

    /// A heading and its items: what was counted in its games, or else what it was written to like.
    pub(crate) fn tendencies(&self) -> (String, Vec<String>) {
        let Some(origin) = self.origin else {
            let taste = |&(index, weight): &(usize, f32)| {
                format!(
                    "{} {}",
                    if weight > 0.0 { "Likes" } else { "Avoids" },
                    TRAITS[index].meaning
                )
            };
            return (
                "Tastes".into(),
                self.style.ranked().iter().take(TENDENCIES_SHOWN).map(taste).collect(),
            );
        };
        let peers = if origin.rating >= MASTER {
            "other masters".into()
        } else {
            format!("others rated {}", origin.rating)
        };
        (
            format!("Against {peers}"),
            self.habits.iter().take(TENDENCIES_SHOWN).map(|habit| habit.text()).collect(),
        )
    }

    /// The lines of its card.
    pub(crate) fn card(&self) -> Vec<String> {
        let mut lines = vec![
            format!("{}, {}, {}", self.name, self.level_text(), self.origin_text()),
            self.description.clone(),
        ];
        let [plays, how_to_beat] = self.advice();
        for (heading, text) in [("How they play", plays), ("How to beat them", how_to_beat)] {
            if !text.is_empty() {
                lines.extend([String::new(), heading.into(), format!("  {text}")]);
            }
        }
        let (heading, items) = self.tendencies();
        if !items.is_empty() {
            lines.extend([String::new(), heading]);
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
        for side in Color::ALL {
            let openings = self.favourite_openings(side);
            if !openings.is_empty() {
                let measure =
                    if self.origin.is_some() { "share of games" } else { "share of its lines" };
                lines.extend([String::new(), format!("Openings as {side}, by {measure}")]);
                for one in openings {
                    let indent = if one.line.contains("2.") { "    " } else { "" };
                    lines.push(format!("{indent}{:4.0}%  {}", 100.0 * one.share, one.text()));
                }
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::persona::file::parse;

    #[test]
    fn a_share_is_of_all_games_with_that_colour() {
        let text = "format = 2\nname = 'A'\n[learned]\ngames = 200\nwhite_games = 100\n[openings.white]\n\
                    'e4 e5 Nf3' = 30\n'e4 c5 c3' = 28\n'e4' = 3\n'd4' = 20\n'a3' = 2";
        let openings = parse(text).unwrap().favourite_openings(Color::White);
        assert_eq!(
            openings.iter().map(|one| (one.text(), one.share)).collect::<Vec<_>>(),
            [
                ("1. e4 (King's Pawn Game)".into(), 0.61),
                ("1. e4 e5 2. Nf3 (King's Knight Opening)".into(), 0.3),
                ("1. d4 (Queen's Pawn Game)".into(), 0.2)
            ]
        );
    }
}
