//! Random actions from several tabs of two copies, with restarts, kills and a full disk.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;

use super::*;
use crate::{
    app::{
        DrillCommand,
        task::{ChosenMove, GameProduct, Work},
        view::Fate,
    },
    coach::{Effort, Review},
};

const STEPS: usize = 120;
const TABS: u32 = 3;
const PROFILES: [ProfileId; 2] = [1, 2];

struct Process<'a> {
    program: Program<'a>,
    /// What each tab last drew, which may be behind.
    views: BTreeMap<Client, View>,
}

/// What has been seen in the store, and so must stay.
#[derive(Default)]
struct Ledger {
    /// Each listed game, with its PGN once it has ended.
    games: BTreeMap<Id, Option<String>>,
    results: BTreeMap<ProfileId, Vec<Finished>>,
    /// The games that must have a result, with which.
    fates: BTreeMap<Id, Fate>,
}

struct Model<'a> {
    machine: &'a Machine,
    rng: Xoshiro256PlusPlus,
    copies: [Process<'a>; 2],
    /// It shows nothing and changes nothing.
    witness: Program<'a>,
    places: Vec<(ProfileId, Place)>,
    ledger: Ledger,
}

/// A page without what is being worked out at the moment, which a restart works out again.
fn lasting(mut page: Page) -> Page {
    if let Page::Game(game) = &mut page {
        (game.is_reviewing, game.review) = (false, None);
        game.status.clear();
        game.legal_moves.clear();
        game.nodes.retain(|node| node.explains.is_none());
        for node in &mut game.nodes {
            (node.verdict, node.next_mistake, node.previous_mistake) = (None, None, None);
        }
    }
    page
}

impl<'a> Model<'a> {
    fn new(machine: &'a Machine, seed: u64) -> Self {
        let mut witness = machine.start();
        witness.act(Action::AddProfile { name: "Ann".into() }).unwrap();
        let places = [Place::Home, Place::games(1), Place::Progress];
        Self {
            machine,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            copies: [(); 2].map(|()| Process { program: machine.start(), views: BTreeMap::new() }),
            witness,
            places: PROFILES
                .iter()
                .flat_map(|&profile| places.clone().map(|place| (profile, place)))
                .collect(),
            ledger: Ledger::default(),
        }
    }

    fn is_full(&self) -> bool {
        self.machine.is_full.load(Ordering::Relaxed)
    }

    fn step(&mut self) {
        let (copy, tab) = (self.rng.random_range(0..2), Client(self.rng.random_range(0..TABS)));
        match self.rng.random_range(0..100) {
            0..12 => {
                // Mostly the latest few, so that tabs and copies meet in one game.
                let first = if self.rng.random() { self.places.len() - 2 } else { 0 };
                let (profile, place) = self.places[first..].choose(&mut self.rng).unwrap().clone();
                self.focus(copy, tab, profile, place);
            }
            12..19 => self.begin(copy, tab),
            19..65 => self.click(copy, tab),
            65..82 => self.answer(copy),
            82..88 => {
                self.machine.pass(self.rng.random_range(1..40));
                self.copies[copy].program.tick();
            }
            88..90 => self.copies[copy].program.session.leave(tab, self.machine.now()),
            90..94 => self.restart(copy),
            94..96 => self.machine.fill_disk(true),
            _ => self.check_reload(copy),
        }
        for client in (0..TABS).map(Client) {
            if self.rng.random_bool(0.8) {
                self.draw(copy, client);
            }
        }
        self.check_store();
    }

    fn draw(&mut self, copy: usize, tab: Client) {
        let Process { program, views } = &mut self.copies[copy];
        if let Some(view) = program.session.update(tab).and_then(|update| update.view) {
            views.insert(tab, *view);
        }
    }

    fn focus(&mut self, copy: usize, tab: Client, profile: ProfileId, place: Place) {
        let focus = Focus::new(Some(profile), place, self.rng.random_bool(0.9));
        self.copies[copy].program.session.focus(tab, focus, self.machine.now());
        self.draw(copy, tab);
    }

    fn act(&mut self, copy: usize, tab: Client, action: Action) -> Result<Reply, Refusal> {
        let session = &mut self.copies[copy].program.session;
        let reply = session.act(tab, action, self.machine.now());
        if let Ok(Reply::Go { place }) = &reply {
            let profile =
                session.viewers.get(&tab).and_then(|viewer| viewer.focus.profile).unwrap_or(1);
            self.places.push((profile, place.clone()));
            self.focus(copy, tab, profile, place.clone());
        }
        reply
    }

