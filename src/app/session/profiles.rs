//! The session's profiles.

use serde::Serialize;

use super::Session;
use crate::{
    app::{
        Preferences, ProfileId, Refusal, Reply, StoreError, YOU,
        profile::{MAX_PREFERENCES_BYTES, MAX_PROFILES, checked_name, is_same_name, public_name},
        store::{Which, Write, json},
    },
    chess::text::{excerpt, printable},
};

/// Its fields are those of `profiles --json`.
#[derive(Serialize)]
pub struct ProfileSummary {
    pub id: ProfileId,
    pub name: String,
    pub rating: Option<u32>,
    pub games: usize,
}

impl Session {
    /// The one for clients that choose none.
    pub fn profile(&self) -> ProfileId {
        self.profile
    }

    /// In any letter case.
    pub fn find_profile(&self, name: &str) -> Result<ProfileId, Refusal> {
        let found = self.profiles.iter().find(|profile| is_same_name(&profile.name, name));
        found.map(|profile| profile.id).ok_or_else(|| {
            let names =
                Vec::from_iter(self.profiles.iter().map(|profile| printable(&profile.name)));
            Refusal::NoProfile { name: excerpt(name), known: names.join(", ") }
        })
    }

    /// Oldest first.
    pub fn profiles(&mut self) -> Result<Vec<ProfileSummary>, Refusal> {
        let mut summaries = Vec::new();
        for id in Vec::from_iter(self.profiles.iter().map(|profile| profile.id)) {
            let (rating, games) =
                (self.standing(id)?.rating(), self.store.count_games(id, Which::All)?);
            summaries.push(ProfileSummary { id, name: self.profile_name(id), rating, games });
        }
        Ok(summaries)
    }

    /// The first is made unasked, so that nobody has to think about them.
    pub(super) fn read_profiles(&mut self) -> Result<(), Refusal> {
        let mut profiles = self.store.profiles()?;
        if profiles.is_empty() {
            match self.write(&[Write::AddProfile { name: YOU.into() }]) {
                Ok(()) | Err(StoreError::Conflict) => profiles = self.store.profiles()?,
                Err(error) => return Err(error.into()),
            }
        }
        let oldest = profiles.first().ok_or(StoreError::Conflict)?.id;
        if profiles.iter().all(|profile| profile.id != self.profile) {
            self.profile = oldest;
        }
        self.profiles = profiles;
        Ok(())
    }

    pub fn has_profile(&self, id: ProfileId) -> bool {
        self.profiles.iter().any(|profile| profile.id == id)
    }

    pub(super) fn profile_or_default(&self, chosen: Option<ProfileId>) -> ProfileId {
        chosen.filter(|&id| self.has_profile(id)).unwrap_or(self.profile)
    }

    pub(super) fn profile_name(&self, id: ProfileId) -> String {
        let profile = self.profiles.iter().find(|profile| profile.id == id);
        profile.map_or(YOU.into(), |profile| printable(&profile.name))
    }

    /// As others know it.
    pub(super) fn public_name(&self, id: ProfileId) -> String {
        public_name(self.profile_name(id))
    }

    /// `own` is the profile that may have the name already.
    fn free_name(&self, name: &str, own: Option<ProfileId>) -> Result<String, Refusal> {
        match self.find_profile(checked_name(name)?) {
            Ok(other) if Some(other) != own => Err(Refusal::NameTaken(self.profile_name(other))),
            _ => Ok(name.trim().into()),
        }
    }

    fn change_profile(&mut self, profile: ProfileId, write: Write) -> Result<(), Refusal> {
        if !self.has_profile(profile) {
            return Err(Refusal::Gone);
        }
        self.write(&[write])?;
        self.read_again();
        Ok(())
    }

    pub(super) fn add_profile(&mut self, name: &str) -> Result<Reply, Refusal> {
        let name = self.free_name(name, None)?;
        if self.profiles.len() >= MAX_PROFILES {
            return Err(Refusal::TooManyProfiles);
        }
        self.write(&[Write::AddProfile { name: name.clone() }])?;
        self.read_profiles()?;
        Ok(Reply::ProfileAdded { profile: self.find_profile(&name)? })
    }

    pub(super) fn rename_profile(&mut self, profile: ProfileId, name: &str) -> Result<(), Refusal> {
        let name = self.free_name(name, Some(profile))?;
        self.change_profile(profile, Write::RenameProfile { profile, name })
    }

    pub(super) fn set_preferences(
        &mut self,
        profile: ProfileId,
        preferences: Preferences,
    ) -> Result<(), Refusal> {
        let preferences = json(&preferences);
        if preferences.len() > MAX_PREFERENCES_BYTES {
            return Err(Refusal::LongPreferences);
        }
        self.change_profile(profile, Write::Preferences { profile, preferences })
    }

    pub(super) fn reset_profile(&mut self, profile: ProfileId) -> Result<(), Refusal> {
        self.change_profile(profile, Write::ResetProfile { profile })?;
        self.forget(profile);
        Ok(())
    }

    pub(super) fn remove_profile(&mut self, profile: ProfileId) -> Result<(), Refusal> {
        if self.profiles.len() == 1 && self.has_profile(profile) {
            return Err(Refusal::LastProfile);
        }
        self.change_profile(profile, Write::RemoveProfile { profile })?;
        self.forget(profile);
        Ok(())
    }

    /// Drops what the store has not seen yet, too.
    fn forget(&mut self, profile: ProfileId) {
        self.games.retain(|_, live| live.profile != profile);
        self.jobs.retain(|_, job| job.profile() != profile);
        self.making = None;
    }
}
