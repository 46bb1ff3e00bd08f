//! The session's games: making, opening, saving and listing them.

use rand::RngExt;

use super::Session;
use crate::{
    app::{
        Actor, Id, Place, Player, ProfileId, Refusal, Reply, Seat, Setup, Sides, Start, StoreError,
        TimeControl,
        game::{Identity, LiveGame},
        profile::{checked_name, is_same_name},
        refusal::sentence,
        starts,
        store::{StoredGame, Which, Write},
        task::{GameProduct, Ticket},
    },
    chess::{
        board::{Color, Position},
        game::Game,
        pgn::{Reader, Record},
        text::excerpt,
    },
    coach::{REVIEW_VERSION, Review},
    engine::persona::Strength,
};

/// Of games that never got going, this many keep their addresses.
const UNLISTED_KEPT: usize = 50;

/// As a form gives it; `None` for an empty one.
pub(super) fn read_clock(text: &str) -> Result<Option<TimeControl>, Refusal> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(|text| text.parse().map_err(|_| Refusal::BadClock)).transpose()
}

impl Session {
    pub(super) fn identity(&mut self, profile: ProfileId, id: Option<Id>) -> Identity {
        let id = id.unwrap_or_else(|| self.fresh_id());
        let owner = self.profile_name(profile);
        Identity { id, profile, owner, now: self.now, luck: self.rng.random() }
    }

    pub(super) fn new_game(&mut self, actor: Actor, setup: Setup) -> Result<Reply, Refusal> {
        let control = read_clock(&setup.clock)?;
        let is_swapped = setup.draws_lots && self.rng.random();
        let seats = if is_swapped { setup.players.swapped() } else { setup.players };
        let member = Player::member(actor, self.profile_name(actor.profile));
        let players = match (seats.white, seats.black) {
            (Seat::You, Seat::Remote) if self.config.is_shared => {
                Sides { white: member, black: Player::Awaited }
            }
            (Seat::Remote, Seat::You) if self.config.is_shared => {
                Sides { white: Player::Awaited, black: member }
            }
            (white, black) => Sides {
                white: self.player(white, Color::White)?,
                black: self.player(black, Color::Black)?,
            },
        };
        let giver = Color::ALL.into_iter().find(|&side| players[!side] == Player::You);
        let record = if let Some((handicap, giver)) = setup.handicap.zip(giver) {
            Record::of(&Game::new(handicap.start(giver)))
        } else if setup.is_chess960 && setup.start.trim().is_empty() {
            let game = Game::new(Position::chess960_start(self.rng.random()));
            Record { chess960: true, ..Record::of(&game) }
        } else {
            Record::of(&starts::read(&setup.start)?)
        };
        let identity = self.identity(actor.profile, None);
        let mut live = LiveGame::new(identity, record, players, control);
        live.set_aid(setup.has_aid);
        live.state.has_tutor = setup.has_tutor && !live.state.is_shared();
        live.state.characters_resign = setup.characters_resign;
        self.add_game(live)
    }

    fn player(&self, seat: Seat, side: Color) -> Result<Player, Refusal> {
        Ok(match seat {
            Seat::You => Player::You,
            Seat::Remote => return Err(Refusal::NotShared),
            Seat::Guest { name } if name.trim().is_empty() => {
                Player::Guest { name: side.to_string() }
            }
            Seat::Guest { name } => Player::Guest { name: checked_name(&name)?.into() },
            Seat::Character { id, rating } => {
                let id = self.cast.find(&id)?;
                let name = self.cast.load(&id).map_err(|_| Refusal::NoCharacter)?.name().into();
                let rating = rating.and_then(|rating| Strength::rated(rating).rating());
                Player::Character { id, name, rating }
            }
        })
    }

