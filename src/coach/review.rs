//! A game with a verdict on each move.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Effort, Explanation, Praise,
    accuracy::{accuracy, capped_chance},
    explain::{explain, inevitable},
    mates::{doubted_side, is_hopeless},
    praise::praise,
    tactics::{Kind, missed_plies},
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
        search::{Limits, Line, Score, Signals},
        tactics::Judgement,
    },
};

/// What Lichess takes the standard start to be worth.
const STARTING_SCORE: i32 = 15;
/// The highest accuracy of play with a marked error, in percent.
const BEST_FLAWED_ACCURACY: f64 = 99.0;
/// Older positions cannot bear on a draw that is yet to be claimed.
const HISTORY_PLIES: usize = 100;
/// Games are shared among the cores in stretches of this many moves.
const STRETCH: usize = 20;
/// A move that seems to lose this many points of winning chance is checked.
const SUSPICIOUS: f32 = 4.0;
/// So is the scan's own choice, if this many are gone after it.
const SURPRISING: f32 = 10.0;
/// A shallower search is asked for to be quick, and people's odds would take far longer than it.
const LEAST_DEPTH: u32 = 5;
pub const TYPICAL_RATING: u32 = 1500;

/// Whose moves are explained, and against people of which rating they are measured.
#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
pub struct ReviewOptions {
    /// For White and Black. A side without one has its moves only scanned.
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
        }
    }

    pub fn side(&self) -> Color {
        self.before.turn()
    }

    /// The mover's winning chance before the move and after it.
    pub fn chances(&self) -> [f32; 2] {
        self.own_scores().map(|score| winning_chance(score.0))
    }

    fn own_scores(&self) -> [Score; 2] {
        self.scores.map(|score| Score(score.0 * self.side().sign()))
    }

    /// The loss as accuracy counts it.
    fn capped_loss(&self) -> f64 {
        let [expected, reached] = self.own_scores().map(capped_chance);
        (expected - reached).clamp(0.0, self.loss.into())
    }

    /// Whether a scan is too little to go by. That includes its own choice, if that turns out badly.
    fn is_suspect(&self) -> bool {
        let ([expected, reached], has_choice) =
            (self.chances(), self.before.legal_moves().nth(1).is_some());
        self.loss >= SUSPICIOUS
            || self.judgement.is_some()
            || has_choice && expected - reached >= SURPRISING
    }
}

/// How far a position has been searched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Scan,
    Check,
    Deeper,
}

pub(super) fn stretches(game: &Game) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = game.moves().len();
    // A game without moves has one empty stretch, so that it is not lost.
    (0..count.max(1)).step_by(STRETCH).map(move |start| start..count.min(start + STRETCH))
}

