//! A search takes any promotion that scores best. A line for people has a queen wherever one works.

use super::Analyst;
use crate::{
    chess::{
        board::{Move, Role},
        game::Game,
    },
    engine::{
        eval::winning_chance,
        search::{Limits, Line, Score},
    },
};

const NODES: u64 = 10_000;
/// In points of winning chance: two searches of equal moves differ by this much.
const NOISE: f32 = 2.0;

/// The line with queens, unless only another piece works. Its first move keeps within the limits.
pub(super) fn prefer_queens(
    game: &Game,
    mut line: Line,
    limits: &Limits,
    analyst: &mut Analyst,
) -> Line {
    let mut from = 0;
    while let Some(ply) = (from..line.moves.len()).find(|&ply| is_underpromotion(line.moves[ply])) {
        from = ply + 1;
        let lesser = line.moves[ply];
        let queen = Move::promoting(lesser.from(), lesser.to(), Role::Queen);
        if ply == 0 && !limits.allows(queen) {
            continue;
        }
        let mut there = game.clone();
        line.moves[..ply].iter().for_each(|&mv| there.push(mv));
        let [with_lesser, with_queen] =
            analyst.compare(&there, [lesser, queen], &Limits::nodes(NODES));
        if !is_as_good(with_queen.score, with_lesser.score) {
            continue;
        }
        let (after, rest) = (there.position().after(queen), &line.moves[ply + 1..]);
        let is_taken = rest.first().is_some_and(|&reply| {
            reply.to() == queen.to() && after.legal_moves().any(|mv| mv == reply)
        });
        if is_taken {
            // The rest is the same, and was searched more deeply.
            line.moves[ply] = queen;
        } else if line.score.mate().is_none() || mates_in_time(&line, ply, with_queen.score) {
            line.moves.splice(ply.., with_queen.moves);
        }
    }
    line
}

fn is_underpromotion(mv: Move) -> bool {
    mv.promotion().is_some_and(|role| role != Role::Queen)
}

fn is_as_good(queen: Score, lesser: Score) -> bool {
    match (queen.mate(), lesser.mate()) {
        (None, None) => winning_chance(queen.0) + NOISE >= winning_chance(lesser.0),
        _ => queen >= lesser,
    }
}

/// Whether a line that mates is as long with this score for the mover at this ply.
fn mates_in_time(line: &Line, ply: usize, score: Score) -> bool {
    let sign = if ply.is_multiple_of(2) { 1 } else { -1 };
    sign * score.0 == line.score.0 + line.score.0.signum() * ply as i32
}