    fn begin(&mut self, copy: usize, tab: Client) {
        let clock = *["", "1+0", "3+2"].choose(&mut self.rng).unwrap();
        let (white, black) = match self.rng.random_range(0..10) {
            0 => {
                self.act(copy, tab, Action::PractiseExercises(super::jobs::exercises())).ok();
                return;
            }
            1 => (guest("Ann"), guest("Bo")),
            2 => (character("neutral"), character("neutral")),
            3..6 => (character("neutral"), Seat::You),
            _ => (Seat::You, character("neutral")),
        };
        self.act(copy, tab, Action::NewGame { setup: setup(white, black, clock) }).unwrap();
    }

    /// Acts on what the tab shows, and now and then twice.
    fn click(&mut self, copy: usize, tab: Client) {
        let Some(view) = self.copies[copy].views.get(&tab).cloned() else { return };
        let action = match view.page {
            Page::Game(game) => {
                let side = game.actor.unwrap_or(Color::White);
                let side = if self.rng.random_bool(0.9) { side } else { !side };
                let command =
                    match (self.rng.random_range(0..24), game.legal_moves.choose(&mut self.rng)) {
                        (0, _) => Command::Undo,
                        (1, _) => Command::Redo,
                        (2, _) => Command::Hint,
                        (3, _) => Command::Tutor { is_on: !game.has_tutor },
                        (4 | 5, _) => Command::Draw,
                        (6, _) => Command::DeclineDraw,
                        (7..11, _) => Command::Resign,
                        (_, Some(mv)) => Command::Move { text: mv.uci.clone() },
                        (_, None) => return self.answer(copy),
                    };
                Action::Play { game: game.id, turn: game.turn, side, command }
            }
            Page::Drill(drill) => {
                let text = drill
                    .legal_moves
                    .iter()
                    .find(|mv| mv.to.ends_with('8') && !mv.from.starts_with('g'));
                let command = text
                    .map_or(DrillCommand::Next, |mv| DrillCommand::Move { text: mv.uci.clone() });
                Action::Drill { drill: drill.id, turn: drill.turn, command }
            }
            Page::Games(games) if !games.rows.is_empty() && self.rng.random_bool(0.3) => {
                let id = games.rows.choose(&mut self.rng).unwrap().id.clone();
                if self.act(copy, tab, Action::RemoveGames { games: vec![id.clone()] }).is_ok() {
                    self.ledger.games.remove(&id);
                    // It may have ended in this very step.
                    self.note_result(&id, view.profile);
                }
                return;
            }
            _ => return self.begin(copy, tab),
        };
        let is_done = self.act(copy, tab, action.clone()).is_ok();
        if is_done && self.rng.random_bool(0.3) {
            let may_repeat = matches!(
                action,
                Action::Play { command: Command::Hint | Command::Tutor { .. }, .. }
            );
            assert!(
                self.act(copy, tab, action.clone()).is_err() || may_repeat,
                "{action:?} acted twice"
            );
        }
        if is_done && !self.is_full() && self.rng.random_bool(0.3) {
            self.check_reload(copy);
        }
    }

    fn note_result(&mut self, id: &Id, profile: ProfileId) {
        let results = self.witness.session.store.results(profile).unwrap();
        if let Some(result) = results.iter().find(|result| result.game == *id) {
            self.ledger.fates.entry(id.clone()).or_insert(result.fate);
        }
    }

    /// Answers any of the waiting tasks, without a search.
    fn answer(&mut self, copy: usize) {
        let session = &mut self.copies[copy].program.session;
        // A few that are void stay, to be answered late.
        session.tasks.retain(|task| !task.ticket.signals.is_stopped() || self.rng.random());
        if session.tasks.is_empty() {
            return;
        }
        let Task { ticket, order } =
            session.tasks.remove(self.rng.random_range(0..session.tasks.len()));
        let mut any_move =
            |game: &crate::Game| game.position().legal_move_list().choose(&mut self.rng).copied();
        let product = match order.work {
            Work::Move(turn) => GameProduct::Move(any_move(&turn.game).map(|mv| ChosenMove {
                mv: mv.uci(true),
                pause: Duration::from_secs(u64::from(turn.game.moves().len() % 5 == 4)),
                remark: turn.game.moves().len().is_multiple_of(3).then(|| "Well {now}.".into()),
                commentator: turn.commentator,
            })),
            Work::Hint { game } => {
                GameProduct::Hint(any_move(&game).map(|mv| (mv.uci(true), "Move.".into())))
            }
            Work::Draw { side, .. } => GameProduct::Draw { side, is_wanted: self.rng.random() },
            Work::Tutor { .. } => {
                GameProduct::Tutor { warning: self.rng.random::<bool>().then(|| "No.".into()) }
            }
            Work::Review { game, mut options, part, parts } => {
                options.ratings = [None; 2];
                let effort = Effort::even(Limits::depth(1));
                let review = Review::of_part(game, part, parts, &options, &effort, &ticket.signals);
                GameProduct::Review { part, verdicts: review.to_stored() }
            }
            Work::Drill(step) => {
                let judged = Product(Outcome::Drill(step.judge().into()));
                return session.accept(&ticket, judged, self.machine.now());
            }
            _ => {
                unreachable!("none is asked for")
            }
        };
        session.accept(&ticket, Product(Outcome::Game(product)), self.machine.now());
    }

