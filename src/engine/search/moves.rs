//! The loop over a position's moves.

use arrayvec::ArrayVec;

use super::{
    move_picker::MovePicker,
    node::Node,
    params::*,
    score::{INFINITE, MATE, NO_SCORE, PROVEN, blend_fail_high, is_proven},
    worker::Worker,
};
use crate::chess::{board::Move, cpu};

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
}

/// What the other moves say about the table's move.
enum Singularity {
    Extend(i32),
    /// Multi-cut: another move reaches beta too, with this score.
    Cut(i32),
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search_moves<const PV: bool>(&mut self, node: &Node) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            move || self.try_moves::<PV>(node),
        )
    }

    #[inline(always)]
    fn try_moves<const PV: bool>(&mut self, node: &Node) -> i32 {
        let node = &mut { *node };
        let (mut alpha, mut best, mut best_move) = (node.alpha, -INFINITE, Move::NONE);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut picker = MovePicker::new(node.entry.mv, self.frame(0).killer);
        let (mut number, context) = (0, self.context());
        while let Some(mv) = picker.next(&self.position, self.history, &context) {
            if mv == node.excluded {
                continue;
            }
            // The table's move was asked for before the evaluation.
            if mv != node.entry.mv {
                self.prefetch(mv);
            }
            number += 1;
            let candidate = self.candidate(mv, number);
            if best > -PROVEN
                && !self.is_thorough()
                && self.prune_move(node, alpha, &candidate, &mut picker)
            {
                continue;
            }
            let extension = match self.singularity::<PV>(node, mv) {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(score) => return score,
            };
            let score = self.search_move::<PV>(node, &candidate, extension, alpha, best);
            if self.is_aborted {
                return 0;
            }
            best = best.max(score);
            if score <= alpha {
                failed.try_push(mv).ok();
                continue;
            }
            (alpha, best_move) = (score, mv);
            if PV {
                self.extend_pv(mv);
            }
            if score >= node.beta {
                self.frame(0).cutoffs += 1;
                break;
            }
            node.alpha_raises += 1;
        }
        if number == 0 {
            return self.score_without_moves(node);
        }
        if best >= node.beta {
            best = blend_fail_high(best, node.beta, node.depth);
        }
        self.update_histories(node, best_move, &failed);
        if node.excluded == Move::NONE {
            // The move that led here from a principal variation has turned out well.
            node.entry.was_pv |= best_move == Move::NONE && self.frame(-1).was_pv;
            self.store_result(node, best, best_move);
        }
        best
    }

    #[inline(always)]
    pub fn candidate(&self, mv: Move, number: i32) -> Candidate {
        let is_quiet = !self.position.is_noisy(mv);
        let history = if is_quiet {
            self.history.quiet(&self.position, &self.context())(mv)
        } else {
            self.history.noisy(&self.position, mv)
        };
        Candidate { mv, number, is_quiet, history }
    }

    /// Later moves must first beat alpha with a zero window, and late ones at a lower depth.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
        alpha: i32,
        best: i32,
    ) -> i32 {
        let before = self.make(candidate.mv);
        self.frame(-1).number = candidate.number.min(u8::MAX.into()) as u8;
        let mut depth = node.depth - 1 + extension;
        let mut score = INFINITE;
        if node.depth >= LMR_DEPTH && candidate.number > 1 + i32::from(self.ply == 1) {
            let least =
                if self.ply == 1 && self.is_thorough() { THOROUGH_ROOT_MOVE_DEPTH } else { 1 };
            let reduced = (depth - self.reduction::<PV>(node, candidate)).min(depth).max(least);
            self.frame(-1).reduction = depth - reduced;
            score = -self.search::<false>(reduced, -alpha - 1, -alpha, true);
            self.frame(-1).reduction = 0;
            if score > alpha && reduced < depth {
                if self.ply > 1 {
                    depth += i32::from(score > best + lmr_deeper_margin() + depth)
                        - i32::from(score < best + lmr_shallower_margin());
                }
                if reduced < depth {
                    score = -self.search::<false>(depth, -alpha - 1, -alpha, !node.is_cut_node);
                }
                if candidate.is_quiet && (score <= alpha || score >= node.beta) {
                    self.update_after_lmr(depth.max(1), score > alpha);
                }
            }
        } else if !PV || candidate.number > 1 {
            score = -self.search::<false>(depth, -alpha - 1, -alpha, !node.is_cut_node);
        }
        if PV && score > alpha {
            score = -self.search::<true>(depth, -node.beta, -alpha, false);
        }
        self.unmake(before);
        score
    }

    /// Keeps a line of extensions from running on for ever.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply as i32) < EXTENSION_PLY_FACTOR * self.root_depth
    }

    /// A move that is much better than all the others deserves a deeper look.
    #[inline(always)]
    fn singularity<const PV: bool>(&mut self, node: &Node, mv: Move) -> Singularity {
        let entry = &node.entry;
        if mv != entry.mv || !entry.is_at_least(-INFINITE) || !self.may_extend() {
            return Singularity::Extend(0);
        }
        if node.depth < singular_depth() {
            // A cutoff that the evaluation does not foresee is likely to hang on this one move.
            let is_behind =
                node.eval != NO_SCORE && node.eval <= node.alpha - shallow_singular_margin();
            return Singularity::Extend((node.is_cut_node && is_behind).into());
        }
        if entry.depth < node.depth - SINGULAR_TABLE_DEPTH_GAP || is_proven(entry.score) {
            return Singularity::Extend(0);
        }
        let margin = node
            .entry
            .volatility
            .fall_margin(singular_margin_per_ply() * node.depth, singular_fall_percent());
        let bar = entry.score - (margin + 15) / 16;
        let others =
            Node { depth: (node.depth - 1) / 2, alpha: bar - 1, beta: bar, excluded: mv, ..*node };
        let score = self.search_moves::<false>(&others);
        if score < bar {
            let stands_out = |margin| i32::from(!PV && score < bar - margin);
            let is_quiet = i32::from(!self.position.is_noisy(mv));
            Singularity::Extend(
                1 + stands_out(double_extension_margin())
                    + is_quiet * stands_out(triple_extension_margin()),
            )
        } else if !PV && score >= node.beta && !is_proven(score) {
            Singularity::Cut(score)
        } else {
            Singularity::Extend(if entry.score >= node.beta || node.is_cut_node {
                NEGATIVE_EXTENSION
            } else {
                0
            })
        }
    }

    fn score_without_moves(&self, node: &Node) -> i32 {
        if node.excluded != Move::NONE {
            node.alpha
        } else if self.position.in_check() {
            self.ply as i32 - MATE
        } else {
            0
        }
    }
}
