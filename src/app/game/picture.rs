//! A position as plain data, for a front end that knows no rules.

use std::collections::BTreeSet;

use crate::{
    app::{
        Sides,
        view::{LegalMove, Picture, Squares},
    },
    chess::{
        board::{Color, Move, Piece, Position, Role},
        game::Game,
    },
};

/// Where a move's piece starts and ends.
pub(in crate::app) fn squares(mv: Move) -> Squares {
    [mv.from(), mv.landing()].map(|square| square.to_string())
}

/// Of a game's position.
pub(in crate::app) fn picture(game: &Game) -> Picture {
    let start = Picture::start(&game.positions()[0]);
    game.moves().iter().fold(start, |picture, &mv| picture.after(mv))
}

impl Picture {
    /// For pointing at a position that is only looked at.
    pub fn legal_moves(&self) -> Vec<LegalMove> {
        legal_moves(&self.position, false)
    }

    pub(in crate::app) fn start(position: &Position) -> Self {
        Self {
            fen: position.to_string(),
            turn: position.turn(),
            last: None,
            check: position.in_check().then(|| position.king(position.turn()).to_string()),
            captured: Sides::default(),
            lead: Sides::from_fn(|side| ((position.material_lead(side) + 50) / 100).max(0)),
            position: position.clone(),
            last_move: None,
        }
    }

    /// The move may be a pass.
    pub(in crate::app) fn after(&self, mv: Move) -> Self {
        let (mut captured, last_move) = (self.captured.clone(), (mv != Move::NONE).then_some(mv));
        if let Some(victim) = last_move.and_then(|mv| self.position.victim(mv)) {
            let letter = |role| fen_letter(Piece::new(!self.turn, role));
            let taken = &mut captured[self.turn];
            let is_dearer = |taken: &char| {
                Role::ALL.iter().any(|&role| role > victim && letter(role) == *taken)
            };
            taken.insert(taken.chars().take_while(is_dearer).count(), letter(victim));
        }
        let last = last_move.map(squares);
        Self { captured, last, last_move, ..Self::start(&self.position.after(mv)) }
    }
}

fn fen_letter(piece: Piece) -> char {
    let letter = piece.role().letter();
    if piece.color() == Color::White { letter } else { letter.to_ascii_lowercase() }
}

pub(super) fn legal_move(mv: Move, chess960: bool) -> LegalMove {
    LegalMove {
        from: mv.from().to_string(),
        to: mv.uci_target(chess960).to_string(),
        uci: mv.uci(chess960),
        is_promotion: mv.promotion().is_some(),
        is_castle: mv.is_castle(),
    }
}

pub(in crate::app) fn legal_moves(position: &Position, chess960: bool) -> Vec<LegalMove> {
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        moves.push(legal_move(mv, chess960));
        // A king also castles by being put on its rook.
        if mv.to() != mv.uci_target(chess960) {
            moves.push(LegalMove { to: mv.to().to_string(), ..legal_move(mv, chess960) });
        }
    }
    moves
}

/// The moves of the side that waits which are legal after at least one reply.
pub(super) fn premoves(position: &Position, chess960: bool) -> Vec<Squares> {
    let mut all = BTreeSet::new();
    for reply in position.legal_moves() {
        let moves = legal_moves(&position.after(reply), chess960);
        all.extend(moves.into_iter().map(|mv| [mv.from, mv.to]));
    }
    Vec::from_iter(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_premove_may_recapture_but_not_take_what_cannot_be_there() {
        let all = premoves(Game::of("", "e4 d5 Nc3").position(), false);
        let has = |from: &str, to: &str| all.contains(&[from.into(), to.into()]);
        assert!(has("c3", "e4") && has("e4", "d5"));
        assert!(!has("c3", "a2") && !has("e4", "d4"));
    }

    #[test]
    fn captured_pieces_come_dearest_first() {
        let shown = picture(&Game::of("", "e4 d5 exd5 Qxd5 Nc3 Nf6 Nxd5 e6 Nxf6+"));
        assert_eq!(shown.captured, Sides { white: "qnp".into(), black: "P".into() });
        assert_eq!((shown.lead, shown.check), (Sides { white: 12, black: 0 }, Some("e8".into())));
    }
}
