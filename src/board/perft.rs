//! Counting move sequences, to check and time the generator.

use super::{Move, MoveList, Position};

impl Position {
    /// Deeper counts would not finish.
    pub(crate) const MAX_PERFT_DEPTH: u32 = 20;

    /// The number of legal move sequences of this length.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.clone().count_paths(depth, &|| false) }
    }

    /// The count below each legal move, for a depth of at least 1. Once `stopped` is true, the
    /// counts are short.
    pub(crate) fn perft_by_move(
        &self,
        depth: u32,
        stopped: impl Fn() -> bool,
    ) -> impl Iterator<Item = (Move, u64)> {
        self.legal_moves().map(move |mv| {
            (mv, if depth <= 1 { 1 } else { self.after(mv).count_paths(depth - 1, &stopped) })
        })
    }

    fn count_paths(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        let mut moves = MoveList::new();
        self.generate::<true, true>(&mut moves);
        if depth == 1 || depth > 2 && stopped() {
            return moves.len() as u64;
        }
        let mut count = 0;
        for &mv in &moves {
            let undo = self.make(mv);
            count += self.count_paths(depth - 1, stopped);
            self.unmake(mv, undo);
        }
        count
    }
}
