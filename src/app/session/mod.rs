//! The application's core: it takes actions and the time, and gives views, tasks and writes.

mod acquaintance;
mod backup;
mod devices;
mod dispatch;
mod drills;
mod games;
mod imports;
mod jobs;
mod leaderboard;
mod library;
mod openings;
mod pages;
mod profiles;
mod reports;
mod requests;
mod reviews;
mod sheets;
mod shelf;
mod studies;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tournaments;
mod training;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{
    jobs::RunningJob,
    openings::Books,
    requests::Request,
    reviews::Reviews,
    sheets::OpenSheet,
    shelf::{SHELF, Shelf},
    training::Making,
};
pub use self::{profiles::ProfileSummary, reports::MAX_GAMES as MAX_REPORT_GAMES};
use super::{
    Action, Actor, Client, Focus, Id, Now, Personalities, Place, ProfileId, Refusal, Reply, Sides,
    StoreError, Task,
    cast::Cast,
    drill::OpenDrill,
    game::LiveGame,
    heard::Heard,
    standing::Standing,
    store::{Store, Stored, StoredProfile, Write},
    study::OpenStudy,
    task::{Outcome, Product, Running, Ticket},
    view::{ClockView, Event, PositionView, View},
};
use crate::{chess::text::printable, engine::search::Limits};

/// How often it looks for other copies' changes, and tries again what could not be saved.
const POLL: Duration = Duration::from_secs(1);
const MAX_NOTICES: usize = 10;

/// What holds for every game of one run.
#[derive(Clone)]
pub struct Config {
    /// Whether a person is at the other end, and not a script. Then a first hint gives only the idea.
    pub is_interactive: bool,
    /// Whether characters take their time as people do.
    pub pauses: bool,
    /// Any that were asked for.
    pub limits: Limits,
    pub seed: u64,
    /// Whether other devices can join.
    pub is_shared: bool,
    /// How many of the library's games may be reviewed at a time, unasked.
    pub reviewers: usize,
    /// Whether that goes on for a client that is out of sight.
    pub reviews_unseen: bool,
}

/// For a person who plays in real time.
impl Default for Config {
    fn default() -> Self {
        Self {
            is_interactive: true,
            pauses: true,
            limits: Limits::NONE,
            seed: 0,
            is_shared: false,
            reviewers: 0,
            reviews_unseen: false,
        }
    }
}

/// A client, and what it has been sent.
struct Viewer {
    focus: Focus,
    view: Option<View>,
    clocks: Option<Sides<ClockView>>,
    position: Option<Box<PositionView>>,
    events: Vec<Event>,
    /// Whether its view may have changed.
    is_stale: bool,
}

/// The store is the truth. What is open here is read again when another copy changes it, and is
/// written only over the revision that was read.
pub struct Session {
    store: Box<dyn Store>,
    cast: Cast,
    config: Config,
    now: Now,
    rng: Xoshiro256PlusPlus,
    /// Never empty.
    profiles: Vec<StoredProfile>,
    /// For clients that choose none.
    profile: ProfileId,
    standings: BTreeMap<ProfileId, Arc<Standing>>,
    heard: BTreeMap<ProfileId, Heard>,
    viewers: BTreeMap<Client, Viewer>,
    /// For each client that is not on this machine.
    devices: BTreeMap<Client, Actor>,
    /// Those that are in view, under review or not yet saved.
    games: BTreeMap<Id, LiveGame>,
    /// Those that are in view.
    studies: BTreeMap<Id, OpenStudy>,
    /// Those that are in view, or whose last step is being judged.
    drills: BTreeMap<Id, OpenDrill>,
    jobs: BTreeMap<Id, RunningJob>,
    /// The games that are being played out unseen, by their tournaments and numbers.
    bouts: BTreeMap<(Id, usize), Running>,
    reviews: Reviews,
    sheets: Vec<OpenSheet>,
    books: BTreeMap<ProfileId, Books>,
    making: Option<Making>,
    tasks: Vec<Task>,
    notices: Vec<String>,
    /// Why something is waiting to be saved.
    trouble: Option<StoreError>,
}

