//! The safety of the king that a line plays against.

use super::{
    Cause,
    branch::{Branch, NEAR, Point, has_queen},
};
use crate::{
    chess::board::{Color, Position, Role, Square, SquareSet, surroundings},
    engine::tactics::{Placed, Sequence},
};

/// An attack counts if it is this much stronger than any in the other line.
const STRONGER: i32 = 3;
const CENTRE_FILES: std::ops::RangeInclusive<u8> = 3..=4;

pub fn points(branch: &Branch) -> Vec<Point> {
    if !has_queen(branch.last(), branch.actor) {
        return Vec::new();
    }
    let finders = [attack, driven, opened, weakened, castling_lost, in_centre];
    finders.iter().filter_map(|find| find(branch)).collect()
}

/// The pieces that give check in a line that mates, or hem the king in at its end.
pub fn mating_attack(line: &Sequence) -> Option<Cause> {
    let (actor, start) = (line.attacker(), &line.positions[0]);
    let (mut origins, mut squares) = (SquareSet::EMPTY, Vec::new());
    for (ply, mv) in line.moves.iter().enumerate().step_by(2) {
        if line.positions[ply + 1].in_check() {
            origins.insert(line.origin(mv.from(), ply));
            squares.extend(Some(mv.landing()).filter(|square| !squares.contains(square)));
        }
    }
    let last = line.positions.last().filter(|last| last.is_checkmate())?;
    for square in attackers(last, actor) {
        origins.insert(line.origin(square, line.moves.len()));
    }
    let attackers = Placed::all(start, origins & start.non_pawn_pieces(actor));
    let is_direct = (2..=4).contains(&attackers.len()) && squares.len() <= 4;
    is_direct.then_some(Cause::MatingAttack { attackers, squares })
}

/// This side's pieces that bear on the other king or a square beside it.
fn attackers(position: &Position, side: Color) -> SquareSet {
    let zone = surroundings(position.king(!side));
    let each = zone.map(|square| position.attackers(square, position.non_pawn_pieces(side)));
    each.fold(SquareSet::EMPTY, |all, some| all | some)
}

/// Each attacker counts, and each square that it attacks by the king.
pub fn pressure(position: &Position, side: Color) -> i32 {
    let zone = surroundings(position.king(!side));
    let hits = zone.map(|square| position.attackers(square, position.non_pawn_pieces(side)).size());
    (hits.sum::<usize>() + attackers(position, side).size()) as i32
}

fn attack(branch: &Branch) -> Option<Point> {
    let actor = branch.actor;
    let others = branch.other.positions[1.min(branch.other_end)..=branch.other_end].iter();
    let usual = others.map(|position| pressure(position, actor)).max()?;
    let mut strongest: Option<Point> = None;
    for (ply, mv) in branch.early_moves() {
        let position = branch.at(ply + 1);
        let (pieces, king) = (attackers(position, actor), position.king(!actor));
        let count =
            |square: Square, side: Color| position.attackers(square, position.side(side)).size();
        let is_weak = |&square: &Square| {
            square != king && count(square, actor) >= count(square, !actor).max(1)
        };
        let mut squares: Vec<Square> = surroundings(king).filter(is_weak).collect();
        squares.sort_by_key(|&square| std::cmp::Reverse(count(square, actor)));
        squares.truncate(2);
        let excess = pressure(position, actor) - usual;
        let weight = (45 + 12 * excess - 5 * ply as i32).min(160);
        if excess >= STRONGER
            && pieces.has_several()
            && pieces.contains(mv.landing())
            && !(pieces & (position.role(Role::Queen) | position.role(Role::Rook))).is_empty()
            && !squares.is_empty()
            && branch.line.capture_of(mv.landing(), ply + 1) != Some(ply + 1)
            && strongest.as_ref().is_none_or(|point| weight > point.weight + 12)
        {
            let attackers = Placed::all(position, pieces);
            strongest = Some(Point::new(Cause::KingAttack { attackers, squares }, ply + 1, weight));
        }
    }
    strongest
}

