//! What is told at the end of a game.

use crate::{
    analysis::{Judgement, Review},
    board::{Color, Role},
    game::{Game, numbered_line, san},
    search::{Limits, Signals},
    text::counted,
};

/// Shared among the positions, so that a long game is told as soon as a short one.
const NODES: u64 = 1_500_000;
const MOST_NODES_EACH: u64 = 30_000;
const TURNS: usize = 3;

pub(super) fn recap(game: Game, signals: &Signals) -> Vec<String> {
    let mut lines: Vec<String> =
        Color::ALL.iter().filter_map(|&side| captures(&game, side)).collect();
    let nodes = (NODES / game.positions().len() as u64).min(MOST_NODES_EACH);
    let review = Review::of(game, &Limits::nodes(nodes), signals);
    let mut turns: Vec<_> =
        review.moves().filter(|one| one.judgement >= Some(Judgement::Mistake)).collect();
    turns.sort_by(|left, right| right.loss.total_cmp(&left.loss));
    turns.truncate(TURNS);
    turns.sort_by_key(|one| one.before.ply());
    lines.push(
        if turns.is_empty() {
            "No one move turned the game."
        } else {
            "Where the game turned (scores for White):"
        }
        .into(),
    );
    for one in turns {
        let better = one
            .best
            .first()
            .map_or(String::new(), |&best| format!("; {} was better", san(one.before, best)));
        lines.push(format!(
            "{}? ({} to {}){better}.",
            numbered_line(one.before, &[one.mv]),
            one.scores[0],
            one.scores[1]
        ));
    }
    lines
}

/// Such as `White's captures: knight took 2 pawns; queen took a rook and a pawn.`
fn captures(game: &Game, side: Color) -> Option<String> {
    let by = |hunter: Role| {
        let victims: Vec<Role> = game
            .captures(side)
            .filter(|&(role, _)| role == hunter)
            .map(|(_, victim)| victim)
            .collect();
        let tally = |role: Role| match victims.iter().filter(|&&victim| victim == role).count() {
            0 => None,
            1 => Some(format!("a {}", role.name())),
            count => Some(counted(count, role.name())),
        };
        let mut taken: Vec<String> = Role::ALL.into_iter().rev().filter_map(tally).collect();
        let last = taken.pop()?;
        let taken =
            if taken.is_empty() { last } else { format!("{} and {last}", taken.join(", ")) };
        Some(format!("{} took {taken}", hunter.name()))
    };
    let hunters: Vec<String> = Role::ALL.into_iter().rev().filter_map(by).collect();
    (!hunters.is_empty()).then(|| format!("{side}'s captures: {}.", hunters.join("; ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_the_hunters_and_the_losing_move() {
        let lines = recap(
            Game::of("", "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"),
            &Signals::default(),
        );
        assert_eq!(
            lines[..2],
            [
                "White's captures: bishop took a pawn; knight took a pawn.",
                "Black's captures: bishop took a queen."
            ]
        );
        assert!(lines.last().unwrap().starts_with("5... Bxd1? ("), "{lines:?}");
    }
}
