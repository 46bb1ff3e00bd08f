//! History updates: what the search learns from its results, for ordering moves and correcting evaluations.

use super::{
    node::Node,
    params::*,
    score::NO_SCORE,
    transposition::{Bound, Entry},
    worker::Worker,
};
use crate::board::Move;

/// The change in history for a result at this depth.
fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_PER_PLY * depth + HISTORY_BONUS_BASE).min(HISTORY_BONUS_LIMIT)
}

impl Worker<'_> {
    /// A quiet move is likely to be good elsewhere too if it has raised the evaluation.
    #[inline]
    pub fn update_from_eval(&mut self, eval: i32) {
        let parent = *self.frame(-1);
        if parent.is_quiet && parent.eval != NO_SCORE && eval != NO_SCORE {
            let gain = (TEMPO - eval - parent.eval).clamp(-EVAL_HISTORY_LIMIT, EVAL_HISTORY_LIMIT);
            let mover = !self.position.turn();
            self.history.update_butterfly(
                &self.position,
                mover,
                parent.mv,
                EVAL_HISTORY_SCALE * gain,
            );
        }
    }

    /// A quiet move that the table says reaches beta earns part of what a search would give it.
    #[inline]
    pub fn update_after_table_cutoff(&mut self, mv: Move, depth: i32) {
        if mv != Move::NONE && !self.position.is_noisy(mv) && self.position.is_legal(mv) {
            self.history.update(
                &self.position,
                self.previous_moves(0),
                mv,
                bonus(depth) * TABLE_CUTOFF_BONUS / 4,
            );
        }
    }

    /// The move just made beat alpha in a reduced search; a full one has proved it or not.
    #[inline]
    pub fn update_after_lmr(&mut self, depth: i32, has_held: bool) {
        let (piece_to, bonus) = (self.frame(-1).piece_to, bonus(depth) * POST_LMR_BONUS / 4);
        let bonus = if has_held { bonus } else { -bonus };
        self.history.update_continuation(self.previous_moves(1), piece_to, bonus);
    }

    /// Rewards the best move and punishes those tried in vain. If all failed, the credit goes to
    /// the opponent's move that led here.
    pub fn update_histories(&mut self, node: &Node, best_move: Move, failed: &[Move]) {
        let bonus = bonus(node.depth);
        if best_move == Move::NONE {
            let parent = *self.frame(-1);
            if parent.is_quiet && node.excluded == Move::NONE {
                let share = if node.is_cut_node { bonus } else { bonus * ALL_NODE_BONUS / 4 };
                self.history.update_continuation(self.previous_moves(1), parent.piece_to, share);
                let mover = !self.position.turn();
                self.history.update_butterfly(&self.position, mover, parent.mv, share / 2);
            }
            return;
        }
        let previous = self.previous_moves(0);
        let is_quiet = !self.position.is_noisy(best_move);
        if is_quiet {
            self.frame(0).killer = best_move;
        }
        self.history.update(&self.position, previous, best_move, bonus);
        for &mv in failed.iter().filter(|&&mv| is_quiet || self.position.is_noisy(mv)) {
            self.history.update(&self.position, previous, mv, -bonus);
        }
    }

    /// Stores the result, and learns from it how far off the evaluation was.
    pub fn store_result(&mut self, node: &Node, score: i32, mv: Move) {
        let bound = match mv {
            _ if score >= node.beta => Bound::Lower,
            Move::NONE => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry =
            Entry { mv, score, eval: node.raw_eval, depth: node.depth, bound, ..node.entry };
        self.store(entry);
        let is_positional = mv == Move::NONE || !self.position.is_noisy(mv);
        if node.eval != NO_SCORE
            && is_positional
            && self.biased.is_none()
            && entry.refine(node.eval) == score
        {
            self.history.correct(
                &self.position,
                self.previous_moves(0),
                score - node.eval,
                node.depth,
            );
        }
    }
}
