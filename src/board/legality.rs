//! Whether a single move is legal.

use super::{Move, MoveKind, Piece, Position, Role, Square, SquareSet, aligned_step, geometry};

impl Position {
    /// Whether any 16 bits, such as a hash table returns, are a legal move here.
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        if mv != Move::new(from, to, MoveKind::Normal) {
            return self.legal_move_list().contains(&mv);
        }
        if self.side(us).contains(to) {
            return false;
        }
        let possible = match piece.role() {
            Role::King => return self.attacks(piece, from, to) && self.is_safe_for_king(to),
            Role::Pawn => us.relative_rank(to.rank()) != 7 && self.pawn_can_go(piece, from, to),
            _ => self.attacks(piece, from, to),
        };
        let king = self.king(us);
        possible
            && (!self.in_check() || self.check_answers().contains(to))
            && (aligned_step(king, from) == aligned_step(king, to)
                || self.screened_slider(from, king, !us).is_none())
    }

    /// Whether a pawn that had just passed this square could be taken there.
    pub(crate) fn can_take_en_passant(&self, square: Square) -> bool {
        self.en_passant_captures(square).next().is_some()
    }

    /// The legal move that this UCI text names. Castling may be written either way.
    pub(crate) fn parse_uci(&self, text: &str) -> Option<Move> {
        let from = Square::parse(text.get(..2)?)?;
        let to = Square::parse(text.get(2..4)?)?;
        let promotion = match *text.get(4..)?.as_bytes() {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into())?),
            _ => return None,
        };
        let plain = Move::new(from, to, MoveKind::Normal);
        if promotion.is_none() && self.is_legal(plain) {
            return Some(plain);
        }
        let is_long_king_move = from.distance(to) > 1;
        self.legal_moves().find(|mv| {
            mv.from() == from
                && mv.promotion() == promotion
                && (mv.to() == to || is_long_king_move && mv.landing() == to)
        })
    }

    fn pawn_can_go(&self, pawn: Piece, from: Square, to: Square) -> bool {
        if self.piece_at(to).is_some() {
            return geometry::reaches(pawn, from, to);
        }
        let ahead = from.offset(self.turn.forward());
        to == ahead
            || self.turn.relative_rank(from.rank()) == 1
                && self.piece_at(ahead).is_none()
                && to == ahead.offset(self.turn.forward())
    }

    /// Where a piece other than the king can end the check: on the checker or in its way.
    pub(super) fn check_answers(&self) -> SquareSet {
        let checkers = self.state.checkers;
        let Some(checker) = checkers.first().filter(|_| !checkers.has_several()) else {
            return SquareSet::EMPTY;
        };
        let king = self.king(self.turn);
        let (mut answers, mut square) = (checkers, checker);
        let step = aligned_step(checker, king);
        while step != 0 && square.offset(step) != king {
            square = square.offset(step);
            answers.insert(square);
        }
        answers
    }

    /// Whether the king may step to this neighbouring square.
    #[inline(always)]
    pub(super) fn is_safe_for_king(&self, to: Square) -> bool {
        let king = self.king(self.turn);
        // The king hides the square behind it from a slider that gives check.
        let is_in_shadow = |(checker, piece): (Square, Piece)| {
            piece.role().slides() && aligned_step(checker, king) == aligned_step(king, to)
        };
        !self.is_attacked(to, !self.turn) && !self.placed(self.state.checkers).any(is_in_shadow)
    }

    /// Whether the side to move, holding the right and not in check, may castle with this rook.
    #[inline]
    pub(super) fn can_castle(&self, castle: Move) -> bool {
        let (king, rook) = (castle.from(), castle.to());
        let (king_to, rook_to) = castle.castled_squares();
        let path = SquareSet::span(king, king_to) - SquareSet::of(king);
        let others = self.occupied() - SquareSet::of(king) - SquareSet::of(rook);
        ((path | SquareSet::span(rook, rook_to)) & others).is_empty()
            && path.into_iter().all(|square| !self.is_attacked(square, !self.turn))
            // In Chess960 the rook may have been shielding the king's target.
            && (matches!(rook.file(), 0 | 7)
                || self.screened_slider(rook, king_to, !self.turn).is_none())
    }

    /// The legal captures en passant on this square.
    pub(super) fn en_passant_captures(&self, to: Square) -> impl Iterator<Item = Move> {
        let us = self.turn;
        let pawn = Piece::new(us, Role::Pawn);
        [-1, 1]
            .into_iter()
            .filter_map(move |side| to.step(side - us.forward()))
            .filter(move |&from| self.piece_at(from) == Some(pawn))
            .map(move |from| Move::new(from, to, MoveKind::EnPassant))
            .filter(move |capture| {
                // Two pawns leave their squares at once, so try it on a copy.
                let mut next = self.clone();
                next.lift(pawn, capture.from());
                next.lift(Piece::new(!us, Role::Pawn), capture.victim_square());
                next.put(pawn, to);
                !next.is_attacked(self.king(us), !us)
            })
    }
}
