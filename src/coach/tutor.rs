//! Advice during a game.

use super::{
    Analyst, Effort, ReviewedMove,
    exercise::idea,
    explain::{Kind, explain},
    mates::doubted_side,
};
use crate::{
    chess::{
        board::Move,
        game::{Game, san},
    },
    engine::{
        search::{Limits, Line},
        tactics::Judgement,
    },
};

const HINT_NODES: u64 = 300_000;

#[derive(Clone)]
pub struct Hint {
    pub mv: Move,
    pub idea: String,
}

/// `None` if there is no legal move.
pub fn hint(game: &Game) -> Option<Hint> {
    let mut analyst = Analyst::default();
    let mv = *analyst.best(game, &Limits::nodes(HINT_NODES)).moves.first()?;
    Some(Hint { mv, idea: idea(game, mv, &mut analyst) })
}

/// What is wrong with a move, if it is a blunder. It does not name the better one.
pub fn warning(game: &Game, mv: Move) -> Option<String> {
    let (mut analyst, effort) = (Analyst::default(), Effort::default());
    let is_blunder = |best: &Line, reply: &Line| {
        ReviewedMove::new(game.position(), mv, best, reply).judgement == Some(Judgement::Blunder)
    };
    let mut reply = analyst.reply(game, mv, &effort.check);
    let mut best = analyst.best(game, &effort.check);
    match doubted_side(best.score, -reply.score).filter(|_| is_blunder(&best, &reply)) {
        Some(0) => best = analyst.best(game, &effort.deeper()),
        Some(_) => reply = analyst.reply(game, mv, &effort.deeper()),
        None => {}
    }
    if !is_blunder(&best, &reply) {
        return None;
    }
    let explanation = explain(game, mv, &best, &reply);
    let why = match explanation.kind {
        Kind::Misses(_) => "You have a much better move.",
        _ => &explanation.sentence,
    };
    Some(format!("{} would be a blunder. {why}", san(game.position(), mv)))
}
