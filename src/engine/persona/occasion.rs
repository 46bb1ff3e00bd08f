//! The moments that a personality has lines for, and what a line may mention.

use crate::chess::board::{Color, Move, Position, Role, Square};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
pub enum Occasion {
    Win,
    Loss,
    Draw,
    WinOnTime,
    LossOnTime,
    Greeting,
    FirstMeeting,
    AfterWin,
    AfterLoss,
    AfterDraw,
    Streak,
    Slump,
    Opening,
    Play,
    Capture,
    Castle,
    Promotion,
    Sacrifice,
    Tactic,
    Check,
    Blunder,
    Mistake,
    Comeback,
    Setback,
    Mate,
    Hurry,
    YourHurry,
}

impl Occasion {
    #[rustfmt::skip]
    pub const ALL: [Self; 27] = [
        Self::Win, Self::Loss, Self::Draw, Self::WinOnTime, Self::LossOnTime, Self::Greeting,
        Self::FirstMeeting, Self::AfterWin, Self::AfterLoss, Self::AfterDraw, Self::Streak,
        Self::Slump, Self::Opening, Self::Play, Self::Capture, Self::Castle, Self::Promotion,
        Self::Sacrifice, Self::Tactic, Self::Check, Self::Blunder, Self::Mistake, Self::Comeback,
        Self::Setback, Self::Mate, Self::Hurry, Self::YourHurry,
    ];

    /// Its key in a personality file.
    #[rustfmt::skip]
    pub fn key(self) -> &'static str {
        [
            "win", "loss", "draw", "win_on_time", "loss_on_time", "greeting", "first_meeting",
            "after_win", "after_loss", "after_draw", "streak", "slump", "opening", "play", "capture",
            "castle", "promotion", "sacrifice", "tactic", "check", "blunder", "mistake", "comeback",
            "setback", "mate", "hurry", "your_hurry",
        ][self as usize]
    }

    /// Whether a file needs format 3 for it.
    pub(super) fn is_new(self) -> bool {
        use Occasion::*;
        matches!(self, WinOnTime | LossOnTime | FirstMeeting | Streak | Slump | Hurry | YourHurry)
    }

    /// Itself, and then the plainer ones whose lines are also true on it.
    pub(super) fn and_plainer(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |occasion| match occasion {
            Self::WinOnTime => Some(Self::Win),
            Self::LossOnTime => Some(Self::Loss),
            Self::Streak => Some(Self::AfterWin),
            Self::Slump => Some(Self::AfterLoss),
            Self::FirstMeeting | Self::AfterWin | Self::AfterLoss | Self::AfterDraw => {
                Some(Self::Greeting)
            }
            _ => None,
        })
    }

    pub(super) fn ending(side: Color, winner: Option<Color>, is_on_time: bool) -> Self {
        match (winner.map(|winner| winner == side), is_on_time) {
            (None, _) => Self::Draw,
            (Some(true), false) => Self::Win,
            (Some(true), true) => Self::WinOnTime,
            (Some(false), false) => Self::Loss,
            (Some(false), true) => Self::LossOnTime,
        }
    }
}

/// The placeholders that format 1 lacks.
const NEWER: [&str; 3] = ["{square}", "{opening}", "{tactic}"];

/// What a line's placeholders stand for.
#[derive(Clone, Copy, Default)]
pub(super) struct Mentions {
    pub piece: Option<Role>,
    pub square: Option<Square>,
    pub opening: Option<&'static str>,
    pub tactic: Option<&'static str>,
}

impl Mentions {
    /// The piece that moves, and where to.
    pub fn of_move(position: &Position, mv: Move) -> Self {
        Self {
            piece: Some(position.mover(mv).role()),
            square: Some(mv.landing()),
            ..Self::default()
        }
    }

    /// `None` if the line mentions what is not there. A placeholder in doubled braces stays as text.
    pub fn fill(&self, line: &str) -> Option<String> {
        let square = self.square.map(|square| square.to_string());
        let mut text = line.replace("{piece}", self.piece.map_or("piece", Role::name));
        for (name, value) in NEWER.into_iter().zip([square.as_deref(), self.opening, self.tactic]) {
            let mut parts = Vec::new();
            for part in text.split(&format!("{{{name}}}")) {
                parts.push(if part.contains(name) {
                    part.replace(name, value?)
                } else {
                    part.into()
                });
            }
            text = parts.join(name);
        }
        Some(text)
    }

    /// A line of format 1, written so that it still says the same.
    pub fn from_format_1(line: &str) -> String {
        NEWER
            .iter()
            .fold(line.into(), |text: String, name| text.replace(name, &format!("{{{name}}}")))
    }
}
