//! Picks moves in the order of their ranks, without sorting them.

use arrayvec::ArrayVec;

use crate::chess::board::{MAX_MOVES, Move};

/// Keys that are compared at once.
const LANES: usize = 8;
/// Below the key of any move.
const ABSENT: i32 = i32::MIN;

pub(super) struct Ranking {
    /// A rank in the high half and a move in the low, so that one comparison orders them and no two
    /// are equal.
    keys: ArrayVec<[i32; LANES], { MAX_MOVES / LANES }>,
    /// The key of the last move taken. Those above it are taken too.
    ceiling: i32,
}

impl Ranking {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: ArrayVec::new(), ceiling: ABSENT }
    }

    /// Replaces its moves with these, but for two that have been tried.
    #[inline(always)]
    pub fn fill(&mut self, moves: &[Move], tried: [Move; 2], rank: impl Fn(Move) -> i32) {
        self.keys.clear();
        for _ in 0..moves.len().div_ceil(LANES) {
            self.keys.push([ABSENT; LANES]);
        }
        for (key, &mv) in self.keys.as_flattened_mut().iter_mut().zip(moves) {
            let ranked =
                rank(mv).clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits());
            *key = if (mv == tried[0]) | (mv == tried[1]) { ABSENT } else { ranked };
        }
        self.ceiling = i32::MAX;
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        let mut best = [ABSENT; LANES];
        for keys in &self.keys {
            for (best, &key) in best.iter_mut().zip(keys) {
                *best = if key < self.ceiling { key } else { ABSENT }.max(*best);
            }
        }
        self.ceiling = best.into_iter().fold(ABSENT, i32::max);
        (self.ceiling != ABSENT).then(|| Move::from_bits(self.ceiling as u16))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::Position;

    #[test]
    fn each_untried_move_comes_once_and_in_order_whatever_its_rank() {
        let moves = Position::default().legal_move_list();
        let rank = |mv: Move| 20_000 * (i32::from(mv.to().file()) - 4);
        let mut ranking = Ranking::new();
        ranking.fill(&moves, [moves[3], Move::NONE], rank);
        let taken: Vec<Move> = std::iter::from_fn(|| ranking.take_best()).collect();
        assert_eq!(taken.len(), 19);
        assert!(moves.iter().all(|mv| taken.contains(mv) != (*mv == moves[3])));
        assert!(taken.is_sorted_by_key(|&mv| -rank(mv).clamp(-32_768, 32_767)));
    }
}
