//! What the error itself does to make its punishment possible.

use super::{
    Cause,
    branch::{Branch, Point, plain_move, safe_moves},
};
use crate::{
    chess::board::{Move, Position, Square, aligned_step},
    engine::tactics::Placed,
};

/// A piece with no more safe moves than this is badly placed.
const FEW_MOVES: usize = 2;

/// For a line that wins material by taking the piece that has moved.
pub fn loss_of_mover(branch: &Branch) -> Option<Point> {
    let (mv, reply) = (branch.error()?, *branch.line.moves.first()?);
    let (before, after) = (&branch.before, branch.at(0));
    if reply.to() != mv.landing() || before.exchange_value(mv) >= 0 {
        return None;
    }
    let cause = match before.victim(mv) {
        Some(role) => Cause::LosingCapture {
            target: Placed { role, square: mv.victim_square() },
            guard: Placed::on(after, reply.from())?,
        },
        None if after.exchange_value(reply) <= 0 => return None,
        None => Cause::UnsafeSquare {
            piece: Placed::on(after, reply.to())?,
            attacker: Placed::on(after, reply.from())?,
        },
    };
    Some(Point::new(cause, 1, 0))
}

pub fn wrong_capture(branch: &Branch) -> Option<Point> {
    let (mv, best, before) = (branch.error()?, *branch.other.moves.first()?, &branch.before);
    let is_same_prize = before.victim(mv).is_some() && best.to() == mv.to();
    let piece = before.mover(mv).role();
    (is_same_prize && best.from() != mv.from())
        .then(|| Point::new(Cause::WrongCapture { piece }, 0, 45))
}

/// The reply was impossible or unsafe until the error moved a piece out of its way, or off guard.
pub fn opening_for_reply(branch: &Branch) -> Option<Point> {
    let (mv, reply) = (branch.error()?, *branch.line.moves.first()?);
    let (before, after, square) = (&branch.before, branch.at(0), reply.to());
    if mv.is_castle()
        || reply.is_castle()
        || reply.victim_square() != square
        || square == mv.to()
        || square == mv.from()
    {
        return None;
    }
    let attacker = Placed::on(after, reply.from())?;
    if attacker.role.slides() && is_between(reply.from(), mv.from(), square) {
        return Some(Point::new(Cause::LineOpened { attacker }, 1, 50));
    }
    let value = |position: &Position| position.exchange_value(plain_move(reply.from(), square));
    let ward = after.piece_at(square).map(|piece| piece.role());
    let enough = i32::from(ward.is_some());
    if value(before) >= enough || value(after) < enough {
        return None;
    }
    let guards = |position: &Position| position.attackers(square, position.side(before.turn()));
    let cause = if guards(before).contains(mv.from()) && !guards(after).contains(mv.to()) {
        Cause::GuardLeft { guard: before.mover(mv).role(), square, ward }
    } else {
        let guard = guards(before).find(|&guard| is_between(guard, mv.to(), square));
        Cause::GuardBlocked { guard: Placed::on(after, guard?)?, square, ward }
    };
    Some(Point::new(cause, 1, 50))
}

/// The better move would have made the reply to the error unsafe, or taken its prize away.
pub fn prevention(branch: &Branch) -> Option<Point> {
    let (&best, &[error, reply, ..]) = (branch.line.moves.first()?, &branch.other.moves[..]) else {
        return None;
    };
    let (before, guarded, square) = (&branch.before, branch.at(1), reply.to());
    if !branch.is_missed
        || branch.line.is_forcing(0)
        || [error.to(), best.to()].contains(&square)
        || reply.is_castle()
    {
        return None;
    }
    let ward = branch.other.positions[1].piece_at(square).map(|piece| piece.role());
    let enough = i32::from(ward.is_some());
    let pays =
        |position: &Position| position.exchange_value(plain_move(reply.from(), square)) >= enough;
    let is_flight = ward.is_some() && best.from() == square;
    let is_stopped = pays(before)
        && pays(&branch.other.positions[1])
        && (is_flight || guarded.is_legal(reply) && !pays(guarded));
    let piece = branch.other.positions[1].mover(reply).role();
    is_stopped.then(|| Point::new(Cause::Prevention { piece, square, ward, is_flight }, 1, 76))
}

fn is_between(from: Square, middle: Square, to: Square) -> bool {
    let step = aligned_step(from, to);
    step != 0 && aligned_step(from, middle) == step && aligned_step(middle, to) == step
}

/// The piece goes where it can do little, and stays.
pub fn passive_piece(branch: &Branch) -> Option<Point> {
    let mv = branch.error().filter(|&mv| is_quiet_piece_move(&branch.before, mv))?;
    let piece = Placed::on(branch.at(0), mv.to())?;
    let moves = safe_moves(branch.at(0), mv.to());
    let is_passive = moves <= FEW_MOVES
        && safe_moves(&branch.before, mv.from()) >= moves + 2
        && branch.last().piece_at(mv.to()) == branch.at(0).piece_at(mv.to())
        && safe_moves(branch.last(), mv.to()) <= FEW_MOVES + 1;
    is_passive.then(|| Point::new(Cause::PassivePiece { piece, moves }, 0, 39))
}

fn is_quiet_piece_move(position: &Position, mv: Move) -> bool {
    position.non_pawn_pieces(position.turn()).contains(mv.from()) && !position.is_noisy(mv)
}
