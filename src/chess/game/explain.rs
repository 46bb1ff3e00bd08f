//! Says why a move is illegal, in a beginner's terms.

use super::san::Pattern;
use crate::chess::board::{Piece, Position, Role, Square, aligned_step};

/// For the text of a move that fits no legal one.
pub fn why_illegal(position: &Position, text: &str) -> Option<String> {
    let king = position.king(position.turn());
    match Pattern::of(text)? {
        Pattern::Castle { kingside } => Some(why_no_castling(position, kingside).into()),
        Pattern::Step { role, file, rank, to, .. } => {
            let fits = |from: &Square| {
                file.is_none_or(|file| file == from.file())
                    && rank.is_none_or(|rank| rank == from.rank())
            };
            let own = role.map_or(position.side(position.turn()), |role| {
                position.pieces(position.turn(), role)
            });
            let movers: Vec<Square> = own.filter(fits).collect();
            Some(match (&movers[..], file.zip(rank)) {
                ([], Some((file, rank))) => {
                    format!(
                        "{} has no {} on {}",
                        position.turn(),
                        role.map_or("piece", Role::name),
                        Square::new(file, rank)
                    )
                }
                ([], None) => {
                    format!("{} has no {} that could go to {to}", position.turn(), role?.name())
                }
                (&[from], _)
                    if from == king && from.rank() == to.rank() && from.distance(to) == 2 =>
                {
                    why_no_castling(position, to.file() > from.file()).into()
                }
                _ => why_no_step(position, &movers, to)?,
            })
        }
    }
}

fn why_no_castling(position: &Position, kingside: bool) -> &'static str {
    let king = position.king(position.turn());
    let mut rooks = position.castling_rooks() & position.side(position.turn());
    match rooks.find(|rook| (rook.file() > king.file()) == kingside) {
        None => "castling needs a king and a rook that have never moved",
        Some(_) if position.in_check() => "a king cannot castle out of check",
        Some(rook)
            if position
                .first_along(king, aligned_step(king, rook))
                .is_some_and(|(at, _)| at != rook) =>
        {
            "castling needs the squares between the king and the rook to be empty"
        }
        Some(_) => "a castling king must cross and reach only free squares that are not attacked",
    }
}

fn why_no_step(position: &Position, movers: &[Square], to: Square) -> Option<String> {
    let us = position.turn();
    let piece = position.piece_at(*movers.first()?)?;
    let (name, occupant) = (piece.role().name(), position.piece_at(to));
    let reaches = |&from: &Square| match piece.role() {
        Role::Pawn if occupant.is_none() && position.en_passant() != Some(to) => {
            let ahead = from.offset(us.forward());
            let may_leap = us.relative_rank(from.rank()) == 1 && position.piece_at(ahead).is_none();
            ahead == to || may_leap && ahead.offset(us.forward()) == to
        }
        _ => position.attacks(piece, from, to),
    };
    Some(match occupant.filter(|occupant| occupant.color() == us) {
        Some(own) => format!("{us}'s own {} is on {to}", own.role().name()),
        None if !movers.iter().any(reaches)
            && let Some((square, other)) =
                movers.iter().find_map(|&from| blocker(position, from, to)) =>
        {
            let (other, gait) = (other.role().name(), gait(piece.role()));
            format!("the {other} on {square} is in the way: a {name} moves {gait}")
        }
        None if !movers.iter().any(reaches) => {
            format!("no {name} can get to {to} that way: a {name} moves {}", gait(piece.role()))
        }
        None if piece.role() == Role::King => format!("the king would be in check on {to}"),
        None if position.in_check() => {
            "the king is in check: move it, block the check or capture the attacker".into()
        }
        None if piece.role() == Role::Pawn
            && us.relative_rank(to.rank()) == 7
            && position.legal_moves().any(|mv| mv.to() == to && movers.contains(&mv.from())) =>
        {
            "a pawn becomes a queen, a rook, a bishop or a knight".into()
        }
        None if position.legal_moves().any(|mv| mv.to() == to && movers.contains(&mv.from())) => {
            "only a pawn on the last rank is promoted".into()
        }
        None => format!("that {name} is pinned: moving it there would expose its king to check"),
    })
}

/// What stands between a bishop, a rook or a queen and a square on one of its lines.
fn blocker(position: &Position, from: Square, to: Square) -> Option<(Square, Piece)> {
    let (step, is_straight) =
        (aligned_step(from, to), from.file() == to.file() || from.rank() == to.rank());
    let slides = match position.piece_at(from)?.role() {
        Role::Bishop => !is_straight,
        Role::Rook => is_straight,
        role => role == Role::Queen,
    };
    (slides && step != 0).then(|| position.first_along(from, step))?
}

/// Completes "a knight moves ...".
pub fn gait(role: Role) -> &'static str {
    match role {
        Role::Pawn => "one free square ahead (or two, at first), and captures diagonally ahead",
        Role::Knight => "in an L, two squares one way and one to the side, and may jump",
        Role::Bishop => "along a diagonal, without jumping",
        Role::Rook => "along a rank or a file, without jumping",
        Role::Queen => "along a rank, a file or a diagonal, without jumping",
        Role::King => "one square in any direction, never into check",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::Game;

    #[test]
    fn each_kind_of_illegal_move_gets_its_own_reason() {
        for (moves, text, reason) in [
            ("", "e5", "a pawn moves"),
            ("", "Bc4", "the pawn on e2 is in the way"),
            ("", "Bf3", "no bishop can get to f3"),
            ("", "Nd2", "own pawn"),
            ("", "e7e5", "White has no piece on e7"),
            ("", "e4=Q", "last rank"),
            ("", "e1g1", "to be empty"),
            ("e4 e5 Ke2 a6 Ke1 a5", "O-O", "never moved"),
            ("d4 e6 c4 Bb4+", "a3", "is in check"),
            ("d4 e6 Nc3 Bb4", "Ne4", "pinned"),
            ("e4 d5 a3 Bg4", "Ke2", "would be in check on e2"),
            ("e4 b6 Nf3 Ba6 g3 h6 Bg2 h5", "O-O", "not attacked"),
        ] {
            let explained = why_illegal(Game::of("", moves).position(), text).unwrap();
            assert!(explained.contains(reason), "{text}: {explained}");
        }
    }
}
