//! Exercises from a player's own mistakes.

use super::{Analyst, Effort, Exercise, ExerciseKind, Kind, Review, ReviewedMove};
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    engine::{
        eval::winning_chance,
        search::{Limits, Line},
        tactics::{Combination, Judgement},
    },
};

/// In points of winning chance. A move is the one answer if it is better than any other by this.
const CLEAR_MARGIN: f32 = 17.0;
/// The solver must not stay lost.
const LEAST_CHANCE: f32 = 25.0;
/// A second search must find that the mistake costs this much: the first with a plain tactic to
/// show for it, and the second without.
const LEAST_LOSS: [f32; 2] = [9.0, 14.0];
const PUZZLE_NODES: u64 = 150_000;
const LONGEST_SOLUTION: usize = 5;
/// A chance that is missed, or a threat that is ignored, within this many half-moves is the same.
const SAME_EPISODE: usize = 6;
/// Boards are alike if they differ on no more squares than two moves each would change.
const ALIKE_SQUARES: usize = 8;

impl Exercise {
    /// A second try at one move of a reviewed game.
    pub fn retry(review: &Review, ply: usize, chess960: bool) -> Option<Self> {
        let (one, mut game) = (review.moves.get(ply)?, review.game.clone());
        game.go_to(ply);
        let exercise = Self::new(game, vec![*one.best.first()?], ExerciseKind::Plain);
        Some(Self { chess960, played: Some(one.mv), ..exercise })
    }

    /// A mistake or blunder, if a better move leaves the solver a game. One that only repeats a
    /// recent mistake gives none.
    pub fn puzzle(review: &Review, ply: usize, analyst: &mut Analyst) -> Option<Self> {
        let one = &review.moves[ply];
        let recent = &review.moves[ply.saturating_sub(SAME_EPISODE)..ply];
        if !is_worth_posing(one) || recent.iter().any(|earlier| is_repeated(earlier, one)) {
            return None;
        }
        // An exercise is stored with only the move that led to it, so it is judged so.
        let mut game = Game::new(review.moves[ply.saturating_sub(1)].before.clone());
        if ply > 0 {
            game.push(review.moves[ply - 1].mv);
        }
        let (solution, kind) = match only_solution(&game, one, analyst) {
            Some(solution) => (solution, ExerciseKind::Plain),
            None => (vec![better_move(&game, one, analyst)?], ExerciseKind::SeveralAnswers),
        };
        Some(Self { played: Some(one.mv), ..Self::new(game, solution, kind) })
    }

    /// Whether it has the same answer or the same mistake, on nearly the same board.
    pub fn is_near_copy(&self, other: &Self) -> bool {
        let is_same_mistake = self.played.is_some() && self.played == other.played;
        (is_same_mistake || self.solution.first() == other.solution.first())
            && are_alike(self.position(), other.position())
    }
}

pub(super) fn are_alike(first: &Position, second: &Position) -> bool {
    let squares = first.occupied() | second.occupied();
    let differing = squares.filter(|&square| first.piece_at(square) != second.piece_at(square));
    first.turn() == second.turn() && differing.count() <= ALIKE_SQUARES
}

fn is_worth_posing(one: &ReviewedMove) -> bool {
    one.judgement >= Some(Judgement::Mistake) && one.chances()[0] >= LEAST_CHANCE
}

fn is_repeated(earlier: &ReviewedMove, one: &ReviewedMove) -> bool {
    let punishment = |one: &ReviewedMove| one.explanation.as_ref()?.refutation.first().copied();
    earlier.side() == one.side()
        && is_worth_posing(earlier)
        && (earlier.best.first() == one.best.first()
            || punishment(one).is_some() && punishment(earlier) == punishment(one))
}

/// The best move, if the mistake is beyond doubt beside it.
fn better_move(game: &Game, one: &ReviewedMove, analyst: &mut Analyst) -> Option<Move> {
    let mv = *one.best.first()?;
    let [best, played] = analyst.compare(game, [mv, one.mv], &Effort::brisk().scan);
    let is_positional = one.explanation.as_ref().is_none_or(|told| told.kind == Kind::Positional);
    let [best, played] = [best, played].map(|line| winning_chance(line.score.0));
    (best >= LEAST_CHANCE && best - played >= LEAST_LOSS[usize::from(is_positional)]).then_some(mv)
}

/// The best line for as long as each of the solver's moves is the only good one.
fn only_solution(game: &Game, one: &ReviewedMove, analyst: &mut Analyst) -> Option<Vec<Move>> {
    let effort = Effort::brisk();
    let second = analyst.best_except(game, *one.best.first()?, &effort.scan)?;
    if one.chances()[0] - winning_chance(second.score.0) < CLEAR_MARGIN / 2.0 {
        return None;
    }
    let best = clear_line(game, &Limits::nodes(PUZZLE_NODES), analyst)?;
    if best.moves[0] == one.mv || winning_chance(best.score.0) < LEAST_CHANCE {
        return None;
    }
    let payoff =
        Combination::of(game.positions(), &best.moves, best.score).map_or(0, |line| line.payoff);
    let (mut solution, mut later) = (vec![best.moves[0]], game.clone());
    while solution.len() < LONGEST_SOLUTION.min(payoff + 1) {
        let pair = &best.moves[solution.len()..solution.len() + 2];
        later.push(solution[solution.len() - 1]);
        later.push(pair[0]);
        match clear_line(&later, &effort.check, analyst) {
            Some(line) if line.moves[0] == pair[1] => solution.extend(pair),
            _ => break,
        }
    }
    Some(solution)
}

/// The best line, if no other comes near it.
fn clear_line(game: &Game, limits: &Limits, analyst: &mut Analyst) -> Option<Line> {
    let best = analyst.best(game, limits);
    let second = analyst.best_except(game, *best.moves.first()?, limits)?;
    (winning_chance(best.score.0) - winning_chance(second.score.0) >= CLEAR_MARGIN).then_some(best)
}
