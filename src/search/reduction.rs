//! Which moves the search looks at less deeply, and by how much.

use super::{moves::Candidate, node::Node, score::NO_SCORE, worker::Worker};

/// Reductions are summed in fractions of a ply.
pub(super) const PLY: i32 = 1024;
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

impl Candidate {
    /// The later a move comes and the worse it has done, the less it is likely to matter.
    pub fn base_reduction(&self, depth: i32) -> i32 {
        let lateness = LOGARITHM[depth.min(63) as usize] * LOGARITHM[self.number.min(63) as usize];
        let by_order = if self.is_quiet { PLY * 4 / 5 + lateness * 3 / 7 } else { lateness / 3 };
        by_order - self.history * PLY / HISTORY_PER_PLY
    }
}

impl Worker<'_> {
    /// The evaluation shows whether the move that led here deserved its reduction.
    #[inline]
    pub fn reconsider_reduction(&mut self, node: &mut Node) {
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

    /// By how many plies to reduce the move that has just been made.
    #[inline]
    pub fn reduction<const PRINCIPAL: bool>(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let siblings_refuted_easily = self.frame(0).cutoffs > 2;
        let is_killer = self.frame(-1).killer == candidate.mv;
        let is_eval_doubtful = node.eval != NO_SCORE && (node.eval - node.raw_eval).abs() > 50;
        // With several pieces round a king, a sacrifice that looks hopeless may mate.
        let is_siege = self.position.king_attackers(!self.position.turn()) >= 2;
        let adjustments = [
            (!PRINCIPAL, PLY * 3 / 4),
            (node.entry.was_principal, -PLY),
            (node.expects_cut, PLY * 3 / 2),
            (!node.is_improving, PLY / 2),
            (siblings_refuted_easily, PLY * 3 / 4),
            (candidate.is_quiet && node.expects_capture, PLY * 3 / 4),
            (is_eval_doubtful, -PLY / 2),
            (is_killer, -PLY * 3 / 4),
            (self.position.in_check(), -2 * PLY),
            (is_siege, -PLY * 3 / 2),
        ];
        let adjustment: i32 =
            adjustments.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum();
        (candidate.base_reduction(node.depth) + adjustment) / PLY
    }
}
