//! One position: the best lines, what people play, and what each celebrity would.

use std::sync::Arc;

use crate::{
    chess::{board::Move, game::Game},
    coach::{Analyst, promotions::prefer_queens},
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

pub struct Insight {
    pub lines: Vec<Line>,
    /// The likeliest first.
    pub human_moves: Vec<HumanMove>,
    /// Each one's likeliest move at its own level.
    pub celebrities: Vec<CelebrityMove>,
}

pub struct HumanMove {
    pub odds: MoveOdds,
    pub score: Score,
}

pub struct CelebrityMove {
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
        let lines = with_queens(game, engine.decide(game, limits).report.lines);
        let human_moves = human_moves(game, rating, &lines);
        Self { lines, human_moves, celebrities: celebrities(game, limits) }
    }
}

/// Where a queen does as well as another piece, its line gets the better place.
fn with_queens(game: &Game, mut lines: Vec<Line>) -> Vec<Line> {
    let mut analyst = Analyst::default();
    for place in 0..lines.len() {
        let (before, first) = (&lines[..place], lines[place].moves[0]);
        let is_free = |mv: &Move| before.iter().all(|line| line.moves[0] != *mv);
        let moves = game.position().legal_moves().filter(is_free).collect();
        let limits = Limits { moves, ..Limits::NONE };
        let line = prefer_queens(game, lines[place].clone(), &limits, &mut analyst);
        let is_rival =
            |other: &usize| line.moves[0] != first && lines[*other].moves[0] == line.moves[0];
        if let Some(other) = (place + 1..lines.len()).find(is_rival) {
            lines[other].moves = lines[place].moves.clone();
        }
        lines[place] = line;
    }
    lines
}

/// A move that starts one of the lines has its score.
fn human_moves(game: &Game, rating: u32, lines: &[Line]) -> Vec<HumanMove> {
    let mut searcher = Searcher::new(1024);
    let scored = |odds: MoveOdds| {
        let score = match lines.iter().find(|line| line.moves[0] == odds.mv) {
            Some(line) => line.score,
            None => searcher.score_move(game, odds.mv, SHOWN_DEPTH),
        };
        HumanMove { odds, score }
    };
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
