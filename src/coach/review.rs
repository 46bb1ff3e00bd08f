//! A game with a verdict on each move.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Effort, Explanation, Praise,
    accuracy::{accuracy, capped_chance},
    mates::{doubted_side, is_hopeless},
    rating::Likelihood,
    stretch::{review_stretch, stretches},
};
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::Game,
        pgn::Tags,
    },
    engine::{
        eval::winning_chance,
        human::scales::lichess_rating,
        parallel::for_each_in_order,
        persona::{MAX_RATING, MIN_RATING},
        search::{Line, Score, Signals},
        tactics::Judgement,
    },
};

/// What Lichess takes the standard start to be worth.
const STARTING_SCORE: i32 = 15;
/// The highest accuracy of play with a marked error, in percent.
const BEST_FLAWED_ACCURACY: f64 = 99.0;
pub const TYPICAL_RATING: u32 = 1500;

/// Whose moves are explained, and against people of which rating they are measured.
#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
pub struct ReviewOptions {
    /// For White and Black. A side without one has its moves only glanced at.
    pub ratings: [Option<u32>; 2],
    pub wants_praise: bool,
}

impl ReviewOptions {
    pub fn both(ratings: [Option<u32>; 2]) -> Self {
        let either = ratings[0].or(ratings[1]).unwrap_or(TYPICAL_RATING);
        Self {
            ratings: ratings.map(|own| Some(round_rating(own.unwrap_or(either)))),
            wants_praise: true,
        }
    }

    pub fn of(tags: &Tags) -> Self {
        Self::both(Color::ALL.map(|side| lichess_rating(tags, side)))
    }

    /// Only this side's errors.
    pub fn pupil(side: Color, rating: u32) -> Self {
        let ratings = Color::ALL.map(|color| (color == side).then_some(round_rating(rating)));
        Self { ratings, wants_praise: false }
    }
}

/// The nearest round rating that people's odds are known for.
fn round_rating(rating: u32) -> u32 {
    (rating.clamp(MIN_RATING, MAX_RATING) + 25) / 50 * 50
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    pub before: Position,
    pub mv: Move,
    /// For White, before the move and after it.
    pub scores: [Score; 2],
    /// In points of winning chance.
    pub loss: f32,
    pub judgement: Option<Judgement>,
    /// The engine's line from before the move.
    pub best: Vec<Move>,
    /// For an error, and for a move that cannot stop a mate.
    pub explanation: Option<Explanation>,
    pub praise: Option<Praise>,
    /// For a move that is explained or praised.
    pub people: Option<PeopleShares>,
    /// Those of the move, from people of several ratings.
    pub odds: Option<Likelihood>,
    /// Whether its side is not reviewed, so that it has only rough scores.
    pub is_glanced: bool,
}

/// How people of a rating play in a position, as shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct PeopleShares {
    pub rating: u32,
    pub played: f32,
    pub best: f32,
}

impl ReviewedMove {
    /// From the best lines before the move and after it.
    pub(super) fn new(before: &Position, mv: Move, best: &Line, reply: &Line) -> Self {
        let (expected, reached) = (best.score, -reply.score);
        let is_best = best.moves.first() == Some(&mv);
        let drop = winning_chance(expected.0) - winning_chance(reached.0);
        let after = before.after(mv);
        let is_mate_anyway = match doubted_side(expected, reached) {
            Some(0) => is_hopeless(before, before.turn(), expected),
            Some(_) => is_hopeless(&after, after.turn(), reply.score),
            None => false,
        };
        let is_free = is_best || is_mate_anyway;
        Self {
            before: before.clone(),
            mv,
            scores: [expected, reached].map(|score| Score(score.0 * before.turn().sign())),
            loss: if is_free { 0.0 } else { drop.max(0.0) },
            judgement: Judgement::of(expected, reached).filter(|_| !is_free),
            best: best.moves.clone(),
            explanation: None,
            praise: None,
            people: None,
            odds: None,
            is_glanced: false,
        }
    }

