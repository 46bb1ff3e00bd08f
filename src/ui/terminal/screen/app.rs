//! Which page is open, and what each message does to it.

use std::{sync::mpsc::Sender, time::Duration};

use ratatui::{
    Frame,
    crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind},
    layout::Rect,
    style::Style,
};

use super::{
    Look,
    action::Action,
    canvas::Canvas,
    drill_screen::DrillScreen,
    game_screen::{GameScreen, Request},
    menu::{Entry, Menu},
    new_game::{NewGame, Picked},
    text_page::TextPage,
};
use crate::{
    app::play::{Answer, Config, LiveGame, PlayerRecord, Practice, Store, Task},
    chess::board::Color,
    coach::{Drill, Feedback},
    engine::search::Signals,
    ui::terminal::{Console, input::Input},
};

const SMALLEST: (u16, u16) = (50, 16);

pub(super) enum Message {
    Input(Event),
    Answer(Answer),
    /// The player's games have been searched for mistakes.
    Practice(Result<Practice, String>),
    /// Time has passed.
    Tick,
    Hangup,
}

/// The first page.
pub(crate) enum Start {
    Menu,
    Game(Box<Console>),
    Drill(Box<Drill>),
}

enum Page {
    Drill(Box<DrillScreen>),
    Menu(Menu),
    NewGame(NewGame),
    /// With whether it was opened from the game.
    Text(TextPage, bool),
    Game,
}

pub(super) struct App {
    page: Page,
    pub screen: Option<GameScreen>,
    /// A game from the store that the menu offers.
    unfinished: Option<LiveGame>,
    store: Option<Store>,
    notices: Vec<String>,
    config: Config,
    look: Look,
    hotspots: Vec<(Rect, Action)>,
    sender: Sender<Message>,
    pub is_done: bool,
}

impl App {
    pub fn new(
        start: Start,
        notices: Vec<String>,
        store: Option<Store>,
        config: Config,
        look: Look,
        sender: Sender<Message>,
    ) -> Self {
        let mut app = Self {
            page: Page::Game,
            screen: None,
            unfinished: None,
            store,
            notices,
            config,
            look,
            hotspots: Vec::new(),
            sender,
            is_done: false,
        };
        match start {
            Start::Menu => app.open_menu(),
            Start::Game(console) => app.screen = Some(GameScreen::new(*console)),
            Start::Drill(drill) => app.page = Page::Drill(DrillScreen::new(*drill, false).into()),
        }
        app.settle();
        app
    }

