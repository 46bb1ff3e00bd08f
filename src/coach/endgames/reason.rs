//! Why a move throws an endgame's result away.

use super::{
    judge::{after, best_move, drawing_move, is_too_slow, moves_to_progress},
    table::wins,
};
use crate::{
    chess::{
        board::{Color, Move, Position, Role},
        game::{Game, numbered_line, san},
        text::counted,
    },
    coach::{Analyst, Effort, explain::objection},
};

/// A winning line is followed this far to see how it ends.
const LONGEST_LINE: usize = 80;
const DRAWING_PLIES: usize = 3;

/// For a move of the attacker's that no longer wins, or of the defender's that loses. It does not
/// name a better one. With the reply that shows it, if there is one.
pub fn reason(
    game: &Game,
    mv: Move,
    attacker: Color,
    analyst: &mut Analyst,
) -> (String, Option<Move>) {
    let (next, side) = (after(game, mv), game.position().turn());
    let (position, text) = (next.position(), san(game.position(), mv));
    let is_lost = side != attacker || wins(position, !side) == Some(true);
    let verdict = format!("{text} {}.", if is_lost { "loses" } else { "throws the win away" });
    if let Some(outcome) = next.outcome_with_claims() {
        return (format!("{verdict} It is a draw by {outcome}."), None);
    } else if !is_lost && let Some((reply, outcome)) = drawing_move(&next) {
        let reply_text = numbered_line(position, &[reply]);
        let cause = capture(position, reply).unwrap_or_else(|| format!("answers {reply_text}"));
        return (
            format!("{verdict} {} {cause}, and it is a draw by {outcome}.", !side),
            Some(reply),
        );
    } else if !is_lost && is_too_slow(position) {
        return (format!("{verdict} It can no longer be forced within the fifty-move rule."), None);
    }

    let winner = if is_lost { !side } else { side };
    let reply = best_move(&next, winner, analyst);
    if wins(position, winner).is_none() {
        let limits = Effort::default().check;
        let (best, answer) = (analyst.best(game, &limits), analyst.reply(game, mv, &limits));
        let why = objection(game, mv, [&best, &answer], analyst);
        let shown = numbered_line(position, &answer.moves[..answer.moves.len().min(DRAWING_PLIES)]);
        // It says that there is a better move where it has found no cause.
        let has_cause = !why.contains("There is a");
        let result = if is_lost { "is winning" } else { "holds" };
        let why = if has_cause { why } else { format!("After {shown}, {} {result}.", !side) };
        return (format!("{verdict} {why}"), answer.moves.first().copied());
    }
    let deed = (capture(position, reply).or_else(|| king_play(position, reply, is_lost)))
        .unwrap_or_else(|| format!("answers {}", numbered_line(position, &[reply])));
    let sequel =
        if is_lost { winning_sequel(&next, reply, analyst) } else { drawing_sequel(&next, reply) };
    (format!("{verdict} {} {deed}{sequel}.", !side), Some(reply))
}

fn capture(position: &Position, mv: Move) -> Option<String> {
    Some(format!(
        "takes the {} with {}",
        position.victim(mv)?.name(),
        numbered_line(position, &[mv])
    ))
}

/// What a king's move achieves in a pawn ending.
fn king_play(position: &Position, mv: Move, is_winning: bool) -> Option<String> {
    let (side, king) = (position.turn(), mv.to());
    if position.phase() > 0 || position.mover(mv).role() != Role::King {
        return None;
    }
    let other = position.king(!side);
    let gaps = [king.file().abs_diff(other.file()), king.rank().abs_diff(other.rank())];
    let owner = if is_winning { side } else { !side };
    let pawn = position.pieces(owner, Role::Pawn).first()?;
    let ahead = i32::from(king.relative(owner).rank()) - i32::from(pawn.relative(owner).rank());
    let is_near = king.file().abs_diff(pawn.file()) <= 1;
    let deed = match gaps {
        _ if is_winning && is_near && ahead == 2 && position.role(Role::Pawn).size() == 1 => {
            "reaches a key square"
        }
        [0, 2] | [2, 0] => "takes the opposition",
        _ if !is_winning && king.file() == pawn.file() && ahead > 0 => "gets in front of the pawn",
        _ => return None,
    };
    Some(format!("{deed} with {}", numbered_line(position, &[mv])))
}

/// How the win goes on, against the longest defence.
fn winning_sequel(game: &Game, first: Move, analyst: &mut Analyst) -> String {
    let (winner, mut game, mut mv) = (game.position().turn(), game.clone(), first);
    for ply in 0..LONGEST_LINE {
        let (position, next) = (game.position(), after(&game, mv));
        let deed = match (position.victim(mv), mv.promotion()) {
            _ if next.position().is_checkmate() && ply == 0 => return String::new(),
            _ if next.position().is_checkmate() => "mates".into(),
            (None, None) if next.outcome_with_claims().is_none() => String::new(),
            _ if position.turn() != winner => break,
            (_, Some(_)) => "promotes".into(),
            (Some(_), _) if ply == 0 => break,
            (Some(role), _) => format!("wins the {}", role.name()),
            (None, None) => break,
        };
        if !deed.is_empty() {
            let later = if ply == 0 {
                String::new()
            } else {
                format!(" {} later", counted(ply / 2, "move"))
            };
            return format!(", and {deed}{later}");
        }
        game = next;
        let position = game.position();
        let winning =
            position.legal_moves().filter(|&mv| wins(&position.after(mv), winner) == Some(true));
        // The winner's moves need no search.
        let quickest = (position.turn() == winner)
            .then(|| winning.min_by_key(|&mv| moves_to_progress(position, mv)));
        mv = quickest.flatten().unwrap_or_else(|| best_move(&game, winner, analyst));
    }
    ", and wins by force".into()
}

fn drawing_sequel(game: &Game, reply: Move) -> String {
    let (position, side) = (game.position().after(reply), !game.position().turn());
    let has_only_pawns = position.non_pawn_pieces(side).is_empty();
    match position.pieces(side, Role::Pawn).size() {
        _ if reply.promotion().is_some() => ", and the new piece saves the game".into(),
        1 if has_only_pawns && position.has_bare_king(!side) => {
            let which = if game.position().victim(reply).is_some() { "last " } else { "" };
            format!(", and the {which}pawn cannot be forced through")
        }
        0 if !position.pieces(!side, Role::Pawn).is_empty() => {
            ", and the pawn is too far on to be won".into()
        }
        _ => ", and no win can be forced".into(),
    }
}
