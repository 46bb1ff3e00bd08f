//! The session's long jobs. Each is stored when it starts, goes on whatever is in view, and is kept.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    Session,
    imports::{CLONE_GAMES, Import, Next},
};
use crate::{
    app::{
        Id, Place, ProfileId, Query, Refusal, Reply, StoreError, YOU,
        import::{Account, Fetch},
        job::{JobProduct, JobWork},
        store::{Document, Stored, Which, Write, json},
        task::{Running, Ticket, Work},
        view::{JobState, JobView},
    },
    chess::text::excerpt,
    coach::{Exercise, diagram::link_diagrams},
};

const MAX_RUNNING: usize = 4;
/// A profile's newest games are searched for exercises, this many at a time.
const GAMES_AT_ONCE: usize = 10;
/// Uploads are large, and steps only lead somewhere. Of each kind, a profile keeps this many.
const TRANSIENT_KEPT: usize = 5;
const UPLOAD: &str = "upload";
const STEP: &str = "step";
/// Reports and clones, which stay until they are removed.
pub(super) const LASTING: &str = "job";

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub(super) enum Request {
    Read {
        name: String,
    },
    Learn {
        upload: Id,
        player: String,
    },
    Report {
        upload: Id,
        player: String,
    },
    Import {
        upload: Id,
        player: String,
    },
    Download {
        account: Account,
    },
    /// With their number, so that more games make another.
    CloneOwn {
        games: usize,
    },
    CloneAccount {
        account: Account,
    },
    Open {
        upload: Id,
        number: usize,
        #[serde(default)]
        player: String,
    },
    Practise,
}

impl Request {
    fn kind(&self) -> &'static str {
        match self {
            Self::Read { .. } => UPLOAD,
            Self::Open { .. } | Self::Practise | Self::Import { .. } | Self::Download { .. } => {
                STEP
            }
            _ => LASTING,
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Read { name } => excerpt(name),
            Self::Learn { player, .. } => format!("A personality from {}", excerpt(player)),
            Self::Report { player, .. } => format!("Report on {}", excerpt(player)),
            Self::Import { player, .. } => format!("The games of {}", excerpt(player)),
            Self::Download { account } => format!("The games of {}", account.title()),
            Self::CloneOwn { .. } => "A personality from your games".into(),
            Self::CloneAccount { account } => format!("A personality from {}", account.title()),
            Self::Open { number, .. } => format!("Game {number}"),
            Self::Practise => "Practice".into(),
        }
    }

    fn upload(&self) -> Option<&Id> {
        match self {
            Self::Learn { upload, .. }
            | Self::Report { upload, .. }
            | Self::Import { upload, .. }
            | Self::Open { upload, .. } => Some(upload),
            _ => None,
        }
    }
}

/// While it runs, the store has it as stopped, which is what a kill leaves.
#[derive(Clone, Deserialize, Serialize)]
struct Job {
    request: Request,
    date: String,
    state: JobState,
}

#[derive(Deserialize, Serialize)]
struct StoredReport {
    html: String,
    puzzles: Vec<Exercise>,
}

/// Dropping it stops the work.
pub(super) struct RunningJob {
    /// As the store has it.
    document: Document,
    job: Job,
    /// `None` while a download waits for its turn.
    pub work: Option<Running>,
    pub import: Import,
    /// Its result, until that is saved.
    ending: Option<Write>,
}

impl RunningJob {
    pub fn profile(&self) -> ProfileId {
        self.document.profile
    }

    /// The request that waits to be made.
    pub fn next_fetch(&self) -> Option<&Fetch> {
        self.import.fetch.as_ref().filter(|_| self.work.is_none() && self.ending.is_none())
    }

    /// Returns whether that is news.
    pub fn show(&mut self, state: JobState) -> bool {
        std::mem::replace(&mut self.job.state, state) != self.job.state
    }
}

fn view(id: &Id, job: Job) -> JobView {
    let (title, upload) = (job.request.title(), job.request.upload().cloned());
    JobView { id: id.clone(), title, date: job.date, upload, state: job.state }
}

fn go_to(id: Id) -> Reply {
    Reply::Go { place: Place::Job { id } }
}

