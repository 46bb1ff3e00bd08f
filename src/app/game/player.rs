//! Who plays a side.

use serde::{Deserialize, Serialize};

use crate::{
    app::{Actor, CharacterId, Sides, profile::public_name},
    chess::{pgn::Tags, text::excerpt},
};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Player {
    /// The profile whose game it is.
    You,
    Guest {
        name: String,
    },
    /// One of two people on two devices.
    Member {
        actor: Actor,
        name: String,
    },
    /// The seat of such a one who has yet to join.
    Awaited,
    /// Without a rating it plays at full strength.
    Character {
        id: CharacterId,
        name: String,
        rating: Option<u32>,
    },
}

impl Player {
    pub fn two_people() -> Sides<Self> {
        Self::named_in(&Tags::default())
    }

    /// The people that a game names.
    pub(super) fn named_in(tags: &Tags) -> Sides<Self> {
        Sides::from_fn(|side| Self::Guest {
            name: tags.player(side).map_or(side.to_string(), String::from),
        })
    }

    pub(in crate::app) fn member(actor: Actor, profile_name: String) -> Self {
        Self::Member { actor, name: public_name(profile_name) }
    }

    pub(in crate::app) fn is_person(&self) -> bool {
        !matches!(self, Self::Character { .. })
    }

    /// As it was given. `owner` is the profile's.
    pub(super) fn full_name<'a>(&'a self, owner: &'a str) -> &'a str {
        match self {
            Self::You => owner,
            Self::Awaited => "Nobody yet",
            Self::Guest { name } | Self::Member { name, .. } | Self::Character { name, .. } => name,
        }
    }

    /// Safe to show.
    pub(super) fn name(&self, owner: &str) -> String {
        excerpt(self.full_name(owner))
    }

    /// The name, with a character's strength.
    pub(super) fn title(&self, owner: &str) -> String {
        let name = self.name(owner);
        match self {
            Self::Character { rating: Some(rating), .. } => format!("{name} ({rating})"),
            Self::Character { rating: None, .. } => format!("{name} (full strength)"),
            _ => name,
        }
    }
}
