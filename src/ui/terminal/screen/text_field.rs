//! A line that is being typed.

use ratatui::{layout::Rect, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{canvas::Canvas, control::Control};
use crate::chess::text::is_unprintable;

const MAX_BYTES: usize = 500;

#[derive(Default)]
pub(super) struct TextField {
    pub text: String,
}

impl TextField {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// It takes typing, pasting and erasing, and ignores the rest.
    pub fn edit(&mut self, control: &Control) {
        match control {
            Control::Type(c) => self.push(*c),
            Control::Paste(text) => text.trim().chars().for_each(|c| self.push(c)),
            Control::Erase => _ = self.text.pop(),
            _ => {}
        }
    }

    fn push(&mut self, c: char) {
        if !is_unprintable(c) && self.text.len() < MAX_BYTES {
            self.text.push(c);
        }
    }

    /// Of a long line, the end.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut text = self.text.chars();
        while text.as_str().width() + 3 > area.width.into() && text.next().is_some() {}
        let text = text.as_str();
        canvas.write(area, vec![Span::styled("> ", canvas.look.accent()), Span::raw(text)]);
        canvas.caret = Some((area.x + 2 + text.width() as u16, area.y).into());
    }
}
