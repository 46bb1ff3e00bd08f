//! The reports that are in view. Each is made again as its games are reviewed.

use super::Session;
use crate::{
    app::{
        Actor, Place, ProfileId, Refusal, Reply, Seat, Setup, Sides,
        library::{ReportWork, Reported},
        query::Query,
        store::Stored,
        task::{Running, Ticket, Work},
        view::ReportView,
    },
    chess::text::excerpt,
    coach::{
        Exercise, REVIEW_VERSION, Review,
        library::Filter,
        report::{Weakness, Yardstick},
    },
};

/// A report covers this many of the latest games.
pub const MAX_GAMES: usize = 5000;
/// While reviews go on, a report is made again when its games have grown by this share, so that it
/// seldom moves under its reader.
const GROWTH: f64 = 1.4;
/// Practice on a finding has this many exercises, from at most so many of the latest games.
const EXERCISES: usize = 10;
const GAMES_SEARCHED: usize = 60;
/// The clock for learning to keep time.
const PRACTICE_CLOCK: &str = "3+2";

pub(super) struct OpenReport {
    profile: ProfileId,
    filter: Filter,
    /// The selection's reviewed games when it was last begun.
    games: usize,
    made: Option<Reported>,
    running: Option<Running>,
}

impl Session {
    /// Begins to review those of a selection's games that a report will cover.
    pub fn review_for_report(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Result<(), Refusal> {
        let query = Query::of(profile, filter)?.own();
        let covered = self.store.list_library(&query, 0, MAX_GAMES)?;
        self.review_games(&query, covered.iter().filter(|game| !game.is_reviewed).count())
    }

    /// On those of a selection's games that are reviewed.
    pub fn report_work(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Result<ReportWork, Refusal> {
        let mut digests =
            self.store.digests(&Query::of(profile, filter)?.own().digested(true), MAX_GAMES)?;
        digests.first().ok_or(Refusal::NoGames)?;
        digests.reverse();
        Ok(ReportWork {
            player: filter.player.as_deref().map_or(self.profile_name(profile), excerpt),
            digests,
            yardstick: Yardstick { given: None, on_record: self.standing(profile)?.rating() },
        })
    }

    pub(super) fn settle_reports(&mut self) {
        let mut known = std::mem::take(&mut self.reports);
        let mut shown = Vec::new();
        for viewer in self.viewers.values() {
            if let Place::Report { filter } = &viewer.focus.place {
                shown.push((
                    self.profile_or_default(viewer.focus.profile),
                    Filter::clone(filter),
                    viewer.is_stale,
                ));
            }
        }
        for (profile, filter, is_stale) in shown {
            let is_it = |open: &OpenReport| open.profile == profile && open.filter == filter;
            if self.reports.iter().any(is_it) {
                continue;
            }
            let open = known.extract_if(.., |open| is_it(open)).next();
            let mut open =
                open.unwrap_or(OpenReport { profile, filter, games: 0, made: None, running: None });
            if is_stale && open.running.is_none() {
                // Its page says what is wrong.
                self.renew_report(&mut open).ok();
            }
            self.reports.push(open);
        }
    }

    fn renew_report(&mut self, open: &mut OpenReport) -> Result<(), Refusal> {
        let query = Query::of(open.profile, &open.filter)?.own();
        let (games, queue) =
            (self.store.count_library(&query.digested(true))?, self.review_queue(&query)?);
        let is_growing = queue.left > 0 && !queue.is_paused && games > open.games;
        if games == open.games || is_growing && (games as f64) < GROWTH * open.games as f64 {
            return Ok(());
        }
        open.games = games;
        open.made.take_if(|_| games == 0);
        let work = self.report_work(open.profile, &open.filter)?;
        let (running, task) = Running::start(&"report".into(), Work::Report(work.into()), None);
        open.running = Some(running);
        self.tasks.push(task);
        Ok(())
    }

    pub(super) fn accept_report(&mut self, ticket: &Ticket, reported: Reported) {
        let is_its = |open: &&mut OpenReport| {
            open.running.as_ref().is_some_and(|running| running.has(ticket))
        };
        if let Some(open) = self.reports.iter_mut().find(is_its) {
            (open.made, open.running) = (Some(reported), None);
        }
    }

    fn made_report(&self, profile: ProfileId, filter: &Filter) -> Option<&Reported> {
        self.reports
            .iter()
            .find(|open| open.profile == profile && open.filter == *filter)?
            .made
            .as_ref()
    }

    pub(super) fn report_view(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Stored<ReportView> {
        let checked = Query::of(profile, filter).map(Query::own);
        let (mut games, mut reviews) = Default::default();
        if let Ok(query) = &checked {
            (games, reviews) = (self.store.count_library(query)?, self.review_queue(query)?);
        }
        Ok(ReportView {
            games,
            most_games: MAX_GAMES,
            problem: checked.err().map(|refusal| refusal.to_string()),
            players: self.store.players(profile)?,
            reviews,
            sheet: self.made_report(profile, filter).map(|made| made.sheet.clone()),
        })
    }

    pub(super) fn export_selection(
        &self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Result<Reply, Refusal> {
        Ok(Reply::Html {
            text: self.made_report(profile, filter).ok_or(Refusal::Stale)?.html.clone(),
        })
    }

    /// The right practice for a selection's finding.
    pub(super) fn practise_finding(
        &mut self,
        actor: Actor,
        filter: &Filter,
    ) -> Result<Reply, Refusal> {
        let weakness = filter.finding.as_deref().and_then(Weakness::named);
        if weakness.is_some_and(Weakness::needs_a_clock) {
            return self.timed_game(actor);
        }
        let (profile, today) = (actor.profile, self.now.date.date());
        let (query, deck) = (Query::of(profile, filter)?.own(), self.deck(profile)?);
        let mut exercises = Vec::new();
        for listed in self.store.list_library(&query, 0, GAMES_SEARCHED)? {
            let found = self.exercises_at(profile, &listed.id, &listed.plies).unwrap_or_default();
            exercises = deck.select([exercises, found].concat(), today);
            if exercises.len() >= EXERCISES {
                break;
            }
        }
        exercises.truncate(EXERCISES);
        self.practise_exercises(profile, exercises)
    }

    fn exercises_at(
        &mut self,
        profile: ProfileId,
        id: &String,
        plies: &[usize],
    ) -> Option<Vec<Exercise>> {
        let stored = self.stored_game(profile, id).ok()?;
        let live = self.restore(&stored).ok()?;
        let review = Review::from_stored(
            live.game().clone(),
            &self.store.review(id, REVIEW_VERSION).ok()??,
        )?;
        let mut exercises: Vec<Exercise> = Vec::new();
        for exercise in plies.iter().filter_map(|&ply| Exercise::retry(&review, ply, false)) {
            // A chance that is missed move after move is one exercise.
            if exercises.iter().all(|other| other.solution != exercise.solution) {
                exercises.push(Exercise { source: live.label(), ..exercise });
            }
        }
        Some(exercises)
    }

    fn timed_game(&mut self, actor: Actor) -> Result<Reply, Refusal> {
        let suggested = self.standing(actor.profile)?.suggestion();
        let opponent = Seat::Character { id: suggested.id, rating: Some(suggested.rating) };
        let setup = Setup {
            players: Sides { white: Seat::You, black: opponent },
            draws_lots: true,
            clock: PRACTICE_CLOCK.into(),
            start: String::new(),
            is_chess960: false,
            has_tutor: false,
            characters_resign: true,
        };
        self.new_game(actor, setup)
    }
}
