//! What the search leaves out. Margins are in centipawns.

use super::{
    moves::Candidate,
    node::Node,
    picker::Picker,
    reduction::PLY,
    score::{NO_SCORE, is_proven, tempered},
    table::{Bound, Entry},
    worker::Worker,
};
use crate::board::{Move, Role};

const THOROUGH_DEPTH: i32 = 10;
const REVERSE_FUTILITY_DEPTH: i32 = 4;
const REVERSE_FUTILITY_PER_PLY: i32 = 75;
/// A pass that loses this much shows that the last move made a threat.
const THREAT: i32 = 300;
const TABLE_CUT_MARGIN: i32 = 220;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_MARGIN: i32 = 140;
const FUTILITY_DEPTH: i32 = 8;
const FUTILITY_BASE: i32 = 80;
const FUTILITY_PER_PLY: i32 = 60;
const CAPTURE_FUTILITY_DEPTH: i32 = 5;
const CAPTURE_FUTILITY_BASE: i32 = 130;
const CAPTURE_FUTILITY_PER_PLY: i32 = 110;
const BAD_HISTORY_PER_PLY: i32 = -3500;
const QUIET_LOSS_PER_SQUARED_PLY: i32 = -22;
const NOISY_LOSS_PER_PLY: i32 = -95;
impl Worker<'_> {
    /// Once the search is deep, it costs little to prune nothing this near the root, and then
    /// no sacrifice or zugzwang can hide a mate in two. Two iterations later it goes a ply further.
    #[inline]
    pub fn is_thorough(&self) -> bool {
        self.ply <= 3 && self.root_depth >= THOROUGH_DEPTH + 2 * i32::from(self.ply == 3)
    }

    /// A score for a node with a zero window, if it can be had without searching its moves.
    #[inline]
    pub fn prune_node(&mut self, node: &mut Node) -> Option<i32> {
        self.reconsider_reduction(node);
        if is_proven(node.beta) || self.is_thorough() {
            return None;
        }
        let eval = node.entry.refine(node.eval);
        // So far ahead that no quiet reply is likely to make up for it.
        let margin = REVERSE_FUTILITY_PER_PLY * (node.depth - i32::from(node.is_improving)) + 8;
        if node.depth <= REVERSE_FUTILITY_DEPTH
            && !node.entry.was_principal
            && eval - margin >= node.beta
        {
            return Some(tempered(eval, node.beta, 1));
        }
        // A search that was not much shallower has beaten beta by far.
        let target = node.beta + TABLE_CUT_MARGIN;
        if node.entry.depth >= node.depth - 4
            && node.entry.is_at_least(target)
            && !is_proven(node.entry.score)
        {
            return Some(target);
        }
        self.null_move(node, eval).or_else(|| self.probcut(node))
    }

    /// If passing holds beta, a move will too. With only pawns, zugzwang is too common for that.
    /// If passing shows a threat, the move that made it gets back some of its reduction.
    #[inline]
    fn null_move(&mut self, node: &mut Node, eval: i32) -> Option<i32> {
        let is_promising = eval >= node.beta && node.eval >= node.beta + 70 - 12 * node.depth;
        if node.depth < 3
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
        let depth = (node.depth - 4 - node.depth / 3).max(1);
        let undo = self.make_pass();
        let score = -self.search::<false>(depth, -node.beta, -node.alpha, !node.expects_cut);
        self.unmake_pass(undo);
        if score < node.beta - THREAT {
            node.depth += self.frame(-1).reduction.min(3);
        }
        (score >= node.beta).then(|| if is_proven(score) { node.beta } else { score })
    }

    /// A capture that beats beta by a margin in a shallow search would beat it in a deep one.
    #[inline]
    fn probcut(&mut self, node: &Node) -> Option<i32> {
        let target = node.beta + PROBCUT_MARGIN - 35 * i32::from(node.is_improving);
        let is_hopeless = node.entry.bound != Bound::None && node.entry.score < target;
        if node.depth < PROBCUT_DEPTH || is_hopeless {
            return None;
        }
        let mut picker = Picker::new(Move::NONE, Move::NONE);
        picker.skip_quiet();
        while let Some(mv) = picker.next(&self.position, self.history, self.recent(0)) {
            if !self.position.exchange_at_least(mv, target - node.eval) {
                continue;
            }
            let undo = self.make(mv);
            let mut score = -self.quiesce::<false>(-target, 1 - target);
            if score >= target {
                score =
                    -self.search::<false>(node.depth - 4, -target, 1 - target, !node.expects_cut);
            }
            self.unmake(mv, undo);
            if score >= target && !self.is_aborted {
                let depth = node.depth - 3;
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
    #[inline]
    pub fn prune_move(
        &self,
        node: &Node,
        alpha: i32,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        if candidate.number >= (3 + node.depth * node.depth) / (2 - i32::from(node.is_improving)) {
            picker.skip_quiet();
        }
        if !candidate.is_quiet {
            let tolerated = NOISY_LOSS_PER_PLY * node.depth - candidate.history / 64;
            return self.is_futile_capture(node, alpha, candidate.mv)
                || !picker.is_at_good_noisy()
                    && !self.position.exchange_at_least(candidate.mv, tolerated.min(0));
        }
        let depth = (node.depth - candidate.base_reduction(node.depth) / PLY).max(0);
        let is_futile = node.eval != NO_SCORE
            && depth <= FUTILITY_DEPTH
            && node.eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth <= alpha;
        let has_failed_often =
            node.depth <= 5 && candidate.history < BAD_HISTORY_PER_PLY * node.depth;
        if (is_futile || has_failed_often) && !self.checks_directly(candidate.mv) {
            picker.skip_quiet();
            return true;
        }
        !self.position.exchange_at_least(candidate.mv, QUIET_LOSS_PER_SQUARED_PLY * depth * depth)
    }

    /// Whether half as much again as the piece that it takes would still leave a move far short.
    #[inline]
    fn is_futile_capture(&self, node: &Node, alpha: i32, mv: Move) -> bool {
        let gain = self.position.victim(mv).map_or(0, Role::value) * 3 / 2;
        node.eval != NO_SCORE
            && node.depth <= CAPTURE_FUTILITY_DEPTH
            && node.eval + gain + CAPTURE_FUTILITY_BASE + CAPTURE_FUTILITY_PER_PLY * node.depth
                <= alpha
            && mv.promotion().is_none()
            && !self.checks_directly(mv)
    }

    #[inline]
    fn checks_directly(&self, mv: Move) -> bool {
        let (position, piece) = (&self.position, self.position.mover(mv));
        piece.role() != Role::King
            && position.attacks(piece, mv.to(), position.king(!piece.color()))
    }
}
