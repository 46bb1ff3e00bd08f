//! The long work on a file of games, on an account's, or on a profile's own.

use std::{cmp::Reverse, collections::HashMap, io::Read, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Id, Sides,
    import::{Batch, DownloadError, Fetch, Response},
    refusal::sentence,
    store::json,
    task::Unpack,
    train::{MakeWork, PlanWork, Scouted, import_puzzles},
    view::JobState,
};
use crate::{
    chess::{
        board::{Color, Position},
        pgn::{RawGame, Reader},
        text::{counted, excerpt, printable, slug},
    },
    coach::{
        Exercise, TYPICAL_RATING,
        learn::{Collection, Guidance, Kept, Player, learn},
        opening_tree::ScoredGame,
        repertoire::Repertoire,
        report::{Report, Request, StudiedGame, Yardstick},
    },
    engine::search::Signals,
};

const PLAYERS_LISTED: usize = 200;
const GAMES_LISTED: usize = 200;
/// A packed file may hold far more than it seems to.
const MAX_GAMES: usize = 50_000;
/// Progress is told this often: in games read, and in steps of the whole.
const GAMES_A_STEP: usize = 500;
const STEPS: usize = 100;

/// One of a profile's games.
#[derive(Deserialize, Serialize)]
pub(super) struct OwnRecord {
    pub pgn: String,
    pub side: Color,
    /// Its stored review.
    pub verdicts: Option<String>,
}

/// What a host gives a job to work on: a file, or what came of a download.
pub(super) struct Given {
    pub bytes: Arc<[u8]>,
    pub unpack: Unpack,
    pub response: Response,
}

#[derive(Deserialize, Serialize)]
pub(super) enum JobWork {
    Read,
    Learn { player: String },
    Report { player: String },
    Import { player: String },
    Download(Box<Fetch>),
    LearnOwn { name: String, games: Vec<OwnRecord> },
    Scout { player: String },
    ScoutOwn { name: String, games: Vec<OwnRecord> },
    Prepare(Box<PlanWork>),
    Repertoire { side: Color },
    Puzzles(Box<MakeWork>),
    Open { number: usize },
    FindExercises { ids: Vec<Id>, games: Vec<OwnRecord>, rating: Option<u32> },
}

#[derive(Deserialize, Serialize)]
pub(super) enum JobProduct {
    Progress(JobState),
    /// With nothing to keep beside it.
    Ended(JobState),
    Learned {
        name: String,
        toml: String,
        text: String,
    },
    /// With its content in JSON.
    Kept(JobState, String),
    /// Each as PGN.
    Repertoires(Vec<String>),
    Puzzles {
        reserve: String,
        text: String,
    },
    /// Some of a file's games.
    Arrived {
        batch: Batch,
        is_last: bool,
    },
    /// A site's reply, and how the account stands after it.
    Downloaded(Box<(Fetch, Batch, Option<DownloadError>)>),
    Opened {
        pgn: String,
        warnings: Vec<String>,
    },
    Exercises {
        ids: Vec<Id>,
        found: Vec<Exercise>,
    },
}

#[derive(Deserialize, Serialize)]
pub(super) struct StoredReport {
    pub html: String,
    pub puzzles: Vec<Exercise>,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("the page reads at most 50,000 games from a file; the commands read any number")]
    TooManyGames,
    #[error("that file holds no games in PGN")]
    NoGames,
    #[error("none of your games can be read")]
    NoOwnGames,
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// What was asked for is not in the file, for this reason.
    #[error("{0}")]
    NotFound(String),
}

struct Worker<'a> {
    signals: &'a Signals,
    tell: &'a mut dyn FnMut(JobProduct),
}

