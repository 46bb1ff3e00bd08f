//! The first screen.

use ratatui::{layout::Rect, style::Style, text::Line};
use unicode_width::UnicodeWidthStr;

use super::{
    app::Route,
    canvas::{Canvas, middle, row, wrapped},
    control::{Control, cycled},
    new_game::Mode,
};
use crate::{
    app::Subject,
    app::{
        Place,
        view::{HomeView, Page, View},
    },
    ui::terminal::input::Input,
};

#[derive(Clone)]
struct MenuItem {
    label: String,
    route: Route,
}

#[derive(Default)]
pub(super) struct Menu {
    chosen: usize,
    /// For the unfinished game that has just been left.
    resume: Option<MenuItem>,
    /// Why the person is back here, if they did not ask for it.
    message: String,
}

impl Menu {
    pub fn new(left: &Page, message: String) -> Self {
        let resume = match left {
            Page::Game(game) if !game.is_over => Some(MenuItem {
                label: format!(
                    "Resume {} v {}, move {}",
                    game.players.white.title,
                    game.players.black.title,
                    game.nodes[game.plies].picture.position.move_number()
                ),
                route: Route::Place(Place::Game { id: game.id.clone() }),
            }),
            _ => None,
        };
        Self { chosen: 0, resume, message }
    }

    fn resume(&self, home: &HomeView) -> Option<MenuItem> {
        let latest = home.unfinished.as_ref().map(|game| MenuItem {
            label: format!("Resume {}, {}", game.title, game.state.to_lowercase()),
            route: Route::Place(Place::Game { id: game.id.clone() }),
        });
        self.resume.clone().or(latest)
    }

    fn items(&self, view: &View, home: &HomeView) -> Vec<MenuItem> {
        let games = match home.unfinished_count {
            0 | 1 => "Your games".into(),
            count => format!("Your games ({count} unfinished)"),
        };
        let profiles = match view.profiles.iter().find(|profile| profile.id == view.profile) {
            Some(profile) if view.profiles.len() > 1 => format!("Profile: {}", profile.name),
            _ => "Add a profile".into(),
        };
        let always = [
            ("Play a celebrity", Route::NewGame(Mode::Against)),
            ("Two people", Route::NewGame(Mode::TwoPeople)),
            ("Watch two celebrities", Route::NewGame(Mode::Watch)),
            ("Practise your mistakes", Route::Practice(None)),
            ("Today's training", Route::Practice(Some(Subject::Today))),
            (&games, Route::Games),
            ("Your record", Route::Place(Place::Progress)),
            (&profiles, Route::Profiles),
            ("Instructions", Route::Instructions),
            ("Quit", Route::Quit),
        ];
        let always = always.map(|(label, route)| MenuItem { label: label.into(), route });
        self.resume(home).into_iter().chain(always).collect()
    }

    pub fn act(&mut self, control: &Control, view: &View, home: &HomeView) -> Option<Route> {
        let items = self.items(view, home);
        let route = |place: usize| items.get(place).map(|item| item.route.clone());
        match *control {
            Control::Step(_, steps) | Control::Tab(steps) => {
                self.chosen = cycled(self.chosen, steps, items.len())
            }
            Control::Scroll(steps) => {
                self.chosen = self.chosen.saturating_add_signed(steps as isize).min(items.len() - 1)
            }
            Control::Confirm | Control::Type(' ') => return route(self.chosen),
            Control::Choose(place) => return route(place),
            Control::Cancel => return self.resume(home).map(|item| item.route),
            Control::Input(Input::Help) => return Some(Route::Instructions),
            Control::Type('q') => return Some(Route::Quit),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &View, home: &HomeView) {
        let (area, look, items) = (middle(area, 76, 20), canvas.look, self.items(view, home));
        let title = look.either("♞  U N D E R S T U D Y  ♞", "U N D E R S T U D Y");
        canvas.write(row(area, 0), Line::styled(title, look.accent()).centered());
        let mut top = 2;
        if area.height >= 20 {
            let motto = "Chess against the famous, at your own level";
            canvas.write(row(area, 1), Line::styled(motto, look.quiet()).centered());
            top += 1;
        }
        let width = items.iter().map(|item| item.label.width()).max().unwrap_or(0) as u16 + 4;
        for (place, item) in items.iter().enumerate() {
            let line = middle(row(area, top + place), width, 1);
            canvas.list_item(line, &item.label, place == self.chosen, Control::Choose(place));
        }
        let notes = [
            (&*self.message, look.warning()),
            (&home.standing, Style::new()),
            ("Use the arrow keys and Enter, or the mouse.", look.quiet()),
        ];
        let mut below = top + items.len() + 1;
        for (text, style) in notes.into_iter().filter(|(text, _)| !text.is_empty()) {
            for line in wrapped(text, area.width) {
                canvas.write(row(area, below), Line::styled(line, style).centered());
                below += 1;
            }
        }
    }
}