/// Reviews these moves of a game, whatever the analyst has done before. After a stop, it gives none.
pub(super) fn review_stretch(
    game: &Game,
    plies: Range<usize>,
    options: &ReviewOptions,
    effort: &Effort,
    signals: &Signals,
    analyst: &mut Analyst,
) -> Vec<ReviewedMove> {
    let first = plies.start.saturating_sub(HISTORY_PLIES);
    let mut part = Game::new(game.positions()[first].clone());
    for &mv in &game.moves()[first..plies.end] {
        part.push(mv);
    }
    // The search takes a draw that can be claimed as made. Where the players went on, the move
    // that led there is still worth that draw, as were the others that it is measured against.
    let mut endings = Vec::new();
    for ply in plies.clone() {
        part.go_to(ply + 1 - first);
        endings.push(part.outcome_with_claims().map(|_| Analyst::ended(&part)));
    }
    let mut search = |analyst: &mut Analyst, ply: usize, limits: &Limits| {
        part.go_to(ply - first);
        if signals.is_stopped() || ply == game.moves().len() && part.outcome_with_claims().is_some()
        {
            Analyst::ended(&part)
        } else {
            analyst.best(&part, limits)
        }
    };
    analyst.forget();
    // Last first, so that the table carries what came of a move back to it.
    let mut lines: Vec<Line> =
        (plies.start..=plies.end).rev().map(|ply| search(analyst, ply, &effort.scan)).collect();
    lines.reverse();
    let reply =
        |lines: &[Line], index: usize| endings[index].as_ref().unwrap_or(&lines[index + 1]).clone();
    let verdict = |lines: &[Line], index: usize| {
        let ply = plies.start + index;
        let (before, mv) = (&game.positions()[ply], game.moves()[ply]);
        ReviewedMove::new(before, mv, &lines[index], &reply(lines, index))
    };

    // A search changes a score that the next move shares, so it may lead to another.
    let first_look = if effort.scan == effort.check { Look::Check } else { Look::Scan };
    let mut looks = vec![first_look; lines.len()];
    let wanted = |lines: &[Line], looks: &[Look], index: usize| {
        let one = verdict(lines, index);
        options.ratings[one.side().index()]?;
        let next = |side: usize| (index + side, looks[index + side]);
        if !one.is_suspect() {
            return None;
        }
        let unchecked = [next(1), next(0)].into_iter().find(|&(_, look)| look == Look::Scan);
        let [expected, reached] = one.own_scores();
        let doubted = one.judgement.and(doubted_side(expected, reached)).map(next);
        unchecked.or(doubted.filter(|&(_, look)| look == Look::Check))
    };
    while let Some((index, look)) =
        (0..plies.len()).rev().find_map(|index| wanted(&lines, &looks, index))
    {
        let (limits, look) = match look {
            Look::Scan => (effort.check.clone(), Look::Check),
            _ => (effort.deeper(), Look::Deeper),
        };
        lines[index] = search(analyst, plies.start + index, &limits);
        looks[index] = look;
    }

    let mut moves = Vec::new();
    for index in 0..plies.len() {
        if signals.is_stopped() {
            return Vec::new();
        }
        let mut one = verdict(&lines, index);
        part.go_to(plies.start + index - first);
        if let (Some(rating), Some(&best)) = (options.ratings[one.side().index()], one.best.first())
        {
            let (is_deep, reply) = (lines[index].depth >= LEAST_DEPTH, reply(&lines, index));
            if one.judgement.is_some() {
                let explanation = explain(&part, one.mv, [&lines[index], &reply], rating, analyst);
                if matches!(explanation.kind, Kind::Misses(_)) {
                    let told = explanation.causes.iter().filter(|claim| claim.missed);
                    let plies = missed_plies(&part, &lines[index]);
                    one.best.truncate(told.map(|claim| claim.plies).fold(plies, usize::max));
                }
                one.explanation = Some(explanation);
            } else if reply.score.mate().is_some_and(|moves| moves > 0) {
                one.explanation = inevitable(&part, one.mv, &reply, rating);
            } else if options.wants_praise && is_deep && one.mv == best {
                one.praise = praise(&part, &lines[index], rating, effort, analyst);
            }
            if is_deep && (one.judgement.is_some() || one.praise.is_some()) {
                let [played, best] = analyst.shares(&part, rating, [one.mv, best]);
                one.people = Some(PeopleShares { rating, played, best });
            }
        }
        moves.push(one);
    }
    moves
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

    /// For White, in each position.
    pub fn scores(&self) -> Vec<Score> {
        let start = self.moves.first().map_or(Score(0), |first| first.scores[0]);
        std::iter::once(start).chain(self.moves.iter().map(|one| one.scores[1])).collect()
    }

    /// In percent, if the side has moved.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        self.accuracy_in(side, 0..self.moves.len())
    }

    /// Likewise, in a part of the game.
    pub fn accuracy_in(&self, side: Color, plies: Range<usize>) -> Option<f64> {
        let start = &self.game.positions()[plies.start];
        let mut scores = self.scores()[plies.start..=plies.end].to_vec();
        if *start == Position::default() {
            scores[0] = Score(STARTING_SCORE);
        }
        for score in &mut scores {
            score.0 *= side.sign();
        }
        let moves = &self.moves[plies];
        let own = moves.iter().enumerate().filter(|(_, one)| one.side() == side);
        let losses: Vec<(usize, f64)> = own.map(|(ply, one)| (ply, one.capped_loss())).collect();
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
