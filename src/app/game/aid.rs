//! Points out the pieces that can be taken, for a beginner.

use super::LiveGame;
use crate::{
    app::{
        crowns,
        view::{AidView, EventKind},
    },
    chess::board::{Position, SquareSet},
    engine::tactics::AttackMap,
};

impl LiveGame {
    pub fn set_aid(&mut self, is_on: bool) {
        self.state.has_aid = is_on && !self.state.is_shared();
        if self.state.has_aid {
            self.accept_help(crowns::ADVISED);
        }
    }

    /// As a turn begins, for a front end that draws no marks.
    pub(super) fn tell_aid(&mut self) {
        if self.state.has_aid && !self.is_over() && self.is_person(self.turn()) {
            let AidView { text, .. } = AidView::of(self.game.position());
            if !text.is_empty() {
                self.tell(EventKind::Note, Some(self.turn()), text);
            }
        }
    }
}

impl AidView {
    /// For the side to move. It looks one capture ahead, as a careful beginner would.
    pub(super) fn of(position: &Position) -> Self {
        let (attacks, us) = (AttackMap::new(position), position.turn());
        let (mut at_risk, mut to_take) = (SquareSet::EMPTY, SquareSet::EMPTY);
        let is_gain = |position: &Position, mv| {
            position.victim(mv).is_some() && position.exchange_value(mv) > 0
        };
        for mv in position.legal_moves().filter(|&mv| is_gain(position, mv)) {
            if position.piece_at(mv.to()).is_some() {
                to_take.insert(mv.to());
            }
        }
        // In check nobody can pass, so the count of attackers must do.
        if position.in_check() {
            at_risk = attacks.hanging(us).squares;
        } else {
            let mut passed = position.clone();
            passed.make_null();
            for mv in passed.legal_moves().filter(|&mv| is_gain(&passed, mv)) {
                at_risk.insert(mv.to());
            }
        }
        let named = |squares: SquareSet| {
            let mut pieces = Vec::from_iter(position.placed(squares));
            pieces.sort_by_key(|(_, piece)| -piece.role().value());
            let names = pieces
                .iter()
                .map(|(square, piece)| format!("the {} on {square}", piece.role().name()));
            let names = Vec::from_iter(names);
            match names.split_last() {
                Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
                _ => names.concat(),
            }
        };
        let mut sentences = Vec::new();
        if !at_risk.is_empty() {
            sentences.push(format!("You could lose {}.", named(at_risk)));
        }
        if !to_take.is_empty() {
            sentences.push(format!("You can take {}.", named(to_take)));
        }
        let [at_risk, to_take] =
            [at_risk, to_take].map(|squares| squares.map(|square| square.to_string()).collect());
        Self { at_risk, to_take, text: sentences.join(" ") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::Game;

    #[test]
    fn only_a_capture_that_is_legal_and_gains_is_pointed_out() {
        let text = |moves| AidView::of(Game::of("", moves).position()).text;
        assert_eq!(
            text("e4 e5 Nf3 Nf6"),
            "You could lose the pawn on e4. You can take the pawn on e5."
        );
        assert_eq!(text("e4 e5 Nf3 Nc6"), "");
        // The knight that would take on e4 is pinned.
        assert_eq!(text("d4 e6 Nc3 Bb4 h3 Nf6 Rh2 Ne4"), "You could lose the knight on c3.");
    }
}
