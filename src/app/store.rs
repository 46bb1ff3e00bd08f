//! What the application keeps, and what it asks of the host that keeps it.

use std::{sync::Arc, time::Duration};

use chrono::NaiveDateTime;

use super::{
    Brief, Id, ProfileId, Query,
    library::Digested,
    view::{Fate, Source},
};
use crate::{
    chess::board::Color,
    coach::{Card, library::Facts},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// What was to be replaced is no longer as it was read.
    #[error("Another window had changed that, so nothing was done.")]
    Conflict,
    #[error("Nothing can be saved: the disk is full.")]
    Full,
    /// With the file's name.
    #[error("{0} needs a newer version of Understudy, and is left as it is.")]
    Newer(String),
    /// With the cause.
    #[error("Your games and progress cannot be reached: {0}.")]
    Unavailable(String),
}

pub type Stored<T> = Result<T, StoreError>;

/// Other running copies may use the same data at any time.
pub trait Store: Send {
    /// Whether another copy has written since the last call.
    fn has_changed(&mut self) -> bool;
    /// What the person should be told, once.
    fn take_notices(&mut self) -> Vec<String>;
    /// Oldest first.
    fn profiles(&mut self) -> Stored<Vec<StoredProfile>>;
    fn game(&mut self, id: &str) -> Stored<Option<StoredGame>>;
    /// The one that was played last comes first.
    fn list_unfinished(
        &mut self,
        profile: ProfileId,
        offset: usize,
        count: usize,
    ) -> Stored<Vec<ListedGame>>;
    /// The library holds the finished games. These give the latest first.
    fn list_library(
        &mut self,
        query: &Query,
        offset: usize,
        count: usize,
    ) -> Stored<Vec<ListedGame>>;
    fn library_ids(&mut self, query: &Query, count: usize) -> Stored<Vec<Id>>;
    fn digests(&mut self, query: &Query, count: usize) -> Stored<Vec<(Id, String)>>;
    /// Those of the profile's own that have the usual start, with their first moves.
    fn briefs(&mut self, query: &Query, count: usize) -> Stored<Vec<(Id, Brief)>>;
    fn count_library(&mut self, query: &Query) -> Stored<usize>;
    /// Any profile's games that have yet to get their [`Entry`].
    fn uncatalogued(&mut self) -> Stored<Vec<Id>>;
    /// The games whose identity has this hash: each with that in JSON, and whether it is the profile's own.
    fn lookalikes(&mut self, profile: ProfileId, hash: &str) -> Stored<Vec<(Id, String, bool)>>;
    /// The names under which games have been imported.
    fn players(&mut self, profile: ProfileId) -> Stored<Vec<String>>;
    /// By pool, speed and date.
    fn day_ratings(&mut self, profile: ProfileId) -> Stored<Vec<DayRating>>;
    fn count_games(&mut self, profile: ProfileId, which: Which) -> Stored<usize>;
    /// Oldest first.
    fn game_ids(&mut self, profile: ProfileId, which: Which) -> Stored<Vec<Id>>;
    /// `None` also if it was made by another version.
    fn review(&mut self, game: &str, version: u32) -> Stored<Option<String>>;
    /// In the order in which the games ended.
    fn results(&mut self, profile: ProfileId) -> Stored<Vec<Finished>>;
    fn cards(&mut self, profile: ProfileId) -> Stored<Vec<Card>>;
    fn document(&mut self, id: &str) -> Stored<Option<Document>>;
    /// The latest first.
    fn documents(&mut self, profile: ProfileId) -> Stored<Vec<Document>>;
    fn content(&mut self, document: &str) -> Stored<Option<Vec<u8>>>;
    /// All of them, or none.
    fn write(&mut self, writes: &[Write]) -> Stored<()>;
}

/// Of the games that are listed.
#[derive(Clone, Copy)]
pub enum Which {
    All,
    Unfinished,
    /// The finished ones that the profile has played itself: here against a character, or elsewhere.
    Own,
    /// Of those, the ones that have yet to be searched for exercises.
    Unsearched,
}

#[derive(Clone)]
pub struct StoredProfile {
    pub id: ProfileId,
    pub name: String,
    /// In JSON.
    pub preferences: Option<String>,
}

