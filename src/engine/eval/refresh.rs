//! The refresh cache. When a king changes its view, the hidden layer is computed from the last
//! position that had the new one.

use super::nnue::{NETWORK, Row, View};
use crate::chess::board::{Color, Piece, Position, Role, SquareSet};

#[derive(Clone)]
struct CachedSums {
    hidden: Row,
    pieces: [SquareSet; Piece::COUNT],
}

pub(super) struct RefreshCache(Vec<CachedSums>);

impl RefreshCache {
    pub fn new() -> Self {
        let empty = CachedSums { hidden: NETWORK.hidden_bias, pieces: [SquareSet::EMPTY; _] };
        Self(vec![empty; View::COUNT])
    }

    #[inline(always)]
    pub fn hidden(&mut self, position: &Position, view: View) -> &Row {
        let (entry, weights) = (&mut self.0[view.index()], &NETWORK.inputs[view.bucket()]);
        for role in Role::ALL {
            for color in Color::ALL {
                let (piece, now) = (Piece::new(color, role).index(), position.pieces(color, role));
                let before = std::mem::replace(&mut entry.pieces[piece], now);
                for square in now - before {
                    entry.hidden.add(&weights[view.input(piece, square.index())]);
                }
                for square in before - now {
                    entry.hidden.subtract(&weights[view.input(piece, square.index())]);
                }
            }
        }
        &entry.hidden
    }
}
