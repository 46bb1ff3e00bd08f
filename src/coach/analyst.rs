//! The searches that the coach's judgements rest on.

use super::promotions::prefer_queens;
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        human::{CALIBRATION, Mover, Observation, Odds, TABLE_KB, policy::POLICY},
        search::{Job, Limits, Line, Progress, Score, Searcher, Signals},
    },
};

const ANALYSIS_TABLE_KB: usize = 4 << 10;
const LEAST_NODES: u64 = 500;
/// A deeper look takes this many times the nodes or the time, or this many more half-moves.
const DEEPER: u32 = 4;

/// How long to search: a glance at every position of a game, a scan where something seems to
/// happen, and a check of a close call.
#[derive(Clone)]
pub struct Effort {
    pub glance: Limits,
    pub scan: Limits,
    pub check: Limits,
}

impl Default for Effort {
    fn default() -> Self {
        let [glance, scan, check] = [6_000, 30_000, 100_000].map(Limits::nodes);
        Self { glance, scan, check }
    }
}

impl Effort {
    /// For many games at once.
    pub fn brisk() -> Self {
        Self { scan: Limits::nodes(14_000), check: Limits::nodes(70_000), ..Self::default() }
    }

    /// The same for every position.
    pub fn even(limits: Limits) -> Self {
        Self { glance: limits.clone(), scan: limits.clone(), check: limits }
    }

    /// For the few verdicts that a check leaves in doubt.
    pub fn deeper(&self) -> Limits {
        Limits {
            nodes: self.check.nodes.map(|nodes| nodes.saturating_mul(DEEPER.into())),
            movetime: self.check.movetime.map(|time| time.saturating_mul(DEEPER)),
            depth: self.check.depth.map(|depth| depth.saturating_add(DEEPER)),
            ..self.check.clone()
        }
    }
}

pub struct Analyst {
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
        let line = self.search(game, limits);
        prefer_queens(game, line, limits, self)
    }

    /// Likewise, with whatever promotions the search has met first.
    pub(super) fn search(&mut self, game: &Game, limits: &Limits) -> Line {
        let found = self.searcher.search_for_line(&Job::plain(game, limits, &Signals::default()));
        let Some(mut line) = found else { return Self::ended(game) };
        // A move that became the best at the last moment has no line yet.
        let nodes = limits.nodes.map(|nodes| nodes / 4).filter(|&nodes| nodes >= LEAST_NODES);
        if let (Some(nodes), &[mv]) = (nodes, &line.moves[..]) {
            line.moves.extend(self.reply(game, mv, &Limits::nodes(nodes)).moves);
        }
        line
    }

    /// The lines of two legal moves, searched side by side to one depth.
    pub fn compare(&mut self, game: &Game, moves: [Move; 2], limits: &Limits) -> [Line; 2] {
        let nodes = limits.nodes.map(|nodes| 2 * nodes);
        let (limits, signals) =
            (Limits { moves: moves.into(), nodes, ..limits.clone() }, Signals::default());
        let job = Job { lines: 2, ..Job::plain(game, &limits, &signals) };
        // The iteration that the limit cuts short may have reached only one of them.
        let mut whole = Vec::new();
        self.searcher.search(&job, &mut |progress| {
            if let Progress::Iteration(report) = progress {
                whole.clone_from(&report.lines);
            }
        });
        moves.map(|mv| match whole.iter().find(|line| line.moves[0] == mv) {
            Some(line) => line.clone(),
            None => self.search(game, &Limits { moves: vec![mv], ..limits.clone() }),
        })
    }

    /// The line of a game that is over, or in which a draw can be claimed.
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
        let odds = Odds::of_people(game, &CALIBRATION.level(rating), &mut self.level_searcher);
        moves.map(|mv| odds.seen.index_of(mv).map_or(0.0, |index| odds.logits[index].exp()))
    }

    /// A rough share, at a tenth of the cost.
    pub fn rough_share(game: &Game, rating: u32, mv: Move) -> f32 {
        let seen = Observation::of(game, Mover::rated(rating));
        seen.index_of(mv).map_or(0.0, |index| POLICY.log_probabilities(&seen)[index].exp())
    }
}
