//! A question over a page.

use ratatui::{layout::Rect, style::Style};

use super::{
    canvas::{Canvas, middle, wrapped},
    control::{Control, cycled},
};
use crate::chess::board::Role;

const WIDTH: u16 = 26;
/// What the frame takes of it.
const MARGINS: u16 = 4;

pub(super) struct Dialog<T> {
    question: String,
    /// Each with its key and its label. `None` changes nothing.
    answers: Vec<(char, String, Option<T>)>,
    chosen: usize,
}

impl<T: Clone> Dialog<T> {
    /// The first answer is the one that Enter gives.
    pub fn new(question: String, answers: Vec<(char, String, Option<T>)>) -> Self {
        Self { question, answers, chosen: 0 }
    }

    pub fn confirming(question: String, no: &str, answer: T) -> Self {
        Self::new(question, vec![('n', no.into(), None), ('y', "Yes".into(), Some(answer))])
    }

    /// For the text of a move that lacks only its promotion.
    pub fn promotion(text: &str, answer: impl Fn(&str) -> T) -> Self {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let answers = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(|role| {
            let (key, (first, rest)) =
                (role.letter().to_ascii_lowercase(), role.name().split_at(1));
            (key, first.to_uppercase() + rest, Some(answer(&format!("{text}{key}"))))
        });
        Self::new("Promote to what?".into(), answers.into())
    }

    /// Once it is closed, the answer if there is one.
    pub fn act(&mut self, control: &Control) -> Option<Option<T>> {
        let place = match *control {
            Control::Cancel => return Some(None),
            Control::Confirm | Control::Type(' ') => self.chosen,
            Control::Choose(place) => place,
            Control::Type(typed) => {
                self.answers.iter().position(|(key, ..)| key.eq_ignore_ascii_case(&typed))?
            }
            Control::Step(right, down) => {
                self.chosen = cycled(self.chosen, right + down, self.answers.len());
                return None;
            }
            _ => return None,
        };
        self.answers.get(place).map(|(.., answer)| answer.clone())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        // Nothing behind it can be clicked or typed into.
        canvas.hotspots.clear();
        canvas.caret = None;
        let width = if area.width < 2 * WIDTH { WIDTH } else { 2 * WIDTH };
        let lines = wrapped(&self.question, width - MARGINS).len();
        let inside = canvas.frame(middle(area, width, (lines + self.answers.len()) as u16 + 2), "");
        canvas.paragraph(inside, &self.question, Style::new().bold());
        let rows = inside.rows().skip(lines);
        for (place, ((key, label, _), row)) in self.answers.iter().zip(rows).enumerate() {
            let label = format!("{label} ({key})");
            canvas.list_item(row, &label, place == self.chosen, Control::Choose(place));
        }
    }
}
