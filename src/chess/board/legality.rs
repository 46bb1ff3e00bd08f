//! Whether a single move is legal.

use super::{
    Move, MoveKind, Piece, Position, Role, Square, SquareSet, aligned_step,
    geometry::{self, BISHOP_STEPS, ROOK_STEPS},
};

impl Position {
    /// Whether any 16 bits, such as a hash table returns, are a legal move here.
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        if mv != Move::new(from, to, MoveKind::Normal) {
            return self.is_legal_special(mv, piece);
        }
        if self.side(us).contains(to) {
            return false;
        }
        let possible = match piece.role() {
            Role::King => {
                return self.attacks(piece, from, to)
                    && !self.safe_for_king(SquareSet::of(to)).is_empty();
            }
            Role::Pawn => us.relative_rank(to.rank()) != 7 && self.pawn_can_go(piece, from, to),
            _ => self.attacks(piece, from, to),
        };
        possible && self.keeps_king_safe(from, to)
    }

    /// Castling, en passant and promotion.
    fn is_legal_special(&self, mv: Move, piece: Piece) -> bool {
        let (from, to) = (mv.from(), mv.to());
        if let Some(role) = mv.promotion() {
            return mv == Move::promoting(from, to, role)
                && piece.role() == Role::Pawn
                && self.turn.relative_rank(to.rank()) == 7
                && !self.side(self.turn).contains(to)
                && self.pawn_can_go(piece, from, to)
                && self.keeps_king_safe(from, to);
        }
        if mv == Move::new(from, to, MoveKind::Castle) {
            return piece.role() == Role::King
                && (self.castling_rooks() & self.side(self.turn)).contains(to)
                && !self.in_check()
                && self
                    .castling_path(from, to)
                    .is_some_and(|path| self.safe_for_king(path) == path);
        }
        self.en_passant() == Some(to) && self.en_passant_captures(to).any(|capture| capture == mv)
    }

    /// For a piece other than the king: whether it answers any check and stays in any pin's line.
    #[inline]
    fn keeps_king_safe(&self, from: Square, to: Square) -> bool {
        let king = self.king(self.turn);
        (!self.in_check() || self.check_answers().contains(to))
            && (aligned_step(king, from) == aligned_step(king, to)
                || !self.screens(from, king, !self.turn))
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
        checkers | geometry::between(checker, self.king(self.turn))
    }

    /// Those of these squares that nothing would attack if the king stood there.
    #[inline(always)]
    pub(super) fn safe_for_king(&self, squares: SquareSet) -> SquareSet {
        let them = !self.turn;
        let mut safe =
            squares - self.pawn_coverage(them) - geometry::range(Role::King, self.king(them));
        for knight in self.pieces(them, Role::Knight) {
            safe = safe - geometry::range(Role::Knight, knight);
        }
        // The king does not hide the square behind it from a slider.
        let occupied = self.occupied() - self.pieces(self.turn, Role::King);
        for (like, steps) in [(Role::Bishop, BISHOP_STEPS), (Role::Rook, ROOK_STEPS)] {
            for slider in (self.role(like) | self.role(Role::Queen)) & self.side(them) {
                if !(geometry::range(like, slider) & safe).is_empty() {
                    safe = safe - geometry::slide(slider, steps, occupied);
                }
            }
        }
        safe
    }

    /// The squares that the king passes or lands on in castling with this rook, unless a piece is
    /// in the way. They have yet to be found safe.
    #[inline(always)]
    pub(super) fn castling_path(&self, king: Square, rook: Square) -> Option<SquareSet> {
        if !self.is_clear(king, rook) {
            return None;
        }
        let (king_to, rook_to) = Move::new(king, rook, MoveKind::Castle).castled_squares();
        let path = geometry::between(king, king_to) | SquareSet::of(king_to);
        let others = self.occupied() - SquareSet::of(king) - SquareSet::of(rook);
        let is_open = ((path | geometry::between(rook, rook_to) | SquareSet::of(rook_to)) & others).is_empty()
            // In Chess960 the rook may have been shielding the king's target.
            && (matches!(rook.file(), 0 | 7) || !self.screens(rook, king_to, !self.turn));
        is_open.then_some(path)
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