impl Session {
    /// `profile` names the one for clients that choose none. `luck` is a random number.
    pub fn new(
        store: Box<dyn Store>,
        personalities: Box<dyn Personalities>,
        config: Config,
        profile: Option<&str>,
        now: Now,
        luck: u64,
    ) -> Result<Self, Refusal> {
        let mut session = Self {
            store,
            cast: Cast::new(personalities),
            config,
            now,
            rng: Xoshiro256PlusPlus::seed_from_u64(luck),
            profiles: Vec::new(),
            profile: 0,
            standings: BTreeMap::new(),
            heard: BTreeMap::new(),
            bouts: BTreeMap::new(),
            viewers: BTreeMap::new(),
            devices: BTreeMap::new(),
            games: BTreeMap::new(),
            studies: BTreeMap::new(),
            drills: BTreeMap::new(),
            jobs: BTreeMap::new(),
            reviews: Reviews::default(),
            sheets: Vec::new(),
            books: BTreeMap::new(),
            making: None,
            tasks: Vec::new(),
            notices: Vec::new(),
            trouble: None,
        };
        session.store.has_changed();
        session.read_profiles()?;
        // It is tried again with the next write.
        session.catalogue().ok();
        if let Some(name) = profile {
            session.profile = session.find_profile(name)?;
        }
        if session.config.is_shared {
            session.open_shared_games()?;
            session.settle();
        }
        Ok(session)
    }

    /// A client now shows this.
    pub fn focus(&mut self, client: Client, mut focus: Focus, now: Now) {
        self.catch_up(now);
        if let Some(device) = self.devices.get(&client) {
            focus.profile = Some(device.profile);
            if !self.has_profile(device.profile) {
                return;
            }
        }
        let old = self.viewers.remove(&client).filter(|old| old.focus.place == focus.place);
        // A step through a study must not send its whole tree again.
        let is_step = old.as_ref().is_some_and(|old| {
            old.focus.cursor != focus.cursor && old.focus.profile == focus.profile
        });
        let viewer = match old {
            Some(old) if is_step => Viewer { focus, position: None, ..old },
            old => {
                let events = old.map_or(Vec::new(), |old| old.events);
                Viewer { focus, view: None, clocks: None, position: None, events, is_stale: true }
            }
        };
        self.viewers.insert(client, viewer);
        self.invalidate_if_shared();
        self.settle();
    }

    pub fn leave(&mut self, client: Client, now: Now) {
        self.catch_up(now);
        self.viewers.remove(&client);
        self.devices.remove(&client);
        self.invalidate_if_shared();
        self.settle();
    }

    pub fn act(&mut self, client: Client, action: Action, now: Now) -> Result<Reply, Refusal> {
        self.catch_up(now);
        let reply = self.actor(client).and_then(|actor| self.dispatch(actor, action));
        // A script may try thousands of moves, and a view is dear.
        if !matches!(
            reply,
            Err(Refusal::Illegal { .. } | Refusal::Unreadable(_) | Refusal::GameOver)
        ) {
            self.invalidate();
        }
        self.settle();
        reply
    }

    /// A task's product is ignored if things have moved on since it was asked for.
    pub fn accept(&mut self, ticket: &Ticket, product: Product, now: Now) {
        self.catch_up(now);
        match product.0 {
            Outcome::Game(product) => self.accept_for_game(ticket, product),
            // No view shows it.
            Outcome::Study(finding) => {
                self.accept_for_study(ticket, finding);
                return self.settle();
            }
            Outcome::Drill(judged) => self.accept_for_drill(ticket, *judged),
            Outcome::Job(product) => self.accept_for_job(ticket, product),
            Outcome::Reviewed(reviewed) => self.accept_review(ticket, reviewed),
            Outcome::Sheet(made) => self.accept_sheet(ticket, *made),
            Outcome::Bout(pgn) => self.accept_bout(ticket, &pgn),
            Outcome::Dealt(dealt) => self.accept_deal(ticket, dealt),
            Outcome::Puzzles(reserve) => self.accept_puzzles(ticket, &reserve),
        }
        self.invalidate();
        self.settle();
    }

    /// A task will give no more products, as its worker has died. A job can be started again.
    #[cfg(target_family = "wasm")]
    pub fn abandon(&mut self, ticket: &Ticket, now: Now) {
        ticket.signals.stop();
        self.jobs.remove(&ticket.owner);
        self.bouts.retain(|_, running| !running.has(ticket));
        self.abandon_review(&ticket.owner);
        self.notify(
            "Some work had to stop, perhaps for lack of memory. Reloading the page may help.",
        );
        self.tick(now);
    }

    #[cfg(target_family = "wasm")]
    pub fn is_saved(&self) -> bool {
        self.trouble.is_none()
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Now) {
        self.catch_up(now);
        self.settle();
    }

    /// How long until it needs a [`Self::tick`]; `None` for ever.
    pub fn timeout(&self) -> Option<Duration> {
        let is_seen = self.viewers.values().any(|viewer| viewer.focus.is_visible);
        let is_waiting =
            self.trouble.is_some() || self.jobs.values().any(|job| job.next_fetch().is_some());
        let poll = (is_seen || is_waiting).then_some(POLL);
        self.games.values().filter_map(LiveGame::timeout).chain(poll).min()
    }

