//! Which screen is open, and what each message does to it.

use std::time::Duration;

use ratatui::{
    Frame,
    crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind},
    layout::Rect,
    style::Style,
};

use super::{
    canvas::Canvas,
    control::Control,
    drill_screen::DrillScreen,
    game_list::GameList,
    game_screen::GameScreen,
    look::Look,
    menu::Menu,
    new_game::{Mode, NewGame},
    profile_list::ProfileList,
    text_page::TextPage,
};
use crate::{
    app::{
        Action, Place, Preferences, Reply, SquareColors, Subject,
        view::{JobState, Page},
    },
    ui::terminal::{Connection, Message, input::Input},
};

const SMALLEST: (u16, u16) = (50, 16);

/// How the screen is to look.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    /// In place of the profile's.
    pub theme: Option<SquareColors>,
    pub has_colour: bool,
    pub is_ascii: bool,
}

/// Where a screen sends the person.
#[derive(Clone)]
pub(super) enum Route {
    Menu,
    Place(Place),
    NewGame(Mode),
    /// Without a subject, one's own mistakes.
    Practice(Option<Subject>),
    Games,
    Profiles,
    Instructions,
    Quit,
}

enum Screen {
    Menu(Menu),
    NewGame(NewGame),
    Profiles(ProfileList),
    Record(TextPage),
    Drill(DrillScreen),
    Game,
    Games,
    Job,
}

pub(super) struct App<'a> {
    pub connection: &'a mut Connection,
    screen: Screen,
    /// The instructions or a notice, over the screen.
    overlay: Option<TextPage>,
    /// These two are found again as they were left.
    pub game: Option<GameScreen>,
    games: GameList,
    options: Options,
    fits: bool,
    hotspots: Vec<(Rect, Control)>,
    pub is_done: bool,
}

impl<'a> App<'a> {
    /// It starts with what the connection has in view.
    pub fn new(connection: &'a mut Connection, options: Options) -> Self {
        let mut app = Self {
            connection,
            screen: Screen::Menu(Menu::default()),
            overlay: None,
            game: None,
            games: GameList::default(),
            options,
            fits: true,
            hotspots: Vec::new(),
            is_done: false,
        };
        app.catch_up();
        app
    }

    /// The time until the next frame, while something moves on the screen.
    pub fn next_frame(&self) -> Option<Duration> {
        self.game.as_ref()?.next_frame()
    }

    /// `None` means that the session may have something new.
    pub fn handle(&mut self, message: Option<Message>) {
        // What has come together with the message comes first.
        self.catch_up();
        let control = match message {
            Some(Message::Screen(Event::Key(key))) if key.kind != KeyEventKind::Release => {
                Control::of_key(key)
            }
            Some(Message::Screen(Event::Mouse(mouse))) => self.pointed(mouse),
            Some(Message::Screen(Event::Paste(text))) => Some(Control::Paste(text)),
            Some(Message::Hangup) => Some(Control::Input(Input::Quit)),
            _ => None,
        };
        if let Some(route) = control.and_then(|control| self.act(control)) {
            self.go(route);
        }
        self.catch_up();
    }

    fn pointed(&self, mouse: MouseEvent) -> Option<Control> {
        let under =
            self.hotspots.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        let wheel = |steps: i8| match self.screen {
            Screen::Games => Control::Step(0, steps),
            _ => Control::Scroll(steps.into()),
        };
        match (mouse.kind, under.map(|(_, control)| control)) {
            (MouseEventKind::Down(MouseButton::Left), control) => control.cloned(),
            (MouseEventKind::Up(MouseButton::Left), Some(&Control::Press(square))) => {
                Some(Control::Release(square))
            }
            (MouseEventKind::ScrollUp, _) => Some(wheel(-1)),
            (MouseEventKind::ScrollDown, _) => Some(wheel(1)),
            _ => None,
        }
    }

    fn act(&mut self, control: Control) -> Option<Route> {
        match control {
            Control::Input(Input::Quit) => return Some(Route::Quit),
            Control::NextTheme => {
                self.next_theme();
                return None;
            }
            _ if self.overlay.is_some() => {
                self.overlay.take_if(|page| !page.act(&control));
                return None;
            }
            _ => {}
        }
        let (view, connection) = (self.connection.view(), &mut *self.connection);
        match (&mut self.screen, &view.page) {
            (Screen::Menu(menu), Page::Home(home)) => menu.act(&control, &view, home),
            (Screen::NewGame(form), Page::Cast(cast)) => form.act(&control, cast, connection),
            (Screen::Profiles(list), _) => list.act(&control, &view, connection),
            (Screen::Record(page), _) => (!page.act(&control)).then_some(Route::Menu),
            (Screen::Drill(screen), Page::Drill(drill)) => screen.act(control, drill, connection),
            (Screen::Game, Page::Game(game)) => self.game.as_mut()?.act(control, game, connection),
            (Screen::Games, Page::Games(games)) => self.games.act(&control, games, connection),
            _ => (control == Control::Cancel).then_some(Route::Menu),
        }
    }

    fn look(&self) -> Look {
        let Options { theme, has_colour, is_ascii } = self.options;
        let theme =
            theme.unwrap_or(self.connection.view().preferences.clone().unwrap_or_default().squares);
        Look { theme: has_colour.then_some(theme), is_ascii }
    }

