//! What the search learns from its results, for ordering moves and correcting evaluations.

use super::{
    node::Node,
    score::NO_SCORE,
    table::{Bound, Entry},
    worker::Worker,
};
use crate::board::Move;

/// The change in history for a result at this depth.
fn bonus(depth: i32) -> i32 {
    (190 * depth - 80).min(1900)
}

impl Worker<'_> {
    /// A quiet move is likely to be good elsewhere too if it has raised the evaluation.
    #[inline]
    pub fn learn_from_eval(&mut self, eval: i32) {
        let parent = *self.frame(-1);
        if parent.is_quiet && parent.eval != NO_SCORE && eval != NO_SCORE {
            // Passing the turn alone costs some 25 centipawns.
            let gain = 25 - eval - parent.eval;
            let mover = !self.position.turn();
            self.history.reward_squares(&self.position, mover, parent.mv, 12 * gain.clamp(-75, 75));
        }
    }

    /// A quiet move that the table says reaches beta earns half of what a search would give it.
    #[inline]
    pub fn learn_from_table(&mut self, mv: Move, depth: i32) {
        if mv != Move::NONE && !self.position.is_noisy(mv) && self.position.is_legal(mv) {
            self.history.reward(&self.position, self.recent(0), mv, bonus(depth) / 2);
        }
    }

    /// The move just made beat alpha in a reduced search; a full one has proved it or not.
    #[inline]
    pub fn learn_from_second_look(&mut self, depth: i32, has_held: bool) {
        let (arrival, bonus) = (self.frame(-1).arrival, bonus(depth) * 3 / 4);
        let bonus = if has_held { bonus } else { -bonus };
        self.history.reward_continuation(self.recent(1), arrival, bonus);
    }

    /// Rewards the best move and punishes those tried in vain. If all failed, the credit goes to
    /// the opponent's move that led here.
    pub fn learn_order(&mut self, node: &Node, best_move: Move, failed: &[Move]) {
        let bonus = bonus(node.depth);
        if best_move == Move::NONE {
            let parent = *self.frame(-1);
            if parent.is_quiet && node.excluded == Move::NONE {
                let share = if node.expects_cut { bonus } else { bonus / 4 };
                self.history.reward_continuation(self.recent(1), parent.arrival, share);
                let mover = !self.position.turn();
                self.history.reward_squares(&self.position, mover, parent.mv, share / 2);
            }
            return;
        }
        let recent = self.recent(0);
        let is_quiet = !self.position.is_noisy(best_move);
        if is_quiet {
            self.frame(0).killer = best_move;
        }
        self.history.reward(&self.position, recent, best_move, bonus);
        for &mv in failed.iter().filter(|&&mv| is_quiet || self.position.is_noisy(mv)) {
            self.history.reward(&self.position, recent, mv, -bonus);
        }
    }

    /// Stores the result, and learns from it how far off the evaluation was.
    pub fn record(&mut self, node: &Node, score: i32, mv: Move) {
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
            self.history.correct(&self.position, self.recent(0), score - node.eval, node.depth);
        }
    }
}
