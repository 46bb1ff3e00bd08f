//! Sessions on a real store, with a clock and a disk that the test controls.

mod backup;
mod beginners;
mod devices;
mod games;
mod imports;
mod jobs;
mod library;
mod looks;
mod model;
mod studies;
mod tournaments;
mod training;
mod voices;

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tempfile::TempDir;

use super::*;
use crate::{
    app::{
        Brief, Command, Query, Seat, Setup, Tools,
        store::{DayRating, Document, Finished, ListedGame, StoredGame, Which, json},
        task::Order,
        view::{CastView, GameRow, GameView, Page},
    },
    chess::board::Color,
    coach::{Card, library::Filter},
    engine::controller::Engine,
    host::{database::Database, personalities::Folder, unpack::unpacked},
};

const TAB: Client = Client(0);

/// One data folder, which several running copies may share.
struct Machine {
    folder: TempDir,
    is_full: Arc<AtomicBool>,
    seconds: Cell<u64>,
    starts: Cell<u64>,
}

struct Disk(Database, Arc<AtomicBool>);

macro_rules! reads {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $output:ty;)*) => {
        $(fn $name(&mut self, $($argument: $kind),*) -> $output { self.0.$name($($argument),*) })*
    };
}

impl Store for Disk {
    reads! {
        has_changed() -> bool;
        take_notices() -> Vec<String>;
        profiles() -> Stored<Vec<StoredProfile>>;
        game(id: &str) -> Stored<Option<StoredGame>>;
        list_unfinished(profile: ProfileId, offset: usize, count: usize) -> Stored<Vec<ListedGame>>;
        list_library(query: &Query, offset: usize, count: usize) -> Stored<Vec<ListedGame>>;
        library_ids(query: &Query, count: usize) -> Stored<Vec<Id>>;
        digests(query: &Query, count: usize) -> Stored<Vec<(Id, String)>>;
        briefs(query: &Query, count: usize) -> Stored<Vec<(Id, Brief)>>;
        count_library(query: &Query) -> Stored<usize>;
        uncatalogued() -> Stored<Vec<Id>>;
        lookalikes(profile: ProfileId, hash: &str) -> Stored<Vec<(Id, String, bool)>>;
        players(profile: ProfileId) -> Stored<Vec<String>>;
        day_ratings(profile: ProfileId) -> Stored<Vec<DayRating>>;
        count_games(profile: ProfileId, which: Which) -> Stored<usize>;
        game_ids(profile: ProfileId, which: Which) -> Stored<Vec<Id>>;
        review(game: &str, version: u32) -> Stored<Option<String>>;
        results(profile: ProfileId) -> Stored<Vec<Finished>>;
        cards(profile: ProfileId) -> Stored<Vec<Card>>;
        document(id: &str) -> Stored<Option<Document>>;
        documents(profile: ProfileId) -> Stored<Vec<Document>>;
        content(document: &str) -> Stored<Option<Vec<u8>>>;
    }

    fn write(&mut self, writes: &[Write]) -> Stored<()> {
        if self.1.load(Ordering::Relaxed) { Err(StoreError::Full) } else { self.0.write(writes) }
    }
}

impl Machine {
    fn new() -> Self {
        // In memory where that can be had, since every write waits for the disk.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        Self { folder, is_full: Arc::default(), seconds: Cell::new(0), starts: Cell::new(0) }
    }

    fn now(&self) -> Now {
        let elapsed = Duration::from_secs(self.seconds.get());
        Now {
            elapsed,
            date: "2001-02-03T04:05:06".parse::<chrono::NaiveDateTime>().unwrap() + elapsed,
        }
    }

    fn pass(&self, seconds: u64) {
        self.seconds.update(|before| before + seconds);
    }

    fn fill_disk(&self, is_full: bool) {
        self.is_full.store(is_full, Ordering::Relaxed);
    }

    fn database(&self) -> Database {
        Database::open_in(self.folder.path(), &mut |_, _| {}).unwrap()
    }

    fn start(&self) -> Program<'_> {
        self.start_with(false)
    }

    fn start_with(&self, is_shared: bool) -> Program<'_> {
        self.starts.update(|starts| starts + 1);
        let store = Box::new(Disk(self.database(), self.is_full.clone()));
        let files = Box::new(Folder::within(self.folder.path()));
        let config = Config { pauses: false, seed: 5, is_shared, ..Config::default() };
        let session =
            Session::new(store, files, config, None, self.now(), self.starts.get()).unwrap();
        Program { machine: self, session }
    }
}

