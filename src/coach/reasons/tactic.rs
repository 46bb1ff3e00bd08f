//! How a combination mates or wins material.

use super::{
    Cause,
    branch::{NEAR, Point, newly_attacked},
    defenders::{in_between, undermining},
    king::mating_attack,
};
use crate::{
    chess::board::{Move, Position, Square},
    engine::tactics::{Combination, Finding, Motif, PinUsage, Placed, Sequence},
};

/// A longer mate is only told as forced.
const LONGEST_COUNTED: i32 = 5;

/// For a line that mates in so many moves.
pub fn mate(line: &Sequence, moves: i32, is_back_rank: bool) -> Vec<Point> {
    let cause = match moves {
        ..=LONGEST_COUNTED if is_back_rank => Cause::BackRankMate { moves },
        _ => Cause::Mate { moves: Some(moves).filter(|&moves| moves <= LONGEST_COUNTED) },
    };
    let attack = mating_attack(line).filter(|_| moves > 1 && !is_back_rank);
    let causes = std::iter::once(cause).chain(attack);
    causes.map(|cause| Point::new(cause, line.moves.len(), 0)).collect()
}

/// The means by which material is won. `previous` is the move that led to the line.
pub fn means(combination: &Combination, previous: Option<&(Position, Move)>) -> Option<Point> {
    let line = &combination.line;
    let motif = combination.findings.first().and_then(|finding| motif(combination, finding));
    if motif.as_ref().is_some_and(|point| point.plies == 1) {
        return recapture(combination, previous).or(motif);
    }
    let later = [motif, undermining(combination), in_between(line, previous)];
    let first = later.into_iter().flatten().filter(|point| {
        let is_near = point.plies <= NEAR || matches!(point.cause, Cause::Promotion { .. });
        is_near && point.plies <= combination.shown
    });
    (first.min_by_key(|point| point.plies))
        .or_else(|| double_attack(combination))
        .or_else(|| recapture(combination, previous))
        .or_else(|| plain_capture(combination))
}

fn motif(combination: &Combination, &Finding { ply, motif }: &Finding) -> Option<Point> {
    let cause = match motif {
        Motif::BackRankMate => return None,
        Motif::Hanging(piece) => Cause::HangingPiece { piece },
        Motif::Trapped(piece) => Cause::TrappedPiece { piece },
        Motif::Fork(targets) => Cause::Fork { targets },
        Motif::Skewer { front, behind } => Cause::Skewer { front, behind },
        Motif::Discovery { attacker, target } => Cause::DiscoveredAttack { attacker, target },
        Motif::Pin { pinned, behind, usage } => match usage {
            PinUsage::Creates => Cause::Pin { pinned, behind },
            PinUsage::PilesOn => Cause::PinnedTarget { pinned, behind },
            PinUsage::Ignores => Cause::PinnedDefender { pinned, behind },
        },
        Motif::Promotion(square) => {
            Cause::Promotion { square, price: price_of_promotion(combination, ply, square) }
        }
    };
    Some(Point::new(cause, ply + 1, 0))
}

/// A line may put off a capture that the defender cannot do without.
fn price_of_promotion(combination: &Combination, ply: usize, square: Square) -> Option<Placed> {
    let line = &combination.line;
    if line.capture_of(square, ply + 1).is_some_and(|taken| taken < combination.shown) {
        return None;
    }
    let (after, promoted) = (&line.positions[ply + 1], line.moves[ply].promotion()?);
    let role = |capture: Move| after.mover(capture).role();
    let costs_its_piece = |&capture: &Move| {
        let net = promoted.value() - role(capture).value();
        capture.to() == square && net > 0 && after.exchange_value(capture) == net
    };
    let capture = after.legal_moves().filter(costs_its_piece).min_by_key(|&mv| role(mv))?;
    Placed::on(after, capture.from())
}

/// A move that attacks two things, of which one falls next.
fn double_attack(combination: &Combination) -> Option<Point> {
    let (line, ply) = (&combination.line, combination.payoff.checked_sub(2)?);
    if ply >= NEAR || line.moves[ply + 1].to() == line.moves[ply].to() {
        return None;
    }
    let (targets, falls) = (newly_attacked(line, ply), line.moves[ply + 2].to());
    let prize = *targets.iter().find(|target| target.square == falls)?;
    let other = *targets.iter().find(|&&target| target != prize)?;
    let targets = if prize.worth() > other.worth() { [prize, other] } else { [other, prize] };
    Some(Point::new(Cause::DoubleAttack { targets }, ply + 1, 0))
}

fn first_victim(combination: &Combination) -> Option<Placed> {
    let (position, mv) = (&combination.line.positions[0], combination.line.moves[0]);
    let piece = Placed { role: position.victim(mv)?, square: mv.victim_square() };
    (combination.payoff == 0).then_some(piece)
}

fn recapture(combination: &Combination, previous: Option<&(Position, Move)>) -> Option<Point> {
    let (piece, (before, mv)) = (first_victim(combination)?, previous?);
    let is_trade = before.victim(*mv).is_some_and(|role| role.value() >= piece.role.value());
    (is_trade && mv.to() == piece.square).then(|| Point::new(Cause::Recapture { piece }, 1, 0))
}

fn plain_capture(combination: &Combination) -> Option<Point> {
    let (line, position) = (&combination.line, &combination.line.positions[0]);
    let mv = line.moves[0];
    let piece = Placed::on(position, mv.to()).filter(|_| position.exchange_value(mv) > 0)?;
    let trades = (0..=combination.payoff).all(|ply| line.moves[ply].to() == piece.square);
    let [attackers, defenders] = [position.turn(), !position.turn()]
        .map(|side| position.attackers(piece.square, position.side(side)).size());
    let is_safe = !line.positions[1].is_attacked(piece.square, !position.turn());
    let attacker = position.mover(mv).role();
    let cause = match defenders {
        _ if !trades => return None,
        0 if is_safe => Cause::HangingPiece { piece },
        1.. if attacker.value() < piece.role.value() => Cause::AttackedPiece { piece, attacker },
        1.. if attackers > defenders => Cause::Outnumbered { piece, attackers, defenders },
        _ => return None,
    };
    Some(Point::new(cause, 1, 0))
}
