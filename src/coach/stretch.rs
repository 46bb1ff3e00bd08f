//! The searches of a review, for a stretch of a game's moves.
//!
//! Every position gets a glance. Each side's doubtful moves are then searched again, from an empty
//! table, so that its verdicts are the same whether or not the other side is reviewed too.

use std::ops::Range;

use super::{
    Analyst, Effort, Kind, PeopleShares, ReviewOptions, ReviewedMove,
    explain::{explain, inevitable},
    mates::doubted_side,
    praise::praise,
    rating::Likelihood,
    tactics::missed_plies,
};
use crate::{
    chess::{board::Color, game::Game},
    engine::search::{Limits, Line, Signals},
};

/// Older positions cannot bear on a draw that is yet to be claimed.
const HISTORY_PLIES: usize = 100;
/// Games are shared among the cores in stretches of this many moves.
const STRETCH: usize = 20;
/// A move that seems to lose this many points of winning chance gets more than a glance.
const SUSPICIOUS: f32 = 3.0;
/// So does the search's own choice, if this many are gone after it.
const SURPRISING: f32 = 10.0;
/// With a loss in this range, it is a close call whether a move is a mistake.
const CLOSE_CALL: Range<f32> = 7.0..15.0;
/// A shallower search is asked for to be quick, and people's odds would take far longer than it.
const LEAST_DEPTH: u32 = 5;

/// How far a position has been searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Glance,
    Scan,
    Check,
    Deeper,
}

impl Look {
    fn next(self, effort: &Effort) -> (Self, Limits) {
        match self {
            Self::Glance => (Self::Scan, effort.scan.clone()),
            Self::Scan => (Self::Check, effort.check.clone()),
            _ => (Self::Deeper, effort.deeper()),
        }
    }

    /// What a verdict needs of the positions before its move and after it.
    fn needed(one: &ReviewedMove) -> [Self; 2] {
        let ([expected, reached], [before, after]) = (one.own_scores(), one.chances());
        let has_choice = one.before.legal_moves().nth(1).is_some();
        let is_surprise = has_choice && one.loss == 0.0 && before - after >= SURPRISING;
        if let Some(side) = one.judgement.and(doubted_side(expected, reached)) {
            let mut looks = [Self::Scan; 2];
            looks[side] = Self::Deeper;
            looks
        } else if CLOSE_CALL.contains(&one.loss) || is_surprise {
            [Self::Check; 2]
        } else if one.loss >= SUSPICIOUS || one.judgement.is_some() {
            [Self::Scan; 2]
        } else {
            [Self::Glance; 2]
        }
    }
}

pub(super) fn stretches(game: &Game) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = game.moves().len();
    // A game without moves has one empty stretch, so that it is not lost.
    (0..count.max(1)).step_by(STRETCH).map(move |start| start..count.min(start + STRETCH))
}

/// Its moves and positions are counted from its start.
struct Stretch<'a> {
    game: &'a Game,
    plies: Range<usize>,
    /// The game from the ply `first` on, at the position in hand.
    part: Game,
    first: usize,
    /// The search takes a draw that can be claimed as made. Where the players went on, the move
    /// that led there is still worth that draw, as were the others that it is measured against.
    endings: Vec<Option<Line>>,
    effort: &'a Effort,
    signals: &'a Signals,
    analyst: &'a mut Analyst,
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
    let (mut part, mut endings) = (Game::new(game.positions()[first].clone()), Vec::new());
    for ply in first..plies.end {
        part.push(game.moves()[ply]);
        if ply >= plies.start {
            endings.push(part.outcome_with_claims().map(|_| Analyst::ended(&part)));
        }
    }
    let count = plies.len();
    let mut stretch = Stretch { game, plies, part, first, endings, effort, signals, analyst };
    stretch.analyst.forget();
    // Last first, so that the table carries what came of a move back to it.
    let mut glances =
        Vec::from_iter((0..=count).rev().map(|index| stretch.search(index, &effort.glance)));
    glances.reverse();
    let mut moves =
        Vec::from_iter((0..count).map(|index| stretch.verdict(&glances, index).glanced()));

    for side in Color::ALL {
        let Some(rating) = options.ratings[side.index()] else { continue };
        let own = Vec::from_iter((0..count).filter(|&index| moves[index].side() == side));
        let lines = stretch.look_closer(&own, glances.clone());
        for &index in &own {
            if signals.is_stopped() {
                return Vec::new();
            }
            moves[index] = stretch.explained(&lines, index, rating);
        }
        if effort.glance.depth.is_none_or(|depth| depth >= LEAST_DEPTH) {
            let plies = Vec::from_iter(own.iter().map(|index| stretch.plies.start + index));
            for (&index, odds) in own.iter().zip(Likelihood::of(game, &plies)) {
                moves[index].odds = Some(odds);
            }
        }
        // Last, as its searches would change the explanations.
        for &index in own.iter().filter(|_| options.wants_praise && !signals.is_stopped()) {
            stretch.add_praise(&mut moves[index], &lines[index], index, rating);
        }
    }
    if signals.is_stopped() { Vec::new() } else { moves }
}

