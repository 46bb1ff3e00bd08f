//! The refresh cache. When a king changes its view, the hidden layer is computed from the last
//! position that had the new one.

use arrayvec::ArrayVec;

use super::nnue::{HIDDEN, NETWORK, Row, View};
use crate::chess::board::{Color, Position, Role, SquareSet};

/// The sums of this many units stay in registers.
const TILE: usize = 128;

#[derive(Clone)]
struct CachedSums {
    hidden: Row,
    position: Option<Position>,
}

pub(super) struct RefreshCache(Vec<CachedSums>);

impl RefreshCache {
    pub fn new() -> Self {
        Self(vec![CachedSums { hidden: NETWORK.hidden_bias, position: None }; View::COUNT])
    }

    #[inline(always)]
    pub fn refresh(&mut self, hidden: &mut Row, position: &Position, view: View) {
        let entry = &mut self.0[view.index()];
        let (mut added, mut removed) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        let mut changed = SquareSet::ALL;
        if let Some(before) = &entry.position {
            changed = differences(before, position);
            for (square, piece) in before.placed(changed & before.occupied()) {
                removed.push(view.weights(piece, square));
            }
        }
        for (square, piece) in position.placed(changed & position.occupied()) {
            added.push(view.weights(piece, square));
        }
        entry.position = Some(position.clone());
        for tile in 0..HIDDEN / TILE {
            let cached = &mut entry.hidden.0.as_chunks_mut::<TILE>().0[tile];
            let mut sums = *cached;
            for row in &added {
                for (sum, &weight) in sums.iter_mut().zip(&row.as_chunks::<TILE>().0[tile]) {
                    *sum = sum.wrapping_add(weight.into());
                }
            }
            for row in &removed {
                for (sum, &weight) in sums.iter_mut().zip(&row.as_chunks::<TILE>().0[tile]) {
                    *sum = sum.wrapping_sub(weight.into());
                }
            }
            (*cached, hidden.0.as_chunks_mut().0[tile]) = (sums, sums);
        }
    }
}

/// The squares that do not hold the same in both.
#[inline(always)]
fn differences(one: &Position, other: &Position) -> SquareSet {
    let differ = |one: SquareSet, other: SquareSet| (one | other) - (one & other);
    let mut squares = differ(one.side(Color::White), other.side(Color::White));
    for role in Role::ALL {
        squares = squares | differ(one.role(role), other.role(role));
    }
    squares
}
