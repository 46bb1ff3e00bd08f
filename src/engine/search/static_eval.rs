//! What the search makes of a position before it tries any move.

use super::{params::*, score::NO_SCORE, transposition::TableEntry, worker::Worker};
use crate::chess::board::{Color, Move, MoveKind, Role};

impl Worker<'_> {
    #[inline(always)]
    pub fn is_draw(&self) -> bool {
        let position = &self.position;
        self.is_repetition()
            || position.halfmove_clock() >= 100 && !position.is_checkmate()
            || position.has_insufficient_material()
    }

    /// One repetition inside the line counts, as whoever chose it can choose it again. So does a
    /// return to the root, unless other moves than the best are to get their true scores.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let reach =
            (self.hashes.len() - self.after_null).min(self.position.halfmove_clock().into());
        let mut is_seen = false;
        let mut back = 4;
        while back <= reach {
            if self.hashes[self.hashes.len() - back] == self.position.hash() {
                if back < self.ply + usize::from(self.seeks_best_only) || is_seen {
                    return true;
                }
                is_seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether the side to move can go back to a position of this line, and so has a draw.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self) -> bool {
        let (position, count) = (&self.position, self.hashes.len());
        let reach = (count - self.after_null).min(position.halfmove_clock().into());
        let mut back = 3;
        while back <= reach && back < self.ply {
            let then = self.earlier(back).occupied;
            let (left, entered) = (then - position.occupied(), position.occupied() - then);
            if !left.has_several()
                && let Some((from, to)) = entered.first().zip(left.first())
            {
                let mv = Move::new(from, to, MoveKind::Normal);
                if position.likely_hash_after(mv) == self.hashes[count - back]
                    && position.is_legal(mv)
                {
                    return true;
                }
            }
            back += 2;
        }
        false
    }

    /// The NNUE's evaluation, from the table if it is there. The entry then has its volatility.
    #[inline(always)]
    pub fn raw_eval(&mut self, entry: &mut TableEntry) -> i32 {
        let mut eval = entry.eval;
        if eval == NO_SCORE {
            (eval, entry.volatility) = self.evaluator.assess(&self.position);
        }
        eval
    }

    /// The evaluation as the search uses it: fading as the fifty moves run out, and corrected.
    #[inline(always)]
    pub fn adjusted_eval(&self, raw: i32) -> i32 {
        let position = &self.position;
        // Either would blur the fine slope that leads a bare king to its corner.
        if position.role(Role::Pawn).is_empty()
            && Color::ALL.iter().any(|&side| position.has_bare_king(side))
        {
            return raw;
        }
        let mut eval = raw + self.shared.corrections.of(position, self.previous_moves(0));
        if let Some(side) = self.biased {
            let bias = self.shared.job.preferences.bias.of(position, side);
            eval += bias * side.sign() * position.turn().sign();
        }
        eval * (fifty_move_scale() - i32::from(position.halfmove_clock().min(100)))
            / fifty_move_scale()
    }
}
