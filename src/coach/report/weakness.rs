//! The things that a player can be told to work on.

use serde::{Deserialize, Serialize};

use super::mistakes::{ENDGAME, OPENING, phase};
use crate::{
    coach::{Kind, ReviewedMove, reasons::Cause},
    engine::tactics::Theme,
};

/// From this winning chance on, a game is there to be won.
const WINNING: f32 = 75.0;

/// A mistake has at most one of the first six, which say what it was. The rest say when it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Weakness {
    Threats,
    LooseMaterial,
    AllowedTactics,
    KingSafety,
    MissedTactics,
    Plans,
    Opening,
    Endgame,
    Converting,
    Rushing,
    TimeTrouble,
    Flagging,
}

impl Weakness {
    pub const ALL: [Self; 12] = [
        Self::Threats,
        Self::LooseMaterial,
        Self::AllowedTactics,
        Self::KingSafety,
        Self::MissedTactics,
        Self::Plans,
        Self::Opening,
        Self::Endgame,
        Self::Converting,
        Self::Rushing,
        Self::TimeTrouble,
        Self::Flagging,
    ];

    /// It also names the weakness in `usual.toml`, and as a finding.
    pub fn name(self) -> &'static str {
        match self {
            Self::Threats => "Overlooking threats",
            Self::LooseMaterial => "Giving material away",
            Self::AllowedTactics => "Walking into tactics",
            Self::KingSafety => "Leaving the king unsafe",
            Self::MissedTactics => "Missing tactics",
            Self::Plans => "Quiet middlegame moves",
            Self::Opening => "Mistakes in the opening",
            Self::Endgame => "Mistakes in the endgame",
            Self::Converting => "Letting a won game slip",
            Self::Rushing => "Rushing critical moves",
            Self::TimeTrouble => "Mistakes in time trouble",
            Self::Flagging => "Losing on time",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|weakness| weakness.name() == name)
    }

    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::Threats => "After each move of the opponent's, ask what it threatens.",
            Self::LooseMaterial => {
                "Before each move, look at every capture that it leaves the opponent."
            }
            Self::AllowedTactics => {
                "Before each move, look for the opponent's checks and double attacks, and keep pieces defended."
            }
            Self::KingSafety => {
                "Castle in good time, keep defenders near the king, and look at the opponent's checks first."
            }
            Self::MissedTactics => {
                "Look at every check, capture and threat before settling on a quiet move."
            }
            Self::Plans => {
                "When nothing is forced, compare two or three moves, and the best reply to each."
            }
            Self::Opening => {
                "Go over the first twelve moves after each game, and learn the right move where it went wrong."
            }
            Self::Endgame => {
                "Bring the king into play, count pawn races, and work out a trade before making it."
            }
            Self::Converting => "When ahead, stop the opponent's play first, and trade pieces.",
            Self::Rushing => "When something is captured or attacked, take time over the reply.",
            Self::TimeTrouble => "Keep a third of the time for the moves after the thirtieth.",
            Self::Flagging => "Make familiar and forced moves at once, and play with an increment.",
        }
    }

    /// Whether it is cured at the board with a clock running, and not in exercises.
    pub fn needs_a_clock(self) -> bool {
        matches!(self, Self::TimeTrouble | Self::Flagging)
    }

    /// How much people of one rating differ in what it costs them, as a share of the usual.
    pub(super) fn spread(self) -> f64 {
        match self {
            Self::Rushing | Self::TimeTrouble | Self::Flagging => 0.8,
            _ => 0.3,
        }
    }

    /// Those of a mistake, apart from what the clock tells.
    pub(super) fn of(one: &ReviewedMove) -> Vec<Self> {
        let when = match phase(&one.before) {
            OPENING => Some(Self::Opening),
            ENDGAME => Some(Self::Endgame),
            _ => None,
        };
        let claims = one.explanation.iter().flat_map(|explanation| &explanation.causes);
        let has = |test: fn(&Cause) -> bool| {
            claims.clone().any(|claim| !claim.missed && test(&claim.cause))
        };
        let what =
            match one.explanation.as_ref().map_or(Kind::Positional, |explained| explained.kind) {
                Kind::Misses(_) => Some(Self::MissedTactics),
                Kind::Allows(Some(Theme::Mate | Theme::BackRankMate)) => Some(Self::KingSafety),
                _ if has(|cause| matches!(cause, Cause::IgnoredThreat)) => Some(Self::Threats),
                Kind::Allows(None | Some(Theme::HangingPiece)) => Some(Self::LooseMaterial),
                Kind::Allows(_) => Some(Self::AllowedTactics),
                _ if has(is_about_the_king) => Some(Self::KingSafety),
                _ => when.is_none().then_some(Self::Plans),
            };
        let converting = (one.chances()[0] >= WINNING).then_some(Self::Converting);
        [what, when, converting].into_iter().flatten().collect()
    }
}

fn is_about_the_king(cause: &Cause) -> bool {
    matches!(
        cause,
        Cause::Mate { .. }
            | Cause::MatingAttack { .. }
            | Cause::MateThreat { .. }
            | Cause::KingAttack { .. }
            | Cause::KingDriven { .. }
            | Cause::KingOpened { .. }
            | Cause::KingWeakened { .. }
            | Cause::KingInCentre { .. }
    )
}
