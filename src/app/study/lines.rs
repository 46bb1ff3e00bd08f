//! Lines, scores and shares as they are shown.

use crate::{
    app::{
        game::squares,
        view::{Explained, LineMove},
    },
    chess::{
        board::{Color, Move, Position},
        game::{Game, move_label, san},
    },
    coach::{Verdict, verdict},
    engine::{
        search::{Score, Signals},
        tactics::Judgement,
    },
};

/// A smaller share of people is only "few".
const LEAST_SHARE: f32 = 0.005;

pub(in crate::app) fn share_text(share: f32) -> String {
    if share < LEAST_SHARE { "few".into() } else { format!("{:.0}%", 100.0 * share) }
}

/// For White, from this side's score.
pub(in crate::app) fn score_text(score: Score, side: Color) -> String {
    let score = Score(score.0 * side.sign());
    match (score.mate(), (score.0 as f32 / 10.0).round() / 10.0) {
        (Some(0), _) => "Mate".into(),
        (Some(moves), _) => format!("#{moves}"),
        (None, 0.0) => "0.0".into(),
        (None, pawns) => format!("{pawns:+.1}"),
    }
}

pub(super) fn line_moves(start: &Position, moves: &[Move]) -> Vec<LineMove> {
    let (mut position, mut line) = (start.clone(), Vec::new());
    for &mv in moves {
        let mut text = san(&position, mv);
        if line.is_empty() || position.turn() == Color::White {
            text = format!("{} {text}", move_label(&position));
        }
        line.push(LineMove { text, uci: mv.uci(false), squares: squares(mv) });
        position = position.after(mv);
    }
    line
}

impl Explained {
    /// `None` at the start of a game.
    pub(in crate::app) fn last_move(game: &Game, rating: u32, signals: &Signals) -> Option<Self> {
        let (mv, mut before) = (*game.moves().last()?, game.clone());
        before.step_back();
        let Verdict { judgement, sentence, refutation, best, .. } =
            verdict(&before, mv, rating, signals);
        let mark = match judgement {
            Some(Judgement::Blunder) => "??",
            Some(Judgement::Mistake) => "?",
            Some(Judgement::Inaccuracy) => "?!",
            None => "",
        };
        Some(Self {
            title: line_moves(before.position(), &[mv]).remove(0).text,
            mark: mark.into(),
            sentence,
            refutation: line_moves(game.position(), &refutation),
            better: line_moves(before.position(), &best),
        })
    }
}
