//! The list of stored games.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::{Line, Span},
};

use super::{
    app::Route,
    canvas::{Canvas, middle, row},
    control::{Control, FAR},
    dialog::Dialog,
    text_field::TextField,
};
use crate::{
    app::{
        Action, Id, Place,
        view::{GameRow, GamesView},
    },
    chess::text::counted,
    ui::terminal::{
        Connection,
        input::path,
        saving::{default_file, export},
    },
};

/// From this width a row has room for the date and the state.
const WIDE: u16 = 70;

/// What the person is asked about a game.
enum Question {
    FileName(Id, TextField),
    Removal(Dialog<Id>),
}

pub(super) struct GameList {
    page: usize,
    /// On the page. It may lie past the end, which then means the last.
    chosen: usize,
    question: Option<Question>,
    /// The last answer, or the last problem.
    reply: Result<String, String>,
}

impl Default for GameList {
    fn default() -> Self {
        Self { page: 1, chosen: 0, question: None, reply: Ok(String::new()) }
    }
}

impl GameList {
    pub fn place(&self) -> Place {
        Place::games(self.page)
    }

    fn chosen(&self, games: &GamesView) -> usize {
        self.chosen.min(games.rows.len().saturating_sub(1))
    }

    pub fn act(
        &mut self,
        control: &Control,
        games: &GamesView,
        connection: &mut Connection,
    ) -> Option<Route> {
        if self.question.is_some() {
            self.answer(control, connection);
            return None;
        }
        (self.page, self.chosen) = (games.page, self.chosen(games));
        self.reply = Ok(String::new());
        let Some(game) = games.rows.get(self.chosen) else {
            return matches!(control, Control::Cancel | Control::Type('q')).then_some(Route::Menu);
        };
        let open = Route::Place(Place::Game { id: game.id.clone() });
        let (is_first, is_last) = (self.chosen == 0, self.chosen + 1 == games.rows.len());
        let (page, chosen) = match *control {
            Control::Cancel | Control::Type('q') => {
                *self = Self::default();
                return Some(Route::Menu);
            }
            Control::Confirm | Control::Type(' ') => return Some(open),
            Control::Choose(place) if place == self.chosen => return Some(open),
            Control::Type('e' | 'E') => {
                let name = TextField { text: default_file(&game.id) };
                self.question = Some(Question::FileName(game.id.clone(), name));
                self.reply = Ok("Change the name if you like, then press Enter.".into());
                return None;
            }
            Control::Type('r' | 'R') | Control::Erase => {
                let question = format!("Remove {} for good?", game.title);
                let dialog = Dialog::confirming(question, "No, keep it", game.id.clone());
                self.question = Some(Question::Removal(dialog));
                return None;
            }
            Control::Choose(place) => (games.page, place),
            Control::Step(0, -1) if is_first && games.page > 1 => (games.page - 1, usize::MAX),
            Control::Step(0, 1) if is_last && games.page < games.pages => (games.page + 1, 0),
            Control::Step(0, down) => (games.page, self.chosen.saturating_add_signed(down.into())),
            Control::Scroll(FAR) => (games.pages, usize::MAX),
            Control::Scroll(steps) => (games.page.saturating_add_signed(steps as isize), 0),
            Control::Step(right, _) => (games.page.saturating_add_signed(right.into()), 0),
            _ => return None,
        };
        self.page = page.clamp(1, games.pages);
        self.chosen = if page > games.pages { usize::MAX } else { chosen };
        Some(Route::Games)
    }

    fn answer(&mut self, control: &Control, connection: &mut Connection) {
        self.reply = match (&mut self.question, control) {
            (Some(Question::FileName(id, name)), Control::Confirm) if !name.is_empty() => {
                match export(connection, id, &path(name.text.trim())) {
                    Ok(text) => Ok(text),
                    // The name stays, to be changed.
                    Err(error) => return self.reply = Err(error.to_string()),
                }
            }
            (Some(Question::FileName(..)), Control::Cancel) | (None, _) => Ok(String::new()),
            (Some(Question::FileName(_, name)), control) => return name.edit(control),
            (Some(Question::Removal(dialog)), control) => match dialog.act(control) {
                Some(Some(id)) => match connection.act(Action::RemoveGames { games: vec![id] }) {
                    Ok(_) => Ok("The game is removed.".into()),
                    Err(refusal) => Err(refusal.to_string()),
                },
                Some(None) => Ok(String::new()),
                None => return,
            },
        };
        self.question = None;
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, games: &GamesView) {
        let title = match games.pages {
            0 | 1 => "Your games".into(),
            pages => format!("{}: page {} of {pages}", counted(games.total, "game"), games.page),
        };
        let height = games.rows.len().max(6) as u16 + 7;
        let inside = canvas.frame(middle(area, 100, height), &title);
        let [list, reply, keys] = Layout::vertical([Fill(1), Length(2), Length(2)]).areas(inside);
        let chosen = self.chosen(games);
        let Some(game) = games.rows.get(chosen) else {
            canvas.paragraph(list, "Each game that you begin will be listed here.", Style::new());
            return canvas.buttons(row(keys, 1), [("Esc", "Back", Control::Cancel)]);
        };
        let first = (chosen + 1).saturating_sub(list.height.into());
        for ((place, game), row) in games.rows.iter().enumerate().skip(first).zip(list.rows()) {
            draw_row(canvas, row, game, place, place == chosen);
        }
        match &self.reply {
            Ok(text) if text.is_empty() && list.width < WIDE => {
                let facts = format!("{}  {}", game.date, game.state);
                canvas.paragraph(row(reply, 1), facts.trim(), canvas.look.quiet())
            }
            Ok(text) => canvas.paragraph(reply, text, canvas.look.accent()),
            Err(problem) => canvas.paragraph(reply, problem, canvas.look.warning()),
        };
        if let Some(Question::FileName(_, name)) = &self.question {
            name.draw(canvas, row(keys, 0));
            let buttons = [("Enter", "Export", Control::Confirm), ("Esc", "Back", Control::Cancel)];
            return canvas.buttons(row(keys, 1), buttons);
        }
        let mut buttons = vec![
            ("Enter", if game.finished { "Review" } else { "Resume" }, Control::Confirm),
            ("e", "Export", Control::Type('e')),
            ("r", "Remove", Control::Type('r')),
            ("Esc", "Back", Control::Cancel),
        ];
        buttons.extend((games.page > 1).then_some(("Left", "Previous page", Control::Step(-1, 0))));
        let has_next = games.page < games.pages;
        buttons.extend(has_next.then_some(("Right", "Next page", Control::Step(1, 0))));
        canvas.buttons(keys, buttons);
        if let Some(Question::Removal(dialog)) = &self.question {
            dialog.draw(canvas, area);
        }
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, game: &GameRow, place: usize, is_chosen: bool) {
    canvas.list_item(area, "", is_chosen, Control::Choose(place));
    let (date, state, text) = match area.width >= WIDE {
        true => (11, 24, &game.state),
        false => (0, 8, if game.finished { &game.result } else { &game.state }),
    };
    let [_, date, title, _, state, change] =
        Layout::horizontal([Length(2), Length(date), Fill(1), Length(1), Length(state), Length(5)])
            .areas(area);
    canvas.write(date, Span::raw(&game.date));
    canvas.write(title, Span::raw(&game.title));
    canvas.write(state, Span::raw(text));
    if let Some(points) = game.rating_change {
        canvas.write(change, Line::raw(format!("{points:+}")).right_aligned());
    }
}
