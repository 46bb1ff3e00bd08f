//! Passed pawns, kings in endings, and the exchanges that lead there.

use super::{
    Cause,
    branch::{Branch, NEAR, Point, has_queen},
    king::pressure,
};
use crate::{
    chess::{
        board::{Color, Move, Position, Role, Square, SquareSet},
        game::Game,
    },
    coach::Analyst,
    engine::{
        eval::winning_chance,
        search::Limits,
        tactics::{Sequence, pawns::is_passed},
    },
};

const NODES: u64 = 30_000;
/// In points of winning chance: what having the move must cost.
const ZUGZWANG: f32 = 15.0;
/// In centipawns: an ending is won from the first, and drawn up to the second.
const WON: i32 = 200;
const DRAWN: i32 = 50;
/// A promotion beyond this many half-moves is too far off to be the reason.
const LATEST_PROMOTION: usize = 15;
/// With this much [`pressure`], a king is under attack.
const ATTACKED: i32 = 6;

pub fn points(branch: &Branch) -> Vec<Point> {
    let finders = [
        new_passed_pawn,
        advance,
        promotion,
        key_square,
        key_square_lost,
        active_king,
        pawn_ending,
        trade,
    ];
    finders.iter().filter_map(|find| find(branch)).collect()
}

fn passed_pawns(position: &Position, side: Color) -> SquareSet {
    position.pieces(side, Role::Pawn).filter(|&pawn| is_passed(position, side, pawn)).collect()
}

fn new_passed_pawn(branch: &Branch) -> Option<Point> {
    let (plies, square) = branch.brings_pawn(|position| passed_pawns(position, branch.actor))?;
    let rank = i32::from(square.relative(branch.actor).rank());
    let weight = 10 + 12 * rank + if branch.is_ending() { 45 } else { 0 };
    (rank >= 4 || branch.is_ending())
        .then(|| Point::new(Cause::PassedPawn { square }, plies, weight))
}

/// A passed pawn gets further than any does in the other line.
fn advance(branch: &Branch) -> Option<Point> {
    let actor = branch.actor;
    let rank = |square: Square| square.relative(actor).rank();
    let others = branch.other.positions[..=branch.other_end].iter();
    let furthest = others.flat_map(|position| passed_pawns(position, actor)).map(rank).max();
    let is_advance = |&(ply, mv): &(usize, Move)| {
        passed_pawns(branch.at(ply + 1), actor).contains(mv.to())
            && !branch.at(ply).is_noisy(mv)
            && rank(mv.to()) >= if branch.is_ending() { 4 } else { 5 }
            && Some(rank(mv.to())) > furthest
            && branch.survives(ply)
    };
    let (ply, mv) = branch.early_moves().filter(is_advance).last()?;
    let weight = 25 * i32::from(rank(mv.to())) - 40;
    Some(Point::new(Cause::PawnAdvance { square: mv.to() }, ply + 1, weight))
}

/// The ply of this side's first promotion.
fn promotes(line: &Sequence, side: Color) -> Option<usize> {
    (0..line.moves.len())
        .find(|&ply| line.moves[ply].promotion().is_some() && line.positions[ply].turn() == side)
}

fn promotion(branch: &Branch) -> Option<Point> {
    let (line, actor) = (&branch.line, branch.actor);
    let ply = promotes(line, actor).filter(|&ply| ply <= LATEST_PROMOTION)?;
    if branch.score.0 < WON || branch.other_score.0 >= WON {
        return None;
    }
    let square = line.origin(line.moves[ply].from(), ply);
    let is_run = |&at: &usize| passed_pawns(branch.at(at), !actor).contains(line.moves[at].from());
    let runs: Vec<usize> = (1..ply).step_by(2).filter(is_run).collect();
    let cause = match runs[..] {
        _ if promotes(line, !actor).is_some_and(|rival| rival < ply) => return None,
        [_, .., last] => {
            Cause::PawnRace { square, rival: line.origin(line.moves[last].from(), last) }
        }
        _ => Cause::PawnPromotes { square },
    };
    Some(Point::new(cause, ply + 1, 330 - 15 * ply as i32))
}

fn is_pawn_ending(position: &Position) -> bool {
    position.phase() == 0
}

/// The kings face each other, and it matters who has to move.
pub fn opposition(branch: &Branch, analyst: &mut Analyst) -> Option<Point> {
    let (mv, after) = (*branch.line.moves.first()?, branch.line.positions.get(1)?);
    let [own, other] = [branch.actor, !branch.actor].map(|side| after.king(side));
    let gaps = [own.file().abs_diff(other.file()), own.rank().abs_diff(other.rank())];
    if !is_pawn_ending(after) || mv.to() != own || !matches!(gaps, [0, 2] | [2, 0]) {
        return None;
    }
    let passed = analyst.search(&Game::new(after.after(Move::NONE)), &Limits::nodes(NODES));
    let [with, without] = [branch.score, passed.score].map(|score| winning_chance(score.0));
    (with - without >= ZUGZWANG).then(|| Point::new(Cause::Opposition, 1, 330))
}

