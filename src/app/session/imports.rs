//! Stores the games that are imported, and keeps the accounts that they come from.

use chrono::{NaiveDateTime, TimeDelta};
use rand::RngExt;

use super::Session;
use crate::app::{
    Id, ProfileId, Refusal, StoreError,
    game::State,
    import::{Account, Arrival, Batch, DownloadError, Fetch, ImportTally, Site},
    job::{JobWork, OwnRecord},
    store::{Document, Entry, Stored, StoredGame, Write, json},
    task::{Running, Work},
    view::{AccountView, JobState},
};
use crate::chess::board::Color;

pub(super) const ACCOUNT: &str = "account";
const LIMIT: &str = "limit";
/// What Lichess asks for after a 429.
const REST: TimeDelta = TimeDelta::seconds(61);
/// A clone or a plan is made from this many of the latest games.
pub(super) const CLONE_GAMES: usize = 500;

/// How far a job has come with an import.
#[derive(Default)]
pub(super) struct Import {
    tally: ImportTally,
    /// Its next request, or the one under way.
    pub fetch: Option<Fetch>,
    /// For a clone or a plan, whose games do not join the library.
    gathered: Vec<OwnRecord>,
}

/// What a job does after a reply.
pub(super) enum Next {
    Fetch,
    /// Someone else's name and games.
    Gathered(String, Vec<OwnRecord>),
    End(JobState),
}

/// The document that holds the time of a site's last 429.
fn limit_id(site: Site) -> Id {
    format!("limit-{}", site.name())
}

impl Session {
    /// With the document of each, the oldest first.
    pub(super) fn accounts(&mut self, profile: ProfileId) -> Stored<Vec<(Document, Account)>> {
        let mut accounts = Vec::new();
        for document in self.store.documents(profile)?.into_iter().rev() {
            if let Some(account) =
                serde_json::from_str(&document.state).ok().filter(|_| document.kind == ACCOUNT)
            {
                accounts.push((document, account));
            }
        }
        Ok(accounts)
    }

    pub(super) fn stored_account(
        &mut self,
        profile: ProfileId,
        account: &Account,
    ) -> Stored<Option<(Document, Account)>> {
        Ok(self.accounts(profile)?.into_iter().find(|(_, known)| known.is(account)))
    }

    pub fn account_views(&mut self, profile: ProfileId) -> Result<Vec<AccountView>, Refusal> {
        let view = |(_, account): (Document, Account)| AccountView {
            title: account.title(),
            state: account
                .updated
                .map_or("Not all fetched yet".into(), |day| format!("Fetched on {day}")),
            site: account.site,
            name: account.name,
        };
        Ok(self.accounts(profile)?.into_iter().map(view).collect())
    }

    /// Its games stay.
    pub(super) fn forget_account(
        &mut self,
        profile: ProfileId,
        account: &Account,
    ) -> Result<(), Refusal> {
        let (document, _) = self.stored_account(profile, account)?.ok_or(Refusal::Gone)?;
        self.jobs.retain(|_, job| {
            job.profile() != profile
                || job.import.fetch.as_ref().is_none_or(|fetch| !fetch.account.is(account))
        });
        Ok(self.write(&[Write::RemoveDocument { document: document.id }])?)
    }

    pub(super) fn account_write(&mut self, profile: ProfileId, account: &Account) -> Stored<Write> {
        let known = self.stored_account(profile, account)?.map(|(document, _)| document);
        let (replaces, id) =
            (known.as_ref().map(|known| known.revision), known.map(|known| known.id));
        let (id, revision) = (id.unwrap_or_else(|| self.fresh_id()), self.rng.random());
        let document =
            Document { id, profile, kind: ACCOUNT.into(), revision, state: json(account) };
        Ok(Write::Document { document, replaces, content: None })
    }

    /// Stores those of a batch's games that are new, all or none.
    pub fn import(
        &mut self,
        profile: ProfileId,
        batch: &Batch,
        tally: &mut ImportTally,
    ) -> Result<(), Refusal> {
        Ok(self.store_batch(profile, batch, None, tally)?)
    }

    /// The account moves on in the same transaction, so that no game is missed.
    fn store_batch(
        &mut self,
        profile: ProfileId,
        batch: &Batch,
        account: Option<&Account>,
        tally: &mut ImportTally,
    ) -> Stored<()> {
        let mut tries = 0..10;
        loop {
            let (mut writes, added) = self.arrivals(profile, &batch.games)?;
            writes.extend(account.map(|account| self.account_write(profile, account)).transpose()?);
            match self.write(&writes) {
                // Another copy has just stored some of them.
                Err(StoreError::Conflict) if tries.next().is_some() => continue,
                written => written?,
            }
            tally.merge(&batch.tally);
            tally.added += added;
            tally.known += batch.games.len() - added;
            return Ok(());
        }
    }

    /// With the number of games that are new.
    fn arrivals(&mut self, profile: ProfileId, games: &[Arrival]) -> Stored<(Vec<Write>, usize)> {
        let (mut writes, mut added) = (Vec::new(), 0);
        for (place, Arrival { pgn, state, source, facts }) in games.iter().enumerate() {
            if games[..place].iter().any(|earlier| earlier.facts.identity.is_same(&facts.identity))
            {
                continue;
            }
            let (game, is_new) = match self.twin(profile, &facts.identity)? {
                Some((_, true)) => continue,
                Some((id, false)) => (self.claimed(&id, facts.side)?, false),
                None => {
                    let game = StoredGame {
                        id: format!(
                            "{}-{:012x}",
                            source.name(),
                            self.rng.random_range(0..1u64 << 48)
                        ),
                        profile,
                        revision: self.rng.random(),
                        is_listed: true,
                        is_finished: true,
                        pgn: pgn.clone(),
                        state: state.clone(),
                        used: Default::default(),
                    };
                    (Some((game, None)), true)
                }
            };
            let Some((game, replaces)) = game else { continue };
            let entry = Entry::of(facts.clone(), *source, None).into();
            let entry = Write::Entry { game: game.id.clone(), entry, is_arrival: is_new };
            writes.extend([Write::Game { game, replaces }, entry]);
            added += usize::from(is_new);
        }
        Ok((writes, added))
    }

