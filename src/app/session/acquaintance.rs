//! What is known of a player before a game: how well they play, and what they have heard.

use super::{Session, shelf::Shelf};
use crate::{
    app::{
        Player, ProfileId, Refusal,
        game::LiveGame,
        heard::Heard,
        standing::FIRST_RATING,
        store::{Stored, json},
    },
    engine::persona::{MAX_RATING, MIN_RATING},
};

impl Session {
    /// A rating that has begun to move is never set back.
    pub(super) fn declare_level(&mut self, profile: ProfileId, rating: u32) -> Result<(), Refusal> {
        if self.standing(profile)?.rating().is_some() {
            return Err(Refusal::Stale);
        }
        let revision = self.shelved(profile, Shelf::Level)?.revision;
        let write = self.shelve(
            profile,
            Shelf::Level,
            revision,
            &json(&rating.clamp(MIN_RATING, MAX_RATING)),
        );
        self.write(&[write])?;
        self.standings.remove(&profile);
        Ok(())
    }

    /// Whoever starts a game without having said how well they play has said it by that choice,
    /// if it is a modest one, or by the games that they have imported.
    pub(super) fn infer_level(&mut self, live: &LiveGame) -> Result<(), Refusal> {
        let (standing, Some(side)) = (self.standing(live.profile)?, live.state.own_side()) else {
            return Ok(());
        };
        let Player::Character { rating, .. } = live.state.players[!side] else { return Ok(()) };
        let chosen =
            rating.filter(|&rating| rating < FIRST_RATING && live.state.tournament.is_none());
        let level = standing.known_level().or(chosen);
        match level.filter(|_| standing.declared.is_none() && standing.rating().is_none()) {
            Some(level) => self.declare_level(live.profile, level),
            None => Ok(()),
        }
    }

    /// What is damaged is forgotten, at the cost of a repeated remark.
    fn read_heard(&mut self, profile: ProfileId) -> Stored<(Heard, Option<u32>)> {
        let shelved = self.shelved(profile, Shelf::Heard)?;
        Ok((shelved.read().ok().flatten().unwrap_or_default(), shelved.revision))
    }

    /// Notes what a game's characters have just said, and reminds them of the rest.
    pub(super) fn exchange_memories(&mut self, live: &mut LiveGame) -> Stored<()> {
        let profile = live.profile;
        if !live.said.is_empty() {
            let (mut heard, revision) = self.read_heard(profile)?;
            for (character, line) in live.said.drain(..) {
                heard.add(character, &live.id, line);
            }
            let write = self.shelve(profile, Shelf::Heard, revision, &json(&heard));
            self.heard.insert(profile, heard);
            self.write(&[write])?;
        }
        if !self.heard.contains_key(&profile) {
            let heard = self.read_heard(profile)?.0;
            self.heard.insert(profile, heard);
        }
        live.remind(&*self.standing(profile)?, &self.heard[&profile]);
        Ok(())
    }
}