/// With the king on one of these, the only pawn on the board promotes whoever is to move.
fn is_key_square(pawn: Square, king: Square, side: Color) -> bool {
    let [pawn, king] = [pawn, king].map(|square| square.relative(side));
    let (files, ranks) = (pawn.file().abs_diff(king.file()), king.rank().checked_sub(pawn.rank()));
    match pawn.file() {
        0 | 7 => files == 1 && king.rank() >= 6,
        _ => files <= 1 && (ranks == Some(2) || ranks == Some(1) && pawn.rank() >= 4),
    }
}

fn key_square(branch: &Branch) -> Option<Point> {
    let reached = |(ply, mv): (usize, Move)| {
        let (after, square) = (branch.at(ply + 1), mv.to());
        let pawn = after.pieces(branch.actor, Role::Pawn).first()?;
        (after.occupied().size() == 3
            && after.king(branch.actor) == square
            && is_key_square(pawn, square, branch.actor))
        .then(|| Point::new(Cause::KeySquare { square, pawn }, ply + 1, 320))
    };
    branch.early_moves().find_map(reached).filter(|_| branch.score.0 >= WON)
}

fn key_square_lost(branch: &Branch) -> Option<Point> {
    let side = branch.error().map(|_| !branch.actor)?;
    let pawn = |position: &Position| position.pieces(side, Role::Pawn).first();
    let is_held = |position: &Position| {
        pawn(position).is_some_and(|pawn| is_key_square(pawn, position.king(side), side))
    };
    let (before, after) = (&branch.before, branch.at(0));
    let is_lost = before.occupied().size() == 3 && is_held(before) && !is_held(after);
    let pawn = pawn(after).filter(|_| is_lost && branch.score.0.abs() <= DRAWN)?;
    Some(Point::new(Cause::KeySquareLost { pawn }, 0, 335))
}

/// The king comes to the centre or beyond, well ahead of where it gets in the other line.
fn active_king(branch: &Branch) -> Option<Point> {
    let actor = branch.actor;
    let activity = |square: Square| {
        i32::from(square.relative(actor).rank().min(5)) - i32::from(square.centre_distance()) / 2
    };
    let others = branch.other.positions[..=branch.other_end].iter();
    let usual = others.map(|position| activity(position.king(actor))).max()?;
    let is_step = |&(ply, mv): &(usize, Move)| {
        branch.at(ply).king(actor) == mv.from()
            && !branch.at(ply).in_check()
            && activity(mv.landing()) > usual.max(1)
    };
    let (ply, mv) = branch.early_moves().filter(is_step).last()?;
    let weight = 40 + 20 * (activity(mv.landing()) - usual);
    (branch.is_ending() && !has_queen(&branch.before, !actor))
        .then(|| Point::new(Cause::ActiveKing { square: mv.landing() }, ply + 1, weight))
}

fn pawn_ending(branch: &Branch) -> Option<Point> {
    let plies = (0..=branch.end.min(NEAR)).find(|&ply| is_pawn_ending(branch.at(ply)))?;
    if branch.other.positions[..=branch.other_end].iter().any(is_pawn_ending) {
        return None;
    }
    let has_piece = |side: Color| !branch.before.non_pawn_pieces(side).is_empty();
    let is_won = branch.score.0 >= WON;
    (Color::ALL.into_iter().all(has_piece)
        && (is_won || branch.score.0.abs() <= DRAWN && branch.other_score.0 <= -WON))
        .then(|| Point::new(Cause::PawnEnding { is_won }, plies, 340))
}

fn trade(branch: &Branch) -> Option<Point> {
    let (actor, before) = (branch.actor, &branch.before);
    for piece in [Role::Queen, Role::Rook] {
        let fewer = |position: &Position, side: Color| {
            position.pieces(side, piece).size() < before.pieces(side, piece).size()
        };
        let Some(plies) = branch.brings(|at| fewer(at, actor) && fewer(at, !actor)) else {
            continue;
        };
        let lead = |position: &Position| position.material_lead(actor);
        if [before, branch.at(plies), branch.last()].iter().all(|at| lead(at) >= Role::Pawn.value())
            && branch.score.0 >= DRAWN
        {
            let weight = if piece == Role::Queen { 80 } else { 50 };
            return Some(Point::new(Cause::TradeWhenAhead { piece }, plies, weight));
        }
        let attack = pressure(before, !actor).max(pressure(branch.other_last(), !actor));
        if piece == Role::Queen && attack >= ATTACKED && branch.other_score.0 < -DRAWN {
            return Some(Point::new(Cause::AttackTraded, plies, 100));
        }
    }
    None
}
