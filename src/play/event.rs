//! What happens in a game.

use crate::board::{Color, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The label is the move's number, such as `3...`.
    Moved {
        side: Color,
        label: String,
        san: String,
    },
    /// With the speaker's name, and safe to show.
    Remark(String),
    Undone,
    Redone,
    Restarted,
    Hint {
        mv: Move,
        san: String,
    },
    DrawOffered(Color),
    DrawDeclined(Color),
    DrawAccepted(Color),
    DrawClaimed,
    Resigned(Color),
    Ended,
    /// What is told after a game, line by line.
    Recap(Vec<String>),
}
