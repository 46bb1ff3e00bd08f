//! How a side that was losing gets a draw.

use super::{
    Cause,
    branch::{Branch, Point},
};
use crate::{
    chess::{
        board::{Color, Position, Role, Square, SquareSet},
        game::{Game, Outcome},
    },
    coach::Analyst,
    engine::{search::Limits, tactics::Sequence},
};

/// A draw that is certain outweighs all but a mate.
pub const CERTAIN: i32 = 2000;
const KNOWN: i32 = 260;
/// In centipawns: up to this, an ending that is known to be drawn is scored as if it were.
const DRAWISH: i32 = 90;
const NODES: u64 = 60_000;
const LONGEST: usize = 9;

/// For an error that ends the game, or lets a draw be claimed.
pub fn at_once(after: &Position, outcome: Outcome) -> Option<Point> {
    let cause = match outcome {
        Outcome::Checkmate(_) => return None,
        Outcome::Stalemate => Cause::Stalemate { king: after.king(after.turn()) },
        Outcome::InsufficientMaterial => Cause::DrawnMaterial,
        Outcome::ThreefoldRepetition | Outcome::FivefoldRepetition => Cause::Repetition,
        Outcome::FiftyMoves | Outcome::SeventyFiveMoves => Cause::FiftyMoves,
    };
    Some(Point::new(cause, 0, CERTAIN))
}

/// `history` holds the positions of the game that can come again.
pub fn in_line(branch: &Branch, history: &[Position]) -> Option<Point> {
    if branch.score.0.abs() > DRAWISH || branch.other_score.0 >= branch.score.0 {
        return None;
    }
    let forced = (branch.score.0 == 0).then(|| forced(&branch.line, history)).flatten();
    forced.or_else(|| known_ending(branch))
}

fn forced(line: &Sequence, history: &[Position]) -> Option<Point> {
    let plies = line.moves.len();
    let last = &line.positions[plies];
    if !last.has_legal_move() {
        return Some(Point::new(Cause::Stalemate { king: last.king(last.turn()) }, plies, CERTAIN));
    }
    if last.halfmove_clock() >= 100 {
        return Some(Point::new(Cause::FiftyMoves, plies, CERTAIN));
    }
    let mut earlier = history.iter().chain(&line.positions[..plies]);
    if !earlier.any(|position| position.hash() == last.hash()) || has_way_out(last, line.attacker())
    {
        return None;
    }
    // A sacrifice or a quiet move may come before the checks.
    let mut turns = (0..plies).step_by(2).skip(usize::from(plies > 4));
    if turns.all(|ply| line.positions[ply + 1].in_check()) {
        return Some(Point::new(Cause::PerpetualCheck, plies, CERTAIN));
    }
    (plies <= LONGEST).then(|| Point::new(Cause::Repetition, plies, 60))
}

/// A search takes one repetition for a draw. Only a fresh one shows whether the next can be avoided.
fn has_way_out(position: &Position, actor: Color) -> bool {
    let line = Analyst::default().search(&Game::new(position.clone()), &Limits::nodes(NODES));
    line.score.0 * position.turn().sign() * actor.sign() < -DRAWISH
}

fn known_ending(branch: &Branch) -> Option<Point> {
    let actor = branch.actor;
    let last = branch.line.moves.len().min(LONGEST);
    let reached = |holds: &dyn Fn(&Position) -> bool| {
        let lasts = |&ply: &usize| (ply..=last).all(|later| holds(branch.at(later)));
        let first = (0..=last).filter(|&ply| branch.line.is_settled(ply)).find(lasts);
        first.filter(|_| !holds(branch.other_last()))
    };
    if let Some(plies) = reached(&|position| held_corner(position, actor).is_some()) {
        let corner = held_corner(branch.at(plies), actor)?;
        return Some(Point::new(Cause::Fortress { corner }, plies, KNOWN));
    }
    if let Some(plies) = reached(&|position| has_too_little(position, !actor)) {
        return Some(Point::new(Cause::DrawnMaterial, plies, KNOWN));
    }
    let plies = reached(&has_opposite_bishops).filter(|_| !has_opposite_bishops(&branch.before))?;
    Some(Point::new(Cause::OppositeBishops, plies, 150))
}

/// Without pawns, a lead of one minor piece does not win.
fn has_too_little(position: &Position, side: Color) -> bool {
    let worth = |side: Color| -> i32 {
        position.placed(position.non_pawn_pieces(side)).map(|(_, piece)| piece.role().value()).sum()
    };
    position.pieces(side, Role::Pawn).is_empty()
        && worth(side) <= Role::Rook.value()
        && worth(side) - worth(!side) <= Role::Bishop.value()
}

/// Where the other side has only pawns on one rook's file, and no piece that could drive this
/// side's king from their corner.
fn held_corner(position: &Position, side: Color) -> Option<Square> {
    let pawns = position.pieces(!side, Role::Pawn);
    let file = pawns.first()?.file();
    let corner = Square::new(file, side.relative_rank(0));
    let is_wrong_bishop = |square: Square| {
        position.role(Role::Bishop).contains(square) && square.is_dark() != corner.is_dark()
    };
    (matches!(file, 0 | 7)
        && (pawns - SquareSet::file(file)).is_empty()
        && position.non_pawn_pieces(!side).all(is_wrong_bishop)
        && position.king(side).distance(corner) <= 2)
        .then_some(corner)
}

fn has_opposite_bishops(position: &Position) -> bool {
    let colour = |side: Color| {
        let pieces = position.non_pawn_pieces(side);
        let bishop = (pieces & position.role(Role::Bishop)).first();
        bishop.filter(|_| !pieces.has_several()).map(Square::is_dark)
    };
    matches!(Color::ALL.map(colour), [Some(white), Some(black)] if white != black)
}
