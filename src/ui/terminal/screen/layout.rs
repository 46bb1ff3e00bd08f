//! Lays out a screen with a board.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use super::{board, canvas::middle};

/// The least and the most columns for the panel.
const PANEL: (u16, u16) = (22, 56);
/// The status, the reply, the prompt and the buttons.
const FOOTER: [u16; 4] = [1, 2, 1, 2];

/// The parts of a screen with a board.
pub(super) struct Areas {
    pub square: Size,
    pub board: Rect,
    pub beside: Rect,
    pub status: Rect,
    pub reply: Rect,
    pub prompt: Rect,
    pub buttons: Rect,
}

impl Areas {
    pub fn of(area: Rect) -> Self {
        let footer_height: u16 = FOOTER.iter().sum();
        let square =
            board::square_size(Size::new(area.width - PANEL.0 - 2, area.height - footer_height));
        let extent = board::extent(square);
        let page = middle(
            area,
            (extent.width + 2 + PANEL.1).min(area.width - 2).max(extent.width + 2 + PANEL.0),
            extent.height + footer_height,
        );
        let [top, footer] = Layout::vertical([Length(extent.height), Fill(1)]).areas(page);
        let [board, beside] =
            Layout::horizontal([Length(extent.width), Fill(1)]).spacing(2).areas(top);
        let [status, reply, prompt, buttons] = Layout::vertical(FOOTER.map(Length)).areas(footer);
        Self { square, board, beside, status, reply, prompt, buttons }
    }
}
