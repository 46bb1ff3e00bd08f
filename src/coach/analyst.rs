//! The searches that the coach's judgements rest on.

use crate::{
    chess::{board::Move, game::Game},
    engine::{
        human::{CALIBRATION, Mover, Observation, Odds, TABLE_KB, policy::POLICY},
        search::{Job, Limits, Line, Score, Searcher, Signals},
    },
};

const ANALYSIS_TABLE_KB: usize = 4 << 10;
const LEAST_NODES: u64 = 500;

/// How long to search: a scan of every position, and a check of those that a verdict rests on.
#[derive(Clone)]
pub(crate) struct Effort {
    pub scan: Limits,
    pub check: Limits,
}

impl Default for Effort {
    fn default() -> Self {
        Self { scan: Limits::nodes(30_000), check: Limits::nodes(100_000) }
    }
}

impl Effort {
    /// For many games at once.
    pub fn brisk() -> Self {
        Self { scan: Limits::nodes(14_000), check: Limits::nodes(70_000) }
    }

    /// The same for every position.
    pub fn even(limits: Limits) -> Self {
        Self { scan: limits.clone(), check: limits }
    }
}

pub(crate) struct Analyst {
    searcher: Searcher,
    /// For people's odds, which clear their table.
    level_searcher: Searcher,
}

impl Default for Analyst {
    fn default() -> Self {
        Self { searcher: Searcher::new(ANALYSIS_TABLE_KB), level_searcher: Searcher::new(TABLE_KB) }
    }
}

impl Analyst {
    /// Makes what follows independent of what went before.
    pub fn forget(&mut self) {
        self.searcher.clear();
    }

    /// Where there is no legal move, the line is empty.
    pub fn best(&mut self, game: &Game, limits: &Limits) -> Line {
        let found = self.searcher.search_for_line(&Job::plain(game, limits, &Signals::default()));
        let Some(mut line) = found else { return Self::ended(game) };
        // A move that became the best at the last moment has no line yet.
        let nodes = limits.nodes.map(|nodes| nodes / 4).filter(|&nodes| nodes >= LEAST_NODES);
        if let (Some(nodes), &[mv]) = (nodes, &line.moves[..]) {
            line.moves.extend(self.reply(game, mv, &Limits::nodes(nodes)).moves);
        }
        line
    }

    /// The line of a game that is over.
    pub fn ended(game: &Game) -> Line {
        let score = if game.position().is_checkmate() { Score::MATED } else { Score(0) };
        Line { moves: Vec::new(), score, depth: 0 }
    }

    /// The best line that starts with another move, if there is one.
    pub fn best_except(&mut self, game: &Game, except: Move, limits: &Limits) -> Option<Line> {
        let moves: Vec<Move> = game.position().legal_moves().filter(|&mv| mv != except).collect();
        (!moves.is_empty()).then(|| self.best(game, &Limits { moves, ..limits.clone() }))
    }

    /// The opponent's best line after a move, or after a pass for [`Move::NONE`].
    pub fn reply(&mut self, game: &Game, mv: Move, limits: &Limits) -> Line {
        let mut next =
            if mv == Move::NONE { Game::new(game.position().after(mv)) } else { game.clone() };
        if mv != Move::NONE {
            next.push(mv);
        }
        if next.outcome_with_claims().is_some() {
            Self::ended(&next)
        } else {
            self.best(&next, limits)
        }
    }

    /// The share of people of this rating who play each of these moves.
    pub fn shares<const N: usize>(
        &mut self,
        game: &Game,
        rating: u32,
        moves: [Move; N],
    ) -> [f32; N] {
        let odds = Odds::plain(game, &CALIBRATION.level(rating), &mut self.level_searcher);
        moves.map(|mv| odds.seen.index_of(mv).map_or(0.0, |index| odds.logits[index].exp()))
    }

    /// A rough share, at a tenth of the cost.
    pub fn rough_share(game: &Game, rating: u32, mv: Move) -> f32 {
        let seen = Observation::of(game, Mover::rated(rating));
        seen.index_of(mv).map_or(0.0, |index| POLICY.log_probabilities(&seen)[index].exp())
    }
}
