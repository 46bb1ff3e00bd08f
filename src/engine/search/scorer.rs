//! Scores chosen root moves one by one, for callers that need more than the best.

use super::{
    Line, Score,
    params::{ASPIRATION_DEPTH, SCORER_WINDOW},
    score::{INFINITE, is_proven},
    worker::Worker,
};
use crate::chess::board::Move;

/// Its searches give `None` once the job's limits are reached.
pub struct Scorer<'a>(pub(super) Worker<'a>);

impl Scorer<'_> {
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// The evaluation of the root, without any search.
    pub fn static_score(&mut self) -> Score {
        Score(self.0.evaluator.evaluate(&self.0.position))
    }

    /// The evaluation after a move, without even the captures that follow it.
    pub fn static_score_after(&mut self, mv: Move) -> Score {
        let before = self.0.make(mv);
        let score = -self.static_score();
        self.0.unmake(before);
        score
    }

    /// The score if the opponent passed after this move, which shows its threat; `None` for a check.
    pub fn score_with_pass_after(&mut self, mv: Move, depth: i32) -> Option<Score> {
        let before = self.0.make(mv);
        let score = self.score_with_pass(depth);
        self.0.unmake(before);
        score.map(|score| -score)
    }

    /// The score of a pass, which shows the opponent's threat; `None` in check.
    pub fn score_with_pass(&mut self, depth: i32) -> Option<Score> {
        let worker = &mut self.0;
        if worker.position.in_check() {
            return None;
        }
        worker.root_depth = depth;
        let undo = worker.make_null();
        let score = -worker.search::<true>(depth, -INFINITE, INFINITE, false);
        worker.unmake_null(undo);
        (!worker.is_aborted).then_some(Score(score))
    }

    /// At depth 1 it sees the captures that follow the move. A good `guess` makes it quicker.
    pub fn score(&mut self, mv: Move, depth: i32, guess: Score) -> Option<Line> {
        let (mut alpha, mut beta) = (-INFINITE, INFINITE);
        if depth >= ASPIRATION_DEPTH && !is_proven(guess.0) {
            (alpha, beta) = (guess.0 - SCORER_WINDOW, guess.0 + SCORER_WINDOW);
        }
        loop {
            let score = self.search::<true>(mv, depth, alpha, beta)?;
            if score <= alpha {
                alpha = -INFINITE;
            } else if score >= beta {
                beta = INFINITE;
            } else {
                self.0.extend_pv(mv);
                return Some(Line {
                    moves: self.0.pv().to_vec(),
                    score: Score(score),
                    depth: depth as u32,
                });
            }
        }
    }

    /// Whether a move scores above `bar`. This costs much less than its score.
    pub fn beats(&mut self, mv: Move, depth: i32, bar: Score) -> Option<bool> {
        Some(self.search::<false>(mv, depth, bar.0, bar.0 + 1)? > bar.0)
    }

    fn search<const PV: bool>(
        &mut self,
        mv: Move,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let worker = &mut self.0;
        worker.root_depth = depth;
        let before = worker.make(mv);
        let score = -worker.search::<PV>(depth - 1, -beta, -alpha, !PV);
        worker.unmake(before);
        (!worker.is_aborted).then_some(score)
    }
}