/// A running copy. Dropping it is a kill.
struct Program<'a> {
    machine: &'a Machine,
    session: Session,
}

fn character(id: &str) -> Seat {
    Seat::Character { id: id.into(), rating: Some(1000) }
}

fn guest(name: &str) -> Seat {
    Seat::Guest { name: name.into() }
}

fn setup(white: Seat, black: Seat, clock: &str) -> Setup {
    Setup {
        players: Sides { white, black },
        draws_lots: false,
        clock: clock.into(),
        start: String::new(),
        is_chess960: false,
        handicap: None,
        has_tutor: false,
        has_aid: false,
        characters_resign: false,
    }
}

impl Program<'_> {
    fn show(&mut self, place: Place) {
        self.session.focus(TAB, Focus::new(None, place, true), self.machine.now());
    }

    fn add_profile(&mut self, name: &str) -> ProfileId {
        let reply = self.act(Action::AddProfile { name: name.into() });
        let Ok(Reply::ProfileAdded { profile }) = reply else { panic!("{reply:?}") };
        profile
    }

    fn tick(&mut self) {
        self.session.tick(self.machine.now());
    }

    /// It follows where the reply leads.
    fn act(&mut self, action: Action) -> Result<Reply, Refusal> {
        let reply = self.session.act(TAB, action, self.machine.now());
        if let Ok(Reply::Go { place }) = &reply {
            self.show(place.clone());
        }
        reply
    }

    /// Runs every task, and those that follow from them.
    fn work(&mut self) {
        while let Some(task) = self.session.tasks.pop() {
            self.run(task);
        }
    }

    /// As a browser does it, where an order and its products travel as text.
    fn run(&mut self, Task { ticket, order }: Task) {
        let mut sent: Order = serde_json::from_str(&json(&order)).unwrap();
        (sent.file, sent.response) = (order.file, order.response);
        sent.run(&Tools::new(unpacked), &ticket.signals, &mut |product| {
            let product = serde_json::from_str(&json(&product)).unwrap();
            self.session.accept(&ticket, product, self.machine.now());
        });
    }

    fn view(&mut self) -> View {
        let focus = self.session.viewers[&TAB].focus.clone();
        self.session.view(TAB, &focus)
    }

    fn game(&mut self) -> GameView {
        match self.view().page {
            Page::Game(game) => *game,
            other => panic!("{other:?}"),
        }
    }

    fn faces(&mut self) -> [String; 2] {
        self.session.viewers.get_mut(&TAB).unwrap().clocks = None;
        let clocks = self.session.update(TAB).unwrap().clocks.unwrap();
        [clocks.white.face, clocks.black.face]
    }

    fn rows(&mut self) -> Vec<GameRow> {
        self.tick();
        self.session.game_rows(self.session.profile(), &Filter::default(), 0, 100).unwrap()
    }

    fn standing(&mut self) -> String {
        self.tick();
        self.session.standing(self.session.profile()).unwrap().text()
    }

    fn new_game(&mut self, setup: Setup) -> Place {
        self.act(Action::NewGame { setup }).unwrap();
        self.view().place
    }

    fn command_as(&mut self, side: Color, command: Command) -> Result<Reply, Refusal> {
        let GameView { id, turn, .. } = self.game();
        self.act(Action::Play { game: id, turn, side, command })
    }

    fn command(&mut self, command: Command) -> Result<Reply, Refusal> {
        let side = self.game().actor.unwrap();
        self.command_as(side, command)
    }

    /// Each move is answered before the next.
    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.command(Command::Move { text: text.into() }).unwrap();
            self.work();
        }
    }

    /// The profile wins, with an engine that is no help as far as the session knows.
    fn win(&mut self) {
        let mut helper = Engine::default();
        self.work();
        while !self.game().is_over {
            let id = self.game().id;
            let mv = helper.best_move(self.session.games[&id].game(), &Limits::nodes(3000));
            self.play(&mv.unwrap().uci(false));
        }
        assert_eq!(self.game().outcome.unwrap().headline, "You win");
    }

    fn cast(&mut self) -> CastView {
        self.show(Place::Cast);
        let Page::Cast(cast) = self.view().page else { panic!() };
        *cast
    }

    fn pgn(&mut self) -> String {
        let id = self.game().id;
        self.session.pgn(self.session.profile(), &id).unwrap()
    }
}
