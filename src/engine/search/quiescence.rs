//! Plays out captures until the position is quiet enough to evaluate.

use super::{
    history::Context,
    move_picker::MovePicker,
    params::*,
    score::{MATE, MAX_PLY, NO_SCORE, PROVEN, blend_fail_high},
    transposition::{Bound, TableEntry},
    worker::Worker,
};
use crate::chess::{
    board::{Move, Threats},
    cpu,
};

impl Worker<'_> {
    #[inline(always)]
    pub fn quiesce<const PV: bool>(&mut self, alpha: i32, beta: i32) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            move || self.try_captures::<PV>(alpha, beta),
        )
    }

    #[inline(always)]
    fn try_captures<const PV: bool>(&mut self, mut alpha: i32, beta: i32) -> i32 {
        if PV {
            self.pv().clear();
            self.deepest_ply = self.deepest_ply.max(self.ply);
        }
        if self.is_aborted || self.is_draw() || self.ply >= MAX_PLY - 1 {
            return 0;
        }
        if beta <= 0 && self.has_upcoming_repetition() {
            return 0;
        }
        let mut entry = self.probe();
        if !PV && (entry.is_at_least(beta) || entry.is_at_most(alpha)) {
            return entry.score;
        }
        let in_check = self.position.in_check();
        let (mut eval, mut best) = (NO_SCORE, self.ply as i32 - MATE);
        if !in_check {
            if self.is_bare_stalemate() {
                return 0;
            }
            eval = self.raw_eval(&mut entry);
            best = entry.refine(self.adjusted_eval(eval));
            if best >= beta {
                if entry.eval == NO_SCORE {
                    let volatility = entry.volatility;
                    self.store(TableEntry { eval, volatility, ..TableEntry::EMPTY });
                }
                return blend_fail_high(best, beta, 1);
            }
            alpha = alpha.max(best);
        }

        self.frame(0).is_new = entry.bound == Bound::None;
        let futility = best + entry.volatility.rise_margin(qs_futility_margin(), qs_rise_percent());
        let is_usable = entry.mv != Move::NONE
            && (in_check || self.position.is_noisy(entry.mv))
            && self.position.is_legal(entry.mv);
        let mut picker = MovePicker::new(if is_usable { entry.mv } else { Move::NONE }, Move::NONE);
        let last_target = self.frame(-1).mv.to();
        let context = Context { previous: self.previous_moves(0), threats: Threats::default() };
        let (mut best_move, mut searched) = (Move::NONE, 0);
        loop {
            let is_safe = best > -PROVEN || !in_check;
            if is_safe {
                picker.skip_quiet();
            }
            let Some(mv) = picker.next(&self.position, self.history, &context) else { break };
            if is_safe && picker.is_at_bad_noisy() {
                break;
            }
            self.prefetch(mv);
            if !in_check && mv.to() != last_target && mv.promotion().is_none() {
                if searched >= QS_MOVE_LIMIT {
                    continue;
                }
                if futility <= alpha && !self.position.exchange_at_least(mv, 1) {
                    best = best.max(futility);
                    continue;
                }
            }
            searched += 1;
            let before = self.make(mv);
            let score = -self.quiesce::<PV>(-beta, -alpha);
            self.unmake(before);
            if self.is_aborted {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, mv);
                if PV {
                    self.extend_pv(mv);
                }
                if score >= beta {
                    best = blend_fail_high(best, beta, 1);
                    break;
                }
            }
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.store(TableEntry { mv: best_move, score: best, eval, depth: 0, bound, ..entry });
        best
    }

    /// Stalemate is too rare to look for, except with a lone king.
    #[inline(always)]
    fn is_bare_stalemate(&self) -> bool {
        self.position.has_bare_king(self.position.turn()) && !self.position.has_legal_move()
    }
}
