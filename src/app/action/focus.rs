//! Who is asking, and what they look at.

use serde::{Deserialize, Serialize};

use crate::{
    app::{Id, ProfileId},
    chess::board::Color,
    coach::library::Filter,
};

/// One tab, or one terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Client(pub u32);

/// A profile at a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Actor {
    pub device: u32,
    pub profile: ProfileId,
}

impl Actor {
    /// The one that runs the program. Those that join it count from 1.
    pub const THIS_DEVICE: u32 = 0;

    pub fn is_local(self) -> bool {
        self.device == Self::THIS_DEVICE
    }
}

/// What a client shows.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Focus {
    /// Without one, the profile that the program was started with.
    pub profile: Option<ProfileId>,
    pub place: Place,
    /// A game runs only while its board can be seen.
    pub is_visible: bool,
    /// In a study.
    #[serde(default)]
    pub cursor: Cursor,
}

impl Focus {
    pub fn new(profile: Option<ProfileId>, place: Place, is_visible: bool) -> Self {
        Self { profile, place, is_visible, cursor: Cursor::default() }
    }
}

/// The position of a study that a client looks at, and whose odds it wants there.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cursor {
    /// The moves from the start, in UCI notation with spaces between. Without them, those that
    /// were last worked on.
    pub line: Option<String>,
    /// Without one, the profile's.
    pub rating: Option<u32>,
    /// By a card's id. Without one, people at large.
    pub character: Option<String>,
    /// Whose games the opening tree shows, by an id of the study's `trees`.
    #[serde(default)]
    pub tree: Option<String>,
}

/// An address within the application.
#[derive(Clone, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "at")]
pub enum Place {
    Home,
    Cast,
    Game {
        id: Id,
    },
    /// The first page is 1.
    Games {
        page: usize,
        filter: Box<Filter>,
    },
    Report {
        filter: Box<Filter>,
    },
    Studies,
    Study {
        id: Id,
    },
    Train,
    Repertoire {
        side: Color,
    },
    Progress,
    Tournaments,
    Tournament {
        id: Id,
    },
    Drill {
        id: Id,
    },
    Job {
        id: Id,
    },
}

impl Place {
    /// A page of the whole list.
    pub fn games(page: usize) -> Self {
        Self::Games { page, filter: Box::default() }
    }
}
