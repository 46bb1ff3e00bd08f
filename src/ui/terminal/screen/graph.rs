//! Draws White's winning chance through a game.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{action::Action, canvas::Canvas};
use crate::{
    coach::Review,
    engine::{eval::winning_chance, tactics::Judgement},
};

const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const ASCII_BLOCKS: [&str; 9] = [" ", "_", "_", ".", ".", ":", ":", "#", "#"];

/// The column of the position in view stands out, and so do those of mistakes. A click goes there.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, review: &Review, shown: usize) {
    let (scores, look, columns) = (review.scores(), canvas.look, usize::from(area.width));
    for column in 0..columns {
        let first = column * scores.len() / columns;
        let plies = first..((column + 1) * scores.len() / columns).max(first + 1);
        let judgement = |ply: usize| review.moves.get(ply.checked_sub(1)?)?.judgement;
        let worst = plies.clone().max_by_key(|&ply| judgement(ply)).unwrap_or(first);
        let (ply, style) = match judgement(worst) {
            _ if plies.contains(&shown) => (shown, look.accent()),
            Some(Judgement::Mistake | Judgement::Blunder) => (worst, look.warning()),
            _ => (worst, Style::new()),
        };
        let eighths = (winning_chance(scores[ply].0) / 100.0 * f32::from(8 * area.height))
            .round()
            .max(1.0) as usize;
        for (height, row) in area.rows().rev().enumerate() {
            let fill = eighths.saturating_sub(8 * height).min(8);
            let block = Span::styled(look.either(BLOCKS[fill], ASCII_BLOCKS[fill]), style);
            canvas.link(
                Rect { x: row.x + column as u16, width: 1, ..row },
                block,
                Action::View(ply),
            );
        }
    }
}
