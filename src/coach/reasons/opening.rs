//! Development and castling.

use super::{
    Cause,
    branch::{Branch, Point, endangered, has_queen},
    king::castles,
};
use crate::{
    chess::board::{Color, Position, Role, SquareSet},
    engine::tactics::Placed,
};

pub fn points(branch: &Branch) -> Vec<Point> {
    [slow_development, castling].iter().filter_map(|find| find(branch)).collect()
}

fn undeveloped(position: &Position, side: Color) -> SquareSet {
    let minors = position.pieces(side, Role::Knight) | position.pieces(side, Role::Bishop);
    minors & SquareSet::rank(side.relative_rank(0))
}

/// The error moves a wing pawn, the queen or a piece that is out already, where the better line
/// develops.
fn slow_development(branch: &Branch) -> Option<Point> {
    let (mv, side, before) = (branch.error()?, !branch.actor, &branch.before);
    let (home, best) = (undeveloped(before, side), *branch.other.moves.first()?);
    let is_slow = match before.mover(mv).role() {
        Role::Pawn => matches!(mv.from().file(), 0 | 7),
        _ => !home.contains(mv.from()) && !mv.is_castle(),
    };
    let is_lost_time = branch.is_opening()
        && is_slow
        && home.has_several()
        && !before.in_check()
        && !before.is_noisy(mv)
        && !endangered(before).contains(mv.from())
        && (home.contains(best.from()) || best.is_castle());
    let undeveloped = Placed::all(before, home);
    is_lost_time.then(|| Point::new(Cause::SlowDevelopment { undeveloped }, 0, 48))
}

/// The actor castles at once, and in the other line not at all.
fn castling(branch: &Branch) -> Option<Point> {
    let is_gained = castles(&branch.line, branch.actor) == Some(0)
        && castles(&branch.other, branch.actor).is_none()
        && has_queen(branch.last(), !branch.actor);
    is_gained.then(|| Point::new(Cause::Castling, 1, 55))
}
