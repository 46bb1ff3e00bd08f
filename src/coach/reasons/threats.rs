//! Threats, which are found by letting a side move twice.

use super::{
    Cause,
    branch::{Branch, Point, endangered, newly_attacked, shielded},
};
use crate::{
    chess::{
        board::{Move, Position, Role, SquareSet},
        game::Game,
    },
    coach::Analyst,
    engine::{
        search::{Limits, Score},
        tactics::{Combination, Finding, Motif, Placed},
    },
};

const NODES: u64 = 4000;
const PAWN: i32 = Role::Pawn.value();

/// What the other side would win if the side to move passed, by this move or by any.
fn after_pass(
    position: &Position,
    first: Option<Move>,
    analyst: &mut Analyst,
) -> Option<(Combination, Score)> {
    let passed = (!position.in_check()).then(|| position.after(Move::NONE))?;
    if first.is_some_and(|mv| !passed.is_legal(mv)) {
        return None;
    }
    let limits = Limits { moves: Vec::from_iter(first), ..Limits::nodes(NODES) };
    let line = analyst.search(&Game::new(passed.clone()), &limits);
    Some((Combination::of(&[passed], &line.moves, line.score)?, line.score))
}

/// The punishing line, which mates or wins this much, would have worked before the error too.
pub fn ignored(branch: &Branch, real: &Combination, analyst: &mut Analyst) -> Option<Point> {
    let (mv, line) = (branch.error()?, &branch.line);
    let is_mover_involved = line.capture_of(mv.landing(), 0).is_some_and(|ply| ply <= real.payoff)
        || real.mate.is_some() && branch.before.mover(mv).role() == Role::King;
    // A quiet move often works only because of the error, though a short search finds it before too.
    if is_mover_involved || real.mate.is_none() && !line.is_forcing(0) {
        return None;
    }
    let (threat, score) = after_pass(&branch.before, Some(line.moves[0]), analyst)?;
    let prize = |one: &Combination| one.line.moves[one.payoff].to();
    let is_same = match real.mate {
        Some(moves) => threat.mate.is_some_and(|threatened| threatened <= moves),
        None => {
            (prize(&threat) == prize(real)
                || real.payoff == 0 && branch.before.piece_at(prize(real)).is_some())
                && branch.before.en_passant().is_none()
                && threat.gain_since(&branch.before) >= real.gain_since(branch.at(0)).min(2 * PAWN)
                && score.0 >= branch.other_score.0 + PAWN
        }
    };
    is_same.then(|| Point::new(Cause::IgnoredThreat, 1, 0))
}

/// What one of the actor's first moves threatens.
pub fn made(branch: &Branch, analyst: &mut Analyst) -> Option<Point> {
    for (ply, _) in branch.leading_moves() {
        let is_taken =
            branch.line.capture_of(branch.line.moves[ply].landing(), ply + 1) == Some(ply + 1);
        if !is_taken
            && let Some((threat, score)) = after_pass(branch.at(ply + 1), None, analyst)
            && let Some((cause, weight)) = name(branch, ply, &threat, score)
        {
            return Some(Point::new(cause, ply + 1, weight));
        }
    }
    None
}

/// The cause and weight of a threat, if it is the doing of the move at this ply.
fn name(branch: &Branch, ply: usize, threat: &Combination, score: Score) -> Option<(Cause, i32)> {
    let (after, mv) = (branch.at(ply + 1), branch.line.moves[ply]);
    let (first, blow) = (threat.line.moves[0], threat.line.moves[threat.payoff]);
    if let Some(moves) = threat.mate {
        return (moves <= 2).then_some((Cause::MateThreat { square: blow.to(), moves }, 120));
    }
    let gain = threat.gain_since(after);
    if threat.payoff > 2 || score.0 < branch.score.0 + gain.min(3 * PAWN) / 2 {
        return None;
    }
    if let Some(Finding { ply: 0, motif: Motif::Fork(_) }) = threat.findings.first() {
        let is_new = first.from() == mv.landing() && gain >= 2 * PAWN;
        return is_new.then_some((Cause::ForkThreat { square: first.to() }, 100));
    }
    let targets = newly_attacked(&branch.line, ply);
    let target = *targets.iter().find(|target| target.square == blow.to())?;
    if target.role == Role::Pawn {
        let is_plain = threat.payoff == 0 && score.0 >= branch.score.0 + PAWN;
        return is_plain.then_some((Cause::Threat { target }, 42));
    }
    Some(
        match (
            &targets[..],
            shielded(after, target, after.side(branch.actor) - SquareSet::of(mv.landing())),
        ) {
            _ if gain < 2 * PAWN => return None,
            (&[first, second, ..], _) if second.role != Role::Pawn => {
                (Cause::DoubleAttack { targets: [first, second] }, 110)
            }
            (_, Some(behind)) => (Cause::PinnedTarget { pinned: target, behind }, 110),
            _ => (Cause::Threat { target }, 60),
        },
    )
}

/// One of the actor's first moves attacks a piece, which has to move.
pub fn tempo(branch: &Branch) -> Option<Point> {
    let has_just_moved = |piece: &Placed| branch.error().is_some_and(|mv| mv.to() == piece.square);
    if let Some(piece) = chased(branch, 0).filter(has_just_moved).filter(|_| branch.is_opening()) {
        return Some(Point::new(Cause::LostTime { piece }, 2, 70));
    }
    let at =
        |ply: usize| Some(Point::new(Cause::Tempo { piece: chased(branch, ply)? }, ply + 2, 62));
    branch.leading_moves().into_iter().find_map(|(ply, _)| at(ply))
}

fn chased(branch: &Branch, ply: usize) -> Option<Placed> {
    let &[attack, flight] = branch.line.moves.get(ply..ply + 2)? else { return None };
    let after = branch.at(ply + 1);
    let piece = Placed::on(after, flight.from())?;
    (piece.role != Role::Pawn
        && !after.is_noisy(flight)
        && !branch.at(ply + 2).in_check()
        && endangered(after).contains(piece.square)
        && after.attackers(piece.square, after.side(branch.actor)).contains(attack.landing()))
    .then_some(piece)
}