/// Checks bring the king off its first two ranks.
fn driven(branch: &Branch) -> Option<Point> {
    let side = !branch.actor;
    let is_out = |position: &Position| position.king(side).relative(side).rank() >= 2;
    let plies = (0..=branch.end.min(NEAR)).find(|&ply| is_out(branch.at(ply)))?;
    if is_out(branch.other_last()) {
        return None;
    }
    let is_forced = plies > 0 && branch.at(plies - 1).in_check() && !branch.is_ending();
    let square = branch.at(plies).king(side);
    is_forced.then(|| Point::new(Cause::KingDriven { square }, plies, 110))
}

/// The pawns in front of a king that stands on a wing, at home.
fn cover(position: &Position, side: Color, king: Square) -> SquareSet {
    if king.relative(side).rank() > 1 || CENTRE_FILES.contains(&king.file()) {
        return SquareSet::EMPTY;
    }
    let is_ahead =
        |pawn: &Square| pawn.file().abs_diff(king.file()) <= 1 && pawn.relative(side).rank() <= 2;
    position.pieces(side, Role::Pawn).filter(is_ahead).collect()
}

/// A pawn of the cover is taken, or has to take back.
fn opened(branch: &Branch) -> Option<Point> {
    let side = !branch.actor;
    let king = branch.at(0).king(side);
    let size = |position: &Position| cover(position, side, king).size();
    let plies = branch.brings(|position| size(position) < size(&branch.before))?;
    let ply =
        plies.checked_sub(1).filter(|&ply| branch.at(ply).is_noisy(branch.line.moves[ply]))?;
    let square =
        (cover(branch.at(ply), side, king) - cover(branch.at(plies), side, king)).first()?;
    let stays = branch.last().king(side).distance(king) <= 1 && !branch.is_ending();
    stays.then(|| Point::new(Cause::KingOpened { square }, plies, 85))
}

/// The error moves a pawn of the cover, and the line goes for the king.
pub fn weakened(branch: &Branch) -> Option<Point> {
    let (mv, side, before) = (branch.error()?, !branch.actor, &branch.before);
    let king = before.king(side);
    let is_f_pawn = king.file() == 4
        && king.relative(side).rank() == 0
        && mv.from() == Square::new(5, 1).relative(side)
        && before.mover(mv).role() == Role::Pawn;
    let mut moves = branch.early_moves();
    let is_used = moves.any(|(ply, reply)| {
        branch.at(ply + 1).in_check() || !is_f_pawn && reply.to().distance(king) <= 2
    });
    let is_weakening = (cover(before, side, king).contains(mv.from()) || is_f_pawn)
        && branch.other.moves.first().is_some_and(|best| best.from() != mv.from());
    (is_weakening && is_used && !branch.is_ending())
        .then(|| Point::new(Cause::KingWeakened { square: mv.from() }, 0, 70))
}

fn can_castle(position: &Position, side: Color) -> bool {
    !(position.castling_rooks() & position.side(side)).is_empty()
}

/// The ply at which this side castles, early in the line.
pub fn castles(line: &Sequence, side: Color) -> Option<usize> {
    let is_castling =
        |&ply: &usize| line.moves[ply].is_castle() && line.positions[ply].turn() == side;
    (0..line.moves.len().min(2 * NEAR)).find(is_castling)
}

fn castling_lost(branch: &Branch) -> Option<Point> {
    let side = !branch.actor;
    let plies = (0..=branch.end.min(NEAR)).find(|&ply| !can_castle(branch.at(ply), side))?;
    let is_forced =
        plies == 0 || branch.at(plies - 1).in_check() || branch.line.is_forcing(plies - 1);
    let is_lost = is_forced
        && can_castle(&branch.before, side)
        && (3..=5).contains(&branch.at(plies).king(side).file())
        && (can_castle(branch.other_last(), side) || castles(&branch.other, side).is_some());
    is_lost.then(|| Point::new(Cause::CastlingLost, plies, 90))
}

/// The king could have castled at once, and now does not get away.
fn in_centre(branch: &Branch) -> Option<Point> {
    let side = !branch.actor;
    let square = branch.at(0).king(side);
    let is_caught = branch.error().is_some()
        && castles(&branch.other, side) == Some(0)
        && castles(&branch.line, side).is_none()
        && CENTRE_FILES.contains(&square.file());
    is_caught.then(|| Point::new(Cause::KingInCentre { square }, 0, 95))
}
