//! The pages in view that a task works out: reports and repertoires. Each is made again when what
//! it rests on has changed.

use super::{Session, shelf::Shelf};
use crate::{
    app::{
        Place, ProfileId, Refusal,
        library::Reported,
        query::Query,
        task::{Made, Running, Ticket, Work},
        train::Surveyed,
    },
    chess::board::Color,
    coach::library::Filter,
};

/// While reviews go on, a report is made again when its games have grown by this share, so that it
/// seldom moves under its reader.
const GROWTH: f64 = 1.4;

/// The number of its games, and the revision of anything else that it rests on.
type Basis = (usize, Option<u32>);

pub(super) struct OpenSheet {
    profile: ProfileId,
    place: Place,
    /// As it was when it was last begun.
    basis: Option<Basis>,
    made: Option<Made>,
    running: Option<Running>,
}

impl Session {
    pub(super) fn settle_sheets(&mut self) {
        let (mut known, mut shown) = (std::mem::take(&mut self.sheets), Vec::new());
        for viewer in self.viewers.values() {
            if matches!(viewer.focus.place, Place::Report { .. } | Place::Repertoire { .. }) {
                shown.push((
                    self.profile_or_default(viewer.focus.profile),
                    viewer.focus.place.clone(),
                    viewer.is_stale,
                ));
            }
        }
        for (profile, place, is_stale) in shown {
            let is_it = |open: &OpenSheet| open.profile == profile && open.place == place;
            if self.sheets.iter().any(is_it) {
                continue;
            }
            let open = known.extract_if(.., |open| is_it(open)).next();
            let mut open = open.unwrap_or(OpenSheet {
                profile,
                place,
                basis: None,
                made: None,
                running: None,
            });
            // Its page says what is wrong, if anything is.
            if is_stale
                && open.running.is_none()
                && let Ok(Some(work)) = self.renewal(&mut open)
            {
                let (running, task) = Running::start(&"sheet".into(), work, None);
                open.running = Some(running);
                self.tasks.push(task);
            }
            self.sheets.push(open);
        }
    }

    /// The work that brings a sheet up to date, if it needs any.
    fn renewal(&mut self, open: &mut OpenSheet) -> Result<Option<Work>, Refusal> {
        let (profile, old) = (open.profile, open.basis);
        match &open.place {
            Place::Report { filter } => {
                let query = Query::of(profile, filter)?.own();
                let (games, queue) =
                    (self.store.count_library(&query.digested(true))?, self.review_queue(&query)?);
                let (before, _) = old.unwrap_or_default();
                let is_growing = queue.left > 0 && !queue.is_paused && games > before;
                if games == before || is_growing && (games as f64) < GROWTH * before as f64 {
                    return Ok(None);
                }
                open.basis = Some((games, None));
                open.made.take_if(|_| games == 0);
                Ok(Some(Work::Report(self.report_work(profile, filter)?.into())))
            }
            &Place::Repertoire { side } => {
                let games = self.store.count_library(&Query::all(profile).own())?;
                open.basis =
                    Some((games, self.shelved(profile, Shelf::Repertoire(side))?.revision));
                let is_new = open.basis != old;
                is_new
                    .then(|| Ok(Work::Survey(self.survey_work(profile, side)?.into())))
                    .transpose()
            }
            _ => Ok(None),
        }
    }

    pub(super) fn accept_sheet(&mut self, ticket: &Ticket, made: Made) {
        let is_its = |open: &&mut OpenSheet| {
            open.running.as_ref().is_some_and(|running| running.has(ticket))
        };
        if let Some(open) = self.sheets.iter_mut().find(is_its) {
            (open.made, open.running) = (Some(made), None);
        }
    }

    fn made(&self, profile: ProfileId, place: &Place) -> Option<&Made> {
        self.sheets
            .iter()
            .find(|open| open.profile == profile && open.place == *place)?
            .made
            .as_ref()
    }

    pub(super) fn reported(&self, profile: ProfileId, filter: &Filter) -> Option<&Reported> {
        let place = Place::Report { filter: filter.clone().into() };
        if let Made::Report(reported) = self.made(profile, &place)? { Some(reported) } else { None }
    }

    pub(super) fn surveyed(&self, profile: ProfileId, side: Color) -> Option<&Surveyed> {
        if let Made::Survey(surveyed) = self.made(profile, &Place::Repertoire { side })? {
            Some(surveyed)
        } else {
            None
        }
    }
}
