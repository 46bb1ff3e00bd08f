//! Whether a move keeps an endgame's result, and the best move for either side.

use super::table::{depth, wins};
use crate::{
    chess::{
        board::{Color, Move, Position, Role},
        game::{Game, Outcome},
    },
    coach::Analyst,
    engine::{
        human::{Mover, Observation, policy::POLICY},
        search::Limits,
    },
};

/// Beyond the tables: for a move, and for a verdict that the first search leaves in doubt.
const NODES: u64 = 150_000;
const DEEP_NODES: u64 = 700_000;
/// Among moves that the tables have found to be alike.
const CHOOSING_NODES: u64 = 30_000;
/// In centipawns for the attacker. The deep search's score is a win from the second; the first
/// search settles it below the first and from the third.
const SCORES: [i32; 3] = [40, 150, 350];
/// Whose likely slips an attacker plays for, where there is no win.
const DEFENDER: u32 = 1600;

pub fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.push(mv);
    next
}

/// A move with which the side to move draws by the rules at once.
pub fn drawing_move(game: &Game) -> Option<(Move, Outcome)> {
    let ending = |mv| Some((mv, after(game, mv).outcome_with_claims()?));
    game.position().legal_moves().filter_map(ending).find(|(_, outcome)| outcome.winner().is_none())
}

/// Whether the side to move is lost by the tables, and yet saved by the fifty-move rule.
pub fn is_too_slow(position: &Position) -> bool {
    // Before the first moves, no table takes that long.
    position.halfmove_clock() > 30
        && position.role(Role::Pawn).is_empty()
        && depth(position)
            .is_some_and(|moves| position.halfmove_clock() + 2 * u16::from(moves) > 100)
}

/// Whether this side wins, where the rules or the tables tell.
fn is_surely_won(game: &Game, attacker: Color) -> Option<bool> {
    let position = game.position();
    if let Some(outcome) = game.outcome_with_claims() {
        return Some(outcome.winner() == Some(attacker));
    }
    let is_saved =
        position.turn() != attacker && (drawing_move(game).is_some() || is_too_slow(position));
    if is_saved { Some(false) } else { wins(position, attacker) }
}

/// Whether this side wins with best play.
pub fn is_won(game: &Game, attacker: Color, analyst: &mut Analyst) -> bool {
    is_surely_won(game, attacker).unwrap_or_else(|| {
        let sign = attacker.sign() * game.position().turn().sign();
        let mut score = |nodes| sign * analyst.best(game, &Limits::nodes(nodes)).score.0;
        // What the player is to be blamed for is always searched deeply.
        match score(NODES) {
            first if sign < 0 && first >= SCORES[2] => true,
            first if sign > 0 && first < SCORES[0] => false,
            _ => score(DEEP_NODES) >= SCORES[1],
        }
    })
}

/// The toughest move of the side to move, in a game that has not ended.
pub fn best_move(game: &Game, attacker: Color, analyst: &mut Analyst) -> Move {
    let position = game.position();
    if wins(position, attacker).is_none() {
        return analyst.best(game, &Limits::nodes(NODES)).moves[0];
    }
    let (winning, drawing): (Vec<Move>, Vec<Move>) = (position.legal_moves())
        .partition(|&mv| is_surely_won(&after(game, mv), attacker) == Some(true));
    let mut search = |moves: &[Move]| {
        analyst.best(game, &Limits { moves: moves.to_vec(), ..Limits::nodes(CHOOSING_NODES) })
    };
    match (position.turn() == attacker, winning.is_empty(), drawing.is_empty()) {
        (true, false, _) => {
            // The quickest way to a capture or a promotion may be a clumsy way to mate.
            let line = search(&winning);
            let length = |&mv: &Move| (moves_to_progress(position, mv), mv != line.moves[0]);
            let quickest = winning.iter().copied().min_by_key(length);
            quickest.filter(|_| line.score.mate().is_none()).unwrap_or(line.moves[0])
        }
        (true, true, _) => trickiest(game, search(&drawing).moves[0]),
        (false, _, false) => search(&drawing).moves[0],
        (false, _, true) => {
            let searched = search(&winning).moves[0];
            let length = |&mv: &Move| (resistance(position, mv), mv == searched);
            winning.iter().copied().max_by_key(length).unwrap_or(searched)
        }
    }
}

/// For a winning move: the moves until a mate, a capture or a promotion, itself among them.
pub fn moves_to_progress(position: &Position, mv: Move) -> u8 {
    if position.is_noisy(mv) {
        1
    } else {
        depth(&position.after(mv)).map_or(u8::MAX, |moves| moves + 1)
    }
}

/// For a move of a side that is lost: how long it holds out. A capture makes the win harder still.
fn resistance(position: &Position, mv: Move) -> u8 {
    if position.is_noisy(mv) {
        return if position.victim(mv).is_some() { u8::MAX } else { 0 };
    }
    let next = position.after(mv);
    let winning =
        next.legal_moves().filter(|&reply| wins(&next.after(reply), next.turn()) == Some(true));
    winning.map(|reply| moves_to_progress(&next, reply)).min().unwrap_or(u8::MAX)
}

/// Where there is no win: the safe move to which people are likeliest to answer with a losing one.
fn trickiest(game: &Game, searched: Move) -> Move {
    let (position, attacker) = (game.position(), game.position().turn());
    let appeal = |mv: Move| {
        let next = after(game, mv);
        if next.outcome_with_claims().is_some() || wins(next.position(), !attacker) != Some(false) {
            return if mv == searched { -9.0 } else { -10.0 };
        }
        let seen = Observation::of(&next, Mover::rated(DEFENDER));
        let mut risk = 0.0;
        for (&reply, logit) in seen.moves.iter().zip(POLICY.log_probabilities(&seen)) {
            if wins(&next.position().after(reply), attacker) == Some(true) {
                risk += logit.exp();
            }
        }
        let is_hanging = seen.moves.iter().any(|&reply| next.position().exchange_value(reply) > 0);
        let repeats = game.occurrences(next.position()) as f32;
        risk - repeats - f32::from(is_hanging) + if mv == searched { 0.02 } else { 0.0 }
    };
    let appeals = position.legal_moves().map(|mv| (mv, appeal(mv)));
    appeals.max_by(|left, right| left.1.total_cmp(&right.1)).map_or(searched, |(mv, _)| mv)
}
