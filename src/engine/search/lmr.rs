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
            lmr_quiet_base() + lateness * lmr_quiet_slope() / PLY
        } else {
            lmr_noisy_base() + lateness * lmr_noisy_slope() / PLY
        };
        by_order - self.history * PLY / lmr_history_per_ply()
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
        // A move that puts this side's score in danger has given less away than it seems to.
        let gift =
            node.eval + parent.eval - node.entry.volatility.extra_fall() * hindsight_per_grade();
        if parent.reduction >= HINDSIGHT_EXTENSION_REDUCTION && gift < 0 {
            node.depth += 1;
        } else if parent.reduction >= 1
            && node.depth >= HINDSIGHT_DEPTH
            && gift > hindsight_margin()
        {
            node.depth -= 1;
        }
    }

    /// By how many plies to reduce the move that has just been made.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let siblings_refuted_easily = self.frame(0).cutoffs > LMR_CUTOFF_COUNT;
        let is_killer = self.frame(-1).killer == candidate.mv;
        let adjustment = i32::from(!PV) * lmr_non_pv()
            - i32::from(node.entry.was_pv) * lmr_table_pv()
            - i32::from(node.entry.was_pv && node.entry.depth >= node.depth) * lmr_deep_table_pv()
            + i32::from(node.is_cut_node) * lmr_cut_node()
            + i32::from(!node.is_improving) * lmr_not_improving()
            + i32::from(siblings_refuted_easily) * lmr_many_cutoffs()
            + i32::from(candidate.is_quiet && node.has_table_capture) * lmr_table_capture()
            + node.alpha_raises * lmr_alpha_raise()
            - node.entry.volatility.extra_rise() * lmr_rise()
            - node.correction() * lmr_correction()
            - i32::from(is_killer) * lmr_killer()
            - i32::from(self.position.in_check()) * lmr_check();
        (candidate.base_reduction(node.depth) + adjustment) / PLY
    }
}
