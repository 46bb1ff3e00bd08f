//! The one thread that owns the game. Every page speaks to it, so two tabs see one game.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use tokio::sync::{oneshot, watch};

use super::{
    jobs::{Job, Upload},
    views,
};
use crate::{
    app::play::{Config, Event, LiveGame, Store},
    chess::{board::Move, game::Game},
    coach::{Drill, Feedback, TYPICAL_RATING, report::Report},
};

type Message = Box<dyn FnOnce(&mut Session) + Send>;

pub(super) struct Session {
    pub store: Store,
    pub config: Config,
    pub live: Option<LiveGame>,
    /// Counts the changes to the game, so that a page which is behind cannot act on it.
    pub turn: u64,
    /// Whether the game came from the store, where another running copy may have it open too.
    is_unclaimed: bool,
    pub told: Told,
    pub drill: Option<OpenDrill>,
    pub upload: Option<Upload>,
    pub job: Option<Job>,
    pub report: Option<Report>,
    pub mailbox: Mailbox,
    /// The pages that show the board.
    onlookers: usize,
}

/// What the game has said about the turn at hand.
#[derive(Default)]
pub(super) struct Told {
    /// The last move or event in words.
    pub announcement: String,
    pub message: String,
    pub hint: Option<Move>,
    /// The move that the tutor has held back.
    pub warned: Option<Move>,
    pub standing: Option<String>,
    pub notices: Vec<String>,
}

pub(super) struct OpenDrill {
    pub drill: Drill,
    /// Otherwise it is practice, and is kept.
    pub is_retry: bool,
    pub feedback: Feedback,
}

#[derive(Clone)]
pub(super) struct Mailbox(Sender<Message>);

impl Mailbox {
    pub fn tell(&self, work: impl FnOnce(&mut Session) + Send + 'static) {
        self.0.send(Box::new(work)).ok();
    }
}

#[derive(Clone)]
pub(super) struct Handle {
    mailbox: Mailbox,
    state: watch::Receiver<String>,
}

/// One page's view of the state.
pub(super) struct Watcher {
    handle: Handle,
    is_onlooker: bool,
}

impl Handle {
    pub fn spawn(mut store: Store, config: Config) -> Self {
        let ((sender, messages), (publisher, state)) =
            (mpsc::channel::<Message>(), watch::channel(String::new()));
        let mailbox = Mailbox(sender);
        store.recover(&config);
        let mut session = Session {
            live: store.latest(&config),
            store,
            config,
            turn: 0,
            is_unclaimed: true,
            told: Told::default(),
            drill: None,
            upload: None,
            job: None,
            report: None,
            mailbox: mailbox.clone(),
            onlookers: 0,
        };
        thread::spawn(move || {
            loop {
                session.settle();
                let now = views::state(&session).to_string();
                publisher.send_if_modified(|state| std::mem::replace(state, now) != *state);
                match messages.recv_timeout(session.patience().unwrap_or(Duration::MAX)) {
                    Ok(message) => message(&mut session),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { mailbox, state }
    }

    /// `None` if the session's thread has gone.
    pub async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = oneshot::channel();
        self.mailbox.tell(|session| _ = sender.send(work(session)));
        answer.await.ok()
    }

    pub async fn watch(&self, is_onlooker: bool) -> Watcher {
        self.mailbox.tell(move |session| session.onlookers += usize::from(is_onlooker));
        let mut watcher = Watcher { handle: self.clone(), is_onlooker };
        // Once this is answered, the state that follows from the line above is out.
        self.ask(|_| ()).await;
        watcher.handle.state.mark_changed();
        watcher
    }
}

impl Watcher {
    pub async fn next(&mut self) -> Option<String> {
        self.handle.state.changed().await.ok()?;
        Some(self.handle.state.borrow_and_update().clone())
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let is_onlooker = self.is_onlooker;
        self.handle.mailbox.tell(move |session| session.onlookers -= usize::from(is_onlooker));
    }
}

impl Session {
    /// Makes this the game at hand. The last one stays in the store.
    pub fn sit(&mut self, live: LiveGame) {
        self.live = Some(live);
        self.turn += 1;
        self.is_unclaimed = false;
        self.told = Told::default();
    }

    /// The game up to a position of its review, and the rating of the people to compare with there.
    pub fn reviewed_position(&self, ply: usize) -> Option<(Game, u32)> {
        let live = self.live.as_ref()?;
        let mut game = live.review()?.game.clone();
        game.go_to(ply).then_some(())?;
        let side =
            Some(game.position().turn()).filter(|&side| live.is_person(side)).or(live.person());
        let rating = side.and_then(|side| live.rating(side).or(live.rating(!side)));
        Some((game, rating.unwrap_or(TYPICAL_RATING)))
    }

    /// How long nothing happens by itself; `None` for ever.
    fn patience(&self) -> Option<Duration> {
        let live = self.live.as_ref()?;
        live.countdown().into_iter().chain(live.pause()).min()
    }

    /// Lets time pass, notes what has happened, saves it, and starts what is due.
    fn settle(&mut self) {
        if let Some(live) = &mut self.live {
            if self.onlookers > 0 && std::mem::take(&mut self.is_unclaimed) {
                self.store.claim(live);
            }
            self.store.brief(live);
            live.set_suspended(self.onlookers == 0);
            live.tick();
            for event in live.take_events() {
                self.turn += u64::from(self.told.note(&event, live));
            }
            if let Some(standing) = self.store.keep(live) {
                self.told.standing = Some(standing);
            }
            while let Some(task) = live.next_task() {
                let mailbox = self.mailbox.clone();
                thread::spawn(move || {
                    let answer = task.run();
                    mailbox.tell(|session| {
                        session
                            .live
                            .iter_mut()
                            .zip([answer])
                            .for_each(|(live, answer)| live.accept(answer))
                    });
                });
            }
        }
        if let Some(open) = self.drill.as_mut().filter(|open| !open.is_retry) {
            self.store.keep_results(&mut open.drill);
        }
        let notices = self.store.take_notices();
        if !notices.is_empty() {
            self.told.notices = notices;
        }
    }
}

impl Told {
    /// Returns whether the event begins another turn.
    fn note(&mut self, event: &Event, live: &LiveGame) -> bool {
        let text = live.describe(event);
        match *event {
            Event::Moved { .. } | Event::Undone | Event::Redone | Event::Restarted => {
                *self = Self { announcement: text, ..Self::default() };
                return true;
            }
            Event::Remark(_) | Event::Ended | Event::Resigned(_) => {
                self.announcement += &format!(". {text}")
            }
            Event::Reviewed => {}
            Event::Hint { mv, .. } => (self.hint, self.message) = (Some(mv), text),
            Event::Warning { mv, .. } => (self.warned, self.message) = (Some(mv), text),
            _ => self.message = text,
        }
        false
    }
}