    /// A game that was opened from a file turns out to be the profile's own.
    fn claimed(
        &mut self,
        id: &Id,
        side: Option<Color>,
    ) -> Stored<Option<(StoredGame, Option<u32>)>> {
        let Some(stored) = self.store.game(id)? else { return Ok(None) };
        let Some(state) = serde_json::from_str::<State>(&stored.state)
            .ok()
            .and_then(|state| state.claimed(side?))
        else {
            return Ok(None);
        };
        let replaces = Some(stored.revision);
        self.games.remove(id);
        Ok(Some((
            StoredGame { state: json(&state), revision: self.rng.random(), ..stored },
            replaces,
        )))
    }

    /// Takes some of a file's games. Returns the job's end, once that has come.
    pub(super) fn accept_batch(
        &mut self,
        profile: ProfileId,
        import: &mut Import,
        batch: &Batch,
        is_last: bool,
    ) -> Option<JobState> {
        let problem = self.store_batch(profile, batch, None, &mut import.tally).err();
        (is_last || problem.is_some())
            .then(|| import.ending(problem.map(|error| error.to_string())))
    }

    /// Takes a site's reply, after which the account stands as in `fetch`.
    pub(super) fn accept_reply(
        &mut self,
        profile: ProfileId,
        import: &mut Import,
        is_of_others: bool,
        (fetch, batch, error): (Fetch, Batch, Option<DownloadError>),
    ) -> Next {
        let (account, is_done) = (&fetch.account, fetch.download().is_none());
        if error == Some(DownloadError::Limited) {
            self.note_limit(profile, account.site).ok();
        }
        let mut problem = error.map(|error| account.explain(&error));
        if is_of_others {
            for Arrival { pgn, facts, .. } in batch.games {
                import.gathered.extend(facts.side.map(|side| OwnRecord {
                    pgn,
                    side,
                    verdicts: None,
                }));
            }
            if let Some(text) = problem {
                return Next::End(JobState::Failed { text });
            } else if is_done && import.gathered.is_empty() {
                let text =
                    format!("{} has no game of standard chess to learn from.", account.title());
                return Next::End(JobState::Failed { text });
            } else if is_done || import.gathered.len() >= CLONE_GAMES {
                let (name, games) = (account.name.clone(), std::mem::take(&mut import.gathered));
                import.fetch = None;
                return Next::Gathered(name, games);
            }
        } else if !batch.games.is_empty() || problem.is_none() && fetch.has_account() {
            let stored = self.store_batch(profile, &batch, Some(account), &mut import.tally);
            problem = stored.err().map(|error| error.to_string()).or(problem);
        }
        if is_done || problem.is_some() {
            return Next::End(import.ending(problem));
        }
        import.fetch = Some(fetch);
        Next::Fetch
    }

    fn note_limit(&mut self, profile: ProfileId, site: Site) -> Stored<()> {
        let (id, state) = (limit_id(site), json(&self.now.date));
        let document = Document { id: id.clone(), profile, kind: LIMIT.into(), revision: 0, state };
        self.write(&[
            Write::RemoveDocument { document: id },
            Write::Document { document, replaces: None, content: None },
        ])
    }

    /// Whether the site has asked for a rest within the last minute.
    fn is_resting(&mut self, site: Site) -> bool {
        let document = self.store.document(&limit_id(site)).ok().flatten();
        let since = document
            .and_then(|document| serde_json::from_str::<NaiveDateTime>(&document.state).ok());
        since.is_some_and(|since| (TimeDelta::zero()..REST).contains(&(self.now.date - since)))
    }

    /// Makes the next request of each job that waits for its turn. A site gets one at a time.
    pub(super) fn settle_downloads(&mut self) {
        for id in Vec::from_iter(self.jobs.keys().cloned()) {
            let Some(fetch) = self.jobs[&id].next_fetch().cloned() else { continue };
            let site = fetch.account.site;
            let is_taken = self.jobs.values().any(|job| {
                job.work.is_some()
                    && job.import.fetch.as_ref().is_some_and(|other| other.account.site == site)
            });
            let is_resting = self.is_resting(site);
            let Some(job) = self.jobs.get_mut(&id) else { continue };
            let done = job.import.tally.added + job.import.tally.known + job.import.gathered.len();
            let stage = match is_resting {
                true => format!("Waiting for the minute that {} has asked for", site.name()),
                false => format!("Fetching games from {}", site.name()),
            };
            let has_changed = job.show(JobState::Running { stage, done, total: 0 });
            if !is_taken && !is_resting {
                let (running, task) =
                    Running::start(&id, Work::Job(JobWork::Download(fetch.into())), None);
                job.work = Some(running);
                self.tasks.push(task);
            }
            if has_changed {
                self.invalidate();
            }
        }
    }
}

impl Import {
    fn ending(&self, problem: Option<String>) -> JobState {
        let tally = self.tally.clone();
        let text = match &problem {
            None => tally.text(),
            Some(_) if tally.added == 0 => String::new(),
            Some(_) => format!("What has arrived is kept. {}", tally.text()),
        };
        JobState::Imported { text, tally, problem }
    }
}
