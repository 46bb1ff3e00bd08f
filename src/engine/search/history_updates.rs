//! History updates: what the search learns from its results, for ordering moves and correcting evaluations.

use super::{
    history::Context,
    node::Node,
    params::*,
    score::NO_SCORE,
    transposition::{Bound, TableEntry},
    worker::Worker,
};
use crate::chess::board::Move;

/// The change in history for a result at this depth.
fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth - history_bonus_base()).min(history_bonus_limit())
}

fn malus(depth: i32) -> i32 {
    -(history_malus_per_ply() * depth - history_malus_base()).min(history_malus_limit())
}

impl Worker<'_> {
    /// A quiet move is likely to be good elsewhere too if it has raised the evaluation.
    #[inline]
    pub fn update_from_eval(&mut self, eval: i32) {
        let parent = *self.frame(-1);
        if parent.is_quiet && parent.eval != NO_SCORE && eval != NO_SCORE {
            let gain =
                (tempo() - eval - parent.eval).clamp(-EVAL_HISTORY_LIMIT, EVAL_HISTORY_LIMIT);
            let mover = !self.position.turn();
            self.history.update_butterfly(
                mover,
                &parent.threats,
                parent.mv,
                eval_history_scale() * gain,
            );
        }
    }

    /// A quiet move that the table says reaches beta earns part of what a search would give it.
    #[inline(always)]
    pub fn update_after_table_cutoff(&mut self, mv: Move, depth: i32) {
        if mv != Move::NONE && !self.position.is_noisy(mv) && self.position.is_legal(mv) {
            let context =
                Context { previous: self.previous_moves(0), threats: self.position.threats() };
            self.history.update(
                &self.position,
                &context,
                mv,
                bonus(depth) * table_cutoff_percent() / 100,
            );
        }
    }

    /// The move just made beat alpha in a reduced search; a full one has proved it or not.
    #[inline]
    pub fn update_after_lmr(&mut self, depth: i32, has_held: bool) {
        let (piece_to, bonus) = (self.frame(-1).piece_to, bonus(depth) * post_lmr_percent() / 100);
        let bonus = if has_held { bonus } else { -bonus };
        self.history.update_continuation(self.previous_moves(1), piece_to, bonus);
    }

    /// Rewards the best move and punishes those tried in vain. If all failed, the credit goes to
    /// the opponent's move that led here.
    pub fn update_histories(&mut self, node: &Node, best_move: Move, failed: &[Move]) {
        if best_move == Move::NONE {
            let parent = *self.frame(-1);
            if parent.is_quiet && node.excluded == Move::NONE {
                let percent =
                    if node.is_cut_node { cut_node_percent() } else { all_node_percent() }
                        + late_move_percent() * i32::from(parent.number > LATE_MOVE);
                let share = bonus(node.depth) * percent / 100;
                self.history.update_continuation(self.previous_moves(1), parent.piece_to, share);
                let mover = !self.position.turn();
                self.history.update_butterfly(mover, &parent.threats, parent.mv, share / 2);
            }
            return;
        }
        let context = self.context();
        let is_quiet = !self.position.is_noisy(best_move);
        if is_quiet {
            self.frame(0).killer = best_move;
        }
        self.history.update(&self.position, &context, best_move, bonus(node.depth));
        let mut malus = malus(node.depth);
        for &mv in failed.iter().filter(|&&mv| is_quiet || self.position.is_noisy(mv)) {
            self.history.update(&self.position, &context, mv, malus);
            malus = malus * (256 - malus_decay()) / 256;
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
            TableEntry { mv, score, eval: node.raw_eval, depth: node.depth, bound, ..node.entry };
        self.store(entry);
        let is_positional = mv == Move::NONE || !self.position.is_noisy(mv);
        if node.eval != NO_SCORE && is_positional && entry.refine(node.eval) == score {
            self.shared.corrections.learn(
                &self.position,
                self.previous_moves(0),
                score - node.eval,
                node.depth,
            );
        }
    }
}