impl Session {
    /// `file` comes with an upload.
    pub(super) fn start_job(
        &mut self,
        profile: ProfileId,
        request: Request,
        file: Option<Arc<[u8]>>,
    ) -> Result<Reply, Refusal> {
        if matches!(&request, Request::Learn { player, .. } | Request::Report { player, .. } | Request::Import { player, .. } if player.trim().is_empty())
        {
            return Err(Refusal::NoPlayer);
        } else if let Some(id) = self.same_job(profile, &request, file.as_deref())? {
            return Ok(go_to(id));
        }
        let (id, kind) = (self.fresh_id(), request.kind());
        let work = self.work(profile, &id, &request)?;
        let read = file
            .clone()
            .map_or_else(|| self.file_for(profile, &id, &request), |file| Ok(Some(file)))?;
        let job = Job { request, date: self.now.date.date().to_string(), state: JobState::Stopped };
        let revision = self.rng.random();
        let document = Document { id, profile, kind: kind.into(), revision, state: json(&job) };
        let mut writes =
            vec![Write::Document { document: document.clone(), replaces: None, content: file }];
        if kind != LASTING {
            writes.push(Write::PruneDocuments { profile, kind, keep: TRANSIENT_KEPT });
        }
        self.write(&writes)?;
        Ok(self.run_job(document, job, work, read))
    }

    /// One that is doing the same, or has done it, so that a second click makes no second clone.
    fn same_job(
        &mut self,
        profile: ProfileId,
        request: &Request,
        file: Option<&[u8]>,
    ) -> Stored<Option<Id>> {
        for document in self.store.documents(profile)? {
            let Some(job) = self.job_of(&document).filter(|job| job.request == *request) else {
                continue;
            };
            let stands = match job.state {
                // Two files may have one name.
                JobState::Uploaded { .. } => self.store.content(&document.id)?.as_deref() == file,
                _ if document.kind == UPLOAD => false,
                JobState::Running { .. } => true,
                JobState::Learned { character, .. } => {
                    // On another day an account has other games.
                    let is_current =
                        request.upload().is_some() || job.date == self.now.date.date().to_string();
                    is_current && self.cast.find(&character).is_ok()
                }
                JobState::Reported { .. } => true,
                _ => false,
            };
            if stands {
                return Ok(Some(document.id));
            }
        }
        Ok(None)
    }

    pub(super) fn restart_job(&mut self, profile: ProfileId, id: &Id) -> Result<Reply, Refusal> {
        let (mut document, job) = self.job(profile, id)?;
        if !matches!(job.state, JobState::Stopped | JobState::Imported { problem: Some(_), .. }) {
            return Ok(go_to(id.clone()));
        }
        let (work, file) =
            (self.work(profile, id, &job.request)?, self.file_for(profile, id, &job.request)?);
        // Should another copy be running it after all, that one's result is now void.
        let replaces = Some(std::mem::replace(&mut document.revision, self.rng.random()));
        self.write(&[Write::Document { document: document.clone(), replaces, content: None }])?;
        Ok(self.run_job(document, job, work, file))
    }

    /// Starts again all that were cut short, where no other copy can be running them.
    #[cfg(target_family = "wasm")]
    pub fn restart_jobs(&mut self) {
        for profile in Vec::from_iter(self.profiles.iter().map(|stored| stored.id)) {
            for document in self.store.documents(profile).unwrap_or_default() {
                if self.job_of(&document).is_some_and(|job| job.state == JobState::Stopped) {
                    self.restart_job(profile, &document.id).ok();
                }
            }
        }
    }

    pub(super) fn remove_job(&mut self, profile: ProfileId, id: &Id) -> Result<(), Refusal> {
        self.job(profile, id)?;
        self.write(&[Write::RemoveDocument { document: id.clone() }])?;
        self.jobs.remove(id);
        Ok(())
    }

    fn work(&mut self, profile: ProfileId, id: &Id, request: &Request) -> Result<JobWork, Refusal> {
        if self.jobs.len() >= MAX_RUNNING && !self.jobs.contains_key(id) {
            return Err(Refusal::TooManyJobs);
        }
        let rating = self.standing(profile)?.rating();
        Ok(match request.clone() {
            Request::Read { .. } => JobWork::Read,
            Request::Learn { player, .. } => {
                self.cast.check_room().map(|()| JobWork::Learn { player })?
            }
            Request::Report { player, .. } => JobWork::Report { player },
            Request::Open { number, .. } => JobWork::Open { number },
            Request::Import { player, .. } => JobWork::Import { player },
            Request::Download { account } => {
                let account =
                    self.stored_account(profile, &account)?.map_or(account, |(_, known)| known);
                JobWork::Download(Fetch::first(account, self.now.date.date()).into())
            }
            Request::CloneAccount { account } => {
                self.cast.check_room()?;
                JobWork::Download(Fetch::first(account, self.now.date.date()).into())
            }
            Request::CloneOwn { .. } => {
                self.cast.check_room()?;
                let ids = self.store.library_ids(&Query::all(profile).own(), CLONE_GAMES)?;
                ids.first().ok_or(Refusal::NoGames)?;
                let mut games = self.own_records(profile, &ids)?;
                games.iter_mut().for_each(|game| game.verdicts = None);
                let name = Some(self.profile_name(profile)).filter(|name| name != YOU);
                JobWork::LearnOwn { name: name.unwrap_or("Your clone".into()), games }
            }
            Request::Practise => {
                let mut ids = self.store.game_ids(profile, Which::Unsearched)?;
                let ids = ids.split_off(ids.len().saturating_sub(GAMES_AT_ONCE));
                JobWork::FindExercises { games: self.own_records(profile, &ids)?, ids, rating }
            }
        })
    }

