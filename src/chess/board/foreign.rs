//! The board's terms as `shakmaty` has them, which supplies Polyglot's keys and Syzygy probing.

use super::{Color, Piece, Square};

impl Color {
    pub(crate) fn to_shakmaty(self) -> shakmaty::Color {
        shakmaty::Color::from_white(self == Self::White)
    }
}

impl Piece {
    pub(crate) fn to_shakmaty(self) -> shakmaty::Piece {
        shakmaty::Role::ALL[self.role().index()].of(self.color().to_shakmaty())
    }
}

impl Square {
    pub(crate) fn to_shakmaty(self) -> shakmaty::Square {
        shakmaty::Square::ALL[self.index()]
    }
}
