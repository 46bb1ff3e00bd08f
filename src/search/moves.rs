//! The loop over a position's moves.

use arrayvec::ArrayVec;

use super::{
    node::Node,
    picker::Picker,
    score::{INFINITE, MATE, PROVEN, is_proven, tempered},
    worker::Worker,
};
use crate::board::Move;

const SINGULAR_DEPTH: i32 = 6;
const DOUBLY_SINGULAR_MARGIN: i32 = 12;
const TRIPLY_SINGULAR_MARGIN: i32 = 70;
const FEW_ANSWERS: usize = 2;
/// A reduced move that beats the best by this much is searched again a ply deeper.
const SURPRISE_MARGIN: i32 = 30;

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
    /// Another move reaches beta too, with this score.
    Cut(i32),
}

impl Worker<'_> {
    pub fn search_moves<const PRINCIPAL: bool>(&mut self, node: &Node) -> i32 {
        let (mut alpha, mut best, mut best_move) = (node.alpha, -INFINITE, Move::NONE);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut picker = Picker::new(node.entry.mv, self.frame(0).killer);
        let mut number = 0;
        while let Some(mv) = picker.next(&self.position, self.history, self.recent(0)) {
            if mv == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(mv, number);
            if best > -PROVEN
                && !self.is_thorough()
                && self.prune_move(node, alpha, &candidate, &mut picker)
            {
                continue;
            }
            let extension = match self.singularity::<PRINCIPAL>(node, mv) {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(score) => return score,
            };
            let score = self.search_move::<PRINCIPAL>(node, &candidate, extension, alpha, best);
            if self.is_aborted {
                return 0;
            }
            best = best.max(score);
            if score <= alpha {
                failed.try_push(mv).ok();
                continue;
            }
            (alpha, best_move) = (score, mv);
            if PRINCIPAL {
                self.extend_variation(mv);
            }
            if score >= node.beta {
                self.frame(0).cutoffs += 1;
                break;
            }
        }
        if number == 0 {
            return self.score_without_moves(node);
        }
        if best >= node.beta {
            best = tempered(best, node.beta, node.depth);
        }
        self.learn_order(node, best_move, &failed);
        if node.excluded == Move::NONE {
            self.record(node, best, best_move);
        }
        best
    }

    #[inline]
    pub fn candidate(&self, mv: Move, number: i32) -> Candidate {
        let is_quiet = !self.position.is_noisy(mv);
        let history = if is_quiet {
            self.history.quiet(&self.position, self.recent(0))(mv)
        } else {
            self.history.noisy(&self.position, mv)
        };
        Candidate { mv, number, is_quiet, history }
    }

    /// Later moves must first beat alpha with a zero window, and late ones at a lower depth.
    #[inline]
    pub fn search_move<const PRINCIPAL: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
        alpha: i32,
        best: i32,
    ) -> i32 {
        let undo = self.make(candidate.mv);
        let extension = if extension == 0 { self.is_forcing_check().into() } else { extension };
        let mut depth = node.depth - 1 + extension;
        let mut score = INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(self.ply == 1) {
            let least = if self.ply == 1 && self.is_thorough() { 3 } else { 1 };
            let reduced =
                (depth - self.reduction::<PRINCIPAL>(node, candidate)).min(depth).max(least);
            self.frame(-1).reduction = depth - reduced;
            score = -self.search::<false>(reduced, -alpha - 1, -alpha, true);
            self.frame(-1).reduction = 0;
            if score > alpha && reduced < depth {
                if self.ply > 1 {
                    depth += i32::from(score > best + SURPRISE_MARGIN + 2 * depth)
                        - i32::from(score < best + 5);
                }
                if reduced < depth {
                    score = -self.search::<false>(depth, -alpha - 1, -alpha, !node.expects_cut);
                }
                if candidate.is_quiet && (score <= alpha || score >= node.beta) {
                    self.learn_from_second_look(depth.max(1), score > alpha);
                }
            }
        } else if !PRINCIPAL || candidate.number > 1 {
            score = -self.search::<false>(depth, -alpha - 1, -alpha, !node.expects_cut);
        }
        if PRINCIPAL && score > alpha {
            score = -self.search::<true>(depth, -node.beta, -alpha, false);
        }
        self.unmake(candidate.mv, undo);
        score
    }

    /// Whether the move just made is a check with so few answers that a deeper look costs little.
    #[inline]
    fn is_forcing_check(&self) -> bool {
        self.position.in_check()
            && self.may_extend()
            && self.position.legal_move_list().len() <= FEW_ANSWERS
    }

    /// Keeps a line of extensions from running on for ever.
    #[inline]
    fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root_depth
    }

    /// A move that is much better than all the others deserves a deeper look.
    #[inline]
    fn singularity<const PRINCIPAL: bool>(&mut self, node: &Node, mv: Move) -> Singularity {
        let entry = &node.entry;
        if mv != entry.mv
            || node.depth < SINGULAR_DEPTH
            || entry.depth < node.depth - 3
            || !entry.is_at_least(-INFINITE)
            || is_proven(entry.score)
            || !self.may_extend()
        {
            return Singularity::Extend(0);
        }
        let bar = entry.score - node.depth;
        let others =
            Node { depth: (node.depth - 1) / 2, alpha: bar - 1, beta: bar, excluded: mv, ..*node };
        let score = self.search_moves::<false>(&others);
        if score < bar {
            let stands_out = |margin| i32::from(!PRINCIPAL && score < bar - margin);
            let is_quiet = i32::from(!self.position.is_noisy(mv));
            Singularity::Extend(
                1 + stands_out(DOUBLY_SINGULAR_MARGIN)
                    + is_quiet * stands_out(TRIPLY_SINGULAR_MARGIN),
            )
        } else if !PRINCIPAL && score >= node.beta && !is_proven(score) {
            Singularity::Cut(score)
        } else {
            Singularity::Extend(if entry.score >= node.beta || node.expects_cut { -2 } else { 0 })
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
