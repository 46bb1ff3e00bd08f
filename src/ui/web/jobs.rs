//! Long work on an uploaded file or the player's games. It shows its progress, and can be cancelled.

use std::{
    cmp::Reverse,
    collections::HashMap,
    fs::File,
    io::{Cursor, Read},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use axum::body::Bytes;
use serde::Serialize;

use super::{
    session::{Mailbox, Session},
    setup::{id, sentence},
};
use crate::{
    app::play::{Command, LiveGame, Practice, Seat, YOU},
    chess::{
        board::Color,
        pgn::{RawGame, Reader},
        text::{counted, excerpt},
    },
    coach::{
        learn::{Collection, Guidance, Kept, Player, learn},
        report::{Report, Request},
    },
    engine::search::Signals,
    host::{
        personalities::{Listed, install},
        unpack::Format,
    },
};

const PLAYERS_LISTED: usize = 30;
const GAMES_LISTED: usize = 200;
/// A packed file may hold far more than it seems to.
const MAX_GAMES: usize = 50_000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Serialize)]
pub(super) struct Upload {
    #[serde(skip)]
    bytes: Bytes,
    count: usize,
    /// Each with its number of games, the busiest first.
    players: Vec<(String, usize)>,
    /// The first few.
    games: Vec<String>,
}

/// Dropping it stops the work.
#[derive(Serialize)]
pub(super) struct Job {
    #[serde(skip)]
    signals: Arc<Signals>,
    #[serde(flatten)]
    state: JobState,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "state")]
enum JobState {
    Running {
        stage: &'static str,
        done: usize,
        total: usize,
    },
    Failed {
        text: String,
    },
    Uploaded,
    Learned {
        id: String,
        text: String,
    },
    Reported {
        text: String,
        puzzles: usize,
    },
    /// These send the page on.
    Game,
    Drill,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

/// A job's own end of things.
struct Worker {
    signals: Arc<Signals>,
    mailbox: Mailbox,
    shown_at: Instant,
}

impl Worker {
    /// Nothing is done for a job that has been cancelled.
    fn tell(&self, step: impl FnOnce(&mut Session) -> JobState + Send + 'static) {
        let signals = self.signals.clone();
        self.mailbox.tell(move |session| {
            if !signals.is_stopped() {
                let state = step(session);
                session.job.iter_mut().zip([state]).for_each(|(job, state)| job.state = state);
            }
        });
    }

    fn show(&mut self, stage: &'static str, done: usize, total: usize) {
        if self.shown_at.elapsed() >= PROGRESS_INTERVAL {
            self.shown_at = Instant::now();
            self.tell(move |_| JobState::Running { stage, done, total });
        }
    }

    fn read(&mut self, source: impl Read, mut visit: impl FnMut(&RawGame)) -> Result<(), String> {
        for raw in Reader::new(source) {
            let raw = raw.map_err(|error| error.to_string())?;
            if self.signals.is_stopped() || raw.number > MAX_GAMES {
                return Err(
                    "the page reads at most 50,000 games from a file; the commands read any number"
                        .into(),
                );
            }
            self.show("Reading the games", raw.number, 0);
            visit(&raw);
        }
        Ok(())
    }

    fn find<G: Kept>(
        &mut self,
        sources: impl Iterator<Item = Box<dyn Read>>,
        name: String,
    ) -> Result<Player<G>, String> {
        let mut collection = Collection::new(&[name]);
        for source in sources {
            self.read(source, |raw| collection.offer(raw, "the file"))?;
        }
        collection.player()
    }
}

fn unpacked(bytes: Bytes) -> Box<dyn Read> {
    match Format::of(&bytes) {
        Some(format) => Box::new(format.unpack(Cursor::new(bytes), None)),
        None => Box::new(Cursor::new(bytes)),
    }
}

/// Such as ` Skipped: 2 unreadable.`, or nothing.
fn skipped<G>(player: &Player<G>) -> String {
    if player.skipped.is_empty() {
        String::new()
    } else {
        format!(" Skipped: {}.", player.skipped_text())
    }
}

impl Session {
    /// `work` runs on a thread of its own, and gives the step that ends the job.
    fn start<Step>(
        &mut self,
        work: impl FnOnce(&mut Worker) -> Result<Step, String> + Send + 'static,
    ) where
        Step: FnOnce(&mut Session) -> JobState + Send + 'static,
    {
        let signals = Arc::<Signals>::default();
        let mut worker = Worker {
            signals: signals.clone(),
            mailbox: self.mailbox.clone(),
            shown_at: Instant::now(),
        };
        self.job = Some(Job {
            signals,
            state: JobState::Running { stage: "Starting", done: 0, total: 0 },
        });
        thread::spawn(move || match work(&mut worker) {
            Ok(step) => worker.tell(step),
            Err(problem) => worker.tell(move |_| JobState::Failed { text: sentence(&problem) }),
        });
    }

    fn uploaded(&self) -> Result<Bytes, &'static str> {
        Ok(self.upload.as_ref().ok_or("Choose a file of games first.")?.bytes.clone())
    }

