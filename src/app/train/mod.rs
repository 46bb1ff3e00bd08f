//! Training: what a drill is about, dealing its exercises, openings, and plans against opponents.

mod deal;
mod openings;
mod plan;
mod reserve;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::openings::Brief;
pub(super) use self::{
    deal::{Dealer, Dealt},
    openings::{SurveyWork, Surveyed},
    plan::{PlanWork, Prepared, Rival, Scouted},
    reserve::{MakeWork, import_puzzles},
};
use super::Id;
use crate::{
    chess::board::Color,
    coach::{Exercise, endgames::Playout, library::Filter},
};

/// What a drill is about, where its exercises have to be dealt.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Subject {
    /// What is due, and what the report says matters most.
    Today,
    /// By a theme's id, or of any theme.
    Puzzles {
        theme: Option<String>,
    },
    /// From the one with this id on, or else from the most fitting.
    Endgames {
        first: Option<String>,
    },
    /// The profile's own games that were winning, and not won.
    Spoiled,
    /// Without a side, both.
    Repertoire {
        side: Option<Color>,
    },
    Plan {
        job: Id,
    },
    /// What a report has found in a selection.
    Finding {
        filter: Box<Filter>,
    },
}

impl Subject {
    pub(super) fn title(&self) -> &'static str {
        match self {
            Self::Today => "Today",
            Self::Puzzles { .. } => "Puzzles",
            Self::Endgames { .. } => "Endgames",
            Self::Spoiled => "Won games",
            Self::Repertoire { .. } => "Repertoire",
            Self::Plan { .. } => "Plan",
            Self::Finding { .. } => "Practice",
        }
    }

    /// Then each exercise is dealt when the last is done.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Self::Puzzles { .. } | Self::Endgames { .. } | Self::Spoiled)
    }
}

/// One thing to do in a drill.
#[derive(Clone, Deserialize, Serialize)]
pub(super) enum Item {
    Exercise(Exercise),
    /// With the id of its endgame, or of its game.
    Playout(Playout, String),
}

/// The endgames and spoiled games that have been tried, by their ids.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Endings(pub BTreeMap<String, Tried>);

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Tried {
    /// Whether it ever was, unaided.
    pub is_solved: bool,
    /// The higher, the later it was last tried.
    pub turn: u32,
}

impl Endings {
    pub fn of(&self, id: &str) -> Tried {
        self.0.get(id).copied().unwrap_or_default()
    }

    pub fn note(&mut self, id: &str, is_solved: bool) {
        let turn = self.0.values().map(|tried| tried.turn).max().unwrap_or(0).saturating_add(1);
        self.0.insert(id.into(), Tried { is_solved: is_solved || self.of(id).is_solved, turn });
    }
}
