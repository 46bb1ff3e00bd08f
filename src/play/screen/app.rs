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
    menu::{Entry, Menu},
    picker::{Picked, Picker},
    reading::Reading,
    sitting::{Request, Sitting},
};
use crate::{
    game::{Game, pgn::Record},
    play::{
        House, Store, Table,
        order::Order,
        record::PlayerRecord,
        task::{Answer, Task},
    },
};

const SMALLEST: (u16, u16) = (50, 16);

pub(super) enum Message {
    Input(Event),
    Answer(Answer),
    /// Time has passed.
    Tick,
    Hangup,
}

enum Page {
    Menu(Menu),
    Picker(Picker),
    /// With whether it was opened from the game.
    Reading(Reading, bool),
    Game,
}

pub(super) struct App {
    page: Page,
    pub sitting: Option<Sitting>,
    /// A game from the store that the menu offers.
    unfinished: Option<Table>,
    store: Option<Store>,
    notices: Vec<String>,
    house: House,
    look: Look,
    hotspots: Vec<(Rect, Action)>,
    sender: Sender<Message>,
    pub is_done: bool,
}

impl App {
    pub fn new(
        table: Option<Table>,
        notices: Vec<String>,
        store: Option<Store>,
        house: House,
        look: Look,
        sender: Sender<Message>,
    ) -> Self {
        let sitting = table.map(Sitting::new);
        let mut app = Self {
            page: Page::Game,
            sitting,
            unfinished: None,
            store,
            notices,
            house,
            look,
            hotspots: Vec::new(),
            sender,
            is_done: false,
        };
        if app.sitting.is_none() {
            app.open_menu();
        }
        app.settle();
        app
    }

    /// How long the screen stays right if nothing happens; `None` for ever.
    pub fn patience(&self) -> Option<Duration> {
        self.sitting.as_ref().filter(|_| matches!(self.page, Page::Game))?.patience()
    }

    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                Action::of_key(key).into_iter().for_each(|action| self.act(action))
            }
            Message::Input(Event::Mouse(mouse)) => {
                self.pointed(mouse).into_iter().for_each(|action| self.act(action))
            }
            Message::Input(Event::Paste(text)) if matches!(self.page, Page::Game) => {
                text.trim().chars().take(1024).for_each(|c| self.act(Action::Type(c)));
            }
            Message::Answer(answer) => self
                .sitting
                .iter_mut()
                .zip([answer])
                .for_each(|(sitting, answer)| sitting.accept(answer)),
            Message::Hangup => self.is_done = true,
            Message::Input(_) | Message::Tick => {}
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
            (_, Action::Order(Order::Quit)) => self.is_done = true,
            (_, Action::NextTheme) => self.look.next_theme(),
            (Page::Menu(menu), action) => {
                menu.act(&action).into_iter().for_each(|entry| self.enter(entry))
            }
            (Page::Picker(picker), action) => match picker.act(&action, self.house.seed) {
                Some(Picked::Game(seats, control)) => self.sit(Table::new(
                    Record::of(&Game::default()),
                    *seats,
                    control,
                    self.house.clone(),
                )),
                Some(Picked::Nothing) => self.open_menu(),
                None => {}
            },
            (Page::Reading(reading, is_over_game), action) => {
                match (reading.act(&action), *is_over_game) {
                    (true, _) => {}
                    (false, true) => self.page = Page::Game,
                    (false, false) => self.open_menu(),
                }
            }
            (Page::Game, action) => {
                match self.sitting.as_mut().and_then(|sitting| sitting.act(action)) {
                    Some(Request::Menu) => self.open_menu(),
                    Some(Request::Help) => self.page = Page::Reading(Reading::instructions(), true),
                    Some(Request::Quit) => self.is_done = true,
                    Some(Request::Run(task)) => self.spawn(task),
                    None => {}
                }
            }
        }
    }

    fn record(&mut self) -> PlayerRecord {
        self.store.as_mut().map(Store::record).unwrap_or_default()
    }

    fn open_menu(&mut self) {
        let current = self
            .sitting
            .as_ref()
            .map(|sitting| &sitting.table)
            .filter(|table| table.ending.is_none());
        self.unfinished = self
            .store
            .as_mut()
            .filter(|_| current.is_none())
            .and_then(|store| store.latest(&self.house));
        let resumable = current.or(self.unfinished.as_ref()).map(|table| {
            format!(
                "{} v {}, move {}",
                table.seats[0].name(),
                table.seats[1].name(),
                table.game.position().move_number()
            )
        });
        self.page = Page::Menu(Menu::new(resumable, self.record().standing()));
    }

    fn enter(&mut self, entry: Entry) {
        self.notices.clear();
        match entry {
            Entry::Resume => match (self.unfinished.take(), &self.store) {
                (Some(mut table), Some(store)) => {
                    store.claim(&mut table);
                    self.sit(table);
                }
                _ => self.page = Page::Game,
            },
            Entry::Play(mode) => self.page = Page::Picker(Picker::new(mode, &self.record())),
            Entry::Record => {
                self.page = Page::Reading(Reading::new("Your record", self.record().lines()), false)
            }
            Entry::Instructions => self.page = Page::Reading(Reading::instructions(), false),
            Entry::Quit => self.is_done = true,
        }
    }

    fn sit(&mut self, table: Table) {
        (self.sitting, self.page) = (Some(Sitting::new(table)), Page::Game);
    }

    /// Saves what has changed and starts what is due. Away from the board the game stands still.
    fn settle(&mut self) {
        let is_at_board = matches!(self.page, Page::Game);
        let mut due = None;
        if let Some(sitting) = &mut self.sitting {
            due = sitting.settle(is_at_board);
            if let Some(standing) =
                self.store.as_mut().and_then(|store| store.keep(&mut sitting.table))
            {
                sitting.standing = Some(standing);
            }
        }
        self.notices.extend(self.store.iter_mut().flat_map(Store::take_notices));
        if let Some(sitting) =
            self.sitting.as_mut().filter(|_| is_at_board && !self.notices.is_empty())
        {
            sitting.reply =
                Err(crate::text::printable(&std::mem::take(&mut self.notices).join(" ")));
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
        match (&mut self.page, &self.sitting) {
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
            (Page::Picker(picker), _) => picker.draw(&mut canvas, area),
            (Page::Reading(reading, _), _) => reading.draw(&mut canvas, area),
            (Page::Game, sitting) => {
                sitting.iter().for_each(|sitting| sitting.draw(&mut canvas, area))
            }
        }
        let Canvas { hotspots, caret, .. } = canvas;
        self.hotspots = hotspots;
        caret.into_iter().for_each(|caret| frame.set_cursor_position(caret));
    }
}
