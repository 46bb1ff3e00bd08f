//! The very moves that a player likes: a knight to d2, or a bishop to g2 after a pawn to g3.

use std::{collections::BTreeMap, fmt};

use crate::chess::{
    board::{Color, Move, Position, Role, Square, SquareSet},
    game::Game,
};

/// Favourites count in full at the start, and half after this many half-moves.
const HALF_LIFE: f32 = 24.0;

/// A piece's move to a square, from one square or from any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route {
    /// As an index.
    side: u8,
    role: u8,
    from: Option<u8>,
    to: u8,
    is_capture: bool,
}

impl Route {
    /// A move's route from any square, and from its own. Castling is the king's move.
    pub fn of(position: &Position, mv: Move) -> [Self; 2] {
        let general = Self {
            side: position.turn().index() as u8,
            role: position.mover(mv).role().index() as u8,
            from: None,
            to: mv.landing().index() as u8,
            is_capture: position.victim(mv).is_some(),
        };
        [general, Self { from: Some(mv.from().index() as u8), ..general }]
    }

    /// Reads such as `Nd2`, `Nb1d2` or `Pe4xd5`.
    fn parse(side: Color, text: &str) -> Option<Self> {
        let role = Role::from_letter(text.chars().next()?.to_ascii_uppercase())?;
        let squares = text.get(1..)?.to_ascii_lowercase();
        let (start, end) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
        let (start, is_capture) =
            start.strip_suffix('x').map_or((start, false), |start| (start, true));
        let index = |name: &str| Square::parse(name).map(|square| square.index() as u8);
        let from = if start.is_empty() { None } else { Some(index(start)?) };
        Some(Self {
            side: side.index() as u8,
            role: role.index() as u8,
            from,
            to: index(end)?,
            is_capture,
        })
    }

    pub fn side(self) -> Color {
        Color::ALL[usize::from(self.side)]
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |index: u8| Square::from_index(index.into()).to_string();
        let (letter, from) =
            (Role::ALL[usize::from(self.role)].letter(), self.from.map(name).unwrap_or_default());
        write!(f, "{letter}{from}{}{}", if self.is_capture { "x" } else { "" }, name(self.to))
    }
}

/// When a route is liked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cue {
    Always,
    /// The player's own last move went from one square to the other.
    After(Square, Square),
    /// The player's pawns stand on just these squares.
    Pawns(SquareSet),
}

impl Cue {
    /// Those that hold for the side to move, apart from `Always`.
    pub fn of(game: &Game) -> [Option<Self>; 2] {
        let position = game.position();
        let pawns = position.pieces(position.turn(), Role::Pawn);
        [
            game.moves().iter().nth_back(1).map(|last| Self::After(last.from(), last.landing())),
            (!pawns.is_empty()).then_some(Self::Pawns(pawns)),
        ]
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Some(Self::Always),
            ["after", last] => {
                let (from, to) = last.split_at_checked(2)?;
                Some(Self::After(Square::parse(from)?, Square::parse(to)?))
            }
            ["with", "pawns", ref names @ ..] if !names.is_empty() => {
                names.iter().map(|name| Square::parse(name)).collect::<Option<_>>().map(Self::Pawns)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Favourite {
    pub route: Route,
    pub cue: Cue,
}

impl Favourite {
    /// Reads such as `Nd2`, `Bg2 after g2g3` or `Pf2f4 with pawns d4 e3 f2`.
    pub fn parse(side: Color, text: &str) -> Option<Self> {
        let (route, cue) = text.split_once(' ').unwrap_or((text, ""));
        Some(Self { route: Route::parse(side, route)?, cue: Cue::parse(cue)? })
    }
}

impl fmt::Display for Favourite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.route)?;
        match self.cue {
            Cue::Always => Ok(()),
            Cue::After(from, to) => write!(f, " after {from}{to}"),
            Cue::Pawns(pawns) => {
                let mut names: Vec<String> = pawns.map(|pawn| pawn.to_string()).collect();
                names.sort();
                write!(f, " with pawns {}", names.join(" "))
            }
        }
    }
}

/// A weight for each favourite, as a style has for each trait.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Favourites(pub BTreeMap<Favourite, f32>);

impl Favourites {
    /// How much they count at this point of a game.
    pub fn share(ply: u32) -> f32 {
        1.0 / (1.0 + (ply as f32 / HALF_LIFE).powi(2))
    }

    /// As a logit.
    pub fn taste(&self, game: &Game, mv: Move) -> f32 {
        let position = game.position();
        Self::share(position.ply()) * self.weight(Route::of(position, mv), Cue::of(game))
    }

    pub fn weight(&self, routes: [Route; 2], cues: [Option<Cue>; 2]) -> f32 {
        let mut sum = 0.0;
        for cue in [Cue::Always].into_iter().chain(cues.into_iter().flatten()) {
            for route in routes {
                sum += self.0.get(&Favourite { route, cue }).unwrap_or(&0.0);
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::parse_move;

    #[test]
    fn a_route_is_written_as_it_is_read() {
        let game = Game::of("", "e4 d5");
        let routes = Route::of(game.position(), parse_move(game.position(), "exd5").unwrap());
        assert_eq!(routes.map(|route| route.to_string()), ["Pxd5", "Pe4xd5"]);
        assert_eq!(
            ["pxD5", "Pe4xd5"].map(|text| Route::parse(Color::White, text).unwrap()),
            routes
        );
        for text in ["", "N", "e4", "Nd9", "Né4", "Nb1b1d2", "Néd2"] {
            assert_eq!(Route::parse(Color::White, text), None, "{text}");
        }
    }

    #[test]
    fn a_cue_is_written_as_it_is_read() {
        let written = |text| Favourite::parse(Color::White, text).map(|read| read.to_string());
        assert_eq!(written("bg2  After G2G3").unwrap(), "Bg2 after g2g3");
        assert_eq!(written("Pf2f4 with pawns f2 d4 e3").unwrap(), "Pf2f4 with pawns d4 e3 f2");
        for text in ["Bg2 after", "Bg2 after g3", "Bg2 after gé3", "Bg2 with pawns", "Bg2 g2g3"] {
            assert_eq!(written(text), None, "{text}");
        }
    }

    #[test]
    fn a_favourite_counts_only_on_its_cue() {
        let weights = [("Bg2 after g2g3", 1.0), ("Bf1g2 with pawns a2 b2 c2 d2 e2 f2 g3 h2", 2.0)];
        let read = |(text, weight)| (Favourite::parse(Color::White, text).unwrap(), weight);
        let favourites = Favourites(weights.map(read).into());
        for (line, weight) in
            [("g3 e5", 3.0), ("g3 e5 Nf3 d6", 2.0), ("c4 e5 g3 d6", 1.0), ("g3 e5 c4 d6", 0.0)]
        {
            let game = Game::of("", line);
            let taste = favourites.taste(&game, parse_move(game.position(), "Bg2").unwrap());
            assert_eq!(taste, weight * Favourites::share(game.position().ply()), "{line}");
        }
    }
}
