//! Lays out the page of a game.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    action::{Action, BUTTONS},
    board::{self, BoardView},
    canvas::{Canvas, middle},
    game_screen::GameScreen,
    panel,
};
use crate::app::play::Snapshot;

/// The least and the most columns for the panel.
const PANEL: (u16, u16) = (22, 56);
/// The status, the reply, the prompt and the buttons.
const FOOTER: [u16; 4] = [1, 2, 1, 2];

/// The parts of a page with a board.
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

/// Of a long line, the end.
pub(super) fn draw_prompt(canvas: &mut Canvas, area: Rect, typed: &str) {
    let mut typed = typed.chars();
    while typed.as_str().width() + 3 > area.width.into() && typed.next().is_some() {}
    canvas.write(area, vec![Span::styled("> ", canvas.look.accent()), Span::raw(typed.as_str())]);
    canvas.caret = Some((area.x + 2 + typed.as_str().width() as u16, area.y).into());
}

impl GameScreen {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Areas { square, board, beside, status, reply, prompt, buttons } = Areas::of(area);
        let (console, snapshot) = (&self.console, self.console.live.snapshot());
        let view = BoardView {
            position: console.position(),
            last_move: console.live.game().moves()[..console.shown()].last().copied(),
            near: console.near,
            chess960: console.live.is_chess960(),
            pointer: self.pointer,
            hint: self.hint.filter(|_| console.viewing.is_none()),
            slide: self.slide(),
        };
        board::draw(canvas, board, square, &view);
        panel::draw(canvas, beside, self, &snapshot);
        let text = self.status(&snapshot);
        let room = usize::from(status.width).saturating_sub(text.width() + 2);
        let mut names =
            snapshot.opening.iter().flat_map(|opening| [opening.name, opening.family()]);
        if let Some(name) = names.find(|name| name.width() <= room) {
            canvas
                .write(status, Line::from(Span::styled(name, canvas.look.quiet())).right_aligned());
        }
        canvas.write(status, Span::styled(text, canvas.look.accent()));
        let reason = console
            .reviewed()
            .filter(|_| console.viewing.is_some())
            .map(|one| one.reason().unwrap_or_default());
        match (&self.reply, &self.standing) {
            (Ok(_), _) if let Some(reason) = reason => {
                canvas.paragraph(reply, reason, Style::new())
            }
            (Ok(text), Some(standing)) => {
                canvas.paragraph(reply, format!("{text} {standing}").trim(), Style::new())
            }
            (Ok(text), None) => canvas.paragraph(reply, text, Style::new()),
            (Err(problem), _) => canvas.paragraph(reply, problem, canvas.look.warning()),
        };
        draw_prompt(canvas, prompt, &self.typed);
        canvas.buttons(buttons, self.buttons());
        if let Some(dialog) = &self.dialog {
            canvas.caret = None;
            dialog.draw(canvas, board);
        }
    }

    fn buttons(&self) -> Vec<(String, &'static str, Action)> {
        let live = &self.console.live;
        let has_mistakes = !live.mistakes().is_empty();
        let mut buttons = Vec::new();
        for ((label, action), number) in BUTTONS.into_iter().zip(1..) {
            match label {
                "Hint" if live.is_over() && has_mistakes => {
                    buttons.push((format!("F{number}"), "Retry", action))
                }
                "Hint" | "Draw" | "Resign" if live.is_over() => {}
                _ => buttons.push((format!("F{number}"), label, action)),
            }
        }
        buttons.push(("<".into(), "Back", Action::Scroll(-1)));
        buttons.push((">".into(), "Forward", Action::Scroll(1)));
        buttons.extend(has_mistakes.then(|| ("Tab".into(), "Next mistake", Action::Tab(1))));
        buttons.push(("Esc".into(), "Menu", Action::Cancel));
        buttons
    }

    fn status(&self, snapshot: &Snapshot) -> String {
        let live = &self.console.live;
        if let Some(one) = self.console.reviewed().filter(|_| self.console.viewing.is_some()) {
            return one.headline();
        } else if let Some(ply) = self.console.viewing {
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
}