    fn next_theme(&mut self) {
        let Some(squares) = self.look().next_theme() else { return };
        let old = self.connection.view().preferences.clone().unwrap_or_default();
        let preferences = Preferences { squares, ..old };
        // If it cannot be stored, it still holds for this run.
        let is_stored = self.connection.act(Action::SetPreferences { preferences }).is_ok();
        self.options.theme = (!is_stored).then_some(squares);
    }

    fn go(&mut self, route: Route) {
        match route {
            Route::Menu => self.open_menu(String::new()),
            Route::Place(place) => self.connection.go(place),
            Route::Games => self.connection.go(self.games.place()),
            Route::NewGame(mode) => {
                self.connection.go(Place::Cast);
                if let Page::Cast(cast) = &self.connection.view().page {
                    self.screen = Screen::NewGame(NewGame::new(mode, cast));
                }
            }
            Route::Practice(subject) => match self
                .connection
                .act(subject.map_or(Action::Practise, |subject| Action::Train { subject }))
            {
                Ok(Reply::Text { text }) => self.open_menu(text),
                Ok(_) => {}
                Err(refusal) => self.open_menu(refusal.to_string()),
            },
            Route::Profiles => {
                self.screen = Screen::Profiles(ProfileList::new(&self.connection.view()))
            }
            Route::Instructions => self.overlay = Some(TextPage::instructions()),
            Route::Quit => self.is_done = true,
        }
    }

    fn open_menu(&mut self, message: String) {
        let left = self.connection.view();
        self.connection.go(Place::Home);
        self.screen = Screen::Menu(Menu::new(&left.page, message));
    }

    /// Opens the screen for what is in view, and shows what has happened there.
    fn catch_up(&mut self) {
        if let Page::Job(job) = &self.connection.view().page
            && let JobState::Ready { place } = &job.state
        {
            self.connection.go(place.clone());
        }
        let view = self.connection.view();
        match (&view.page, &mut self.screen) {
            (Page::Game(game), screen) => {
                *screen = Screen::Game;
                self.game.take_if(|screen| screen.console.id != game.id);
                let screen = self.game.get_or_insert_with(|| GameScreen::new(game));
                screen.catch_up(game, self.connection.take_events());
            }
            (Page::Drill(_), Screen::Drill(_)) | (Page::Progress(_), Screen::Record(_)) => {}
            (Page::Drill(_), screen) => *screen = Screen::Drill(DrillScreen::default()),
            (Page::Progress(progress), screen) => {
                *screen = Screen::Record(TextPage::record(progress))
            }
            (Page::Games(_), screen) => *screen = Screen::Games,
            (Page::Job(job), screen) => match &job.state {
                JobState::Running { .. } => *screen = Screen::Job,
                JobState::Failed { text } => self.open_menu(text.clone()),
                _ => self.open_menu(String::new()),
            },
            (Page::Missing { text }, _) if view.place != Place::Home => {
                self.open_menu(text.clone())
            }
            (
                Page::Home(_)
                | Page::Cast(_)
                | Page::Report(_)
                | Page::Train(_)
                | Page::Repertoire(_)
                | Page::Missing { .. },
                _,
            ) => {}
            // Only the page goes there.
            (
                Page::Studies { .. } | Page::Study(_) | Page::Tournaments(_) | Page::Tournament(_),
                _,
            ) => {}
        }
        if self.overlay.is_none() {
            self.overlay = TextPage::notices(self.connection.take_notices());
        }
        self.connection.set_visible(self.fits && self.overlay.is_none());
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        self.fits = area.width >= SMALLEST.0 && area.height >= SMALLEST.1;
        self.connection.set_visible(self.fits && self.overlay.is_none());
        let (look, buffer) = (self.look(), frame.buffer_mut());
        let mut canvas = Canvas { buffer, look, hotspots: Vec::new(), caret: None };
        if self.fits {
            self.draw_screen(&mut canvas, area);
        } else {
            let (width, height) = SMALLEST;
            let text =
                format!("Make the window at least {width}x{height}, or press Ctrl-C to leave.");
            canvas.paragraph(area, &text, Style::new());
        }
        let Canvas { hotspots, caret, .. } = canvas;
        self.hotspots = hotspots;
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
    }

    fn draw_screen(&mut self, canvas: &mut Canvas, area: Rect) {
        let view = self.connection.view();
        match (&mut self.screen, &view.page) {
            _ if let Some(page) = &mut self.overlay => page.draw(canvas, area),
            (Screen::Menu(menu), Page::Home(home)) => menu.draw(canvas, area, &view, home),
            (Screen::NewGame(form), Page::Cast(cast)) => form.draw(canvas, area, cast),
            (Screen::Profiles(list), _) => list.draw(canvas, area, &view),
            (Screen::Record(page), _) => page.draw(canvas, area),
            (Screen::Drill(screen), Page::Drill(drill)) => screen.draw(canvas, area, drill),
            (Screen::Games, Page::Games(games)) => self.games.draw(canvas, area, games),
            (Screen::Game, Page::Game(game)) if let Some(screen) = &self.game => {
                screen.draw(canvas, area, game, self.connection.clocks())
            }
            (_, Page::Job(job)) => TextPage::job(job).draw(canvas, area),
            (_, Page::Missing { text }) => {
                canvas.paragraph(area, &format!("{text} Ctrl-C leaves."), canvas.look.warning());
            }
            _ => {}
        }
    }
}
