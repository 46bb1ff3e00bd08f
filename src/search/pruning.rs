//! What the search leaves out: reverse futility, null move, ProbCut, and the pruning of moves.

use super::{
    move_picker::MovePicker,
    moves::Candidate,
    node::Node,
    params::*,
    score::{NO_SCORE, blend_fail_high, is_proven},
    transposition::{Bound, Entry},
    worker::Worker,
};
use crate::board::{Move, Role};

impl Worker<'_> {
    /// Once the search is deep, it costs little to prune nothing this near the root, and then
    /// no sacrifice or zugzwang can hide a mate in two. Two iterations later it goes a ply further.
    #[inline(always)]
    pub fn is_thorough(&self) -> bool {
        self.ply <= THOROUGH_PLY
            && self.root_depth
                >= THOROUGH_DEPTH + THOROUGH_LAST_PLY_DELAY * i32::from(self.ply == THOROUGH_PLY)
    }

    /// A score for a node with a zero window, if it can be had without searching its moves.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &mut Node) -> Option<i32> {
        self.hindsight_reduction(node);
        if is_proven(node.beta) || self.is_thorough() {
            return None;
        }
        let eval = node.entry.refine(node.eval);
        // So far ahead that no quiet reply is likely to make up for it.
        let margin = RFP_PER_PLY * (node.depth - i32::from(node.is_improving)) + RFP_BASE;
        if node.depth <= RFP_DEPTH && !node.entry.was_pv && eval - margin >= node.beta {
            return Some(blend_fail_high(eval, node.beta, 1));
        }
        // A search that was not much shallower has beaten beta by far.
        let target = node.beta + TABLE_PROBCUT_MARGIN;
        if node.entry.depth >= node.depth - TABLE_PROBCUT_REDUCTION
            && node.entry.is_at_least(target)
            && !is_proven(node.entry.score)
        {
            return Some(target);
        }
        self.null_move(node, eval).or_else(|| self.probcut(node))
    }

    /// If passing holds beta, a move will too. With only pawns, zugzwang is too common for that.
    /// If passing shows a threat, the move that made it gets back some of its reduction.
    #[inline(always)]
    fn null_move(&mut self, node: &mut Node, eval: i32) -> Option<i32> {
        let is_promising = eval >= node.beta
            && node.eval >= node.beta + NMP_MARGIN - NMP_MARGIN_PER_PLY * node.depth;
        if node.depth < NMP_DEPTH
            || !is_promising
            || self.frame(-1).mv == Move::NONE
            || self.position.non_pawn_pieces(self.position.turn()).is_empty()
            || self.shared.job.limits.mate.is_some()
            // Mating a lone king needs zugzwang, and so does seeing that.
            || self.position.has_bare_king(!self.position.turn())
        {
            return None;
        }
        // At least one ply is left, as the captures alone would not show a threat of mate.
        let depth = (node.depth - NMP_REDUCTION - node.depth / NMP_DEPTH_DIVISOR).max(1);
        let undo = self.make_null();
        let score = -self.search::<false>(depth, -node.beta, -node.alpha, !node.is_cut_node);
        self.unmake_null(undo);
        if score < node.beta - NMP_THREAT_MARGIN {
            node.depth += self.frame(-1).reduction.min(NMP_THREAT_EXTENSION);
        }
        (score >= node.beta).then(|| if is_proven(score) { node.beta } else { score })
    }

    /// A capture that beats beta by a margin in a shallow search would beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Option<i32> {
        let target = node.beta + PROBCUT_MARGIN - PROBCUT_IMPROVING * i32::from(node.is_improving);
        let is_hopeless = node.entry.bound != Bound::None && node.entry.score < target;
        if node.depth < PROBCUT_DEPTH || is_hopeless {
            return None;
        }
        let mut picker = MovePicker::new(Move::NONE, Move::NONE);
        picker.skip_quiet();
        while let Some(mv) = picker.next(&self.position, self.history, self.previous_moves(0)) {
            if !self.position.exchange_at_least(mv, target - node.eval) {
                continue;
            }
            let undo = self.make(mv);
            let mut score = -self.quiesce::<false>(-target, 1 - target);
            if score >= target {
                score = -self.search::<false>(
                    node.depth - PROBCUT_REDUCTION,
                    -target,
                    1 - target,
                    !node.is_cut_node,
                );
            }
            self.unmake(mv, undo);
            if score >= target && !self.is_aborted {
                let depth = node.depth - PROBCUT_REDUCTION + 1;
                self.store(Entry {
                    mv,
                    score,
                    eval: node.raw_eval,
                    depth,
                    bound: Bound::Lower,
                    ..node.entry
                });
                return Some(score);
            }
        }
        None
    }

    /// Whether a move is not worth searching. This may end the quiet moves altogether.
    #[inline(always)]
    pub fn prune_move(
        &self,
        node: &Node,
        alpha: i32,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        if candidate.number
            >= (LMP_BASE + node.depth * node.depth) / (2 - i32::from(node.is_improving))
        {
            picker.skip_quiet();
        }
        if !candidate.is_quiet {
            let tolerated =
                SEE_NOISY_PER_PLY * node.depth - candidate.history / SEE_HISTORY_DIVISOR;
            return self.is_futile_capture(node, alpha, candidate.mv)
                || !picker.is_at_good_noisy()
                    && !self.position.exchange_at_least(candidate.mv, tolerated.min(0));
        }
        let depth = (node.depth - candidate.base_reduction(node.depth) / PLY).max(0);
        let is_futile = node.eval != NO_SCORE
            && depth <= FUTILITY_DEPTH
            && node.eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth <= alpha;
        let has_failed_often = node.depth <= HISTORY_PRUNING_DEPTH
            && candidate.history < HISTORY_PRUNING_PER_PLY * node.depth;
        if (is_futile || has_failed_often) && !self.checks_directly(candidate.mv) {
            picker.skip_quiet();
            return true;
        }
        !self.position.exchange_at_least(candidate.mv, SEE_QUIET_PER_SQUARED_PLY * depth * depth)
    }

    /// Whether well more than the piece that it takes would still leave a move far short.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, alpha: i32, mv: Move) -> bool {
        let gain =
            self.position.victim(mv).map_or(0, Role::value) * CAPTURE_FUTILITY_VICTIM_PERCENT / 100;
        node.eval != NO_SCORE
            && node.depth <= CAPTURE_FUTILITY_DEPTH
            && node.eval + gain + CAPTURE_FUTILITY_BASE + CAPTURE_FUTILITY_PER_PLY * node.depth
                <= alpha
            && mv.promotion().is_none()
            && !self.checks_directly(mv)
    }

    #[inline(always)]
    fn checks_directly(&self, mv: Move) -> bool {
        let (position, piece) = (&self.position, self.position.mover(mv));
        piece.role() != Role::King
            && position.attacks(piece, mv.to(), position.king(!piece.color()))
    }
}
