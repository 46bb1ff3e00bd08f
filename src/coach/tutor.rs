//! Advice during a game.

use super::{
    Analyst, Effort, ReviewedMove,
    exercise::idea,
    explain::{Kind, explain},
};
use crate::{
    chess::{
        board::Move,
        game::{Game, san},
    },
    engine::{search::Limits, tactics::Judgement},
};

const HINT_NODES: u64 = 300_000;

#[derive(Clone)]
pub(crate) struct Hint {
    pub mv: Move,
    pub idea: String,
}

/// `None` if there is no legal move.
pub(crate) fn hint(game: &Game) -> Option<Hint> {
    let mut analyst = Analyst::default();
    let mv = *analyst.best(game, &Limits::nodes(HINT_NODES)).moves.first()?;
    Some(Hint { mv, idea: idea(game, mv, &mut analyst) })
}

/// What is wrong with a move, if it is a blunder. It does not name the better one.
pub(crate) fn warning(game: &Game, mv: Move) -> Option<String> {
    let (mut analyst, limits) = (Analyst::default(), Effort::default().check);
    let reply = analyst.reply(game, mv, &limits);
    let best = analyst.best(game, &limits);
    if ReviewedMove::new(game.position(), mv, &best, &reply).judgement != Some(Judgement::Blunder) {
        return None;
    }
    let explanation = explain(game, mv, &best, &reply);
    let why = match explanation.kind {
        Kind::Misses(_) => "You have a much better move.",
        _ => &explanation.sentence,
    };
    Some(format!("{} would be a blunder. {why}", san(game.position(), mv)))
}