#[derive(Clone)]
pub struct StoredGame {
    pub id: Id,
    pub profile: ProfileId,
    /// Drawn afresh for each change but that of `used`.
    pub revision: u32,
    /// A game that never got going has an address, but no row in the list.
    pub is_listed: bool,
    pub is_finished: bool,
    /// The tree of moves.
    pub pgn: String,
    /// All else, in JSON.
    pub state: String,
    /// The time that the turn at hand has taken.
    pub used: Duration,
}

#[derive(Default)]
pub struct ListedGame {
    pub id: Id,
    pub state: String,
    pub is_reviewed: bool,
    /// The profile's.
    pub accuracy: Option<f64>,
    /// The half-moves before each place that a search has found in it.
    pub plies: Vec<usize>,
    /// Whether those are moves, and not positions.
    pub is_at_move: bool,
}

/// What a finished game is listed and searched by.
#[derive(Clone, Default)]
pub struct Entry {
    /// A date and a time, by which games are put in order.
    pub played: String,
    pub source: Source,
    pub facts: Facts,
}

impl Entry {
    /// `ended` is when that happened here, or when the game was opened here.
    pub(super) fn of(facts: Facts, source: Source, ended: Option<NaiveDateTime>) -> Self {
        let played =
            ended.map_or(format!("{} {}", facts.date, facts.time), |time| time.to_string());
        Self { played, source, facts }
    }
}

/// The rating that imported games give a profile at the end of a day.
pub struct DayRating {
    pub pool: String,
    pub speed: String,
    pub date: String,
    pub rating: u32,
    /// On Lichess's scale.
    pub level: Option<u32>,
    pub games: u32,
}

/// A game against a character, as it counts for a profile. It outlasts the game's removal.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Finished {
    pub game: Id,
    pub date: String,
    /// The character's id.
    pub opponent: String,
    pub opponent_name: String,
    /// `None` for full strength.
    pub opponent_rating: Option<u32>,
    pub side: Color,
    pub fate: Fate,
    pub is_rated: bool,
    /// What a win would earn; `None` in results from before there were any.
    #[serde(default)]
    pub crowns: Option<u8>,
}

/// A study, a drill, a tournament or a job: a small state, beside content that is read only when it is opened.
#[derive(Clone)]
pub struct Document {
    pub id: Id,
    pub profile: ProfileId,
    pub kind: String,
    pub revision: u32,
    /// In JSON.
    pub state: String,
}

/// Where `replaces` is given, the write is a [`StoreError::Conflict`] unless that revision is
/// there; where it is not, unless nothing is.
#[derive(Clone)]
pub enum Write {
    Game {
        game: StoredGame,
        replaces: Option<u32>,
    },
    /// It never puts a clock back, and is ignored if the game has moved on.
    Clock {
        game: Id,
        revision: u32,
        used: Duration,
    },
    /// A game's second result is ignored.
    Result {
        profile: ProfileId,
        result: Finished,
    },
    Review {
        game: Id,
        version: u32,
        verdicts: String,
    },
    /// An arrival is a conflict if another has the same identity.
    Entry {
        game: Id,
        entry: Box<Entry>,
        is_arrival: bool,
    },
    /// A game that is not the profile's own gets none, and is done with all the same.
    Digest {
        game: Id,
        digested: Option<Digested>,
    },
    Searched {
        game: Id,
    },
    RemoveGame {
        game: Id,
    },
    /// Of the games that are not listed, only the latest stay.
    PruneGames {
        profile: ProfileId,
        keep: usize,
    },
    Card {
        profile: ProfileId,
        card: Card,
    },
    Document {
        document: Document,
        replaces: Option<u32>,
        content: Option<Arc<[u8]>>,
    },
    RemoveDocument {
        document: Id,
    },
    PruneDocuments {
        profile: ProfileId,
        kind: &'static str,
        keep: usize,
    },
    AddProfile {
        name: String,
    },
    RenameProfile {
        profile: ProfileId,
        name: String,
    },
    Preferences {
        profile: ProfileId,
        preferences: String,
    },
    /// Removes all that it holds but its name and preferences.
    ResetProfile {
        profile: ProfileId,
    },
    RemoveProfile {
        profile: ProfileId,
    },
}

/// For the application's own types, which always have a form in JSON.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its maps have text for keys")
}
