//! The library: a profile's finished games, and the search among them.

use super::Session;
use crate::{
    app::{
        Id, ProfileId, Refusal,
        game::row,
        job::{OwnRecord, own_player},
        query::Query,
        store::{Entry, Stored, Which, Write},
        view::{GameRow, GamesView},
    },
    coach::{
        REVIEW_VERSION, learn,
        library::{Filter, Identity},
        report::StudiedGame,
    },
};

const GAMES_A_PAGE: usize = 20;

impl Session {
    /// Works out what finished games are searched by, where that is yet to be done.
    pub(super) fn catalogue(&mut self) -> Stored<()> {
        let mut writes = Vec::new();
        for game in self.store.uncatalogued()? {
            let Some(stored) = self.store.game(&game)? else { continue };
            let entry =
                self.restore(&stored).map_or_else(|_| Entry::default(), |live| live.entry());
            writes.push(Write::Entry { game, entry: entry.into(), is_arrival: false });
        }
        if writes.is_empty() { Ok(()) } else { self.write(&writes) }
    }

    /// The stored game that is this one, and whether it is known as the profile's own.
    pub(super) fn twin(
        &mut self,
        profile: ProfileId,
        identity: &Identity,
    ) -> Stored<Option<(Id, bool)>> {
        let lookalikes = self.store.lookalikes(profile, &identity.hash)?;
        let is_same =
            |text: &str| serde_json::from_str(text).is_ok_and(|other| identity.is_same(&other));
        let twins = lookalikes.into_iter().filter(|(_, text, _)| is_same(text));
        Ok(twins.map(|(id, _, is_own)| (id, is_own)).max_by_key(|&(_, is_own)| is_own))
    }

    /// In the order of the list. Only without a filter are there unfinished games, which come first.
    pub fn game_rows(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
        offset: usize,
        count: usize,
    ) -> Result<Vec<GameRow>, Refusal> {
        let (owner, standing) = (self.profile_name(profile), self.standing(profile)?);
        let (query, mut games, mut passed) = (Query::of(profile, filter)?, Vec::new(), 0);
        if *filter == Filter::default() {
            games = self.store.list_unfinished(profile, offset, count)?;
            passed = self.store.count_games(profile, Which::Unfinished)?;
        }
        games.extend(self.store.list_library(
            &query,
            offset.saturating_sub(passed),
            count - games.len(),
        )?);
        if offset == 0 && *filter == Filter::default() {
            games.splice(..0, self.joined_games(profile));
        }
        Ok(games.into_iter().map(|game| row(game, &owner, &standing, &mut self.cast)).collect())
    }

    pub(super) fn games_view(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
        page: usize,
    ) -> Result<GamesView, Refusal> {
        let stored = self.store.count_games(profile, Which::All)?;
        let total = stored + self.joined_games(profile).len();
        let mut view = GamesView {
            rows: Vec::new(),
            page: 1,
            pages: 1,
            total,
            found: 0,
            problem: None,
            players: self.store.players(profile)?,
            accounts: self.account_views(profile)?,
            reviews: self.review_queue(&Query::all(profile))?,
        };
        let listed = match Query::of(profile, filter) {
            Ok(_) if *filter == Filter::default() => stored,
            Ok(query) => self.store.count_library(&query)?,
            Err(refusal) => return Ok(GamesView { problem: Some(refusal.to_string()), ..view }),
        };
        view.found = if *filter == Filter::default() { total } else { listed };
        view.pages = listed.div_ceil(GAMES_A_PAGE).max(1);
        view.page = page.clamp(1, view.pages);
        // No more than there are, or the search would go through all games once more.
        let offset = (view.page - 1) * GAMES_A_PAGE;
        view.rows = self.game_rows(profile, filter, offset, GAMES_A_PAGE.min(listed - offset))?;
        Ok(view)
    }

    /// The names under which games have been imported, in lower case.
    pub fn players(&mut self, profile: ProfileId) -> Result<Vec<String>, Refusal> {
        Ok(self.store.players(profile)?)
    }

    pub(super) fn own_records(
        &mut self,
        profile: ProfileId,
        ids: &[Id],
    ) -> Result<Vec<OwnRecord>, Refusal> {
        let mut records = Vec::new();
        for id in ids {
            let stored = self.stored_game(profile, id)?;
            if let Ok(live) = self.restore(&stored)
                && let Some(side) = live.state.library_side()
            {
                records.push(OwnRecord {
                    pgn: live.pgn(),
                    side,
                    verdicts: self.store.review(id, REVIEW_VERSION)?,
                });
            }
        }
        Ok(records)
    }

    /// The latest of a profile's own that a report covers, with their stored reviews.
    pub fn own_games(
        &mut self,
        profile: ProfileId,
        filter: &Filter,
    ) -> Result<learn::Player<StudiedGame>, Refusal> {
        let ids = self
            .store
            .library_ids(&Query::of(profile, filter)?.own(), super::reports::MAX_GAMES)?;
        let records = self.own_records(profile, &ids)?;
        own_player(&self.profile_name(profile), records).ok_or(Refusal::NoGames)
    }
}
