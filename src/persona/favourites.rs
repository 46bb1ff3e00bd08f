//! The very moves that a player likes, whatever the position: a knight to d2, a pawn to h3.

use std::{collections::BTreeMap, fmt};

use crate::board::{Color, Move, Position, Role, Square};

/// Favourites count in full at the start, and half after this many half-moves.
const HALF_LIFE: f32 = 24.0;

/// A piece's move to a square, from one square or from any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Route {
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
    pub fn parse(side: Color, text: &str) -> Option<Self> {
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

/// A weight for each route, as a style has for each trait.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Favourites(pub BTreeMap<Route, f32>);

impl Favourites {
    /// How much they count at this point of a game.
    pub fn share(ply: u32) -> f32 {
        1.0 / (1.0 + (ply as f32 / HALF_LIFE).powi(2))
    }

    /// As a logit.
    pub fn taste(&self, position: &Position, mv: Move) -> f32 {
        Self::share(position.ply()) * self.weight(Route::of(position, mv))
    }

    pub fn weight(&self, routes: [Route; 2]) -> f32 {
        routes.iter().filter_map(|route| self.0.get(route)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, parse_move};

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
}