impl JobWork {
    pub fn run(self, given: Given, signals: &Signals, tell: &mut dyn FnMut(JobProduct)) {
        let mut worker = Worker { signals, tell };
        let file = || (given.unpack)(given.bytes.clone());
        let product = match self {
            Self::Read => worker.survey(file()),
            Self::Learn { player } => {
                worker.find(file(), player).map(|(player, _)| worker.learn(&player))
            }
            Self::LearnOwn { name, games } => player_of(&name, &games)
                .map(|player| worker.learn(&player))
                .ok_or(Failure::NoOwnGames),
            Self::Scout { player } => {
                worker.find(file(), player).map(|(player, _)| scouted(&player))
            }
            Self::ScoutOwn { name, games } => {
                player_of(&name, &games).map(|player| scouted(&player)).ok_or(Failure::NoOwnGames)
            }
            Self::Prepare(work) => (work
                .run(signals, &mut |stage, done, total| worker.show(stage, done, total)))
            .map(|prepared| JobProduct::Kept(JobState::Prepared, json(&prepared)))
            .map_err(Failure::NotFound),
            Self::Repertoire { side } => Repertoire::read(file(), Some(side))
                .map(|read| JobProduct::Repertoires(read.into_iter().map(String::from).collect()))
                .map_err(|problem| Failure::NotFound(problem.to_string())),
            Self::Puzzles(work) => import_puzzles(file(), &work)
                .map(|(reserve, text)| JobProduct::Puzzles { reserve, text })
                .map_err(Failure::NotFound),
            Self::Report { player } => {
                worker.find(file(), player).map(|(player, _)| worker.report(&player))
            }
            Self::Import { player } => worker.import(file(), player),
            Self::Download(mut fetch) => {
                let (body, mut batch) = (String::from_utf8_lossy(&given.bytes), Batch::default());
                let error = fetch.read(given.response, &body, &mut batch).err();
                Ok(JobProduct::Downloaded((*fetch, batch, error).into()))
            }
            Self::Open { number } => (Reader::new(file()))
                .record(number.clamp(1, MAX_GAMES))
                .map(|record| JobProduct::Opened {
                    pgn: record.to_string(),
                    warnings: record.warnings,
                })
                .map_err(|problem| Failure::NotFound(problem.to_string())),
            Self::FindExercises { ids, games, rating } => {
                let rating = rating.or(Some(TYPICAL_RATING));
                let report = own_player("", games).map(|player| worker.study(&player, rating));
                let found = report.map_or(Vec::new(), |report| report.puzzles);
                Ok(JobProduct::Exercises { ids, found })
            }
        };
        let failed = |failure| JobState::Failed { text: printable(&sentence(failure)) };
        tell(product.unwrap_or_else(|failure| JobProduct::Ended(failed(failure))));
    }
}

/// `None` if no game can be read.
pub(super) fn own_player(name: &str, games: Vec<OwnRecord>) -> Option<Player<StudiedGame>> {
    let mut studied = Vec::new();
    for OwnRecord { pgn, side, verdicts } in games {
        if let Ok(record) = Reader::of(&*pgn).record(1) {
            studied.push_mut(StudiedGame::of(&record, side)).verdicts = verdicts;
        }
    }
    (!studied.is_empty()).then(|| Player::of_games(name, studied))
}

/// Likewise, from those that have the usual start.
fn player_of<G: Kept>(name: &str, games: &[OwnRecord]) -> Option<Player<G>> {
    let mut kept = Vec::new();
    for game in games {
        let record = Reader::of(&*game.pgn)
            .record(1)
            .ok()
            .filter(|record| record.start == Position::default());
        kept.extend(record.map(|record| G::of(&record, game.side)));
    }
    (!kept.is_empty()).then(|| Player::of_games(name, kept))
}

