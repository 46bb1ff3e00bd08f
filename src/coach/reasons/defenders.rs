//! Tactics that work on a defender, or on the order of captures.

use super::{
    Cause,
    branch::{Point, plain_move},
};
use crate::{
    chess::board::{Move, Position, Role, Square},
    engine::tactics::{Combination, Placed, Sequence},
};

/// The move before the winning capture takes its defender, or makes that leave.
pub fn undermining(combination: &Combination) -> Option<Point> {
    let (line, ply) = (&combination.line, combination.payoff.checked_sub(2)?);
    let [blow, answer, capture] = [0, 1, 2].map(|later| line.moves[ply + later]);
    let (before, last) = (&line.positions[ply], &line.positions[ply + 2]);
    let square = capture.to();
    let ward =
        Placed::on(before, square).filter(|_| ![blow.to(), answer.to()].contains(&square))?;
    let guards = |position: &Position| position.attackers(square, position.side(!before.turn()));
    let attackers = before.attackers(square, before.side(before.turn()));
    let was_winnable =
        attackers.into_iter().any(|from| before.exchange_value(plain_move(from, square)) > 0);
    if was_winnable || last.exchange_value(capture) <= 0 {
        return None;
    }
    let defender = |at: Square| Placed::on(before, at).filter(|_| guards(before).contains(at));
    let (ward, is_taken_back) = (Some(ward.role), answer.to() == blow.to());
    let cause = match defender(blow.to()) {
        Some(defender) => Cause::DefenderRemoved { defender, square, ward },
        None => {
            let defender =
                defender(answer.from()).filter(|_| !guards(last).contains(answer.to()))?;
            if is_taken_back && before.victim(blow).is_some() && defender.role != Role::King {
                Cause::Overload { defender, squares: [blow.to(), square] }
            } else if is_taken_back || is_attacked(&line.positions[ply + 1], blow, defender) {
                Cause::Deflection { defender, square, ward }
            } else {
                return None;
            }
        }
    };
    Some(Point::new(cause, ply + 1, 0))
}

fn is_attacked(after: &Position, mv: Move, target: Placed) -> bool {
    after.piece_at(mv.to()).is_some_and(|piece| after.attacks(piece, mv.to(), target.square))
}

/// A recapture is put off for a check or another capture. `previous` led to the line.
pub fn in_between(line: &Sequence, previous: Option<&(Position, Move)>) -> Option<Point> {
    let at = |ply: usize| {
        let (position, last) = match ply.checked_sub(1) {
            None => previous.map(|(position, mv)| (position, *mv))?,
            Some(ply) => (&line.positions[ply], *line.moves.get(ply)?),
        };
        let &[first, answer, recapture] = line.moves.get(ply..ply + 3)? else { return None };
        let (square, now) = (last.to(), &line.positions[ply]);
        let is_in_between = position.victim(last).is_some()
            && now.legal_moves().any(|mv| mv.to() == square && now.exchange_value(mv) >= 0)
            && first.to() != square
            && line.is_forcing(ply)
            && answer.from() != square
            && recapture.to() == square;
        let is_check = line.positions[ply + 1].in_check();
        is_in_between.then(|| Point::new(Cause::InBetweenMove { square, is_check }, ply + 3, 80))
    };
    at(0).or_else(|| at(2))
}
