//! Late-move reductions: which moves the search looks at less deeply, and by how much.

use super::{moves::Candidate, node::Node, params::*, score::NO_SCORE, worker::Worker};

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

impl Candidate {
    /// The later a move comes and the worse it has done, the less it is likely to matter.
    pub fn base_reduction(&self, depth: i32) -> i32 {
        let lateness = LOGARITHM[depth.min(63) as usize] * LOGARITHM[self.number.min(63) as usize];
        let by_order = if self.is_quiet {
            LMR_QUIET_BASE + lateness * LMR_QUIET_SLOPE / LMR_SLOPE_UNIT
        } else {
            lateness * LMR_NOISY_SLOPE / LMR_SLOPE_UNIT
        };
        by_order - self.history * PLY / LMR_HISTORY_PER_PLY
    }
}

impl Worker<'_> {
    /// The evaluation shows whether the move that led here deserved its reduction.
    #[inline(always)]
    pub fn hindsight_reduction(&mut self, node: &mut Node) {
        let parent = *self.frame(-1);
        if parent.eval == NO_SCORE {
            return;
        }
        let gift = node.eval + parent.eval;
        if parent.reduction >= HINDSIGHT_EXTENSION_REDUCTION && gift < 0 {
            node.depth += 1;
        } else if parent.reduction >= 1 && node.depth >= HINDSIGHT_DEPTH && gift > HINDSIGHT_MARGIN
        {
            node.depth -= 1;
        }
    }

    /// By how many plies to reduce the move that has just been made.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let siblings_refuted_easily = self.frame(0).cutoffs > LMR_CUTOFF_COUNT;
        let is_killer = self.frame(-1).killer == candidate.mv;
        let is_eval_doubtful =
            node.eval != NO_SCORE && (node.eval - node.raw_eval).abs() > LMR_CORRECTION_MARGIN;
        // With several pieces round a king, a sacrifice that looks hopeless may mate.
        let is_king_attacked =
            self.position.king_attackers(!self.position.turn()) >= LMR_KING_ATTACKERS;
        let adjustment = i32::from(!PV) * LMR_NON_PV
            + i32::from(node.entry.was_pv) * LMR_TABLE_PV
            + i32::from(node.is_cut_node) * LMR_CUT_NODE
            + i32::from(!node.is_improving) * LMR_NOT_IMPROVING
            + i32::from(siblings_refuted_easily) * LMR_MANY_CUTOFFS
            + i32::from(candidate.is_quiet && node.has_table_capture) * LMR_TABLE_CAPTURE
            + i32::from(is_eval_doubtful) * LMR_CORRECTED
            + i32::from(is_killer) * LMR_KILLER
            + i32::from(self.position.in_check()) * LMR_CHECK
            + i32::from(is_king_attacked) * LMR_KING_ATTACK;
        (candidate.base_reduction(node.depth) + adjustment) / PLY
    }
}