    /// The work that is due, for the host to run.
    pub fn take_tasks(&mut self) -> Vec<Task> {
        std::mem::take(&mut self.tasks)
    }

    /// What the person should be told, once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.gather_notices();
        let mut notices = std::mem::take(&mut self.notices);
        for live in self.games.values_mut() {
            notices.append(&mut live.warnings);
        }
        notices
    }

    /// Stops the clocks and saves. It fails if anything is left unsaved.
    pub fn close(&mut self, now: Now) -> Result<(), Refusal> {
        self.catch_up(now);
        self.viewers.clear();
        self.settle();
        self.trouble.clone().map_or(Ok(()), |trouble| Err(trouble.into()))
    }

    /// Brings what is open up to the time, and up to what other copies have done.
    fn catch_up(&mut self, now: Now) {
        self.now = now;
        if self.store.has_changed() {
            self.read_again();
        }
        self.tick_games();
    }

    /// What cannot be read now is read when it is next wanted, and its error is told then.
    fn read_again(&mut self) {
        self.standings.clear();
        self.heard.clear();
        self.books.clear();
        self.read_profiles().ok();
        for (client, device) in self.devices.clone() {
            if !self.has_profile(device.profile) {
                self.viewers.remove(&client);
            }
        }
        self.refresh_games();
        if self.config.is_shared {
            self.open_shared_games().ok();
        }
        self.refresh_studies();
        self.refresh_drills();
        self.invalidate();
    }

    /// Saves what has changed, starts what is due, and lets go of what nobody needs.
    fn settle(&mut self) {
        let trouble = self.trouble.take();
        self.settle_games();
        self.settle_studies();
        self.save_jobs();
        self.settle_downloads();
        self.settle_deals();
        self.settle_reviews();
        self.settle_sheets();
        let viewers = &self.viewers;
        self.drills.retain(|id, open| {
            let place = Place::Drill { id: id.clone() };
            open.running.is_some() || viewers.values().any(|viewer| viewer.focus.place == place)
        });
        self.gather_notices();
        if trouble != self.trouble {
            self.invalidate();
        }
    }

    fn invalidate(&mut self) {
        for viewer in self.viewers.values_mut() {
            viewer.is_stale = true;
        }
    }

    /// The list of games between devices depends on who shows what.
    fn invalidate_if_shared(&mut self) {
        if self.config.is_shared {
            self.invalidate();
        }
    }

    fn gather_notices(&mut self) {
        for notice in self.store.take_notices() {
            self.notify(&notice);
        }
    }

    fn notify(&mut self, notice: &str) {
        let notice = printable(notice);
        if !self.notices.contains(&notice) && self.notices.len() < MAX_NOTICES {
            self.notices.push(notice);
            self.invalidate();
        }
    }

    fn write(&mut self, writes: &[Write]) -> Stored<()> {
        self.store.write(writes)?;
        for write in writes {
            match write {
                Write::Result { profile, .. } | Write::ResetProfile { profile } => {
                    _ = self.standings.remove(profile)
                }
                Write::Entry { .. } | Write::RemoveGame { .. } => self.standings.clear(),
                _ => {}
            }
        }
        let is_in_books = |write: &Write| match write {
            Write::Document { document, .. } => [SHELF, jobs::LASTING].contains(&&*document.kind),
            _ => matches!(
                write,
                Write::Entry { .. } | Write::RemoveGame { .. } | Write::RemoveDocument { .. }
            ),
        };
        if writes.iter().any(is_in_books) {
            self.books.clear();
        }
        if writes.iter().any(|write| matches!(write, Write::Game { game, .. } if game.is_finished))
        {
            // The games themselves are safe, and it is tried again with the next.
            self.catalogue().ok();
        }
        if !matches!(writes, [Write::Clock { .. }]) {
            self.invalidate();
        }
        Ok(())
    }

    fn standing(&mut self, profile: ProfileId) -> Stored<Arc<Standing>> {
        if !self.standings.contains_key(&profile) {
            let declared = self.shelved(profile, Shelf::Level)?.read().ok().flatten();
            let mut standing = Standing::of(declared, self.store.results(profile)?);
            standing.elsewhere = self.store.day_ratings(profile)?;
            self.standings.insert(profile, standing.into());
        }
        Ok(self.standings[&profile].clone())
    }

    fn fresh_id(&mut self) -> Id {
        let luck = self.rng.random_range(0..1 << 24);
        format!("{}-{luck:06x}", self.now.date.format("%Y%m%d-%H%M%S"))
    }
}