    /// How long the screen stays right if nothing happens; `None` for ever.
    pub fn patience(&self) -> Option<Duration> {
        self.screen.as_ref().filter(|_| matches!(self.page, Page::Game))?.patience()
    }

    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                Action::of_key(key).into_iter().for_each(|action| self.act(action))
            }
            Message::Input(Event::Mouse(mouse)) => {
                self.pointed(mouse).into_iter().for_each(|action| self.act(action))
            }
            Message::Input(Event::Paste(text))
                if matches!(self.page, Page::Game | Page::Drill(_)) =>
            {
                text.trim().chars().take(1024).for_each(|c| self.act(Action::Type(c)));
            }
            Message::Answer(answer) => {
                if let Some(screen) = &mut self.screen {
                    screen.console.live.accept(answer);
                }
            }
            Message::Practice(practice) if matches!(self.page, Page::Menu(_)) => {
                self.notices.clear();
                match practice {
                    Ok(Practice::Due(drill)) => {
                        self.page = Page::Drill(DrillScreen::new(*drill, false).into())
                    }
                    Ok(Practice::Nothing(text)) | Err(text) => self.notices.push(text),
                }
            }
            Message::Hangup => self.is_done = true,
            Message::Input(_) | Message::Practice(_) | Message::Tick => {}
        }
        self.settle();
    }

    fn pointed(&self, mouse: MouseEvent) -> Option<Action> {
        let under =
            self.hotspots.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        match (mouse.kind, under.map(|(_, action)| action)) {
            (MouseEventKind::Down(MouseButton::Left), action) => action.cloned(),
            (MouseEventKind::Up(MouseButton::Left), Some(&Action::Press(square))) => {
                Some(Action::Release(square))
            }
            (MouseEventKind::ScrollUp, _) => Some(Action::Scroll(-1)),
            (MouseEventKind::ScrollDown, _) => Some(Action::Scroll(1)),
            _ => None,
        }
    }

    fn act(&mut self, action: Action) {
        match (&mut self.page, action) {
            (_, Action::Input(Input::Quit)) => self.is_done = true,
            (_, Action::NextTheme) => self.look.next_theme(),
            (Page::Menu(menu), action) => {
                menu.act(&action).into_iter().for_each(|entry| self.enter(entry))
            }
            (Page::NewGame(form), action) => match form.act(&action, &self.config) {
                Some(Picked::Game(live)) => self.sit(*live),
                Some(Picked::Nothing) => self.open_menu(),
                None => {}
            },
            (Page::Text(page, is_over_game), action) => match (page.act(&action), *is_over_game) {
                (true, _) => {}
                (false, true) => self.page = Page::Game,
                (false, false) => self.open_menu(),
            },
            (Page::Drill(screen), action) => {
                let stays = screen.act(action);
                if let Some(store) = self.store.as_mut().filter(|_| !screen.is_retry) {
                    store.keep_results(&mut screen.drill);
                    screen.outlook =
                        screen.drill.is_finished().then(|| store.practice_outlook()).flatten();
                    if let Some(text) = store.take_notices().pop() {
                        screen.feedback = Feedback { text, is_wrong: true, arrow: None };
                    }
                }
                match (stays, screen.is_retry) {
                    (true, _) => {}
                    (false, true) => self.page = Page::Game,
                    (false, false) => self.open_menu(),
                }
            }
            (Page::Game, action) => {
                match self.screen.as_mut().and_then(|screen| screen.act(action)) {
                    Some(Request::Menu) => self.open_menu(),
                    Some(Request::Help) => self.page = Page::Text(TextPage::instructions(), true),
                    Some(Request::Retry(drill)) => {
                        self.page = Page::Drill(DrillScreen::new(*drill, true).into())
                    }
                    Some(Request::Quit) => self.is_done = true,
                    None => {}
                }
            }
        }
    }

    fn record(&mut self) -> PlayerRecord {
        self.store.as_mut().map(Store::record).unwrap_or_default()
    }

    fn open_menu(&mut self) {
        let current =
            self.screen.as_ref().map(|screen| &screen.console.live).filter(|live| !live.is_over());
        self.unfinished = self
            .store
            .as_mut()
            .filter(|_| current.is_none())
            .and_then(|store| store.latest(&self.config));
        let resumable = current.or(self.unfinished.as_ref()).map(|live| {
            format!(
                "{} v {}, move {}",
                live.seat(Color::White).name(),
                live.seat(Color::Black).name(),
                live.game().position().move_number()
            )
        });
        self.page = Page::Menu(Menu::new(resumable, self.record().standing()));
    }

    fn enter(&mut self, entry: Entry) {
        self.notices.clear();
        match entry {
            Entry::Resume => match (self.unfinished.take(), &self.store) {
                (Some(mut live), Some(store)) => {
                    store.claim(&mut live);
                    self.sit(live);
                }
                _ => self.page = Page::Game,
            },
            Entry::Play(mode) => self.page = Page::NewGame(NewGame::new(mode, &self.record())),
            Entry::Practice => self.seek_practice(),
            Entry::Record => self.page = Page::Text(TextPage::record(&self.record()), false),
            Entry::Instructions => self.page = Page::Text(TextPage::instructions(), false),
            Entry::Quit => self.is_done = true,
        }
    }

    fn seek_practice(&mut self) {
        let (Some(mut store), sender) = (self.store.clone(), self.sender.clone()) else { return };
        self.notices.push("Looking through your games...".into());
        std::thread::spawn(move || {
            let practice =
                Practice::of_own_games(&mut store, &Signals::default(), &mut |_, _, _| {});
            sender.send(Message::Practice(practice)).ok()
        });
    }

    fn sit(&mut self, live: LiveGame) {
        (self.screen, self.page) = (Some(GameScreen::new(Console::new(live))), Page::Game);
    }

    /// Saves what has changed and starts what is due. Away from the board the game stands still.
    fn settle(&mut self) {
        let is_at_board = matches!(self.page, Page::Game);
        let mut due = Vec::new();
        if let Some(screen) = &mut self.screen {
            self.store.iter_mut().for_each(|store| store.brief(&mut screen.console.live));
            due = screen.settle(is_at_board);
            if let Some(standing) =
                self.store.as_mut().and_then(|store| store.keep(&mut screen.console.live))
            {
                screen.standing = Some(standing);
            }
        }
        self.notices.extend(self.store.iter_mut().flat_map(Store::take_notices));
        if let Some(screen) =
            self.screen.as_mut().filter(|_| is_at_board && !self.notices.is_empty())
        {
            screen.reply =
                Err(crate::chess::text::printable(&std::mem::take(&mut self.notices).join(" ")));
        }
        due.into_iter().for_each(|task| self.spawn(task));
    }

    fn spawn(&self, task: Task) {
        let sender = self.sender.clone();
        std::thread::spawn(move || sender.send(Message::Answer(task.run())).ok());
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            look: self.look,
            hotspots: Vec::new(),
            caret: None,
        };
        match (&mut self.page, &self.screen) {
            _ if area.width < SMALLEST.0 || area.height < SMALLEST.1 => {
                canvas.paragraph(
                    area,
                    &format!(
                        "Make the window at least {}x{}, or press Ctrl-C to leave.",
                        SMALLEST.0, SMALLEST.1
                    ),
                    Style::new(),
                );
            }
            (Page::Menu(menu), _) => menu.draw(&mut canvas, area, &self.notices),
            (Page::NewGame(form), _) => form.draw(&mut canvas, area),
            (Page::Text(page, _), _) => page.draw(&mut canvas, area),
            (Page::Drill(screen), _) => screen.draw(&mut canvas, area),
            (Page::Game, screen) => screen.iter().for_each(|screen| screen.draw(&mut canvas, area)),
        }
        let Canvas { hotspots, caret, .. } = canvas;
        self.hotspots = hotspots;
        caret.into_iter().for_each(|caret| frame.set_cursor_position(caret));
    }
}
