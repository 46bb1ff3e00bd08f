//! A selection of games, as a person or a link asks for it.

use serde::{Deserialize, Serialize};

/// All that is given must hold. Colour and result are the profile's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Filter {
    /// Part of a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// Part of a name, or an ECO code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    /// The whole name of a family of openings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
    /// A year, a month or a day, which is included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    /// A FEN, or the moves that lead there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The name under which the profile played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Something that a review has found, as a report names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<String>,
}

impl Filter {
    pub fn finding(name: impl Into<String>) -> Self {
        Self { finding: Some(name.into()), ..Self::default() }
    }
}
