//! Reports on the library's games.

use super::Session;
use crate::{
    app::{
        ProfileId, Refusal, Reply, library::ReportWork, query::Query, store::Stored,
        view::ReportView,
    },
    chess::text::excerpt,
    coach::{library::Filter, report::Yardstick},
};

/// A report covers this many of the latest games.
pub const MAX_GAMES: usize = 5000;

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
        self.latest_digests(profile, filter, MAX_GAMES)
    }

    pub(super) fn latest_digests(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
        count: usize,
    ) -> Result<ReportWork, Refusal> {
        let mut digests =
            self.store.digests(&Query::of(profile, filter)?.own().digested(true), count)?;
        digests.first().ok_or(Refusal::NoGames)?;
        digests.reverse();
        Ok(ReportWork {
            player: filter.player.as_deref().map_or(self.profile_name(profile), excerpt),
            digests,
            yardstick: Yardstick { given: None, on_record: self.standing(profile)?.rating() },
        })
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
            sheet: self.reported(profile, filter).map(|made| made.sheet.clone()),
        })
    }

    pub(super) fn export_selection(
        &self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Result<Reply, Refusal> {
        Ok(Reply::Html { text: self.reported(profile, filter).ok_or(Refusal::Stale)?.html.clone() })
    }
}
