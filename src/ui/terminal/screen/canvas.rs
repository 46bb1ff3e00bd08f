//! Draws text, and remembers what a click on it means.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    symbols::border,
    text::{Line, Span},
    widgets::{Block, Clear, Padding, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::{control::Control, look::Look};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: Look,
    /// Later ones lie on top.
    pub hotspots: Vec<(Rect, Control)>,
    pub caret: Option<Position>,
}

/// A row of an area; empty if there is none.
pub(super) fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or(Rect { height: 0, ..area })
}

/// The middle of an area, at most this large.
pub(super) fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

pub(super) fn wrapped(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width).max(1)).into_iter().map(String::from).collect()
}

impl Canvas<'_> {
    pub fn write<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let mut line = line.into();
        if self.look.is_ascii {
            line.spans
                .iter_mut()
                .filter(|span| !span.content.is_ascii())
                .for_each(|span| span.content = deunicode::deunicode(&span.content).into());
        }
        line.render(area, self.buffer);
    }

    /// Returns the rows that the text takes, or would.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> usize {
        let lines = wrapped(text, area.width);
        lines
            .iter()
            .zip(area.rows())
            .for_each(|(line, row)| self.write(row, Span::styled(line, style)));
        lines.len()
    }

    pub fn link<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>, control: Control) {
        self.write(area, line);
        self.hotspots.push((area, control));
    }

    /// An item of a list, across its row.
    pub fn list_item(&mut self, area: Rect, label: &str, is_chosen: bool, control: Control) {
        let (arrow, style) =
            if is_chosen { ('>', self.look.accent().reversed()) } else { (' ', Style::new()) };
        self.link(area, Line::styled(format!("{arrow} {label}"), style), control);
    }

    /// Keys with their labels, in as many rows as they need.
    pub fn buttons(
        &mut self,
        area: Rect,
        buttons: impl IntoIterator<Item = (&'static str, &'static str, Control)>,
    ) {
        let (mut x, mut y) = (0, 0);
        for (key, label, control) in buttons {
            let width = (key.width() + label.width() + 1) as u16;
            if x + width > area.width {
                (x, y) = (0, y + 1);
            }
            let place = Rect::new(area.x + x, area.y + y, width, 1).intersection(area);
            self.link(
                place,
                vec![Span::styled(key, self.look.accent()), Span::raw(format!(" {label}"))],
                control,
            );
            x += width + 2;
        }
    }

    /// Clears and frames an area, and returns its inside.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let border = if self.look.is_ascii { ASCII_BORDER } else { border::ROUNDED };
        let block = Block::bordered()
            .border_set(border)
            .border_style(self.look.quiet())
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        if !title.is_empty() {
            let edge = Rect { y: area.y, height: 1, ..inside }.intersection(area);
            self.write(edge, Span::styled(format!(" {title} "), self.look.accent()));
        }
        inside
    }
}