    pub(super) fn start_game(
        &mut self,
        profile: ProfileId,
        start: Start,
    ) -> Result<Reply, Refusal> {
        let (identity, is_from_file) = (self.identity(profile, None), start.is_from_file);
        let live = LiveGame::start(identity, start, &*self.cast.files)?;
        if is_from_file && live.is_over() { self.add_reviewed(live) } else { self.add_game(live) }
    }

    pub(super) fn open_record(
        &mut self,
        profile: ProfileId,
        pgn: &str,
        warnings: &[String],
        player: &str,
    ) -> Result<Reply, Refusal> {
        let record = Reader::of(pgn).record(1).map_err(Refusal::DamagedGame)?;
        for warning in warnings {
            self.notify(&sentence(warning));
        }
        let side_of = |name: &str| {
            let is_theirs =
                |side: &Color| record.tags.player(*side).is_some_and(|own| is_same_name(own, name));
            Color::ALL.into_iter().find(is_theirs)
        };
        let pupil = side_of(&self.profile_name(profile)).or(side_of(player));
        let mut live = LiveGame::for_review(self.identity(profile, None), record);
        live.state.pupil = pupil;
        self.add_reviewed(live)
    }

    /// Its id comes from its text, so that it is stored once however often it is opened.
    fn add_reviewed(&mut self, mut live: LiveGame) -> Result<Reply, Refusal> {
        let text = format!("{} {}", live.profile, live.pgn());
        live.id = format!("file-{:08x}{:04x}", crc32fast::hash(text.as_bytes()), text.len() as u16);
        if self.games.contains_key(&live.id) || self.store.game(&live.id)?.is_some() {
            return Ok(Reply::Go { place: Place::Game { id: live.id } });
        }
        // A copy with notes of its own is more than the game that is here.
        if !live.has_notes()
            && let Some((id, _)) = self.twin(live.profile, &live.entry().facts.identity)?
        {
            return Ok(Reply::Go { place: Place::Game { id } });
        }
        live.state.ended = Some(self.now.date);
        self.add_game(live)
    }

    pub(super) fn rematch(&mut self, actor: Actor, id: &Id) -> Result<Reply, Refusal> {
        // If both ask for one, the second accepts the first's.
        let offered = self
            .games
            .get(id)
            .and_then(|last| self.games.values().find(|live| live.is_rematch_of(last, actor)));
        if let Some(offered) = offered {
            return self.join(actor, offered.id.clone());
        }
        let identity = self.identity(actor.profile, None);
        let live = self.open_game(actor.profile, id)?.rematch(identity, actor)?;
        self.add_game(live)
    }

    pub(super) fn add_game(&mut self, mut live: LiveGame) -> Result<Reply, Refusal> {
        // It is only a guess, and no reason to refuse a game.
        self.infer_level(&live).ok();
        if self.config.limits.is_finite() {
            live.accept_help(0);
        }
        if live.state.is_shared() && !self.config.is_shared {
            return Err(Refusal::NotShared);
        }
        self.withdraw_invitations(live.profile, &live.id);
        let id = live.id.clone();
        self.seat(live);
        Ok(Reply::Go { place: Place::Game { id } })
    }

    fn seat(&mut self, mut live: LiveGame) {
        live.seat_characters(&self.cast, &self.config);
        self.games.insert(live.id.clone(), live);
    }

    fn check_owner(&self, profile: ProfileId, owner: ProfileId) -> Result<(), Refusal> {
        if owner == profile { Ok(()) } else { Err(Refusal::OthersGame(self.profile_name(owner))) }
    }

