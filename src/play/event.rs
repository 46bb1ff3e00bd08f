//! What happens in a game.

use super::LiveGame;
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

impl LiveGame {
    /// An event that has just happened, in words.
    pub fn describe(&self, event: &Event) -> String {
        let name = |side: &Color| self.seat(*side).name();
        match event {
            Event::Moved { side, label, san } if self.is_person(*side) => {
                format!("{side} plays {label} {san}")
            }
            Event::Moved { side, label, san } => format!("{} plays {label} {san}", name(side)),
            Event::Remark(remark) => remark.clone(),
            Event::Undone => format!("Taken back. {} to move.", self.turn()),
            Event::Redone => "Played again.".into(),
            Event::Restarted => format!("New game. {}", self.pairing()),
            Event::Hint { san, .. } => format!("Hint: {san}"),
            Event::DrawOffered(side) => format!("{side} offers a draw."),
            Event::DrawDeclined(side) => format!("{} declines the draw and plays on.", name(side)),
            Event::DrawAccepted(side) => format!("{} accepts the draw.", name(side)),
            Event::DrawClaimed => "The draw is claimed.".into(),
            Event::Resigned(side) => format!("{side} resigns."),
            Event::Ended => self.verdict().unwrap_or_default(),
            Event::Recap(lines) => lines.join("\n"),
        }
    }

    /// Such as `White: You. Black: Tal (2500).`
    pub fn pairing(&self) -> String {
        format!("White: {}. Black: {}.", self.seats[0].title(), self.seats[1].title())
    }
}
