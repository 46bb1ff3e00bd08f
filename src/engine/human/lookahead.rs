//! The short searches behind a person's choice: a glance at every move, and a deeper look at the
//! candidates, which are the moves that come to mind and any that prove better.

use crate::{
    chess::board::Move,
    engine::search::{Line, Score, Scorer},
};

/// A move comes to mind if it is among this many likeliest, and has this log-probability.
const CANDIDATES: usize = 8;
const LEAST_CANDIDATE: f32 = -4.2;
const MIDDLE_DEPTH: i32 = 3;
const THREAT_DEPTH: i32 = 2;
const MAX_DEPTH: i32 = 24;
/// Other moves than the candidates are tried at this much less depth.
const SCOUT_REDUCTION: i32 = 2;
/// A depth is begun only while this share of the nodes is unspent, as each costs more than the last.
const LAST_START: f32 = 0.62;

/// What the searches made of one move. Where a search was not run, the last one's score stands.
#[derive(Clone)]
pub struct Look {
    /// Before any reply.
    pub immediate: Score,
    pub shallow: Score,
    pub middle: Score,
    /// From the deepest search.
    pub line: Line,
    pub is_candidate: bool,
    /// The score if the opponent passed.
    pub threat: Option<Score>,
}

#[derive(Clone)]
pub struct Lookahead {
    /// One for each move.
    pub looks: Vec<Look>,
    /// Of the candidates; 0 if there was no time even for a glance.
    pub depth: i32,
    /// The score of a pass.
    pub danger: Option<Score>,
}

impl Lookahead {
    /// Spends about `nodes`, unless the scorer's limits or `max_depth` come first. `appeals` are
    /// log-probabilities, and minus infinity for a move that may not be played.
    pub fn new(
        moves: &[Move],
        appeals: &[f32],
        nodes: u64,
        max_depth: u32,
        scorer: &mut Scorer,
    ) -> Self {
        let score = scorer.static_score();
        let unseen = |&mv: &Move| Look {
            immediate: scorer.static_score_after(mv),
            threat: None,
            shallow: score,
            middle: score,
            line: Line { moves: vec![mv], score, depth: 1 },
            is_candidate: false,
        };
        let mut done = Self { looks: moves.iter().map(unseen).collect(), depth: 0, danger: None };
        let mut order: Vec<usize> =
            (0..moves.len()).filter(|&index| appeals[index].is_finite()).collect();
        order.sort_by(|&left, &right| appeals[right].total_cmp(&appeals[left]));
        for (place, &index) in order.iter().enumerate().take(CANDIDATES) {
            done.looks[index].is_candidate = place == 0 || appeals[index] >= LEAST_CANDIDATE;
        }
        while done.depth == 0
            || done.depth < MAX_DEPTH.min(max_depth.try_into().unwrap_or(MAX_DEPTH))
                && scorer.nodes() as f32 <= LAST_START * nodes as f32
        {
            // Scores of different depths do not compare, so an unfinished depth is dropped.
            let Some(deeper) = done.clone().deepened(&order, scorer) else { break };
            done = deeper;
        }
        if done.depth >= MIDDLE_DEPTH {
            done.danger = scorer.score_with_pass(THREAT_DEPTH);
            for look in done.looks.iter_mut().filter(|look| look.is_candidate) {
                look.threat = scorer.score_with_pass_after(look.line.moves[0], THREAT_DEPTH);
            }
        }
        done
    }

    fn deepened(mut self, order: &[usize], scorer: &mut Scorer) -> Option<Self> {
        self.depth += 1;
        let mut best = Score::MATED;
        for &index in order {
            if self.looks[index].is_candidate || self.depth == 1 {
                best = best.max(self.search(index, scorer)?);
            }
        }
        if self.depth >= MIDDLE_DEPTH && self.depth % 2 == 1 {
            let depth = (self.depth - SCOUT_REDUCTION).max(2);
            for &index in order {
                let look = &mut self.looks[index];
                if !look.is_candidate && scorer.beats(look.line.moves[0], depth, best)? {
                    look.is_candidate = true;
                    best = best.max(self.search(index, scorer)?);
                }
            }
        }
        Some(self)
    }

    fn search(&mut self, index: usize, scorer: &mut Scorer) -> Option<Score> {
        let look = &mut self.looks[index];
        look.line = scorer.score(look.line.moves[0], self.depth, look.line.score)?;
        if self.depth == 1 {
            look.shallow = look.line.score;
        }
        if self.depth <= MIDDLE_DEPTH {
            look.middle = look.line.score;
        }
        Some(look.line.score)
    }

    /// The highest deep score of a candidate.
    pub fn best(&self) -> Score {
        let candidates = self.looks.iter().filter(|look| look.is_candidate);
        candidates.map(|look| look.line.score).max().unwrap_or_default()
    }
}