    pub(super) fn stored_game(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<StoredGame, Refusal> {
        let stored = self.store.game(id)?.ok_or_else(|| Refusal::NoGame(excerpt(id)))?;
        self.check_owner(profile, stored.profile).map(|()| stored)
    }

    pub(super) fn restore(&mut self, stored: &StoredGame) -> Result<LiveGame, Refusal> {
        LiveGame::restore(self.identity(stored.profile, Some(stored.id.clone())), stored)
    }

    pub(super) fn open_game(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<&mut LiveGame, Refusal> {
        if !self.games.contains_key(id) {
            let stored = self.store.game(id)?.ok_or_else(|| Refusal::NoGame(excerpt(id)))?;
            let mut live = self.restore(&stored)?;
            if let Some(verdicts) = self.store.review(id, REVIEW_VERSION)? {
                live.review = Review::from_stored(live.game().clone(), &verdicts).map(Box::new);
            }
            self.seat(live);
        }
        if !self.games[id].is_open_to(profile) {
            self.check_owner(profile, self.games[id].profile)?;
        }
        self.games.get_mut(id).ok_or(Refusal::Gone)
    }

    pub(super) fn change_game(
        &mut self,
        profile: ProfileId,
        id: &Id,
        change: impl FnOnce(&mut LiveGame) -> Result<(), Refusal>,
    ) -> Result<Reply, Refusal> {
        change(self.open_game(profile, id)?)?;
        self.save_game(id);
        // It is dropped if another copy has just changed it.
        if self.games.contains_key(id) { Ok(Reply::Done) } else { Err(Refusal::Stale) }
    }

    pub(super) fn accept_for_game(&mut self, ticket: &Ticket, product: GameProduct) {
        let Some(live) = self.games.get_mut(&ticket.owner) else { return };
        let had_review = live.has_whole_review();
        live.accept(ticket, product, &self.config);
        let is_new = !had_review && live.has_whole_review() && live.is_over();
        if let Some(review) = live.review.as_ref().filter(|_| is_new) {
            let (game, verdicts) = (live.id.clone(), review.to_stored());
            // A review that cannot be kept is made again.
            self.write(&[Write::Review { game, version: REVIEW_VERSION, verdicts }]).ok();
        }
    }

    /// Whether a client has a game open, and whether one of those can be seen.
    pub(super) fn visibility(&self, live: &LiveGame) -> (bool, bool) {
        let (mut is_open, mut is_seen) = (false, false);
        for viewer in self.viewers.values() {
            if self.shows(&viewer.focus, live) {
                is_open = true;
                is_seen |= viewer.focus.is_visible;
            }
        }
        (is_open, is_seen)
    }

    /// Whether it is a game between devices that goes on.
    pub(super) fn is_always_on(&self, live: &LiveGame) -> bool {
        self.config.is_shared && live.state.is_shared() && !live.is_over()
    }

    pub(super) fn tick_games(&mut self) {
        let seen = Vec::from_iter(
            self.games.values().map(|live| self.visibility(live).1 || self.is_always_on(live)),
        );
        for (live, is_seen) in self.games.values_mut().zip(seen) {
            live.tick(self.now, is_seen);
        }
    }

    /// Drops those that another copy has changed, so that they are read again.
    pub(super) fn refresh_games(&mut self) {
        for (id, mut live) in std::mem::take(&mut self.games) {
            let stored = self.store.game(&id);
            match stored.map(|stored| stored.map(|game| (game.revision, game.used))) {
                Ok(stored) if stored.map(|(revision, _)| revision) != live.saved_revision() => {
                    self.discard(&live);
                    continue;
                }
                Ok(Some((_, used))) if live.is_saved() => live.note_saved(used),
                _ => {}
            }
            live.owner = self.profile_name(live.profile);
            self.games.insert(id, live);
        }
    }

    fn discard(&mut self, live: &LiveGame) {
        if !live.is_saved() && self.trouble.is_some() {
            self.notify("Moves that could not be saved here were dropped, as the game was changed in another window.");
        }
        self.invalidate();
    }

    fn save_game(&mut self, id: &Id) {
        let Some(mut live) = self.games.remove(id) else { return };
        let mut writes = live.writes();
        // The copy of a partner who has been removed must not hold the game itself back.
        writes.retain(|write| !matches!(write, Write::Game { game, .. } if game.id != *id && !self.has_profile(game.profile)));
        if live.saved_revision().is_none() {
            writes.push(Write::PruneGames { profile: live.profile, keep: UNLISTED_KEPT });
        }
        if !writes.is_empty() {
            match self.write(&writes) {
                Ok(()) => live.note_saved(live.used()),
                Err(StoreError::Conflict) => return self.discard(&live),
                Err(error) => self.trouble = Some(error),
            }
        }
        let tournament =
            live.state.tournament.clone().filter(|_| live.is_over() && !writes.is_empty());
        let profile = live.profile;
        self.games.insert(id.clone(), live);
        // At once, lest the game be removed first. Its page tries again.
        if let Some(tournament) = tournament {
            self.current_tournament(profile, &tournament).ok();
        }
    }

    pub(super) fn settle_games(&mut self) {
        // First, since a game that another copy has changed is dropped here and read again below.
        self.tick_games();
        for id in Vec::from_iter(self.games.keys().cloned()) {
            self.save_game(&id);
        }
        let shown = self.viewers.values().filter_map(|viewer| self.shown_game(&viewer.focus));
        for (profile, id) in Vec::from_iter(shown.map(|(profile, id)| (profile, id.clone()))) {
            // Its page says what is wrong with one that cannot be opened.
            self.open_game(profile, &id).ok();
        }
        self.tick_games();
        for (id, mut live) in std::mem::take(&mut self.games) {
            self.exchange_memories(&mut live).ok();
            let standing = self.standing(live.profile).ok();
            let own_rating = standing.and_then(|standing| standing.rating().or(standing.declared));
            let (tasks, events) = (live.take_tasks(&self.config, own_rating), live.take_events());
            if !tasks.is_empty() || !events.is_empty() {
                self.invalidate();
            }
            self.tasks.extend(tasks);
            self.deliver(&live, &events);
            if self.visibility(&live).0
                || self.is_always_on(&live)
                || live.is_reviewing()
                || !live.writes().is_empty()
            {
                self.games.insert(id, live);
            }
        }
    }

    /// All of them, oldest first.
    pub fn game_ids(&mut self, profile: ProfileId) -> Result<Vec<Id>, Refusal> {
        Ok(self.store.game_ids(profile, Which::All)?)
    }

    pub fn pgn(&mut self, profile: ProfileId, id: &Id) -> Result<String, Refusal> {
        if let Some(live) = self.games.get(id).filter(|live| live.is_open_to(profile)) {
            return Ok(live.pgn());
        }
        let stored = self.stored_game(profile, id)?;
        // Even a damaged game gives back what is left of it.
        Ok(self.restore(&stored).map_or(stored.pgn, |live| live.pgn()))
    }

    /// With no id, all of the profile's.
    pub(super) fn export(&mut self, profile: ProfileId, ids: Vec<Id>) -> Result<Reply, Refusal> {
        let mut text = String::new();
        for id in if ids.is_empty() { self.game_ids(profile)? } else { ids } {
            text += &self.pgn(profile, &id)?;
        }
        Ok(Reply::Pgn { text })
    }

    /// All of them or none. Their results stay, so that removing a loss refunds nothing.
    pub(super) fn remove_games(&mut self, actor: Actor, ids: Vec<Id>) -> Result<(), Refusal> {
        let mut writes = Vec::new();
        for id in &ids {
            self.stored_game(actor.profile, id)?;
            // It is the other player's game too.
            if !actor.is_local() && self.games.get(id).is_some_and(|live| self.is_always_on(live)) {
                return Err(Refusal::OnlyLocal);
            }
            writes.extend(self.games.get(id).map(LiveGame::writes).unwrap_or_default());
            writes.push(Write::RemoveGame { game: id.clone() });
        }
        self.write(&writes)?;
        self.games.retain(|id, _| !ids.contains(id));
        Ok(())
    }
}
