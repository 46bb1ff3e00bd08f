//! Choosing a profile, or adding one.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
};

use super::{
    app::Route,
    canvas::{Canvas, middle},
    control::{Control, cycled},
    text_field::TextField,
};
use crate::{
    app::{Action, Reply, view::View},
    ui::terminal::Connection,
};

const ABOUT: &str = "Each profile has its own games, rating and practice.";

pub(super) struct ProfileList {
    /// The place after the last profile adds one.
    chosen: usize,
    /// Of a profile that is being added.
    name: Option<TextField>,
    problem: String,
}

impl ProfileList {
    /// With one profile there is nothing to choose, so it asks for a name at once.
    pub fn new(view: &View) -> Self {
        let chosen = view.profiles.iter().position(|profile| profile.id == view.profile);
        let name = (view.profiles.len() == 1).then(TextField::default);
        Self { chosen: chosen.unwrap_or(0), name, problem: String::new() }
    }

    pub fn act(
        &mut self,
        control: &Control,
        view: &View,
        connection: &mut Connection,
    ) -> Option<Route> {
        let last = view.profiles.len();
        match (&mut self.name, control) {
            (_, Control::Cancel) => return Some(Route::Menu),
            (Some(name), Control::Confirm) => {
                match connection.act(Action::AddProfile { name: name.text.clone() }) {
                    Ok(Reply::ProfileAdded { profile }) => {
                        connection.set_profile(profile);
                        return Some(Route::Menu);
                    }
                    Ok(_) => {}
                    Err(refusal) => self.problem = refusal.to_string(),
                }
            }
            (Some(name), control) => name.edit(control),
            (None, &Control::Step(_, steps) | &Control::Tab(steps)) => {
                self.chosen = cycled(self.chosen, steps, last + 1)
            }
            (None, &Control::Scroll(steps)) => {
                self.chosen = self.chosen.saturating_add_signed(steps as isize).min(last)
            }
            (None, Control::Confirm | Control::Type(' ')) => {
                return self.choose(self.chosen, view, connection);
            }
            (None, &Control::Choose(place)) => return self.choose(place, view, connection),
            (None, _) => {}
        }
        None
    }

    fn choose(&mut self, place: usize, view: &View, connection: &mut Connection) -> Option<Route> {
        let Some(profile) = view.profiles.get(place) else {
            self.name = Some(TextField::default());
            return None;
        };
        connection.set_profile(profile.id);
        Some(Route::Menu)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let rows = if self.name.is_some() { 6 } else { view.profiles.len() as u16 + 2 };
        let title = if self.name.is_some() { "Add a profile" } else { "Who is playing?" };
        let inside = canvas.frame(middle(area, 58, rows + 3), title);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        if let Some(name) = &self.name {
            let [about, field, problem] =
                Layout::vertical([Length(3), Length(1), Fill(1)]).areas(body);
            canvas.paragraph(about, &format!("{ABOUT} Type the new one's name."), Style::new());
            name.draw(canvas, field);
            canvas.paragraph(problem, &self.problem, canvas.look.warning());
        } else {
            let names = view.profiles.iter().map(|profile| &*profile.name);
            let first = (self.chosen + 1).saturating_sub(body.height.into());
            let labels = names.chain(["Add a profile..."]).enumerate().skip(first);
            for ((place, label), row) in labels.zip(body.rows()) {
                canvas.list_item(row, label, place == self.chosen, Control::Choose(place));
            }
        }
        let enter = if self.name.is_some() { "Add" } else { "Choose" };
        canvas
            .buttons(keys, [("Enter", enter, Control::Confirm), ("Esc", "Back", Control::Cancel)]);
    }
}
