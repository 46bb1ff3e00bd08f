//! Judges a move that is not an exercise's solution.

use super::{Analyst, Effort, explain::objection};
use crate::{
    chess::{
        board::Move,
        game::{Game, san},
    },
    engine::{eval::winning_chance, search::Score},
};

/// In points of winning chance. Below the first a move is as good as the solution, and below the
/// second a review would not mark it. From the third, a deeper look would not save it.
const AS_GOOD: f32 = 3.0;
const NEARLY_AS_GOOD: f32 = 5.0;
const CLEARLY_WORSE: f32 = 20.0;
/// In a decided game, so many centipawns change the chance little, and are still not as good.
const NOTICEABLE: i32 = 150;
/// A mate in up to this many moves is the task itself. A longer one is only one way to win.
const SHORT_MATE: i32 = 3;

/// With a sentence on why.
pub(super) enum Answer {
    Right(String),
    Wrong(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    AsGood,
    NearlyAsGood,
    AlsoMates,
    AlsoWins,
    MatesTooSlowly,
    Worse,
}

impl Standing {
    fn of(solution: Score, answer: Score) -> Self {
        let loss = winning_chance(solution.0) - winning_chance(answer.0);
        let mates = |score: Score| score.mate().filter(|&moves| moves > 0);
        match (mates(solution), mates(answer)) {
            _ if answer >= solution => Self::AsGood,
            (Some(..=SHORT_MATE), Some(_)) => Self::MatesTooSlowly,
            (Some(..=SHORT_MATE), None) => Self::Worse,
            (Some(_), Some(_)) => Self::AlsoMates,
            _ if loss >= NEARLY_AS_GOOD || answer.mate().is_some() => Self::Worse,
            (Some(_), None) => Self::AlsoWins,
            _ if loss >= AS_GOOD || solution.0 - answer.0 >= NOTICEABLE => Self::NearlyAsGood,
            _ => Self::AsGood,
        }
    }
}

pub(super) fn judge(game: &Game, solution: Move, mv: Move, analyst: &mut Analyst) -> Answer {
    let effort = Effort::default();
    // What earlier searches left in the table would favour the moves that they were about.
    analyst.forget();
    let [mut best, mut answer] = analyst.compare(game, [solution, mv], &effort.check);
    let mut standing = Standing::of(best.score, answer.score);
    let loss = winning_chance(best.score.0) - winning_chance(answer.score.0);
    if standing == Standing::Worse && loss < CLEARLY_WORSE {
        [best, answer] = analyst.compare(game, [solution, mv], &effort.deeper());
        standing = Standing::of(best.score, answer.score);
    }
    let [text, wanted] = [mv, solution].map(|mv| san(game.position(), mv));
    match standing {
        Standing::AsGood => Answer::Right(format!("{text} is as good as {wanted}.")),
        Standing::NearlyAsGood => {
            Answer::Right(format!("{text} will do, though {wanted} is stronger."))
        }
        Standing::AlsoMates => {
            Answer::Right(format!("{text} also mates, though {wanted} is quicker."))
        }
        Standing::AlsoWins => {
            Answer::Right(format!("{text} also wins, though {wanted} forces mate."))
        }
        Standing::MatesTooSlowly => {
            Answer::Wrong("It mates too, but there is a quicker mate.".into())
        }
        Standing::Worse => {
            let reply = analyst.reply(game, mv, &effort.check);
            Answer::Wrong(objection(game, mv, [&best, &reply], analyst))
        }
    }
}
