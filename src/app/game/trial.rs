//! Moves that are tried in a review, for the coach to judge. They never change the game.

use super::{LiveGame, picture};
use crate::{
    app::{
        Refusal,
        refusal::read_move,
        view::{EventKind, Explained, LineMove, TrialView},
    },
    chess::{
        board::{Color, Position},
        game::{Game, move_label, move_words, numbered_line},
        text::excerpt,
    },
};

pub(super) struct Trial {
    game: Game,
    /// The game's own half-moves in it.
    plies: usize,
    notes: Option<Vec<String>>,
}

impl Trial {
    pub fn unexplained(&self) -> Option<&Game> {
        self.notes.is_none().then_some(&self.game)
    }

    pub fn view(&self) -> TrialView {
        let (start, moves) = (&self.game.positions()[self.plies], &self.game.moves()[self.plies..]);
        let notes = self.notes.clone().unwrap_or_default();
        TrialView {
            plies: self.plies,
            line: numbered_line(start, moves),
            picture: picture(&self.game),
            notes,
        }
    }
}

impl LiveGame {
    /// As [`Action::Try`](crate::app::Action::Try) says.
    pub fn try_moves(&mut self, plies: Option<usize>, text: &str) -> Result<(), Refusal> {
        self.review.as_ref().ok_or(Refusal::NotReviewed)?;
        let first = move_words(text).next().ok_or(Refusal::NothingToTry)?;
        let numbered = self.numbered_plies(text)?;
        let (mut game, mut own) = match (numbered.or(plies), &self.trial) {
            (None, Some(trial)) => (trial.game.clone(), trial.plies),
            (plies, _) => {
                let (mut game, plies) =
                    (self.game.clone(), plies.unwrap_or(usize::MAX).min(self.plies()));
                game.go_to(plies);
                (game, plies)
            }
        };
        // A move that only the last mover could make is meant in place of that move.
        if let (None, [.., before, now]) = (numbered, game.positions())
            && read_move(now, first).is_err()
            && read_move(before, first).is_ok()
        {
            game.step_back();
            own = own.min(game.moves().len());
        }
        for word in move_words(text) {
            game.push(read_move(game.position(), word)?);
        }
        self.pending.cancel_try();
        self.trial = Some(Trial { game, plies: own, notes: None });
        Ok(())
    }

    /// The half-moves before the move whose number a text starts with, such as `12.` or `12...`.
    fn numbered_plies(&self, text: &str) -> Result<Option<usize>, Refusal> {
        let text = text.trim();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &text[..text.len() - rest.len()];
        if number.is_empty() || !rest.starts_with(['.', '…', ' ']) {
            return Ok(None);
        }
        let is_blacks = ["..", "…"].iter().any(|dots| rest.trim_start().starts_with(dots));
        let side = if is_blacks { Color::Black } else { Color::White };
        let is_meant = |position: &Position| {
            position.turn() == side && move_label(position).trim_end_matches('.') == number
        };
        let found = self.game.positions().iter().position(is_meant);
        found.map(Some).ok_or_else(|| Refusal::NoSuchMove(excerpt(number)))
    }

    pub(super) fn explain_trial(&mut self, explained: Option<&Explained>) {
        let Some(trial) = &mut self.trial else { return };
        let mut notes = Vec::new();
        if let Some(Explained { title, mark, sentence, refutation, better }) = explained {
            notes.push(format!("{title}{mark} {sentence}"));
            for (name, line) in [("Answer", refutation), ("Better", better)] {
                let moves = Vec::from_iter(line.iter().map(|LineMove { text, .. }| text.as_str()));
                notes.extend((!moves.is_empty()).then(|| format!("{name}: {}", moves.join(" "))));
            }
        }
        let text = notes.join("\n");
        trial.notes = Some(notes);
        self.tell(EventKind::Tried, None, text);
    }
}
