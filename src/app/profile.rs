//! Whose games these are, and how they like the board.

use serde::{Deserialize, Serialize};

use super::{Refusal, Sides};
use crate::chess::{
    board::{Color, Handicap},
    text::is_unprintable,
};

pub type ProfileId = u32;

/// The name of the first profile, and of its player in PGN.
pub const YOU: &str = "You";
pub(super) const MAX_PROFILES: usize = 50;
pub(super) const MAX_NAME_CHARS: usize = 40;
/// As JSON.
pub(super) const MAX_PREFERENCES_BYTES: usize = 8000;

#[derive(Clone, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Preferences {
    pub scheme: Scheme,
    pub squares: SquareColors,
    pub board: BoardKind,
    pub pieces: PieceSet,
    pub piece_colors: PieceColors,
    /// Whether a character's king is an ordinary one in 3D, and not its figure.
    pub has_plain_kings: bool,
    /// Whether a piece that is taken simply goes.
    pub has_plain_captures: bool,
    pub is_muted: bool,
    /// `None` until a form has started a game.
    pub form: Option<FormChoices>,
}

/// What the forms that start a game were last set to.
#[derive(Clone, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct FormChoices {
    pub clock: String,
    pub start: String,
    pub is_chess960: bool,
    /// `None` to draw lots.
    pub side: Option<Color>,
    pub has_tutor: bool,
    pub has_aid: bool,
    pub handicap: Option<Handicap>,
    pub characters_resign: bool,
    /// The id of the last character, and the rating that it was given.
    pub opponent: String,
    pub rating: Option<u32>,
    /// Of two people at one board.
    pub names: Sides<String>,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    #[default]
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SquareColors {
    #[default]
    Wood,
    Forest,
    Ocean,
    Slate,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BoardKind {
    #[default]
    Flat,
    #[serde(rename = "3d")]
    Solid,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PieceSet {
    #[default]
    Classic,
    Plain,
    Toy,
}

#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PieceColors {
    #[default]
    Ivory,
    Wood,
    Coral,
    Royal,
}

/// The name of a profile, a guest or a clone, without the space round it.
pub(super) fn checked_name(name: &str) -> Result<&str, Refusal> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(is_unprintable) {
        return Err(Refusal::BadName);
    }
    Ok(name)
}

pub(super) fn is_same_name(left: &str, right: &str) -> bool {
    left.trim().to_lowercase() == right.trim().to_lowercase()
}

/// To others, a profile that has never been named is not "You".
pub(super) fn public_name(name: String) -> String {
    if name == YOU { "Host".into() } else { name }
}