    /// Its tabs come back to where they were.
    fn restart(&mut self, copy: usize) {
        let tabs = Vec::from_iter(
            (self.copies[copy].program.session.viewers.iter())
                .map(|(&tab, viewer)| (tab, viewer.focus.clone())),
        );
        if self.rng.random() {
            let closed = self.copies[copy].program.session.close(self.machine.now());
            assert!(closed.is_ok() || self.is_full());
        }
        self.copies[copy].program = self.machine.start();
        for (tab, focus) in tabs {
            self.copies[copy].program.session.focus(tab, focus, self.machine.now());
        }
    }

    /// Once the disk has room, a copy that has just started shows each game and drill as this one did.
    fn check_reload(&mut self, copy: usize) {
        let (program, mut shown) = (&mut self.copies[copy].program, Vec::new());
        program.tick();
        let was_full = self.machine.is_full.swap(false, Ordering::Relaxed);
        for focus in
            Vec::from_iter(program.session.viewers.values().map(|viewer| viewer.focus.clone()))
        {
            // The lists are the store's, so they wait for room too.
            if !was_full || matches!(focus.place, Place::Game { .. } | Place::Drill { .. }) {
                let clocks = program.session.live_in(&focus).and_then(LiveGame::clocks);
                shown.push((lasting(program.session.view(TAB, &focus).page), clocks, focus));
            }
        }
        program.tick();
        let mut fresh = self.machine.start();
        for (mut page, clocks, focus) in shown {
            let focus = Focus { is_visible: false, ..focus };
            fresh.session.focus(TAB, focus.clone(), self.machine.now());
            let again = lasting(fresh.view().page);
            if let (Page::Game(game), Page::Game(again), true) = (&mut page, &again, was_full) {
                // A game counts when it is stored.
                game.standing.clone_from(&again.standing);
                if let (Some(outcome), Some(again)) = (&mut game.outcome, &again.outcome) {
                    outcome.ratings = again.ratings;
                }
            }
            assert_eq!(again, page);
            assert_eq!(fresh.session.live_in(&focus).and_then(LiveGame::clocks), clocks);
        }
    }

    /// No game is lost, a finished one never changes, and each counts exactly once.
    fn check_store(&mut self) {
        let (session, ledger) = (&mut self.witness.session, &mut self.ledger);
        session.tick(self.machine.now());
        let (mut listed, mut counted) = (BTreeSet::new(), Vec::new());
        for profile in PROFILES {
            for row in session.game_rows(profile, &Filter::default(), 0, STEPS).unwrap() {
                let pgn = row.finished.then(|| session.pgn(profile, &row.id).unwrap());
                let before = ledger.games.insert(row.id.clone(), pgn.clone()).flatten();
                assert!(before.is_none() || before == pgn, "{before:?} became {pgn:?}");
                assert_eq!(row.rating_change.is_some(), row.rated && row.finished, "{row:?}");
                ledger.fates.extend(row.fate.map(|fate| (row.id.clone(), fate)));
                assert!(listed.insert(row.id));
            }
            let results = session.store.results(profile).unwrap();
            let before = ledger.results.insert(profile, results.clone()).unwrap_or_default();
            assert!(results.starts_with(&before));
            counted.extend(results.into_iter().map(|result| (result.game, result.fate)));
            // Solved once, an exercise is learned, however many drills have posed it.
            assert!(
                session
                    .store
                    .cards(profile)
                    .unwrap()
                    .iter()
                    .all(|card| (card.failures, card.streak) == (0, 1))
            );
        }
        counted.sort_by(|left, right| left.0.cmp(&right.0));
        assert_eq!(counted, Vec::from_iter(ledger.fates.clone()));
        ledger.games.retain(|id, _| {
            let mut is_aborted =
                || session.store.game(id).unwrap().unwrap().state.contains("\"aborted\"");
            assert!(listed.contains(id) || is_aborted(), "{id} is lost");
            listed.contains(id)
        });
    }
}

/// Returns how many games were counted.
fn run(seeds: std::ops::Range<u64>) -> usize {
    let mut results = 0;
    for seed in seeds {
        println!("seed {seed}");
        let machine = Machine::new();
        let mut model = Model::new(&machine, seed);
        for _ in 0..STEPS {
            model.step();
        }
        model.check_reload(0);
        model.check_reload(1);
        model.check_store();
        results += model.ledger.fates.len();
    }
    results
}

#[test]
fn nothing_is_lost_or_counted_twice() {
    let count = std::env::var("UNDERSTUDY_SEQUENCES").map_or(40, |count| count.parse().unwrap());
    let results = run(0..count);
    println!("{results} games were counted");
    assert!(results as u64 > count / 2);
}
