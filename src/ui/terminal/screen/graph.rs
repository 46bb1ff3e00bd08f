//! Draws White's winning chance through a game.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{canvas::Canvas, control::Control};
use crate::app::view::GameView;

const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_BLOCKS: [&str; 9] = [" ", "_", "_", ".", ".", ":", ":", "#", "#"];

/// The column of the position in view stands out, and so do those of mistakes. A click goes there.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &GameView, shown: usize) {
    let Some(review) = &game.review else { return };
    let (chances, look, columns) = (&review.chances, canvas.look, usize::from(area.width));
    let is_mistake = |&ply: &usize| {
        game.nodes[ply].verdict.as_ref().is_some_and(|one| matches!(&*one.mark, "?" | "??"))
    };
    for column in 0..columns {
        let first = column * chances.len() / columns;
        let plies = first..((column + 1) * chances.len() / columns).max(first + 1);
        let (ply, style) = match plies.clone().find(is_mistake) {
            _ if plies.contains(&shown) => (shown, look.accent()),
            Some(mistake) => (mistake, look.warning()),
            None => (plies.end - 1, Style::new()),
        };
        let eighths = (chances[ply] / 100.0 * f32::from(8 * area.height)).round().max(1.0) as usize;
        for (height, row) in area.rows().rev().enumerate() {
            let fill = eighths.saturating_sub(8 * height).min(8);
            let block = Span::styled(look.either(BLOCKS[fill], ASCII_BLOCKS[fill]), style);
            canvas.link(
                Rect { x: row.x + column as u16, width: 1, ..row },
                block,
                Control::View(ply),
            );
        }
    }
}