    pub fn take_upload(&mut self, bytes: Bytes) {
        self.upload = None;
        self.start(|worker| {
            let (mut counts, mut games, mut count) =
                (HashMap::<String, usize>::new(), Vec::new(), 0);
            worker.read(unpacked(bytes.clone()), |raw| {
                let names = Color::ALL.map(|side| raw.tags.player(side).map(excerpt));
                names
                    .iter()
                    .flatten()
                    .for_each(|name| *counts.entry(name.clone()).or_default() += 1);
                let [white, black] = names.map(|name| name.unwrap_or("?".into()));
                let result = excerpt(raw.tags.get("Result").unwrap_or("*"));
                games.extend(
                    (raw.number <= GAMES_LISTED).then(|| format!("{white} - {black}, {result}")),
                );
                count = raw.number;
            })?;
            let mut players = Vec::from_iter(counts);
            players.sort_by_key(|(name, games)| (Reverse(*games), name.clone()));
            players.truncate(PLAYERS_LISTED);
            let upload = Some(Upload { bytes, count, players, games })
                .filter(|_| count > 0)
                .ok_or("that file holds no games in PGN")?;
            Ok(move |session: &mut Session| {
                session.upload = Some(upload);
                JobState::Uploaded
            })
        });
    }

    pub fn start_learning(&mut self, name: String) -> Result<(), String> {
        let bytes = self.uploaded()?;
        self.start(|worker| {
            let player = worker.find([unpacked(bytes)].into_iter(), name)?;
            let signals = worker.signals.clone();
            let guidance = Guidance { base: None, rating: None, amplify: 1.0, signals: &signals };
            let personality =
                learn(&player, guidance, &mut |stage, done, total| worker.show(stage, done, total))
                    .personality;
            let text = format!(
                "{} has joined the cast, from {}.{}",
                player.name,
                counted(player.games.len(), "game"),
                skipped(&player)
            );
            Ok(move |_: &mut Session| match install(&personality) {
                Ok(file) => {
                    JobState::Learned { id: id(&Listed { personality, file: Some(file) }), text }
                }
                Err(error) => {
                    JobState::Failed { text: format!("The personality cannot be saved: {error}.") }
                }
            })
        });
        Ok(())
    }

    pub fn start_report(&mut self, name: Option<String>) -> Result<(), String> {
        let (bytes, paths) = match name {
            Some(_) => (Some(self.uploaded()?), Vec::new()),
            None => (None, self.store.finished_games()),
        };
        if bytes.is_none() && paths.is_empty() {
            return Err("Finish a game first.".into());
        }
        let rating = self.store.record().established_rating().filter(|_| name.is_none());
        self.start(move |worker| {
            let own = paths
                .into_iter()
                .filter_map(|path| File::open(path).ok())
                .map(|file| Box::new(file) as Box<dyn Read>);
            let player = worker
                .find(bytes.map(unpacked).into_iter().chain(own), name.unwrap_or(YOU.into()))?;
            let signals = worker.signals.clone();
            let request = Request { rating, wants_puzzles: true, signals: &signals };
            let report = Report::of(&player, &request, &mut |stage, done, total| {
                worker.show(stage, done, total)
            });
            let text = format!(
                "The report covers {}.{}",
                counted(player.games.len(), "game"),
                skipped(&player)
            );
            Ok(move |session: &mut Session| {
                let puzzles = session.report.insert(report).puzzles.len();
                JobState::Reported { text, puzzles }
            })
        });
        Ok(())
    }

    pub fn start_review(&mut self, number: usize) -> Result<(), String> {
        let bytes = self.uploaded()?;
        self.start(move |_| {
            let record = Reader::new(unpacked(bytes)).record(number.clamp(1, MAX_GAMES))?;
            Ok(move |session: &mut Session| {
                // Never as a saved game, whose tags could name a file.
                let (warnings, seats) = (record.warnings.clone(), Seat::people_of(&record.tags));
                let mut live = LiveGame::new(record, seats, None, session.config.clone());
                live.apply(Command::Review).ok();
                session.sit(live);
                session.told.notices = warnings.iter().map(|warning| sentence(warning)).collect();
                JobState::Game
            })
        });
        Ok(())
    }

    pub fn start_practice(&mut self) {
        let mut store = self.store.clone();
        self.start(move |worker| {
            let signals = worker.signals.clone();
            match Practice::of_own_games(&mut store, &signals, &mut |stage, done, total| {
                worker.show(stage, done, total)
            })? {
                Practice::Nothing(reason) => Err(reason),
                Practice::Due(drill) => Ok(move |session: &mut Session| {
                    session.open_drill(*drill, false);
                    JobState::Drill
                }),
            }
        });
    }

    pub fn practise_report(&mut self) -> Result<(), String> {
        let puzzles = self.report.as_ref().map(|report| report.puzzles.clone()).unwrap_or_default();
        match Practice::of_file(puzzles, &mut self.store)? {
            Practice::Due(drill) => self.open_drill(*drill, false),
            Practice::Nothing(reason) => return Err(reason),
        }
        Ok(())
    }
}
