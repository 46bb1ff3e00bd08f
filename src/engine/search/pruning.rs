//! What the search leaves out: reverse futility, null move, ProbCut, and the pruning of moves.

use super::{
    move_picker::MovePicker,
    moves::Candidate,
    node::Node,
    params::*,
    score::{NO_SCORE, blend_fail_high, is_proven},
    transposition::{Bound, TableEntry},
    worker::Worker,
};
use crate::chess::board::{Move, Role};

impl Worker<'_> {
    /// Once the search is deep, it prunes nothing this near the root, so that no sacrifice or
    /// zugzwang can hide a mate in two. Two iterations later it goes a ply further. That wins no
    /// games, so it is left out on a clock.
    #[inline(always)]
    pub fn is_thorough(&self) -> bool {
        let limits = self.shared.job.limits;
        self.ply <= THOROUGH_PLY
            && (limits.clock.is_none() || limits.mate.is_some())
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
        if self.is_far_ahead(node, eval - node.beta) {
            return Some(blend_fail_high(eval, node.beta, 1));
        }
        // So far behind that only a capture could help.
        let deficit = razoring_base() + razoring_per_squared_ply() * node.depth * node.depth;
        if eval + node.entry.volatility.rise_margin(deficit, razoring_rise_percent()) < node.alpha
            && node.alpha < RAZORING_SCORE
            && self.shared.job.limits.mate.is_none()
        {
            let score = self.quiesce::<false>(node.alpha, node.beta);
            if score <= node.alpha {
                return Some(score);
            }
        }
        // A search that was not much shallower has beaten beta by far.
        let target = node.beta + table_probcut_margin();
        if node.entry.depth >= node.depth - TABLE_PROBCUT_REDUCTION
            && node.entry.is_at_least(target)
            && !is_proven(node.entry.score)
        {
            return Some(target);
        }
        if let Some(score) = self.null_move(node, eval) {
            return Some(score);
        }
        self.probcut(node)
    }

    /// Reverse futility: whether no quiet reply is likely to make up for this lead.
    #[inline(always)]
    fn is_far_ahead(&self, node: &Node, lead: i32) -> bool {
        let usual = rfp_base() + rfp_per_ply() * node.depth
            - rfp_improving() * i32::from(node.is_improving);
        let margin = node.entry.volatility.fall_margin(usual, rfp_fall_percent())
            + rfp_correction_percent() * node.correction() / 100;
        node.depth <= rfp_depth()
            && !node.entry.was_pv
            && lead >= (margin - rfp_unthreatened()).max(0)
            && (lead >= margin || !self.position.threats().win_material(&self.position))
    }

    /// If passing holds beta, a move will too. With only pawns, zugzwang is too common for that.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, eval: i32) -> Option<i32> {
        let margin = node.entry.volatility.fall_margin(nmp_margin(), nmp_fall_percent());
        let is_promising = eval >= node.beta
            && node.eval >= node.beta + margin - nmp_margin_per_ply() * node.depth;
        if node.depth < NMP_DEPTH
            || !is_promising
            || self.ply < self.first_null_ply
            || self.frame(-1).mv == Move::NONE
            || self.position.non_pawn_pieces(self.position.turn()).is_empty()
            || self.shared.job.limits.mate.is_some()
            // Mating a lone king needs zugzwang, and so does seeing that.
            || self.position.has_bare_king(!self.position.turn())
        {
            return None;
        }
        let reduction = nmp_reduction()
            + nmp_reduction_per_ply() * node.depth
            + (nmp_reduction_per_centipawn() * (eval - node.beta)).min(3 * PLY)
            - node.entry.volatility.extra_fall() * nmp_reduction_per_grade();
        let depth = node.depth - reduction / PLY;
        let undo = self.make_null();
        let score = -self.search::<false>(depth, -node.beta, -node.alpha, !node.is_cut_node);
        self.unmake_null(undo);
        let holds = score >= node.beta
            && (node.depth < NMP_VERIFICATION_DEPTH
                || self.holds_without_passing(node, depth.max(1)));
        holds.then(|| if is_proven(score) { node.beta } else { score })
    }

    /// Finds out a zugzwang, by a search as shallow as that after the pass.
    fn holds_without_passing(&mut self, node: &Node, depth: i32) -> bool {
        let first_null_ply = self.ply + 1 + depth as usize * 3 / 4;
        let before = std::mem::replace(&mut self.first_null_ply, first_null_ply);
        let score = self.search::<false>(depth, node.alpha, node.beta, false);
        self.first_null_ply = before;
        score >= node.beta
    }

    /// A capture that beats beta by a margin in a shallow search would beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Option<i32> {
        let target =
            node.beta + probcut_margin() - probcut_improving() * i32::from(node.is_improving);
        let is_hopeless = node.entry.bound != Bound::None && node.entry.score < target;
        if node.depth < PROBCUT_DEPTH || is_hopeless {
            return None;
        }
        let mut picker = MovePicker::new(Move::NONE, Move::NONE);
        picker.skip_quiet();
        while let Some(mv) = picker.next(&self.position, self.history, &self.context()) {
            self.prefetch(mv);
            if !self.position.exchange_at_least(mv, target - node.eval) {
                continue;
            }
            let before = self.make(mv);
            let mut score = -self.quiesce::<false>(-target, 1 - target);
            if score >= target {
                score = -self.search::<false>(
                    node.depth - PROBCUT_REDUCTION,
                    -target,
                    1 - target,
                    !node.is_cut_node,
                );
            }
            self.unmake(before);
            if score >= target && !self.is_aborted {
                let depth = node.depth - PROBCUT_REDUCTION + 1;
                self.store(TableEntry {
                    mv,
                    score,
                    eval: node.raw_eval,
                    depth,
                    bound: Bound::Lower,
                    ..node.entry
                });
                // The margin stood in for the missing depth, so it is not passed on.
                return Some(if is_proven(score) { score } else { score - (target - node.beta) });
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
        let enough = (lmp_base() + lmp_per_squared_ply() * node.depth * node.depth)
            * (100 + lmp_improving_percent() * i32::from(node.is_improving))
            / 100;
        if 16 * (candidate.number + 1)
            > node.entry.volatility.rise_margin(enough, lmp_rise_percent())
        {
            picker.skip_quiet();
        }
        if !candidate.is_quiet {
            let tolerated =
                -see_noisy_per_ply() * node.depth - candidate.history / see_history_divisor();
            return self.is_futile_capture(node, alpha, candidate.mv)
                || !picker.is_at_good_noisy()
                    && !self.position.exchange_at_least(candidate.mv, tolerated.min(0));
        }
        let depth = (node.depth - candidate.base_reduction(node.depth) / PLY).max(0);
        let margin = futility_base() + futility_per_ply() * depth;
        let is_futile = node.eval != NO_SCORE
            && depth <= FUTILITY_DEPTH
            && node.eval + node.entry.volatility.rise_margin(margin, futility_rise_percent())
                <= alpha;
        let has_failed_often = node.depth <= HISTORY_PRUNING_DEPTH
            && candidate.history < -history_pruning_per_ply() * node.depth;
        if (is_futile || has_failed_often) && !self.checks_directly(candidate.mv) {
            if is_futile {
                picker.skip_quiet();
            }
            return true;
        }
        self.earlier(0).threats.may_meet(candidate.mv)
            && !self
                .position
                .exchange_at_least(candidate.mv, -see_quiet_per_squared_ply() * depth * depth)
    }

    /// Whether well more than the piece that it takes would still leave a move far short.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, alpha: i32, mv: Move) -> bool {
        let gain = self.position.victim(mv).map_or(0, Role::value)
            * capture_futility_victim_percent()
            / 100;
        node.eval != NO_SCORE
            && node.depth <= CAPTURE_FUTILITY_DEPTH
            && node.eval + gain + capture_futility_base() + capture_futility_per_ply() * node.depth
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
