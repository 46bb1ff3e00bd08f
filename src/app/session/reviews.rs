//! Reviews the library's games in the background, the newest first, while nothing else is under way.

use std::{collections::BTreeMap, time::Duration};

use rand::RngExt;

use super::Session;
use crate::{
    app::{
        Id, Place, ProfileId, Refusal, StoreError,
        library::{ReviewWork, Reviewed},
        query::Query,
        store::{Document, Stored, Write},
        task::{Running, Ticket, Work},
        view::ReviewQueue,
    },
    coach::REVIEW_VERSION,
    engine::parallel::cores,
};

/// After a review that could not be saved, the next waits this long.
const REST: Duration = Duration::from_secs(30);
const PAUSE: &str = "pause";

#[derive(Default)]
pub(super) struct Reviews {
    running: BTreeMap<Id, Running>,
    asked: Option<Asked>,
    /// The time until which it rests, and why.
    failure: Option<(Duration, StoreError)>,
}

/// Reviews that a command waits for.
struct Asked {
    query: Query,
    /// How many more may be begun.
    left: usize,
    made: usize,
    total: usize,
}

/// The document that is there while a profile's reviews are paused.
fn pause_id(profile: ProfileId) -> Id {
    format!("reviews-paused-{profile}")
}

impl Session {
    /// Begins to review at most this many of a selection's games, on all cores.
    pub fn review_games(&mut self, query: &Query, count: usize) -> Result<(), Refusal> {
        let query = query.digested(false);
        let total = self.store.count_library(&query)?.min(count);
        self.reviews.asked = Some(Asked { query, left: count, made: 0, total });
        self.settle();
        Ok(())
    }

    /// How many of those are made, and of how many at most, while any is still to come.
    pub fn review_progress(&self) -> Result<(usize, Option<usize>), Refusal> {
        match (&self.reviews.failure, &self.reviews.asked) {
            (Some((_, error)), _) => Err(error.clone().into()),
            (_, Some(asked)) => {
                Ok((asked.made, (!self.reviews.running.is_empty()).then_some(asked.total)))
            }
            _ => Ok((0, None)),
        }
    }

    /// How many of a selection's games lack a review.
    pub fn unreviewed(&mut self, query: &Query) -> Result<usize, Refusal> {
        Ok(self.store.count_library(&query.digested(false))?)
    }

    pub(super) fn pause_reviews(&mut self, profile: ProfileId, is_paused: bool) -> Stored<()> {
        let (id, revision) = (pause_id(profile), self.rng.random());
        let mut writes = vec![Write::RemoveDocument { document: id.clone() }];
        let document = Document { id, profile, kind: PAUSE.into(), revision, state: "null".into() };
        writes.extend(is_paused.then_some(Write::Document {
            document,
            replaces: None,
            content: None,
        }));
        self.write(&writes)
    }

    pub(super) fn review_queue(&mut self, query: &Query) -> Stored<ReviewQueue> {
        Ok(ReviewQueue {
            left: self.store.count_library(&query.digested(false))?,
            is_paused: self.store.document(&pause_id(query.profile))?.is_some(),
        })
    }

    /// Whether the person is waiting for something else, or a clock is running.
    fn is_occupied(&self) -> bool {
        let is_studying = self.viewers.values().any(|viewer| {
            viewer.focus.is_visible && matches!(viewer.focus.place, Place::Study { .. })
        });
        is_studying
            || !self.jobs.is_empty()
            || self.games.values().any(|live| live.is_busy() || live.timeout().is_some())
            || self.drills.values().any(|open| open.running.is_some())
    }

    /// The selections whose games are wanted, the most urgent first.
    fn wanted_reviews(&mut self) -> Vec<Query> {
        let (mut reports, mut libraries) = (Vec::new(), Vec::new());
        for viewer in self.viewers.values() {
            let profile = self.profile_or_default(viewer.focus.profile);
            if let Place::Report { filter } = &viewer.focus.place {
                reports.extend(Query::of(profile, filter).ok().map(Query::own));
            }
            if viewer.focus.is_visible || self.config.reviews_unseen {
                libraries.push(Query::all(profile));
            }
        }
        reports.retain(|report| libraries.iter().any(|all| all.profile == report.profile));
        let wanted = reports.into_iter().chain(libraries).map(|query| query.digested(false));
        wanted
            .filter(|query| {
                self.store.document(&pause_id(query.profile)).is_ok_and(|pause| pause.is_none())
            })
            .collect()
    }

    pub(super) fn settle_reviews(&mut self) {
        let workers = if self.reviews.asked.is_some() { cores() } else { self.config.reviewers };
        self.reviews.failure.take_if(|(until, _)| *until <= self.now.elapsed);
        if self.reviews.running.len() >= workers
            || self.reviews.failure.is_some()
            || self.is_occupied()
        {
            return;
        }
        let wanted = match &self.reviews.asked {
            Some(asked) => vec![asked.query.clone()],
            None => self.wanted_reviews(),
        };
        for query in wanted {
            for id in self.store.library_ids(&query, workers).unwrap_or_default() {
                if self.reviews.running.len() < workers
                    && !self.reviews.running.contains_key(&id)
                    && let Err(error) = self.start_review(id)
                {
                    self.reviews.failure = Some((self.now.elapsed + REST, error));
                }
            }
        }
    }

    fn start_review(&mut self, id: Id) -> Stored<()> {
        let Some(stored) = self.store.game(&id)? else { return Ok(()) };
        let own_rating = self.standing(stored.profile)?.rating();
        let verdicts = self.store.review(&id, REVIEW_VERSION)?;
        let Ok(live) = self.restore(&stored) else {
            return self.write(&[Write::Digest { game: id, digested: None }]);
        };
        // One that only lacks its digest takes a moment, and is not counted.
        if let Some(asked) = self.reviews.asked.as_mut().filter(|_| verdicts.is_none()) {
            let Some(left) = asked.left.checked_sub(1) else { return Ok(()) };
            asked.left = left;
        }
        let (side, options) = (live.state.library_side(), live.review_options(own_rating));
        let work = ReviewWork { pgn: live.pgn(), side, options, verdicts };
        let (running, task) = Running::start(&id, Work::LibraryReview(work.into()), None);
        self.reviews.running.insert(id, running);
        self.tasks.push(task);
        Ok(())
    }

    pub(super) fn accept_review(
        &mut self,
        ticket: &Ticket,
        Reviewed { verdicts, digested }: Reviewed,
    ) {
        let Some((game, _)) =
            self.reviews.running.extract_if(.., |_, running| running.has(ticket)).next()
        else {
            return;
        };
        if let Some(asked) = &mut self.reviews.asked {
            asked.made += usize::from(verdicts.is_some());
        }
        let review = verdicts.map(|verdicts| Write::Review {
            game: game.clone(),
            version: REVIEW_VERSION,
            verdicts,
        });
        let writes = Vec::from_iter(review.into_iter().chain([Write::Digest { game, digested }]));
        if let Err(error) = self.write(&writes) {
            self.notify(&error.to_string());
            self.reviews.failure = Some((self.now.elapsed + REST, error));
        }
    }

    /// Its worker has died, so it would likely do so again.
    #[cfg(target_family = "wasm")]
    pub(super) fn abandon_review(&mut self, game: &Id) {
        if self.reviews.running.remove(game).is_some() {
            self.reviews.failure = Some((self.now.elapsed + REST, StoreError::Conflict));
        }
    }
}
