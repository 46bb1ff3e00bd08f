//! A game between two people on two devices, which others may watch.

use super::{Identity, LiveGame, Player, State};
use crate::{
    app::{
        Actor, Command, ProfileId, Refusal, Sides,
        store::{StoredGame, Write},
        view::{EventKind, SharedGame},
    },
    chess::board::Color,
};

impl State {
    pub fn is_shared(&self) -> bool {
        matches!(self.players.white, Player::Member { .. } | Player::Awaited)
    }
}

impl LiveGame {
    pub fn is_open_to(&self, profile: ProfileId) -> bool {
        self.profile == profile || self.state.is_shared()
    }

    /// The side that nobody has taken yet.
    pub fn free_side(&self) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| self.state.players[side] == Player::Awaited && !self.is_over())
    }

    /// The sides that someone acts for.
    pub fn sides_of(&self, actor: Actor) -> Vec<Color> {
        let is_theirs = |&side: &Color| match self.state.players[side] {
            Player::Member { actor: member, .. } => member == actor,
            Player::You | Player::Guest { .. } => true,
            Player::Awaited | Player::Character { .. } => false,
        };
        Color::ALL.into_iter().filter(is_theirs).collect()
    }

    /// Why someone may not give this command for this side, if so.
    pub(super) fn check_actor(
        &self,
        actor: Actor,
        side: Color,
        command: &Command,
    ) -> Result<(), Refusal> {
        let sides = self.sides_of(actor);
        match command {
            _ if sides.is_empty() => Err(Refusal::Watching),
            _ if !sides.contains(&side) => Err(Refusal::WrongSide),
            Command::Resign => Ok(()),
            _ if self.free_side().is_some() => Err(Refusal::NoOpponent),
            Command::Undo
            | Command::Redo
            | Command::Hint
            | Command::Tutor { .. }
            | Command::Aid { .. }
                if self.state.is_shared() =>
            {
                Err(Refusal::NoHelp)
            }
            _ => Ok(()),
        }
    }

    /// `name` is that of the actor's profile.
    pub fn join(&mut self, actor: Actor, name: String) -> Result<(), Refusal> {
        if self.state.is_shared() && !self.sides_of(actor).is_empty() {
            return Ok(());
        }
        let side = self.free_side().ok_or(Refusal::SeatTaken)?;
        self.state.players[side] = Player::member(actor, name);
        self.tell(
            EventKind::Note,
            Some(side),
            format!("{} has joined, as {side}.", self.name(side)),
        );
        self.state.is_listed = true;
        self.renew_turn();
        Ok(())
    }

    /// An invitation to the same game, with the other colour.
    pub(super) fn shared_rematch(
        &self,
        identity: &Identity,
        actor: Actor,
    ) -> Result<Sides<Player>, Refusal> {
        let &[side] = &self.sides_of(actor)[..] else { return Err(Refusal::Watching) };
        let mut players = Sides::from_fn(|_| Player::Awaited);
        players[!side] = Player::member(actor, identity.owner.clone());
        Ok(players)
    }

    /// The profile of the one who has joined, unless that is the game's own.
    pub fn partner(&self) -> Option<ProfileId> {
        Color::ALL.into_iter().find_map(|side| match self.state.players[side] {
            Player::Member { actor, .. } => {
                Some(actor.profile).filter(|&profile| profile != self.profile)
            }
            _ => None,
        })
    }

    /// Once it has ended, the one who joined gets a copy of their own.
    pub(super) fn partners_copy(&self) -> Option<Write> {
        let profile = self.partner().filter(|_| self.is_over() && self.state.is_listed)?;
        let game = StoredGame { id: format!("{}-2", self.id), profile, ..self.stored() };
        Some(Write::Game { game, replaces: None })
    }

    /// Whether it is an invitation from the one whom this actor has played in another game.
    pub fn is_rematch_of(&self, other: &Self, actor: Actor) -> bool {
        Color::ALL.into_iter().any(|side| match other.state.players[side] {
            Player::Member { actor: opponent, .. } => {
                opponent != actor
                    && self.free_side().is_some()
                    && !self.sides_of(opponent).is_empty()
            }
            _ => false,
        })
    }

    /// As the list of what is being played shows it.
    pub fn shared_row(&self, actor: Actor) -> SharedGame {
        let is_own = !self.sides_of(actor).is_empty();
        let clock = self.state.control.map_or("no clock".into(), |control| control.to_string());
        let text = match self.free_side() {
            Some(side) if is_own => {
                format!("You are waiting for someone to play {side} ({clock}).")
            }
            Some(side) => format!("{} invites you to play {side} ({clock}).", self.name(!side)),
            None => format!(
                "{} and {} are playing ({clock}).",
                self.name(Color::White),
                self.name(Color::Black)
            ),
        };
        SharedGame {
            id: self.id.clone(),
            text,
            is_own,
            can_join: !is_own && self.free_side().is_some(),
        }
    }
}
