//! What a puzzle is about.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    chess::text::excerpt,
    engine::tactics::{Combination, Theme},
};

/// It displays and is stored as Lichess names it, such as `backRankMate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(into = "String", try_from = "String")]
pub enum PuzzleTheme {
    Tactic(Theme),
    /// In one to three moves.
    MateIn(u8),
    /// Material is won, by none of the tactics that have a name.
    Material,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no theme '{0}': choose from {all}", all = PuzzleTheme::join(&PuzzleTheme::ALL, ", "))]
pub struct UnknownTheme(String);

impl PuzzleTheme {
    /// The stock's file counts on this order.
    pub const ALL: [Self; 13] = [
        Self::Tactic(Theme::Mate),
        Self::Tactic(Theme::BackRankMate),
        Self::Tactic(Theme::HangingPiece),
        Self::Tactic(Theme::TrappedPiece),
        Self::Tactic(Theme::Fork),
        Self::Tactic(Theme::Pin),
        Self::Tactic(Theme::Skewer),
        Self::Tactic(Theme::DiscoveredAttack),
        Self::Tactic(Theme::Promotion),
        Self::MateIn(1),
        Self::MateIn(2),
        Self::MateIn(3),
        Self::Material,
    ];

    /// There is at least one.
    pub(super) fn of(line: &Combination) -> Vec<Self> {
        let mut themes = Vec::from_iter(line.themes().into_iter().map(Self::Tactic));
        themes.extend(line.mate.filter(|&moves| moves <= 3).map(|moves| Self::MateIn(moves as u8)));
        if themes.is_empty() { vec![Self::Material] } else { themes }
    }

    /// Those that are known among words with spaces between them.
    pub fn among(words: &str) -> Vec<Self> {
        let is_named = |theme: &Self| words.split(' ').any(|word| word == theme.key());
        Self::ALL.into_iter().filter(is_named).collect()
    }

    pub fn join(themes: &[Self], separator: &str) -> String {
        Vec::from_iter(themes.iter().map(|theme| theme.key())).join(separator)
    }

    /// In plain words, such as `back-rank mate`.
    pub fn name(self) -> String {
        match self {
            Self::Tactic(theme) => theme.name().into(),
            Self::MateIn(moves) => format!("mate in {moves}"),
            Self::Material => "winning material".into(),
        }
    }

    fn key(self) -> &'static str {
        match self {
            Self::Tactic(Theme::BackRankMate) => "backRankMate",
            Self::Tactic(Theme::HangingPiece) => "hangingPiece",
            Self::Tactic(Theme::TrappedPiece) => "trappedPiece",
            Self::Tactic(Theme::DiscoveredAttack) => "discoveredAttack",
            Self::Tactic(theme) => theme.name(),
            Self::MateIn(1) => "mateIn1",
            Self::MateIn(2) => "mateIn2",
            Self::MateIn(_) => "mateIn3",
            Self::Material => "material",
        }
    }
}

impl fmt::Display for PuzzleTheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// Letter case, spaces and hyphens do not matter.
impl FromStr for PuzzleTheme {
    type Err = UnknownTheme;

    fn from_str(text: &str) -> Result<Self, UnknownTheme> {
        let plain = text.replace([' ', '-', '_'], "");
        let found = Self::ALL.into_iter().find(|theme| theme.key().eq_ignore_ascii_case(&plain));
        found.ok_or_else(|| UnknownTheme(excerpt(text)))
    }
}

impl From<PuzzleTheme> for String {
    fn from(theme: PuzzleTheme) -> Self {
        theme.key().into()
    }
}

impl TryFrom<String> for PuzzleTheme {
    type Error = UnknownTheme;

    fn try_from(text: String) -> Result<Self, UnknownTheme> {
        text.parse()
    }
}