    /// The uploaded file that a job reads, if any.
    fn file_for(
        &mut self,
        profile: ProfileId,
        id: &Id,
        request: &Request,
    ) -> Result<Option<Arc<[u8]>>, Refusal> {
        let upload = request.upload().or((request.kind() == UPLOAD).then_some(id));
        upload.map(|upload| self.content(profile, upload)).transpose()
    }

    fn run_job(
        &mut self,
        document: Document,
        mut job: Job,
        work: JobWork,
        file: Option<Arc<[u8]>>,
    ) -> Reply {
        let id = document.id.clone();
        job.state = JobState::Running { stage: "Starting".into(), done: 0, total: 0 };
        let mut running =
            RunningJob { document, job, work: None, import: Import::default(), ending: None };
        if let JobWork::Download(fetch) = work {
            running.import.fetch = Some(*fetch);
        } else {
            let (work, task) = Running::start(&id, Work::Job(work), file);
            running.work = Some(work);
            self.tasks.push(task);
        }
        self.jobs.insert(id.clone(), running);
        go_to(id)
    }

    pub(super) fn accept_for_job(&mut self, ticket: &Ticket, product: JobProduct) {
        let running = self
            .jobs
            .get(&ticket.owner)
            .filter(|running| running.work.as_ref().is_some_and(|work| work.has(ticket)));
        let Some(RunningJob { document, job, .. }) = running else { return };
        let (mut document, mut job, mut content) = (document.clone(), job.clone(), None);
        let stored = self.store.document(&document.id);
        // Another copy has removed it, or taken it over.
        if stored.is_ok_and(|stored| stored.is_none_or(|one| one.revision != document.revision)) {
            self.jobs.remove(&document.id);
            return;
        }
        let state = match product {
            JobProduct::Progress(state) => {
                self.jobs.entry(document.id).and_modify(|running| running.job.state = state);
                return;
            }
            JobProduct::Ended(state) => Ok(state),
            JobProduct::Learned { name, toml, text } => self
                .cast
                .add(&name, &toml)
                .map(|id| JobState::Learned { character: id.to_string(), text }),
            JobProduct::Reported { text, html, puzzles } => {
                let state = JobState::Reported { text, puzzles: puzzles.len() };
                content = Some(json(&StoredReport { html, puzzles }).as_bytes().into());
                Ok(state)
            }
            JobProduct::Arrived { batch, is_last } => {
                let accept = |session: &mut Self, import: &mut Import| {
                    session.accept_batch(document.profile, import, &batch, is_last)
                };
                let Some(state) = self.with_import(&document.id, accept).flatten() else { return };
                Ok(state)
            }
            JobProduct::Downloaded(reply) => {
                let is_for_clone = matches!(job.request, Request::CloneAccount { .. });
                let accept = |session: &mut Self, import: &mut Import| {
                    session.accept_reply(document.profile, import, is_for_clone, *reply)
                };
                match self.with_import(&document.id, accept) {
                    Some(Next::End(state)) => Ok(state),
                    Some(Next::Learn(work)) => {
                        self.run_job(document, job, work, None);
                        return;
                    }
                    _ => {
                        self.jobs.entry(document.id).and_modify(|running| running.work = None);
                        return;
                    }
                }
            }
            JobProduct::Opened { pgn, warnings } => {
                let player = match &job.request {
                    Request::Open { player, .. } => player.as_str(),
                    _ => "",
                };
                self.open_record(document.profile, &pgn, &warnings, player).map(leading_to)
            }
            JobProduct::Exercises { ids, found } => {
                match self.go_on_searching(&document, ids, &found) {
                    Ok(Some(work)) => {
                        self.run_job(document, job, work, None);
                        return;
                    }
                    Ok(None) => self.practise_due(document.profile).map(leading_to),
                    Err(refusal) => Err(refusal),
                }
            }
        };
        job.state = state.unwrap_or_else(|refusal| JobState::Failed { text: refusal.to_string() });
        let replaces = Some(std::mem::replace(&mut document.revision, self.rng.random()));
        document.state = json(&job);
        if let Some(running) = self.jobs.get_mut(&document.id) {
            running.job.state = JobState::Running { stage: "Saving".into(), done: 0, total: 0 };
            (running.ending, running.work) =
                (Some(Write::Document { document, replaces, content }), None);
        }
    }

