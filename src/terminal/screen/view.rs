//! Lays out the page of a game.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
    text::Span,
};
use unicode_width::UnicodeWidthStr;

use super::{
    action::{Action, BUTTONS},
    board,
    canvas::{Canvas, middle},
    game_screen::GameScreen,
    panel,
};
use crate::play::Snapshot;

/// The least and the most columns for the panel.
const PANEL: (u16, u16) = (22, 56);
/// The status, the reply, the prompt and the buttons.
const FOOTER: [u16; 4] = [1, 2, 1, 2];

impl GameScreen {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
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

        let snapshot = self.console.live.snapshot();
        board::draw(canvas, board, square, self);
        panel::draw(canvas, beside, self, &snapshot);
        canvas.write(status, Span::styled(self.status(&snapshot), canvas.look.accent()));
        match (&self.reply, &self.standing) {
            (Ok(text), Some(standing)) => {
                canvas.paragraph(reply, format!("{text} {standing}").trim(), Style::new())
            }
            (Ok(text), None) => canvas.paragraph(reply, text, Style::new()),
            (Err(problem), _) => canvas.paragraph(reply, problem, canvas.look.warning()),
        };
        self.draw_prompt(canvas, prompt);
        let keyed = BUTTONS
            .into_iter()
            .zip(1..)
            .map(|((label, action), number)| (format!("F{number}"), label, action));
        let others = [
            ("<", "Back", Action::Scroll(-1)),
            (">", "Forward", Action::Scroll(1)),
            ("Esc", "Menu", Action::Cancel),
        ];
        canvas.buttons(
            buttons,
            keyed.chain(others.map(|(key, label, action)| (key.into(), label, action))),
        );
        if let Some(dialog) = &self.dialog {
            canvas.caret = None;
            dialog.draw(canvas, board);
        }
    }

    fn status(&self, snapshot: &Snapshot) -> String {
        let live = &self.console.live;
        if let Some(ply) = self.console.viewing {
            return format!(
                "Looking back: half-move {ply} of {}. End returns to the game.",
                snapshot.moves.len()
            );
        }
        snapshot.verdict.clone().unwrap_or_else(|| {
            let check = if snapshot.is_check { "Check! " } else { "" };
            let claim = snapshot
                .claim
                .as_ref()
                .map_or(String::new(), |outcome| format!(" F7 claims a draw by {outcome}."));
            match (live.is_person(live.turn()), live.is_person(!live.turn())) {
                (true, true) => format!("{check}{} to move.{claim}", live.turn()),
                (true, false) => format!("{check}Your move.{claim}"),
                (false, _) => format!("{check}{} is thinking...", live.seat(live.turn()).name()),
            }
        })
    }

    /// Of a long line, the end.
    fn draw_prompt(&self, canvas: &mut Canvas, area: Rect) {
        let mut typed = self.typed.chars();
        while typed.as_str().width() + 3 > area.width.into() && typed.next().is_some() {}
        canvas
            .write(area, vec![Span::styled("> ", canvas.look.accent()), Span::raw(typed.as_str())]);
        canvas.caret = Some((area.x + 2 + typed.as_str().width() as u16, area.y).into());
    }
}