impl Worker<'_> {
    fn show(&mut self, stage: &str, done: usize, total: usize) {
        let step = if total == 0 { GAMES_A_STEP } else { total.div_ceil(STEPS) };
        if done == 1 || done.is_multiple_of(step) {
            let running = JobState::Running { stage: stage.into(), done, total };
            (self.tell)(JobProduct::Progress(running));
        }
    }

    fn read(&mut self, file: impl Read, mut visit: impl FnMut(&RawGame)) -> Result<(), Failure> {
        for raw in Reader::new(file).take_while(|_| !self.signals.is_stopped()) {
            let raw = raw?;
            if raw.number > MAX_GAMES {
                return Err(Failure::TooManyGames);
            }
            self.show("Reading the games", raw.number, 0);
            visit(&raw);
        }
        Ok(())
    }

    /// With the number of games in the file.
    fn find<G: Kept>(
        &mut self,
        file: impl Read,
        name: String,
    ) -> Result<(Player<G>, usize), Failure> {
        let mut collection = Collection::new(&[name]);
        self.read(file, |raw| collection.offer(raw, "the file"))?;
        let games = collection.games_seen;
        Ok((collection.player().map_err(Failure::NotFound)?, games))
    }

    fn import(&mut self, file: impl Read, name: String) -> Result<JobProduct, Failure> {
        let (player, games) = self.find(file, name)?;
        let mut batches = Batch::split(player, games);
        let last = batches.pop().unwrap_or_default();
        for batch in batches {
            (self.tell)(JobProduct::Arrived { batch, is_last: false });
        }
        Ok(JobProduct::Arrived { batch: last, is_last: true })
    }

    fn survey(&mut self, file: impl Read) -> Result<JobProduct, Failure> {
        let (mut counts, mut games, mut count) = (HashMap::<String, usize>::new(), Vec::new(), 0);
        self.read(file, |raw| {
            let names = Color::ALL.map(|side| raw.tags.player(side).map(excerpt));
            for name in names.iter().flatten() {
                *counts.entry(name.clone()).or_default() += 1;
            }
            if raw.number <= GAMES_LISTED {
                let [white, black] = names.map(|name| name.unwrap_or("?".into()));
                let result = raw.parse().map_or("unreadable", |record| record.result.text());
                games.push(format!("{white} - {black}, {result}"));
            }
            count = raw.number;
        })?;
        if count == 0 {
            return Err(Failure::NoGames);
        }
        let mut players = Vec::from_iter(counts);
        players.sort_by_key(|(name, games)| (Reverse(*games), name.clone()));
        players.truncate(PLAYERS_LISTED);
        Ok(JobProduct::Ended(JobState::Uploaded { count, players, games }))
    }

    fn learn(&mut self, player: &Player) -> JobProduct {
        let guidance = Guidance { base: None, rating: None, amplify: 1.0, signals: self.signals };
        let lesson =
            learn(player, guidance, &mut |stage, done, total| self.show(stage, done, total));
        let text = format!("{} has joined the cast, from {}", player.name, coverage(player));
        let (name, toml) = (slug(lesson.personality.name()), lesson.personality.to_toml());
        JobProduct::Learned { name, toml, text: printable(&text) }
    }

    fn study(&mut self, player: &Player<StudiedGame>, on_record: Option<u32>) -> Report {
        let yardstick = Yardstick { given: None, on_record };
        let request = Request { yardstick, wants_puzzles: true, signals: self.signals };
        Report::of(player, &request, &mut |stage, done, total| self.show(stage, done, total))
    }

    fn report(&mut self, player: &Player<StudiedGame>) -> JobProduct {
        let report = self.study(player, None);
        let text = format!("The report covers {}", coverage(player));
        let state = JobState::Reported { text, puzzles: report.puzzles.len() };
        JobProduct::Kept(
            state,
            json(&StoredReport { html: report.sheet().html(), puzzles: report.puzzles }),
        )
    }
}

fn scouted(player: &Player<ScoredGame>) -> JobProduct {
    let scouted = Scouted::of(player);
    let games =
        Sides::from_fn(|side| scouted.games.iter().filter(|game| game.side == side).count());
    JobProduct::Kept(JobState::Scouted { name: scouted.name.clone(), games }, json(&scouted))
}

/// Such as `9 games. Skipped: 2 unreadable.`
fn coverage<G>(player: &Player<G>) -> String {
    let games = counted(player.games.len(), "game");
    if player.skipped.is_empty() {
        format!("{games}.")
    } else {
        format!("{games}. Skipped: {}.", player.skipped_text())
    }
}
