//! The look on a character's face. It follows only what the player has seen and heard, never a
//! search, so it cannot give away a tactic.

use super::{LiveGame, nodes::SPEECH_PLIES};
use crate::{
    app::view::{Mood, Node},
    chess::board::Color,
    engine::persona::Occasion,
};

/// In pawns: a lead that shows on a face, and a loss that startles.
const TELLING: i32 = 2;

impl LiveGame {
    /// At one of its nodes.
    pub(super) fn mood(&self, nodes: &[Node], place: usize, side: Color) -> Mood {
        let ending = self.state.ending.as_ref().filter(|_| place == self.plies());
        match ending.map(|ending| ending.winner) {
            Some(Some(winner)) if winner == side => Mood::Pleased,
            Some(Some(_)) => Mood::Beaten,
            Some(None) => Mood::Calm,
            None => mood_in_play(nodes, place, side, self.occasion(place, side)),
        }
    }

    /// That of the side's remark which is still up.
    fn occasion(&self, place: usize, side: Color) -> Option<Occasion> {
        let notes =
            self.state.notes[..self.plies()].get(place.saturating_sub(SPEECH_PLIES)..place)?;
        notes.iter().rfind(|note| note.remarks.iter().any(|one| one.speaker == side))?.occasion
    }
}

fn mood_in_play(nodes: &[Node], place: usize, side: Color, occasion: Option<Occasion>) -> Mood {
    let picture = &nodes[place].picture;
    let earlier = nodes[place].previous.and_then(|previous| nodes[previous].previous);
    let lead = settled_lead(nodes, place, side);
    let loss = earlier.map_or(0, |earlier| settled_lead(nodes, earlier, side).min(0) - lead);
    match occasion {
        _ if picture.check.is_some() && picture.turn == side => Mood::Surprised,
        Some(Occasion::Mistake) => Mood::Surprised,
        Some(Occasion::Setback) => Mood::Worried,
        Some(
            Occasion::Capture
            | Occasion::Promotion
            | Occasion::Sacrifice
            | Occasion::Tactic
            | Occasion::Check
            | Occasion::Blunder
            | Occasion::Comeback
            | Occasion::Mate,
        ) => Mood::Pleased,
        _ if loss >= TELLING => Mood::Surprised,
        _ if lead <= -TELLING => Mood::Worried,
        _ if lead >= TELLING => Mood::Pleased,
        _ => Mood::Calm,
    }
}

/// The lead in material that has outlasted a reply, so that half of an exchange does not count.
fn settled_lead(nodes: &[Node], place: usize, side: Color) -> i32 {
    let lead = |at: usize| nodes[at].picture.lead[side] - nodes[at].picture.lead[!side];
    let (now, before) = (lead(place), lead(nodes[place].previous.unwrap_or(place)));
    before.clamp(now.min(0), now.max(0))
}
