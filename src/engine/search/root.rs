//! Iterative deepening, and the choice among the root's moves by merit.

use std::{cmp::Reverse, sync::atomic::Ordering::Relaxed};

use super::{
    MERIT_PER_CENTIPAWN, Score,
    node::Node,
    params::*,
    preferences::{self, score_at},
    score::{INFINITE, MATE, PROVEN},
    time::Stability,
    transposition::DEEPEST,
    worker::{Pv, Worker},
};
use crate::{chess::board::Move, engine::tablebase::Verdict};

/// Hears of the best moves after each iteration.
type Listener<'a, Searching> = &'a mut dyn FnMut(&mut Searching, &[RootMove]);

#[derive(Clone)]
pub(super) struct RootMove {
    pub mv: Move,
    offset: i32,
    /// What the tablebase says of it.
    pub verdict: Option<Verdict>,
    nodes: u64,
    /// This and the rest are from the last time that the move was among the best.
    pub merit: i32,
    pub score: i32,
    pub depth: i32,
    pub pv: Pv,
}

impl RootMove {
    pub fn new(mv: Move, offset: i32, verdict: Option<Verdict>) -> Self {
        Self { mv, offset, verdict, nodes: 0, merit: i32::MIN, score: 0, depth: 0, pv: Pv::new() }
    }
}

