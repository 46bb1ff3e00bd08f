//! Other devices on the network: what they may do, and the games that are played between them.

use super::Session;
use crate::app::{
    Action, Actor, Client, Id, Place, ProfileId, Refusal, Reply,
    game::{LiveGame, State},
    store::{ListedGame, Stored, Which, Write, json},
    view::SharedGame,
};

impl Session {
    /// From now on this client is another device's, and keeps to one profile.
    pub fn admit(&mut self, client: Client, device: Actor) {
        self.devices.insert(client, device);
    }

    /// The profile that a joining device has picked, or else a new one of that name.
    pub fn pick_profile(&mut self, name: &str) -> Result<ProfileId, Refusal> {
        if self.find_profile(name).is_err() {
            self.add_profile(name)?;
        }
        self.find_profile(name)
    }

    /// Who acts through a client. It fails if their profile has been removed, since they must not
    /// act for another.
    pub(super) fn actor(&self, client: Client) -> Result<Actor, Refusal> {
        let chosen = self.viewers.get(&client).and_then(|viewer| viewer.focus.profile);
        let local = Actor { device: Actor::THIS_DEVICE, profile: chosen.unwrap_or(self.profile) };
        let actor = self.devices.get(&client).copied().unwrap_or(local);
        if self.has_profile(actor.profile) { Ok(actor) } else { Err(Refusal::Stale) }
    }

    /// What belongs to others, or to all, is changed only on this machine.
    pub(super) fn check_allowed(actor: Actor, action: &Action) -> Result<(), Refusal> {
        let is_allowed = match action {
            Action::RenameProfile { profile, .. } | Action::BackUp { profile } => {
                *profile == actor.profile
            }
            Action::Upload { bytes, .. } => !super::backup::is_backup(bytes),
            Action::AddProfile { .. }
            | Action::ResetProfile { .. }
            | Action::RemoveProfile { .. }
            | Action::RenameCharacter { .. }
            | Action::SetFace { .. }
            | Action::RemoveCharacter { .. } => false,
            _ => true,
        };
        if is_allowed || actor.is_local() { Ok(()) } else { Err(Refusal::OnlyLocal) }
    }

    pub(super) fn join(&mut self, actor: Actor, id: Id) -> Result<Reply, Refusal> {
        let name = self.profile_name(actor.profile);
        self.change_game(actor.profile, &id, |live| live.join(actor, name))?;
        self.withdraw_invitations(actor.profile, &id);
        Ok(Reply::Go { place: Place::Game { id } })
    }

    /// All of a profile's but for this game, since it now has something to play.
    pub(super) fn withdraw_invitations(&mut self, profile: ProfileId, except: &Id) {
        let is_open = |live: &LiveGame| {
            live.free_side().is_some() && live.profile == profile && live.id != *except
        };
        for (game, _) in Vec::from_iter(self.games.extract_if(.., |_, live| is_open(live))) {
            self.write(&[Write::RemoveGame { game }]).ok();
        }
    }

    /// Those that a profile has joined. Until they end, they are stored as the other player's.
    pub(super) fn joined_games(&self, profile: ProfileId) -> Vec<ListedGame> {
        let joined = self
            .games
            .values()
            .filter(|live| self.is_always_on(live) && live.partner() == Some(profile));
        joined
            .map(|live| ListedGame {
                id: live.id.clone(),
                state: json(&live.state),
                ..ListedGame::default()
            })
            .collect()
    }

    /// Their clocks run whether or not anyone looks.
    pub(super) fn open_shared_games(&mut self) -> Stored<()> {
        for profile in Vec::from_iter(self.profiles.iter().map(|stored| stored.id)) {
            for id in self.store.game_ids(profile, Which::Unfinished)? {
                let stored = self.store.game(&id)?;
                if stored
                    .and_then(|game| serde_json::from_str(&game.state).ok())
                    .as_ref()
                    .is_some_and(State::is_shared)
                {
                    self.open_game(profile, &id).ok();
                }
            }
        }
        Ok(())
    }

    /// One's own, and those that somebody has open, but for the one in view.
    pub(super) fn shared_games(&self, actor: Actor, place: &Place) -> Vec<SharedGame> {
        let mut rows = Vec::new();
        for live in self.games.values().filter(|live| self.is_always_on(live)) {
            let row = live.shared_row(actor);
            let is_in_view = matches!(place, Place::Game { id } if *id == row.id);
            if !is_in_view && (row.is_own || row.can_join || self.visibility(live).0) {
                rows.push(row);
            }
        }
        rows
    }
}
