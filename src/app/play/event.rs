//! What happens in a game.

use crate::chess::board::{Color, Move};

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
    /// The first hint of a turn.
    Idea(String),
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
    /// The tutor has held this move back.
    Warning {
        mv: Move,
        text: String,
    },
    TutorSet(bool),
    /// The review is ready.
    Reviewed,
}