impl Worker<'_> {
    /// Searches ever deeper, keeping the best moves at the front. The main thread passes a
    /// `report`, hears of each iteration through it, and decides when to end.
    pub fn iterative_deepening(
        &mut self,
        moves: &mut [RootMove],
        mut report: Option<Listener<Self>>,
    ) {
        let job = self.shared.job;
        let lines = job.lines.clamp(1, moves.len());
        let last_depth = job.limits.depth.unwrap_or(u32::MAX).clamp(1, DEEPEST as u32);
        self.history.decay();
        let (_, volatility) = self.evaluator.assess(&self.position);
        let grades = volatility.extra_fall() + volatility.extra_rise();
        let (mut stable_iterations, mut mean_score) = (0, None);
        for depth in 1..=last_depth as i32 {
            // A helper is of most use ahead of the main thread, where it fills the table for it.
            if report.is_some() {
                self.shared.depth.store(depth, Relaxed);
            } else if depth > ASPIRATION_DEPTH && depth <= self.shared.depth.load(Relaxed) {
                continue;
            }
            (self.root_depth, self.deepest_ply) = (depth, 0);
            self.poll();
            let previous = moves[0].mv;
            for line in 0..lines {
                let last_best = moves[line].clone();
                self.aspiration_search(&mut moves[line..], depth);
                if self.is_aborted {
                    // A loss is proven only once every move has been tried.
                    if moves[line].score <= -PROVEN && last_best.depth > 0 {
                        restore(&mut moves[line..], last_best);
                    }
                    return;
                }
                insert_last(&mut moves[..=line]);
            }
            if depth > 1 {
                // A move that was hard to refute is the likeliest to become the best.
                moves[lines..].sort_unstable_by_key(|root| (Reverse(root.nodes), root.mv.bits()));
            }
            let Some(report) = &mut report else { continue };
            report(self, &moves[..lines]);

            let best = &moves[0];
            stable_iterations = if best.mv == previous { stable_iterations + 1 } else { 0 };
            let mean = mean_score.unwrap_or(best.score);
            mean_score = Some((2 * mean + best.score) / 3);
            let best_move_share = best.nodes as f64 / self.nodes as f64;
            if self.has_seen_enough(
                moves,
                &Stability {
                    stable_iterations,
                    best_move_share,
                    score_drop: mean - best.score,
                    grades,
                },
            ) {
                return;
            }
        }
    }

    fn has_seen_enough(&self, moves: &[RootMove], stability: &Stability) -> bool {
        let (job, timer, score) = (self.shared.job, &self.shared.timer, moves[0].score);
        if let Some(wanted) = job.limits.mate {
            let is_found =
                Score(score).mate().is_some_and(|moves| moves > 0 && moves as u32 <= wanted);
            let is_absent =
                i64::from(self.root_depth) >= 2 * i64::from(wanted) + i64::from(MATE_CONFIRMATION);
            if is_found || is_absent {
                return true;
            }
        }
        let is_mate_certain = self.root_depth >= 2 * (MATE - score.abs()) + MATE_CONFIRMATION;
        let is_forced = moves.len() == 1 && self.root_depth >= TIME_DEPTH;
        !job.signals.is_pondering()
            && (timer.is_on_clock() && (is_forced || is_mate_certain)
                || job.limits.movetime.is_some() && is_mate_certain
                || self.root_depth >= TIME_DEPTH && !timer.allows_iteration(stability))
    }

    /// Brings the best of these moves to the front, looking first near the last merit.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32) {
        let mut width = aspiration_width() * MERIT_PER_CENTIPAWN
            + moves[0].score.abs().min(ASPIRATION_SCORE_CAP) / ASPIRATION_SCORE_DIVISOR;
        let (mut low, mut high) = (i32::MIN, i32::MAX);
        if depth >= ASPIRATION_DEPTH && moves[0].depth > 0 {
            (low, high) = (moves[0].merit - width, moves[0].merit + width);
        }
        let mut fail_highs = 0;
        loop {
            let merit = self.search_root(moves, (depth - fail_highs).max(1), low, high);
            let is_wide = width > WIDEST_ASPIRATION;
            if self.is_aborted || merit > low && merit < high {
                return;
            } else if merit <= low {
                high = high.min(low.saturating_add(width));
                low = if is_wide { i32::MIN } else { merit.saturating_sub(width) };
                fail_highs = 0;
            } else {
                high = if is_wide { i32::MAX } else { merit + width };
                // A cheaper search confirms a rise, except where the length of a mate is at stake.
                fail_highs = if moves[0].score.abs() < FAIL_HIGH_SCORE {
                    (fail_highs + 1).min(FAIL_HIGH_REDUCTION)
                } else {
                    0
                };
            }
            width += width / 2;
        }
    }

    /// Alpha-beta over merits: each move's window is shifted by its offset.
    fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut low: i32, high: i32) -> i32 {
        let node = self.assess::<true>(self.probe(), depth, -INFINITE, INFINITE, false);
        self.frame(0).threats = self.position.threats();
        let (mut best, mut number) = (i32::MIN, 0);
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let alpha = score_at(low, root.offset);
            if alpha >= MATE - 1 {
                best = best.max(preferences::merit(MATE - 1, root.offset));
                continue;
            }
            let beta = (score_at(high - 1, root.offset) + 1).clamp(alpha + 1, INFINITE);
            number += 1;
            self.heartbeat.depth = self.root_depth as u32;
            self.heartbeat.mv = root.mv;
            self.heartbeat.number = number as u32;
            let (before, candidate) = (self.nodes, self.candidate(root.mv, number));
            let score =
                self.search_move::<true>(&Node { beta, ..node }, &candidate, 0, alpha, alpha);
            root.nodes += self.nodes - before;
            if self.is_aborted {
                break;
            }
            let merit = preferences::merit(score, root.offset);
            best = best.max(merit);
            if merit > low {
                low = merit;
                self.extend_pv(root.mv);
                (root.merit, root.score, root.depth) = (merit, score, self.root_depth);
                root.pv.clone_from(self.pv());
                moves[..=index].rotate_right(1);
                if merit >= high {
                    break;
                }
            }
        }
        best
    }
}

/// Puts a move back at the front, as it was.
fn restore(moves: &mut [RootMove], earlier: RootMove) {
    let place = moves.iter().position(|root| root.mv == earlier.mv).unwrap_or(0);
    moves[..=place].rotate_right(1);
    moves[0] = earlier;
}

/// Moves the last move up to its place among the others, which are in order.
fn insert_last(moves: &mut [RootMove]) {
    let Some((last, others)) = moves.split_last() else { return };
    let place = others.partition_point(|other| other.merit >= last.merit);
    moves[place..].rotate_right(1);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_line_finds_its_place_wherever_that_is() {
        for (count, merit) in (1..9).flat_map(|count| (-17..3).map(move |merit| (count, merit))) {
            let merits = (0..count).map(|place| -2 * place).chain([merit]);
            let mut moves: Vec<_> = merits
                .map(|merit| RootMove { merit, ..RootMove::new(Move::NONE, 0, None) })
                .collect();
            insert_last(&mut moves);
            assert!(moves.is_sorted_by_key(|root| Reverse(root.merit)), "{count} {merit}");
        }
    }
}
