//! Legal move generation.

use super::{
    Color, KING_STEPS, Move, MoveKind, MoveList, Position, Role, Square, SquareSet, aligned_step,
    geometry::{BISHOP_STEPS, KNIGHT_STEPS, ROOK_STEPS},
};

impl Position {
    /// The legal moves.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.legal_move_list().into_iter()
    }

    pub(crate) fn legal_move_list(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate::<true, true>(&mut moves);
        moves
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        !self.legal_move_list().is_empty()
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }

    /// Appends the legal captures and promotions (`NOISY`), the other moves (`QUIET`), or both.
    pub(crate) fn generate<const NOISY: bool, const QUIET: bool>(&self, moves: &mut MoveList) {
        let start = moves.len();
        let us = self.turn;
        let mut generator = Generator::<NOISY, QUIET> { position: self, us, moves };
        generator.pawns();
        generator.officers();
        let pinned = self.pinned(us);
        if self.in_check() || !pinned.is_empty() {
            generator.drop_illegal(start, pinned);
        }
        generator.king();
        if NOISY && let Some(square) = self.state.en_passant {
            moves.extend(self.en_passant_captures(square));
        }
    }
}

struct Generator<'a, const NOISY: bool, const QUIET: bool> {
    position: &'a Position,
    us: Color,
    moves: &'a mut MoveList,
}

impl<const NOISY: bool, const QUIET: bool> Generator<'_, NOISY, QUIET> {
    #[inline(always)]
    fn push(&mut self, from: Square, to: Square) {
        self.moves.push(Move::new(from, to, MoveKind::Normal));
    }

    #[inline(always)]
    fn is_empty(&self, square: Square) -> bool {
        self.position.piece_at(square).is_none()
    }

    #[inline(always)]
    fn is_enemy(&self, square: Square) -> bool {
        self.position.piece_at(square).is_some_and(|piece| piece.color() != self.us)
    }

    #[inline(always)]
    fn is_wanted(&self, to: Square) -> bool {
        QUIET && self.is_empty(to) || NOISY && self.is_enemy(to)
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let forward = self.us.forward();
        let pawns = self.position.pieces(self.us, Role::Pawn);
        let promoting = pawns & SquareSet::rank(self.us.relative_rank(6));
        for from in pawns - promoting {
            let ahead = from.offset(forward);
            if QUIET && self.is_empty(ahead) {
                self.push(from, ahead);
                if self.us.relative_rank(from.rank()) == 1 && self.is_empty(ahead.offset(forward)) {
                    self.push(from, ahead.offset(forward));
                }
            }
            for side in [-1, 1] {
                if NOISY && let Some(to) = ahead.step(side).filter(|&to| self.is_enemy(to)) {
                    self.push(from, to);
                }
            }
        }
        if NOISY {
            promoting.for_each(|from| self.promotions(from));
        }
    }

    fn promotions(&mut self, from: Square) {
        for side in [-1, 0, 1] {
            if let Some(to) = from.step(self.us.forward() + side)
                && if side == 0 { self.is_empty(to) } else { self.is_enemy(to) }
            {
                self.moves.extend(Role::PROMOTIONS.map(|role| Move::promoting(from, to, role)));
            }
        }
    }

    #[inline(always)]
    fn officers(&mut self) {
        for from in self.position.pieces(self.us, Role::Knight) {
            for step in KNIGHT_STEPS {
                if let Some(to) = from.step(step).filter(|&to| self.is_wanted(to)) {
                    self.push(from, to);
                }
            }
        }
        let queens = self.position.pieces(self.us, Role::Queen);
        for from in self.position.pieces(self.us, Role::Bishop) | queens {
            self.slide(from, BISHOP_STEPS);
        }
        for from in self.position.pieces(self.us, Role::Rook) | queens {
            self.slide(from, ROOK_STEPS);
        }
    }

    #[inline(always)]
    fn slide(&mut self, from: Square, steps: [i8; 4]) {
        for step in steps {
            let mut square = from;
            while let Some(to) = square.step(step) {
                if !self.is_empty(to) {
                    if NOISY && self.is_enemy(to) {
                        self.push(from, to);
                    }
                    break;
                }
                if QUIET {
                    self.push(from, to);
                }
                square = to;
            }
        }
    }

    /// Removes the moves from `start` on that leave a pin's line or ignore a check.
    fn drop_illegal(&mut self, start: usize, pinned: SquareSet) {
        let king = self.position.king(self.us);
        let answers = self.position.in_check().then(|| self.position.check_answers());
        let mut kept = start;
        for index in start..self.moves.len() {
            let mv = self.moves[index];
            let keeps_pin = !pinned.contains(mv.from())
                || aligned_step(king, mv.from()) == aligned_step(king, mv.to());
            self.moves[kept] = mv;
            kept += usize::from(keeps_pin && answers.is_none_or(|to| to.contains(mv.to())));
        }
        self.moves.truncate(kept);
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let king = position.king(self.us);
        for step in KING_STEPS {
            if let Some(to) = king.step(step)
                && self.is_wanted(to)
                && position.is_safe_for_king(to)
            {
                self.push(king, to);
            }
        }
        if QUIET && !position.in_check() {
            for rook in position.castling_rooks() & position.side(self.us) {
                let castle = Move::new(king, rook, MoveKind::Castle);
                if position.is_clear(king, rook) && position.can_castle(castle) {
                    self.moves.push(castle);
                }
            }
        }
    }
}
