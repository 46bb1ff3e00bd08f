//! What a profile keeps one of: its puzzle rating, its reserve of puzzles, its endgames and
//! repertoires, the level that it began with, and the remarks that it has heard.

use rand::RngExt;
use serde::de::DeserializeOwned;

use super::Session;
use crate::{
    app::{
        ProfileId, Refusal, StoreError,
        store::{Document, Stored, Write, json},
        train::Endings,
    },
    chess::board::Color,
    coach::{puzzles::Solver, repertoire::Repertoire},
};

pub(super) const SHELF: &str = "shelf";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shelf {
    Solver,
    Reserve,
    Endings,
    Repertoire(Color),
    Level,
    Heard,
}

impl Shelf {
    pub const ALL: [Self; 7] = [
        Self::Level,
        Self::Heard,
        Self::Solver,
        Self::Reserve,
        Self::Endings,
        Self::Repertoire(Color::White),
        Self::Repertoire(Color::Black),
    ];

    /// Stores and backups go by it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Heard => "heard",
            Self::Solver => "solver",
            Self::Reserve => "puzzles",
            Self::Endings => "endgames",
            Self::Repertoire(Color::White) => "white-repertoire",
            Self::Repertoire(Color::Black) => "black-repertoire",
        }
    }

    fn id(self, profile: ProfileId) -> String {
        format!("{}-{profile}", self.name())
    }
}

/// A shelf's text, with the revision that a change of it must replace.
#[derive(Default)]
pub(super) struct Shelved {
    pub revision: Option<u32>,
    pub text: String,
}

impl Shelved {
    /// `None` while it is empty. One that is damaged is an error, so that nothing is written over it.
    pub fn read<T: DeserializeOwned>(&self) -> Stored<Option<T>> {
        let damaged = |error: serde_json::Error| StoreError::Unavailable(error.to_string());
        self.revision.map(|_| serde_json::from_str(&self.text).map_err(damaged)).transpose()
    }
}

impl Session {
    pub(super) fn shelved(&mut self, profile: ProfileId, shelf: Shelf) -> Stored<Shelved> {
        let Some(document) = self.store.document(&shelf.id(profile))? else {
            return Ok(Shelved::default());
        };
        let content = self.store.content(&document.id)?.unwrap_or_default();
        Ok(Shelved {
            revision: Some(document.revision),
            text: String::from_utf8_lossy(&content).into(),
        })
    }

    pub(super) fn shelve(
        &mut self,
        profile: ProfileId,
        shelf: Shelf,
        replaces: Option<u32>,
        text: &str,
    ) -> Write {
        let (id, revision) = (shelf.id(profile), self.rng.random());
        let document = Document { id, profile, kind: SHELF.into(), revision, state: "null".into() };
        Write::Document { document, replaces, content: Some(text.as_bytes().into()) }
    }

    /// Each comes with its revision.
    pub(super) fn solver(&mut self, profile: ProfileId) -> Stored<(Solver, Option<u32>)> {
        let (shelved, level) =
            (self.shelved(profile, Shelf::Solver)?, self.standing(profile)?.level());
        Ok((shelved.read()?.unwrap_or_else(|| Solver::new(level)), shelved.revision))
    }

    pub(super) fn endings(&mut self, profile: ProfileId) -> Stored<(Endings, Option<u32>)> {
        let shelved = self.shelved(profile, Shelf::Endings)?;
        Ok((shelved.read()?.unwrap_or_default(), shelved.revision))
    }

    pub(super) fn repertoire(
        &mut self,
        profile: ProfileId,
        side: Color,
    ) -> Result<(Repertoire, Option<u32>), Refusal> {
        let Shelved { revision, text } = self.shelved(profile, Shelf::Repertoire(side))?;
        Ok((
            if revision.is_some() { Repertoire::try_from(text)? } else { Repertoire::new(side) },
            revision,
        ))
    }

    /// The write that adds what a backup's shelf has and this one lacks, if it has anything.
    pub(super) fn merged_shelf(
        &mut self,
        profile: ProfileId,
        shelf: Shelf,
        text: String,
    ) -> Option<Write> {
        let (own, other) =
            (self.shelved(profile, shelf).ok()?, Shelved { revision: Some(0), text });
        let merged = match shelf {
            Shelf::Reserve | Shelf::Level | Shelf::Heard => {
                Some(other.text).filter(|_| own.revision.is_none())?
            }
            Shelf::Solver => {
                let tried = own.read::<Solver>().ok()?.map(|solver| solver.tried);
                json(&other.read::<Solver>().ok()?.filter(|solver| Some(solver.tried) > tried)?)
            }
            Shelf::Endings => {
                let mut endings = own.read::<Endings>().ok()?.unwrap_or_default();
                for (id, tried) in other.read::<Endings>().ok()??.0 {
                    endings.0.entry(id).or_insert(tried).is_solved |= tried.is_solved;
                }
                json(&endings)
            }
            Shelf::Repertoire(side) => {
                let mut repertoire = self.repertoire(profile, side).ok()?.0;
                let other =
                    Repertoire::try_from(other.text).ok().filter(|other| other.side() == side)?;
                repertoire.merge(&other).ok()?;
                repertoire.into()
            }
        };
        Some(self.shelve(profile, shelf, own.revision, &merged))
    }
}
