//! The search of one position below the root.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    params::*,
    score::{MATE, MAX_PLY, NO_SCORE, TABLEBASE_WIN},
    transposition::{Bound, TableEntry},
    worker::Worker,
};
use crate::{
    chess::{board::Move, cpu},
    engine::tablebase::Verdict,
};

/// What the steps of a position's search know about it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a move is expected to reach beta.
    pub is_cut_node: bool,
    pub entry: TableEntry,
    /// Whether the table's move is a capture or a promotion.
    pub has_table_capture: bool,
    pub raw_eval: i32,
    /// [`NO_SCORE`] in check.
    pub eval: i32,
    /// Whether the evaluation has risen since this side's last move. For the moves, reaching beta counts too.
    pub is_improving: bool,
    /// A move that is left out, to see how good the others are.
    pub excluded: Move,
    pub alpha_raises: i32,
}

impl Node {
    /// How far the evaluation has been moved, which shows how doubtful it is.
    pub fn correction(&self) -> i32 {
        (self.eval - self.raw_eval).abs().min(CORRECTION_DOUBT_LIMIT)
    }
}

impl Worker<'_> {
    /// The score of the current position: exact between the bounds, and a bound outside them.
    /// Unless `PV`, the bounds are neighbours.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        is_cut_node: bool,
    ) -> i32 {
        let depth = depth.max(self.position.in_check().into());
        if depth <= 0 || self.ply >= MAX_PLY - 1 {
            return self.quiesce::<PV>(alpha, beta);
        }
        cpu::accelerated(
            #[inline(always)]
            move || self.search_node::<PV>(depth, alpha, beta, is_cut_node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        is_cut_node: bool,
    ) -> i32 {
        if PV {
            self.pv().clear();
        }
        if self.is_aborted || self.is_draw() {
            return 0;
        }
        // No line can beat a mate that is nearer the root.
        let (alpha, beta) =
            (alpha.max(self.ply as i32 - MATE), beta.min(MATE - self.ply as i32 - 1));
        if beta <= 0 && self.has_upcoming_repetition() {
            return 0;
        }
        if alpha >= beta {
            return alpha;
        }
        let entry = self.probe();
        if !PV && self.has_table_cutoff(&entry, depth, beta) {
            if entry.score >= beta {
                self.update_after_table_cutoff(entry.mv, depth);
            }
            return entry.score;
        }
        if let Some(score) = self.tablebase_score(alpha, beta) {
            let bound = match score.signum() {
                1 => Bound::Lower,
                0 => Bound::Exact,
                _ => Bound::Upper,
            };
            self.store(TableEntry { score, depth: depth + TABLEBASE_DEPTH, bound, ..entry });
            return score;
        }
        let mut node = self.assess::<PV>(entry, depth, alpha, beta, is_cut_node);
        if !PV
            && node.eval != NO_SCORE
            && let Some(score) = self.prune_node(&mut node)
        {
            return score;
        }
        node.is_improving |= node.eval >= beta;
        // IIR: without a move from the table the order is poor, and a cheaper search supplies one.
        if node.depth >= IIR_DEPTH && node.entry.mv == Move::NONE && (PV || is_cut_node) {
            node.depth -= 1;
        }
        self.frame(0).threats = self.position.threats();
        self.search_moves::<PV>(&node)
    }

    /// Whether the table answers a search with a zero window.
    #[inline(always)]
    fn has_table_cutoff(&self, entry: &TableEntry, depth: i32, beta: i32) -> bool {
        entry.depth >= depth
            && (entry.is_at_least(beta) || entry.is_at_most(beta - 1))
            && self.position.halfmove_clock() < TABLE_HALFMOVE_LIMIT
    }

    #[inline(always)]
    fn tablebase_score(&mut self, alpha: i32, beta: i32) -> Option<i32> {
        let shared = self.shared;
        if self.position.halfmove_clock() != 0
            || shared.tablebase_pieces == 0
            || self.position.occupied().size() > shared.tablebase_pieces
        {
            return None;
        }
        let verdict = shared.job.tablebase?.verdict(&self.position)?;
        shared.tablebase_hits.fetch_add(1, Relaxed);
        let win = TABLEBASE_WIN - self.ply as i32;
        // Where only a mate would change the result, the search goes on to look for it.
        match verdict {
            Verdict::Draw => Some(0),
            Verdict::Win => (alpha < win).then_some(win),
            Verdict::Loss => (beta > -win).then_some(-win),
        }
    }

    /// Evaluates the position, and readies the frames for its moves.
    #[inline(always)]
    pub fn assess<const PV: bool>(
        &mut self,
        mut entry: TableEntry,
        depth: i32,
        alpha: i32,
        beta: i32,
        is_cut_node: bool,
    ) -> Node {
        entry.was_pv |= PV;
        if entry.mv != Move::NONE && !self.position.is_legal(entry.mv) {
            entry.mv = Move::NONE;
        }
        if entry.mv != Move::NONE {
            self.prefetch(entry.mv);
        }
        let (mut raw_eval, mut eval) = (NO_SCORE, NO_SCORE);
        if !self.position.in_check() {
            raw_eval = self.raw_eval(&mut entry);
            eval = self.adjusted_eval(raw_eval);
            if entry.eval == NO_SCORE {
                self.store(TableEntry { eval: raw_eval, bound: Bound::None, depth: 0, ..entry });
            }
        }
        let earlier =
            if self.frame(-2).eval == NO_SCORE { self.frame(-4).eval } else { self.frame(-2).eval };
        self.update_from_eval(eval);
        self.frame(0).eval = eval;
        self.frame(0).is_new = entry.bound == Bound::None;
        self.frame(0).was_pv = entry.was_pv;
        self.frame(1).killer = Move::NONE;
        self.frame(2).cutoffs = 0;
        let depth = depth.min(MAX_PLY as i32);
        Node {
            depth,
            alpha,
            beta,
            is_cut_node,
            entry,
            has_table_capture: entry.mv != Move::NONE && self.position.is_noisy(entry.mv),
            raw_eval,
            eval,
            is_improving: eval > earlier,
            excluded: Move::NONE,
            alpha_raises: 0,
        }
    }
}
