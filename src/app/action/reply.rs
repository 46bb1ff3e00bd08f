//! The answer to an action.

use serde::Serialize;

use super::Place;
use crate::app::{
    Id, ProfileId,
    view::{LegalMove, StartsView},
};

/// What came of an action, beyond the change in the views.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Reply {
    Done,
    /// What was asked for is there.
    Go {
        place: Place,
    },
    Pgn {
        text: String,
    },
    /// A sentence, such as why there is nothing to practise.
    Text {
        text: String,
    },
    Html {
        text: String,
    },
    /// With a name for its file.
    Backup {
        name: String,
        text: String,
    },
    Restored {
        profile: ProfileId,
        text: String,
    },
    ProfileAdded {
        profile: ProfileId,
    },
    Starts(Box<StartsView>),
    Moves {
        moves: Vec<LegalMove>,
    },
    /// Where to look now, as in a cursor.
    Study {
        id: Id,
        line: String,
    },
}
