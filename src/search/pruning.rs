//! What the search leaves out or looks at less deeply. Margins are in centipawns.

use super::{
    node::Node,
    picker::Picker,
    score::{NO_SCORE, is_proven},
    table::{Bound, Entry},
    worker::Worker,
};
use crate::board::{Move, Role};

const THOROUGH_DEPTH: i32 = 10;
const REVERSE_FUTILITY_DEPTH: i32 = 4;
const REVERSE_FUTILITY_PER_PLY: i32 = 45;
/// A pass that loses this much shows that the last move made a threat.
const THREAT: i32 = 300;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_MARGIN: i32 = 140;
const FUTILITY_DEPTH: i32 = 8;
const FUTILITY_BASE: i32 = 80;
const FUTILITY_PER_PLY: i32 = 60;
const BAD_HISTORY_PER_PLY: i32 = -3500;
const QUIET_LOSS_PER_SQUARED_PLY: i32 = -22;
const NOISY_LOSS_PER_PLY: i32 = -95;
/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
const HISTORY_PER_PLY: i32 = 11_000;

/// 32 times the natural logarithm, by summing the area under 1/x.
static LOGARITHM: [i32; 64] = {
    let mut table = [0; 64];
    let (mut area, mut slice) = (0.0, 16usize);
    while slice < 63 * 16 {
        area += 1.0 / (slice as f64 + 0.5);
        slice += 1;
        table[slice.div_ceil(16)] = (32.0 * area + 0.5) as i32;
    }
    table
};

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
}

impl Candidate {
    /// The later a move comes and the worse it has done, the less it is likely to matter.
    fn base_reduction(&self, depth: i32) -> i32 {
        let lateness = LOGARITHM[depth.min(63) as usize] * LOGARITHM[self.number.min(63) as usize];
        let by_order = if self.is_quiet { PLY * 4 / 5 + lateness * 3 / 7 } else { lateness / 3 };
        by_order - self.history * PLY / HISTORY_PER_PLY
    }
}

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
            return Some((eval + node.beta) / 2);
        }
        self.null_move(node, eval).or_else(|| self.probcut(node))
    }

    /// The evaluation shows whether the move that led here deserved its reduction.
    #[inline]
    fn reconsider_reduction(&mut self, node: &mut Node) {
        let parent = *self.frame(-1);
        if parent.eval == NO_SCORE {
            return;
        }
        let gift = node.eval + parent.eval;
        if parent.reduction >= 3 && gift < 0 {
            node.depth += 1;
        } else if parent.reduction >= 1 && node.depth >= 2 && gift > 70 {
            node.depth -= 1;
        }
    }

    /// If passing holds beta, a move will too. With only pawns, zugzwang is too common for that.
    /// If passing shows a threat, the move that made it gets back some of its reduction.
    #[inline]
    fn null_move(&mut self, node: &mut Node, eval: i32) -> Option<i32> {
        let is_promising = eval >= node.beta && node.eval >= node.beta + 70 - 12 * node.depth;
        if node.depth < 3
            || !is_promising
            || self.frame(-1).mv == Move::NONE
            || self.position.officers(self.position.turn()).is_empty()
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
            return !picker.is_at_good_noisy()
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

    #[inline]
    fn checks_directly(&self, mv: Move) -> bool {
        let (position, piece) = (&self.position, self.position.mover(mv));
        piece.role() != Role::King
            && position.attacks(piece, mv.to(), position.king(!piece.color()))
    }

    /// Whether the king of the side to move faces a queen, and two attackers round it. There a
    /// sacrifice that looks hopeless may mate.
    #[inline]
    fn is_under_siege(&self) -> bool {
        let attacker = !self.position.turn();
        !self.position.pieces(attacker, Role::Queen).is_empty()
            && self.position.besiegers(attacker) >= 2
    }

    /// By how many plies to reduce the move that has just been made.
    #[inline]
    pub fn reduction<const PRINCIPAL: bool>(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let siblings_refuted_easily = self.frame(0).cutoffs > 2;
        let is_killer = self.frame(-1).killer == candidate.mv;
        let adjustments = [
            (!PRINCIPAL, PLY * 3 / 4),
            (node.entry.was_principal, -PLY),
            (node.expects_cut, PLY * 3 / 2),
            (!node.is_improving, PLY / 2),
            (siblings_refuted_easily, PLY * 3 / 4),
            (is_killer, -PLY * 3 / 4),
            (self.position.in_check(), -2 * PLY),
            (self.is_under_siege(), -PLY * 3 / 2),
        ];
        let adjustment: i32 =
            adjustments.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum();
        (candidate.base_reduction(node.depth) + adjustment) / PLY
    }
}