    pub(super) fn glanced(self) -> Self {
        Self { loss: 0.0, judgement: None, best: Vec::new(), is_glanced: true, ..self }
    }

    pub fn side(&self) -> Color {
        self.before.turn()
    }

    /// The mover's winning chance before the move and after it.
    pub fn chances(&self) -> [f32; 2] {
        self.own_scores().map(|score| winning_chance(score.0))
    }

    pub(super) fn own_scores(&self) -> [Score; 2] {
        self.scores.map(|score| Score(score.0 * self.side().sign()))
    }

    /// The loss as accuracy counts it.
    fn capped_loss(&self) -> f64 {
        let [expected, reached] = self.own_scores().map(capped_chance);
        (expected - reached).clamp(0.0, self.loss.into())
    }
}

#[derive(Clone)]
pub struct Review {
    pub game: Game,
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// Reviews one of so many parts of a game on all cores, for [`Self::from_parts`] to join. After
    /// a stop, the result means nothing.
    pub fn of_part(
        game: Game,
        part: usize,
        parts: usize,
        options: &ReviewOptions,
        effort: &Effort,
        signals: &Signals,
    ) -> Self {
        let (mut moves, count) = (Vec::new(), stretches(&game).count());
        let [first, end] = [part, part + 1].map(|part| (part * count).div_ceil(parts));
        if first == end {
            return Self { game, moves };
        }
        for_each_in_order(
            stretches(&game).take(end).skip(first),
            Analyst::default,
            |analyst, plies| review_stretch(&game, plies, options, effort, signals, analyst),
            |part| moves.extend(part),
        );
        Self { game, moves }
    }

    /// On this thread alone.
    pub fn of(
        game: Game,
        options: &ReviewOptions,
        signals: &Signals,
        analyst: &mut Analyst,
    ) -> Self {
        let (mut moves, effort) = (Vec::new(), Effort::default());
        for plies in stretches(&game) {
            moves.extend(review_stretch(&game, plies, options, &effort, signals, analyst));
        }
        Self { game, moves }
    }

    pub fn covers(&self, side: Color) -> bool {
        self.moves.iter().all(|one| one.side() != side || !one.is_glanced)
    }

    pub fn is_whole(&self) -> bool {
        Color::ALL.into_iter().all(|side| self.covers(side))
    }

    /// For White, in each position.
    pub fn scores(&self) -> Vec<Score> {
        let start = self.moves.first().map_or(Score(0), |first| first.scores[0]);
        std::iter::once(start).chain(self.moves.iter().map(|one| one.scores[1])).collect()
    }

    /// In percent, if the side has moved and is reviewed.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        self.accuracy_in(side, 0..self.moves.len())
    }

    /// Likewise, in a part of the game.
    pub fn accuracy_in(&self, side: Color, plies: Range<usize>) -> Option<f64> {
        let (start, moves) = (&self.game.positions()[plies.start], &self.moves[plies]);
        // Only the side's own verdicts count, which have the scores of all but the outer positions.
        let (mut scores, mut losses) = (Vec::new(), Vec::new());
        for (ply, one) in moves.iter().enumerate().filter(|(_, one)| one.side() == side) {
            if one.is_glanced {
                return None;
            }
            scores.resize(ply, one.own_scores()[0]);
            scores.extend(one.own_scores());
            losses.push((ply, one.capped_loss()));
        }
        scores.resize(moves.len() + 1, *scores.last()?);
        if *start == Position::default() {
            scores[0] = Score(STARTING_SCORE * side.sign());
        }
        let mut accuracy = accuracy(&scores, &losses)?;
        // To the formula, a mate that is lost or allowed in a decided game costs nothing.
        if moves.iter().any(|one| one.side() == side && one.judgement.is_some()) {
            accuracy = accuracy.min(BEST_FLAWED_ACCURACY);
        }
        Some((10.0 * accuracy).round() / 10.0)
    }

    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.moves
            .iter()
            .filter(|one| one.side() == side && one.judgement == Some(judgement))
            .count()
    }
}
