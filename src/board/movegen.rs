//! Legal move generation.

use std::mem::MaybeUninit;

use super::{
    Color, KING_STEPS, MAX_MOVES, Move, MoveKind, MoveList, Position, Role, Square, SquareSet,
    aligned_step,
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

    /// Lists the legal captures and promotions (`NOISY`), the other moves (`QUIET`), or both.
    pub(crate) fn generate<const NOISY: bool, const QUIET: bool>(&self, moves: &mut MoveList) {
        moves.clear();
        let slots = &mut moves.spare_capacity_mut()[..MAX_MOVES];
        let mut generator =
            Generator::<NOISY, QUIET> { position: self, us: self.turn, slots, count: 0 };
        generator.pawns();
        generator.non_pawn_pieces();
        let unchecked = generator.count;
        generator.king();
        let count = generator.count;
        // SAFETY: the count passes a slot only in `Generator::push_if`, which has just filled it.
        unsafe { moves.set_len(count) };
        let pinned = self.pinned(self.turn);
        if self.in_check() || !pinned.is_empty() {
            self.drop_illegal(moves, unchecked, pinned);
        }
        if NOISY && let Some(square) = self.state.en_passant {
            moves.extend(self.en_passant_captures(square));
        }
    }

    /// Of the first `count` moves, removes those that leave a pin's line or ignore a check.
    fn drop_illegal(&self, moves: &mut MoveList, count: usize, pinned: SquareSet) {
        let king = self.king(self.turn);
        let answers = self.in_check().then(|| self.check_answers());
        let mut kept = 0;
        for index in 0..count {
            let mv = moves[index];
            let keeps_pin = !pinned.contains(mv.from())
                || aligned_step(king, mv.from()) == aligned_step(king, mv.to());
            moves[kept] = mv;
            kept += usize::from(keeps_pin && answers.is_none_or(|to| to.contains(mv.to())));
        }
        moves.drain(kept..count);
    }
}

struct Generator<'a, const NOISY: bool, const QUIET: bool> {
    position: &'a Position,
    us: Color,
    slots: &'a mut [MaybeUninit<Move>],
    count: usize,
}

impl<const NOISY: bool, const QUIET: bool> Generator<'_, NOISY, QUIET> {
    /// Writing the move either way is cheaper than a branch that cannot be predicted.
    #[inline(always)]
    fn push_if(&mut self, exists: bool, mv: Move) {
        self.slots[self.count].write(mv);
        self.count += usize::from(exists);
    }

    /// A move of one step, if it stays on the board and passes this test.
    #[inline(always)]
    fn leap(&mut self, from: Square, step: i8, allows: fn(&Self, Square) -> bool) {
        let to = from.offset(step);
        let exists = from.step(step).is_some() & allows(self, to);
        self.push_if(exists, Move::new(from, to, MoveKind::Normal));
    }

    #[inline(always)]
    fn is_empty(&self, square: Square) -> bool {
        self.position.piece_at(square).is_none()
    }

    #[inline(always)]
    fn is_enemy(&self, square: Square) -> bool {
        self.position.holds(square, !self.us)
    }

    #[inline(always)]
    fn is_wanted(&self, to: Square) -> bool {
        QUIET & self.is_empty(to) | NOISY & self.is_enemy(to)
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (position, us, forward) = (self.position, self.us, self.us.forward());
        let promoting = position.pieces(us, Role::Pawn) & SquareSet::rank(us.relative_rank(6));
        let pawns = position.pieces(us, Role::Pawn) - promoting;
        if QUIET {
            let blocked = position.occupied().advanced(!us);
            let leaping = (pawns & SquareSet::rank(us.relative_rank(1))) - blocked.advanced(!us);
            for (movers, step) in [(pawns - blocked, forward), (leaping - blocked, 2 * forward)] {
                for from in movers {
                    self.push_if(true, Move::new(from, from.offset(step), MoveKind::Normal));
                }
            }
        }
        if NOISY {
            for from in pawns & position.side(!us).pawn_targets(!us) {
                self.leap(from, forward - 1, Self::is_enemy);
                self.leap(from, forward + 1, Self::is_enemy);
            }
            promoting.for_each(|from| self.promotions(from));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square) {
        for side in [-1, 0, 1] {
            if let Some(to) = from.step(self.us.forward() + side)
                && if side == 0 { self.is_empty(to) } else { self.is_enemy(to) }
            {
                for role in Role::PROMOTIONS {
                    self.push_if(true, Move::promoting(from, to, role));
                }
            }
        }
    }

    #[inline(always)]
    fn non_pawn_pieces(&mut self) {
        for from in self.position.pieces(self.us, Role::Knight) {
            for step in KNIGHT_STEPS {
                self.leap(from, step, Self::is_wanted);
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
                let mv = Move::new(from, to, MoveKind::Normal);
                if !self.is_empty(to) {
                    if NOISY {
                        self.push_if(self.is_enemy(to), mv);
                    }
                    break;
                }
                if QUIET {
                    self.push_if(true, mv);
                }
                square = to;
            }
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let king = position.king(self.us);
        for step in KING_STEPS {
            if let Some(to) = king.step(step)
                && self.is_wanted(to)
            {
                self.push_if(position.is_safe_for_king(to), Move::new(king, to, MoveKind::Normal));
            }
        }
        if QUIET && !position.in_check() {
            for rook in position.castling_rooks() & position.side(self.us) {
                let castle = Move::new(king, rook, MoveKind::Castle);
                self.push_if(position.can_castle(castle), castle);
            }
        }
    }
}
