//! The search of one position below the root.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    score::{MATE, MAX_PLY, NO_SCORE, TABLEBASE_WIN},
    table::{Bound, Entry},
    worker::Worker,
};
use crate::{board::Move, tablebase::Verdict};

/// What the steps of a position's search know about it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a move is expected to reach beta.
    pub expects_cut: bool,
    pub entry: Entry,
    /// Whether the table's move is a capture or a promotion.
    pub expects_capture: bool,
    pub raw_eval: i32,
    /// [`NO_SCORE`] in check.
    pub eval: i32,
    /// Whether the evaluation has risen since this side's last move.
    pub is_improving: bool,
    /// A move that is left out, to see how good the others are.
    pub excluded: Move,
}

impl Worker<'_> {
    /// The score of the current position: exact between the bounds, and a bound outside them.
    /// Unless `PRINCIPAL`, the bounds are neighbours.
    pub fn search<const PRINCIPAL: bool>(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cut: bool,
    ) -> i32 {
        let depth = depth.max(self.position.in_check().into());
        if depth <= 0 || self.ply >= MAX_PLY - 1 {
            return self.quiesce::<PRINCIPAL>(alpha, beta);
        }
        if PRINCIPAL {
            self.variation().clear();
        }
        if self.is_aborted || self.is_draw() {
            return 0;
        }
        // No line can beat a mate that is nearer the root.
        let (alpha, beta) =
            (alpha.max(self.ply as i32 - MATE), beta.min(MATE - self.ply as i32 - 1));
        if alpha >= beta {
            return alpha;
        }
        let entry = self.probe();
        if !PRINCIPAL && self.is_settled(&entry, depth, beta) {
            if entry.score >= beta {
                self.learn_from_table(entry.mv, depth);
            }
            return entry.score;
        }
        if let Some(score) = self.tablebase_score(alpha, beta) {
            return score;
        }
        let mut node = self.assess::<PRINCIPAL>(entry, depth, alpha, beta, expects_cut);
        if !PRINCIPAL
            && node.eval != NO_SCORE
            && let Some(score) = self.prune_node(&mut node)
        {
            return score;
        }
        // Without a move from the table the order is poor: a cheaper search will supply one.
        if node.depth >= 4 && node.entry.mv == Move::NONE && (PRINCIPAL || expects_cut) {
            node.depth -= 1;
        }
        self.search_moves::<PRINCIPAL>(&node)
    }

    /// Whether the table answers a search with a zero window.
    #[inline]
    fn is_settled(&self, entry: &Entry, depth: i32, beta: i32) -> bool {
        // The table does not know how near the fifty-move rule is.
        entry.depth >= depth
            && (entry.is_at_least(beta) || entry.is_at_most(beta - 1))
            && self.position.halfmove_clock() < 90
    }

    #[inline]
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
    #[inline]
    pub fn assess<const PRINCIPAL: bool>(
        &mut self,
        mut entry: Entry,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cut: bool,
    ) -> Node {
        entry.was_principal |= PRINCIPAL;
        if entry.mv != Move::NONE && !self.position.is_legal(entry.mv) {
            entry.mv = Move::NONE;
        }
        let (mut raw_eval, mut eval) = (NO_SCORE, NO_SCORE);
        if !self.position.in_check() {
            raw_eval = self.raw_eval(&entry);
            eval = self.adjusted_eval(raw_eval);
            if entry.eval == NO_SCORE {
                self.store(Entry { eval: raw_eval, bound: Bound::None, depth: 0, ..entry });
            }
        }
        let earlier =
            if self.frame(-2).eval == NO_SCORE { self.frame(-4).eval } else { self.frame(-2).eval };
        self.learn_from_eval(eval);
        self.frame(0).eval = eval;
        self.frame(1).killer = Move::NONE;
        self.frame(2).cutoffs = 0;
        let depth = depth.min(MAX_PLY as i32);
        Node {
            depth,
            alpha,
            beta,
            expects_cut,
            entry,
            expects_capture: entry.mv != Move::NONE && self.position.is_noisy(entry.mv),
            raw_eval,
            eval,
            is_improving: eval > earlier,
            excluded: Move::NONE,
        }
    }
}
