//! Colours and characters.

use ratatui::style::{Color as Ink, Style};

use crate::{
    app::SquareColors,
    chess::board::{Color, Piece},
};

/// What a square is to the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    LastMove,
    Target,
    Selected,
    Check,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    /// `None` for no colour.
    pub theme: Option<SquareColors>,
    pub is_ascii: bool,
}

impl Look {
    pub fn next_theme(self) -> Option<SquareColors> {
        let themes =
            [SquareColors::Forest, SquareColors::Ocean, SquareColors::Slate, SquareColors::Wood];
        self.theme.map(|theme| themes[theme as usize])
    }

    /// From the 256 colours that all terminals have. All are middle tones, on which both white
    /// and black pieces stand out.
    pub fn square(self, is_dark: bool, mark: Mark) -> Style {
        let Some(theme) = self.theme else { return Style::new() };
        let tones = match mark {
            Mark::Plain => [[137, 94], [108, 65], [74, 31], [246, 241]][theme as usize],
            Mark::LastMove => [142, 100],
            Mark::Target if theme == SquareColors::Forest => [74, 31],
            Mark::Target => [71, 28],
            Mark::Selected => [172; 2],
            Mark::Check => [160; 2],
        };
        Style::new().bg(Ink::Indexed(tones[usize::from(is_dark)]))
    }

    pub fn piece(self, color: Color) -> Style {
        self.ink([231, 16][color.index()])
    }

    pub fn accent(self) -> Style {
        self.ink(172).bold()
    }

    pub fn warning(self) -> Style {
        self.ink(167).bold()
    }

    pub fn quiet(self) -> Style {
        self.ink(244)
    }

    fn ink(self, index: u8) -> Style {
        self.theme.map_or(Style::new(), |_| Style::new().fg(Ink::Indexed(index)))
    }

    pub fn either(self, fancy: &'static str, ascii: &'static str) -> &'static str {
        if self.is_ascii { ascii } else { fancy }
    }

    /// In colour all pieces are solid and take their side's ink.
    pub fn glyph(self, piece: Piece) -> String {
        match (self.is_ascii, self.theme.is_none() && piece.color() == Color::White) {
            (true, _) => piece.letter().into(),
            (false, true) => ["♙", "♘", "♗", "♖", "♕", "♔"][piece.role().index()].into(),
            // The selector keeps the pawn from becoming an emoji.
            (false, false) => ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.role().index()].into(),
        }
    }
}