impl Stretch<'_> {
    fn go_to(&mut self, index: usize) {
        self.part.go_to(self.plies.start + index - self.first);
    }

    fn search(&mut self, index: usize, limits: &Limits) -> Line {
        self.go_to(index);
        let is_last = self.plies.start + index == self.game.moves().len();
        if self.signals.is_stopped() || is_last && self.part.outcome_with_claims().is_some() {
            Analyst::ended(&self.part)
        } else {
            self.analyst.best(&self.part, limits)
        }
    }

    fn reply(&self, lines: &[Line], index: usize) -> Line {
        self.endings[index].as_ref().unwrap_or(&lines[index + 1]).clone()
    }

    fn verdict(&self, lines: &[Line], index: usize) -> ReviewedMove {
        let ply = self.plies.start + index;
        let (before, mv) = (&self.game.positions()[ply], self.game.moves()[ply]);
        ReviewedMove::new(before, mv, &lines[index], &self.reply(lines, index))
    }

    /// Searches round each of one side's moves until its verdict needs no more.
    fn look_closer(&mut self, own: &[usize], mut lines: Vec<Line>) -> Vec<Line> {
        self.analyst.forget();
        let first =
            if self.effort.glance == self.effort.check { Look::Check } else { Look::Glance };
        for &index in own.iter().rev() {
            let mut looks = [first; 2];
            loop {
                let needed = Look::needed(&self.verdict(&lines, index));
                let short = [1, 0].into_iter().filter(|&end| looks[end] < needed[end]);
                let Some(end) = short.min_by_key(|&end| looks[end]) else { break };
                let (look, limits) = looks[end].next(self.effort);
                (lines[index + end], looks[end]) = (self.search(index + end, &limits), look);
            }
        }
        lines
    }

    fn explained(&mut self, lines: &[Line], index: usize, rating: u32) -> ReviewedMove {
        let (mut one, best, reply) =
            (self.verdict(lines, index), &lines[index], self.reply(lines, index));
        self.go_to(index);
        if best.moves.is_empty() {
            return one;
        } else if one.judgement.is_some() {
            let explanation = explain(&self.part, one.mv, [best, &reply], rating, self.analyst);
            if matches!(explanation.kind, Kind::Misses(_)) {
                let told = explanation.causes.iter().filter(|claim| claim.missed);
                let plies = missed_plies(&self.part, best);
                one.best.truncate(told.map(|claim| claim.plies).fold(plies, usize::max));
            }
            one.explanation = Some(explanation);
            one.people = (best.depth >= LEAST_DEPTH).then(|| self.people(&one, rating));
        } else if reply.score.mate().is_some_and(|moves| moves > 0) {
            one.explanation = inevitable(&self.part, one.mv, &reply, rating);
        }
        one
    }

    fn add_praise(&mut self, one: &mut ReviewedMove, best: &Line, index: usize, rating: u32) {
        if one.explanation.is_none()
            && best.depth >= LEAST_DEPTH
            && best.moves.first() == Some(&one.mv)
        {
            self.go_to(index);
            one.praise = praise(&self.part, best, rating, self.effort, self.analyst);
            one.people = one.praise.map(|_| self.people(one, rating));
        }
    }

    fn people(&mut self, one: &ReviewedMove, rating: u32) -> PeopleShares {
        let [played, best] = self.analyst.shares(&self.part, rating, [one.mv, one.best[0]]);
        PeopleShares { rating, played, best }
    }
}
