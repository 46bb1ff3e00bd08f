//! One position: the best lines, what people play, and what each celebrity would.

use std::sync::Arc;

use crate::{
    chess::{board::Move, game::Game},
    engine::{
        controller::{Engine, Settings},
        human::{MoveOdds, human_odds},
        parallel::{cores, for_each_in_order},
        persona::{Personality, ROSTER},
        search::{Limits, Line, Score, Searcher},
    },
};

const HUMAN_MOVES: usize = 5;
const SHOWN_DEPTH: i32 = 10;
const CELEBRITY_NODES: u64 = 200_000;

pub(crate) struct Insight {
    pub lines: Vec<Line>,
    /// The likeliest first.
    pub human_moves: Vec<HumanMove>,
    /// Each one's likeliest move at its own level.
    pub celebrities: Vec<CelebrityMove>,
}

pub(crate) struct HumanMove {
    pub odds: MoveOdds,
    pub score: Score,
}

pub(crate) struct CelebrityMove {
    pub name: &'static str,
    pub mv: Move,
}

impl Insight {
    pub fn of(game: &Game, limits: &Limits, lines: usize, rating: u32) -> Self {
        let mut engine = Engine::new(Settings { lines, ..Settings::default() });
        // More threads would make a search to a depth or a node count differ between runs.
        if limits.movetime.is_some() {
            engine.set_threads(cores()).ok();
        }
        Self {
            lines: engine.decide(game, limits).report.lines,
            human_moves: human_moves(game, rating),
            celebrities: celebrities(game, limits),
        }
    }
}

fn human_moves(game: &Game, rating: u32) -> Vec<HumanMove> {
    let mut searcher = Searcher::new(1024);
    let scored =
        |odds: MoveOdds| HumanMove { odds, score: searcher.score_move(game, odds.mv, SHOWN_DEPTH) };
    human_odds(game, rating).into_iter().take(HUMAN_MOVES).map(scored).collect()
}

fn celebrities(game: &Game, limits: &Limits) -> Vec<CelebrityMove> {
    let limits = Limits {
        nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(CELEBRITY_NODES)),
        movetime: None,
        ..limits.clone()
    };
    let choose = |(): &mut (), &(name, _): &(&'static str, &str)| {
        let personality = Arc::new(Personality::named(name).ok()?);
        let mut engine =
            Engine::new(Settings { personality, randomness: 0, seed: 1, ..Settings::default() });
        Some(CelebrityMove { name, mv: engine.best_move(game, &limits)? })
    };
    let mut choices = Vec::new();
    for_each_in_order(ROSTER.iter(), || (), choose, |choice| choices.extend(choice));
    choices
}
