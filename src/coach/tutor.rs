//! Advice during a game.

use super::{Analyst, ReviewedMove, exercise::idea, explain::objection, verdict::lines};
use crate::{
    chess::{
        board::Move,
        game::{Game, san},
    },
    engine::{
        search::{Limits, Signals},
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
    let mut analyst = Analyst::default();
    let [best, reply] = lines(game, mv, &mut analyst, &Signals::default())?;
    if ReviewedMove::new(game.position(), mv, &best, &reply).judgement != Some(Judgement::Blunder) {
        return None;
    }
    let why = objection(game, mv, [&best, &reply], &mut analyst);
    Some(format!("{} would be a blunder. {why}", san(game.position(), mv)))
}
