//! What happens in a game, in words that suit any front end.

use super::{Event, LiveGame, Seat};
use crate::chess::board::Color;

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
            Event::Idea(idea) => format!("Hint: {idea} Ask again for the move."),
            Event::Hint { san, .. } => format!("Hint: {san}"),
            Event::DrawOffered(side) => format!("{side} offers a draw."),
            Event::DrawDeclined(side) => format!("{} declines the draw and plays on.", name(side)),
            Event::DrawAccepted(side) => format!("{} accepts the draw.", name(side)),
            Event::DrawClaimed => "The draw is claimed.".into(),
            Event::Resigned(side) if self.is_person(*side) => format!("{side} resigns."),
            Event::Resigned(side) => format!("{} resigns.", name(side)),
            Event::Ended => self.verdict().unwrap_or_default(),
            Event::Warning { text, .. } => format!("{text} Make it again to let it stand."),
            Event::TutorSet(true) => {
                "The tutor will warn you of blunders, which makes the game unrated.".into()
            }
            Event::TutorSet(false) => "The tutor is off.".into(),
            Event::Reviewed => self.recap().join("\n"),
        }
    }

    /// Such as `White: You. Black: Tal (2500).`
    pub fn pairing(&self) -> String {
        format!("White: {}. Black: {}.", self.seats[0].title(), self.seats[1].title())
    }

    /// Such as `1-0: Tal wins by checkmate.`
    pub fn verdict(&self) -> Option<String> {
        let ending = self.ending.as_ref()?;
        let who = match ending.winner.map(|side| self.seat(side)) {
            None => "Drawn".into(),
            Some(Seat::You) => "You win".into(),
            Some(seat) => format!("{} wins", seat.name()),
        };
        let cause = ending.to_string();
        let how = if cause.is_empty() { cause } else { format!(" by {cause}") };
        Some(format!("{}: {who}{how}.", self.result().text()))
    }
}