    fn with_import<T>(
        &mut self,
        id: &Id,
        change: impl FnOnce(&mut Self, &mut Import) -> T,
    ) -> Option<T> {
        let mut running = self.jobs.remove(id)?;
        let outcome = change(self, &mut running.import);
        self.jobs.insert(id.clone(), running);
        Some(outcome)
    }

    /// Keeps what was found, and gives the next games to search if nothing is due yet.
    fn go_on_searching(
        &mut self,
        document: &Document,
        searched: Vec<Id>,
        found: &[Exercise],
    ) -> Result<Option<JobWork>, Refusal> {
        let is_due = self.keep_exercises(document.profile, searched, found)?;
        if is_due || self.store.count_games(document.profile, Which::Unsearched)? == 0 {
            return Ok(None);
        }
        self.work(document.profile, &document.id, &Request::Practise).map(Some)
    }

    pub(super) fn save_jobs(&mut self) {
        for (id, running) in std::mem::take(&mut self.jobs) {
            match running.ending.as_ref().map(|ending| self.write(std::slice::from_ref(ending))) {
                Some(Ok(()) | Err(StoreError::Conflict)) => continue,
                Some(Err(error)) => self.trouble = Some(error),
                None => {}
            }
            self.jobs.insert(id, running);
        }
    }

    /// As it runs here, or else as it is stored. `None` for a document that is no job.
    fn job_of(&self, document: &Document) -> Option<Job> {
        let running = self.jobs.get(&document.id).map(|running| running.job.clone());
        running.or_else(|| serde_json::from_str(&document.state).ok())
    }

    fn job(&mut self, profile: ProfileId, id: &Id) -> Result<(Document, Job), Refusal> {
        let document = self.store.document(id)?.filter(|document| document.profile == profile);
        let job = document.as_ref().and_then(|document| self.job_of(document));
        document.zip(job).ok_or(Refusal::Gone)
    }

    fn content(&mut self, profile: ProfileId, id: &Id) -> Result<Arc<[u8]>, Refusal> {
        self.job(profile, id)?;
        Ok(self.store.content(id)?.ok_or(Refusal::Gone)?.into())
    }

    fn report(&mut self, id: &Id) -> Result<StoredReport, Refusal> {
        // An upload could pass for one, and is no page of ours.
        self.store
            .document(id)?
            .filter(|document| document.kind == LASTING)
            .ok_or(Refusal::Gone)?;
        let content = self.store.content(id)?.ok_or(Refusal::Gone)?;
        serde_json::from_slice(&content).map_err(|_| Refusal::Gone)
    }

    /// A finished report, as one web page. Without a profile it may be anyone's. `board` is as in
    /// [`Action::ExportReport`](crate::app::Action::ExportReport).
    pub fn report_html(
        &mut self,
        profile: Option<ProfileId>,
        id: &Id,
        board: Option<&str>,
    ) -> Result<String, Refusal> {
        if let Some(profile) = profile {
            self.job(profile, id)?;
        }
        let html = self.report(id)?.html;
        Ok(board.map(|board| link_diagrams(&html, board)).unwrap_or(html))
    }

    pub(super) fn report_puzzles(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<Vec<Exercise>, Refusal> {
        self.job(profile, id)?;
        Ok(self.report(id)?.puzzles)
    }

    pub(super) fn job_view(&mut self, profile: ProfileId, id: &Id) -> Result<JobView, Refusal> {
        Ok(view(id, self.job(profile, id)?.1))
    }

    /// Reports, clones and uploads, the latest first.
    pub(super) fn job_views(&mut self, profile: ProfileId) -> Stored<Vec<JobView>> {
        let mut views = Vec::new();
        for document in self.store.documents(profile)? {
            if let Some(job) = self.job_of(&document).filter(|_| document.kind != STEP) {
                views.push(view(&document.id, job));
            }
        }
        Ok(views)
    }

    pub(super) fn running_views(&self, profile: ProfileId) -> Vec<JobView> {
        let own = self.jobs.iter().filter(|(_, running)| running.profile() == profile);
        own.map(|(id, running)| view(id, running.job.clone())).collect()
    }
}

/// The end of a job that only leads to a game or a drill.
fn leading_to(reply: Reply) -> JobState {
    match reply {
        Reply::Go { place } => JobState::Ready { place },
        Reply::Text { text } => JobState::Failed { text },
        _ => JobState::Stopped,
    }
}
