//! The session's long jobs. Each is stored when it starts, goes on whatever is in view, and is kept.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Request, Session,
    imports::{Import, Next},
};
use crate::{
    app::{
        Id, Place, ProfileId, Refusal, Reply, StoreError,
        import::Fetch,
        job::{JobProduct, JobWork, StoredReport},
        store::{Document, Stored, Which, Write, json},
        task::{Running, Ticket, Work},
        view::{JobState, JobView},
    },
    coach::{Exercise, diagram::link_diagrams},
};

/// Uploads are large, and steps only lead somewhere. Of each kind, a profile keeps this many.
const TRANSIENT_KEPT: usize = 5;
pub(super) const UPLOAD: &str = "upload";
pub(super) const STEP: &str = "step";
/// Reports and clones, which stay until they are removed.
pub(super) const LASTING: &str = "job";

/// While it runs, the store has it as stopped, which is what a kill leaves.
#[derive(Clone, Deserialize, Serialize)]
struct Job {
    request: Request,
    date: String,
    state: JobState,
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
    JobView { id: id.clone(), title, date: job.date, upload, state: job.state, plan: None }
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
        if matches!(&request, Request::Learn { player, .. } | Request::Report { player, .. } | Request::Import { player, .. } | Request::Scout { player, .. } if player.trim().is_empty())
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
                JobState::Reported { .. } | JobState::Prepared => true,
                JobState::Scouted { .. } => {
                    request.upload().is_some() || job.date == self.now.date.date().to_string()
                }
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
            JobProduct::Kept(state, text) => {
                content = Some(text.as_bytes().into());
                Ok(state)
            }
            JobProduct::Repertoires(texts) => self
                .merge_repertoires(document.profile, texts)
                .map(|side| JobState::Ready { place: Place::Repertoire { side } }),
            JobProduct::Puzzles { reserve, text } => {
                self.keep_reserve(document.profile, &reserve).map(|()| JobState::Stocked { text })
            }
            JobProduct::Arrived { batch, is_last } => {
                let accept = |session: &mut Self, import: &mut Import| {
                    session.accept_batch(document.profile, import, &batch, is_last)
                };
                let Some(state) = self.with_import(&document.id, accept).flatten() else { return };
                Ok(state)
            }
            JobProduct::Downloaded(reply) => {
                let is_of_others = !matches!(job.request, Request::Download { .. });
                let accept = |session: &mut Self, import: &mut Import| {
                    session.accept_reply(document.profile, import, is_of_others, *reply)
                };
                match self.with_import(&document.id, accept) {
                    Some(Next::End(state)) => Ok(state),
                    Some(Next::Gathered(name, games)) => {
                        let work = match job.request {
                            Request::CloneAccount { .. } => JobWork::LearnOwn { name, games },
                            _ => JobWork::ScoutOwn { name, games },
                        };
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

    fn kept<T: DeserializeOwned>(&mut self, id: &Id) -> Result<T, Refusal> {
        // An upload could pass for one, and is no page of ours.
        self.store
            .document(id)?
            .filter(|document| document.kind == LASTING)
            .ok_or(Refusal::Gone)?;
        let content = self.store.content(id)?.ok_or(Refusal::Gone)?;
        serde_json::from_str(&String::from_utf8_lossy(&content)).map_err(|_| Refusal::Gone)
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
        let html = self.kept::<StoredReport>(id)?.html;
        Ok(board.map(|board| link_diagrams(&html, board)).unwrap_or(html))
    }

    pub(super) fn report_puzzles(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<Vec<Exercise>, Refusal> {
        Ok(self.job_content::<StoredReport>(profile, id)?.puzzles)
    }

    /// What a job has made, if it is of this kind.
    pub(super) fn job_content<T: DeserializeOwned>(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<T, Refusal> {
        self.job(profile, id)?;
        self.kept(id)
    }

    pub(super) fn job_view(&mut self, profile: ProfileId, id: &Id) -> Result<JobView, Refusal> {
        let mut view = view(id, self.job(profile, id)?.1);
        if view.state == JobState::Prepared {
            view.plan = Some(self.plan(profile, id)?.view);
        }
        Ok(view)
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
