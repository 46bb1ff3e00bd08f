//! A question over the board.

use ratatui::layout::Rect;

use super::{
    action::{Action, cycled},
    canvas::{Canvas, middle},
};
use crate::ui::terminal::input::Input;

pub(super) struct Dialog {
    question: &'static str,
    /// Each with its key, and the input that it stands for.
    answers: Vec<(char, String, Option<Input>)>,
    chosen: usize,
}

impl Dialog {
    pub fn confirming(question: &'static str, input: Input) -> Self {
        Self {
            question,
            answers: vec![('n', "No, play on".into(), None), ('y', "Yes".into(), Some(input))],
            chosen: 0,
        }
    }

    /// For the text of a move that lacks only its promotion.
    pub fn promotion(text: &str) -> Self {
        let pieces = [('q', "Queen"), ('r', "Rook"), ('b', "Bishop"), ('n', "Knight")];
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let answers =
            pieces.map(|(key, name)| (key, name.into(), Some(Input::Move(format!("{text}{key}")))));
        Self { question: "Promote to what?", answers: answers.into(), chosen: 0 }
    }

    /// Once it is answered, the input if there is one.
    pub fn act(&mut self, action: &Action) -> Option<Option<Input>> {
        let place = match *action {
            Action::Cancel => return Some(None),
            Action::Confirm | Action::Type(' ') => self.chosen,
            Action::Choose(place) => place,
            Action::Type(typed) => {
                self.answers.iter().position(|(key, ..)| key.eq_ignore_ascii_case(&typed))?
            }
            Action::Step(right, down) => {
                self.chosen = cycled(self.chosen, right + down, self.answers.len());
                return None;
            }
            _ => return None,
        };
        self.answers.get(place).map(|(.., input)| input.clone())
    }

    pub fn draw(&self, canvas: &mut Canvas, board: Rect) {
        let inside = canvas.frame(middle(board, 26, self.answers.len() as u16 + 2), self.question);
        for (place, ((key, label, _), row)) in self.answers.iter().zip(inside.rows()).enumerate() {
            canvas.entry(
                row,
                &format!("{label} ({key})"),
                place == self.chosen,
                Action::Choose(place),
            );
        }
    }
}
