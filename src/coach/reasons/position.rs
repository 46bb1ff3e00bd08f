//! Lasting differences between the two lines: pawns, squares, files and room.

use super::{
    Cause,
    branch::{Branch, Point, safe_moves, shielded},
};
use crate::{
    chess::board::{Color, Position, Role, Square, SquareSet},
    engine::tactics::{
        Placed,
        pawns::{doubled, file_state, is_outpost, isolated},
    },
};

/// By this many safe moves the balance must differ between the lines, and favour the actor.
const FREER: i32 = 7;

pub fn points(branch: &Branch) -> Vec<Point> {
    let mut points: Vec<Point> =
        [weak_pawns, bishop_pair, activity].iter().filter_map(|find| find(branch)).collect();
    for (ply, piece) in branch.leading_moves() {
        for find in [pin, outpost, invasion, open_file, space, pawn_break] {
            if let Some((cause, weight)) = find(branch, ply, piece) {
                points.push(Point::new(cause, ply + 1, weight - 3 * ply as i32));
            }
        }
    }
    points
}

fn weak_pawns(branch: &Branch) -> Option<Point> {
    let side = !branch.actor;
    if let Some((plies, square)) = branch.brings_pawn(|position| doubled(position, side)) {
        let is_isolated = isolated(branch.last(), side).contains(square);
        let weight = if is_isolated { 60 } else { 38 };
        return Some(Point::new(Cause::DoubledPawns { square }, plies, weight));
    }
    let (plies, square) = branch.brings_pawn(|position| isolated(position, side))?;
    (plies <= 3).then(|| Point::new(Cause::IsolatedPawn { square }, plies, 36))
}

fn bishop_pair(branch: &Branch) -> Option<Point> {
    let has_pair = |position: &Position, side| position.pieces(side, Role::Bishop).has_several();
    let actor = branch.actor;
    let plies =
        branch.brings(|position| has_pair(position, actor) && !has_pair(position, !actor))?;
    (plies <= 3).then(|| Point::new(Cause::BishopPair, branch.line.pause_from(plies), 39))
}

fn activity(branch: &Branch) -> Option<Point> {
    let room = |position: &Position, side: Color| -> usize {
        position.non_pawn_pieces(side).map(|square| safe_moves(position, square)).sum()
    };
    let both = |position: &Position| [branch.actor, !branch.actor].map(|side| room(position, side));
    let lead = |position: &Position| both(position)[0] as i32 - both(position)[1] as i32;
    let plies = branch.line.pause_from(3).min(branch.end);
    let kept = lead(branch.at(plies)).min(lead(branch.last()));
    let excess = kept - lead(branch.other_last());
    let cause = Cause::Activity { moves: both(branch.at(plies)) };
    (kept >= FREER && excess >= FREER).then(|| Point::new(cause, plies, (15 + excess).min(35)))
}

fn rank(branch: &Branch, square: Square) -> u8 {
    square.relative(branch.actor).rank()
}

fn pin(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let after = branch.at(ply + 1);
    let pinned = Placed::all(after, after.non_pawn_pieces(!branch.actor));
    let lineup = |pinned: Placed| {
        let behind = shielded(after, pinned, SquareSet::of(piece.square))?;
        Some((Cause::Pin { pinned, behind }, 66))
    };
    pinned.into_iter().find_map(lineup).filter(|_| branch.survives(ply))
}

fn outpost(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let after = branch.at(ply + 1);
    (piece.role == Role::Knight
        && (4..=5).contains(&rank(branch, piece.square))
        && (1..=6).contains(&piece.square.file())
        && is_outpost(after, branch.actor, piece.square)
        && after.is_attacked_by_pawn(piece.square, branch.actor)
        && branch.survives(ply))
    .then_some((Cause::Outpost { piece }, 64))
}

fn invasion(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let deep = match piece.role {
        Role::Knight | Role::Queen => 5,
        Role::Rook => 6,
        _ => return None,
    };
    let mv = branch.line.moves[ply];
    (rank(branch, piece.square) >= deep
        && rank(branch, mv.from()) < deep
        && !branch.at(ply).is_noisy(mv)
        && branch.at(ply).pieces(!branch.actor, Role::Pawn).size() >= 3
        && branch.survives(ply))
    .then_some((Cause::Invasion { piece }, 58))
}

fn open_file(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let (after, file) = (branch.at(ply + 1), piece.square.file());
    (piece.role == Role::Rook
        && branch.line.moves[ply].from().file() != file
        && file_state(after, branch.actor, file) == 0
        && after.role(Role::Pawn).size() >= 8
        && (after.pieces(!branch.actor, Role::Rook) & SquareSet::file(file)).is_empty()
        && branch.survives(ply))
    .then_some((Cause::OpenFile { square: piece.square }, 44))
}

fn space(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let square = piece.square;
    let is_forward = matches!((square.file(), rank(branch, square)), (3..=4, 3..=5) | (2 | 5, 4));
    (piece.role == Role::Pawn
        && is_forward
        && !branch.is_ending()
        && !branch.at(ply).is_noisy(branch.line.moves[ply])
        && branch.last().pieces(branch.actor, Role::Pawn).contains(square)
        && !branch.other_last().pieces(branch.actor, Role::Pawn).contains(square)
        && branch.survives(ply))
    .then_some((Cause::Space { square }, 41))
}

/// A pawn steps up to another, and one of them is taken soon.
fn pawn_break(branch: &Branch, ply: usize, piece: Placed) -> Option<(Cause, i32)> {
    let (after, square) = (branch.at(ply + 1), piece.square);
    let targets = SquareSet::of(square).pawn_targets(branch.actor);
    let target = (targets & after.pieces(!branch.actor, Role::Pawn)).first()?;
    let mut soon = branch.line.moves.iter().skip(ply + 1).take(4);
    (piece.role == Role::Pawn
        && !branch.at(ply).is_noisy(branch.line.moves[ply])
        && soon.any(|mv| [(square, target), (target, square)].contains(&(mv.from(), mv.to()))))
    .then_some((Cause::PawnBreak { square, target }, 46))
}
