//! Counting move sequences, to check and time the generator.

use super::{Move, MoveList, Position};
use crate::chess::cpu;

impl Position {
    /// Deeper counts would not finish.
    #[doc(hidden)]
    pub const MAX_PERFT_DEPTH: u32 = 20;

    /// The number of legal move sequences of this length.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.count_paths(depth, &|| false) }
    }

    /// The count below each legal move, for a depth of at least 1. Once `stopped` is true, the
    /// counts are short.
    #[doc(hidden)]
    pub fn perft_by_move(
        &self,
        depth: u32,
        stopped: impl Fn() -> bool,
    ) -> impl Iterator<Item = (Move, u64)> {
        self.legal_moves().map(move |mv| {
            (mv, if depth <= 1 { 1 } else { self.after(mv).count_paths(depth - 1, &stopped) })
        })
    }

    fn count_paths(&self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        if depth == 1 || depth > 2 && stopped() {
            return self.legal_move_list().len() as u64;
        }
        cpu::accelerated(
            #[inline(always)]
            || {
                let (mut moves, mut replies, mut count) = (MoveList::new(), MoveList::new(), 0);
                self.generate::<true, true>(&mut moves);
                for &mv in &moves {
                    let mut next = self.clone();
                    next.make(mv);
                    if depth == 2 {
                        next.generate::<true, true>(&mut replies);
                        count += replies.len() as u64;
                    } else {
                        count += next.count_paths(depth - 1, stopped);
                    }
                }
                count
            },
        )
    }
}
