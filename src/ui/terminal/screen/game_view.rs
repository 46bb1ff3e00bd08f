//! Draws the screen of a game.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    board::{self, BoardView},
    canvas::Canvas,
    control::{BUTTONS, Control},
    game_screen::GameScreen,
    layout::Areas,
    panel::Panel,
};
use crate::{
    app::{
        Command, Sides,
        view::{ClockView, GameView},
    },
    ui::terminal::input::Input,
};

impl GameScreen {
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        game: &GameView,
        clocks: Option<&Sides<ClockView>>,
    ) {
        let (areas, is_current) = (Areas::of(area), self.console.viewing.is_none());
        let view = BoardView {
            picture: self.console.picture(game),
            legal_moves: &self.legal_moves(game),
            near: self.console.near,
            pointer: self.pointer,
            hint: game.hint.as_ref().filter(|_| is_current),
            slide: self.slide(),
        };
        board::draw(canvas, areas.board, areas.square, &view);
        Panel { screen: self, game, clocks }.draw(canvas, areas.beside);
        self.draw_status(canvas, areas.status, game);
        match &self.reply {
            Ok(text) => canvas.paragraph(areas.reply, &self.message(text, game), Style::new()),
            Err(problem) => canvas.paragraph(areas.reply, problem, canvas.look.warning()),
        };
        self.typed.draw(canvas, areas.prompt);
        canvas.buttons(areas.buttons, buttons(game));
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas, areas.board);
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, area: Rect, game: &GameView) {
        let text = match (self.console.viewing, &self.console.node(game).verdict) {
            _ if let Some(trial) = self.console.trial(game) => format!("Trying {}", trial.line),
            (None, _) => game.status.clone(),
            (Some(_), Some(verdict)) => verdict.headline.clone(),
            (Some(ply), None) => {
                format!("Looking back: half-move {ply} of {}. End returns to the game.", game.plies)
            }
        };
        let room = usize::from(area.width).saturating_sub(text.width() + 2);
        // A name that is too long loses its variation.
        let opening = game.opening.as_deref().unwrap_or_default();
        let mut names = [opening].into_iter().chain(opening.split([':', '(']).next());
        if let Some(name) = names.find(|name| name.width() <= room) {
            let name = Span::styled(name.trim_end(), canvas.look.quiet());
            canvas.write(area, Line::from(name).right_aligned());
        }
        canvas.write(area, Span::styled(text, canvas.look.accent()));
    }

    /// What goes below the status: the reply, and what stands for the position in view.
    fn message(&self, reply: &str, game: &GameView) -> String {
        let standing = match self.console.viewing {
            Some(_) if !reply.is_empty() || game.review.is_none() => None,
            Some(_) if self.console.is_trying => {
                Some("Move again to go on. Esc returns to the game.")
            }
            Some(_) => {
                Some("Make a move to try it here, or type one to play in place of this one.")
            }
            None => game.standing.as_deref().or(Some(&game.message)),
        };
        match standing {
            Some(text) if !reply.contains(text) => format!("{reply} {text}").trim().into(),
            _ => reply.into(),
        }
    }
}

fn buttons(game: &GameView) -> Vec<(&'static str, &'static str, Control)> {
    let has_mistakes = game.review.as_ref().is_some_and(|review| review.mistakes > 0);
    let mut buttons = Vec::new();
    for (key, label, control) in BUTTONS {
        match control {
            Control::Input(Input::Command(Command::Hint)) if game.is_over && has_mistakes => {
                buttons.push((key, "Retry", control))
            }
            Control::Input(Input::Command(_) | Input::Resign(_))
                if game.is_over || game.actor.is_none() => {}
            Control::Input(Input::New) if !game.can_rematch => {}
            _ => buttons.push((key, label, control)),
        }
    }
    buttons.push(("<", "Back", Control::Scroll(-1)));
    buttons.push((">", "Forward", Control::Scroll(1)));
    buttons.extend(has_mistakes.then_some(("Tab", "Next mistake", Control::Tab(1))));
    // It goes first where the buttons may not all fit.
    buttons.insert(0, ("Esc", "Menu", Control::Cancel));
    buttons
}
