//! Legal move generation.

use std::mem::MaybeUninit;

use super::{
    Color, MAX_MOVES, Move, MoveKind, MoveList, Position, Role, Square, SquareSet, aligned_step,
    geometry::{BISHOP_STEPS, ROOK_STEPS, range},
};
use crate::cpu;

impl Position {
    /// The legal moves.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.legal_move_list().into_iter()
    }

    pub(crate) fn legal_move_list(&self) -> MoveList {
        let mut moves = MoveList::new();
        cpu::accelerated(
            #[inline(always)]
            || self.generate::<true, true>(&mut moves),
        );
        moves
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        !self.legal_move_list().is_empty()
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }

    /// Lists the legal captures and promotions (`NOISY`), the other moves (`QUIET`), or both.
    #[inline(always)]
    pub(crate) fn generate<const NOISY: bool, const QUIET: bool>(&self, moves: &mut MoveList) {
        moves.clear();
        let slots = &mut moves.spare_capacity_mut()[..MAX_MOVES];
        let mut targets = if NOISY { self.side(!self.turn) } else { SquareSet::EMPTY };
        if QUIET {
            targets = targets | (SquareSet::ALL - self.occupied());
        }
        let mut generator =
            Generator::<NOISY, QUIET> { position: self, us: self.turn, targets, slots, count: 0 };
        generator.pawns();
        generator.non_pawn_pieces();
        let unchecked = generator.count;
        generator.king();
        let count = generator.count;
        // SAFETY: the count passes only slots that the generator has just filled.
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
    /// Where a wanted move of a piece may end.
    targets: SquareSet,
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

    #[inline(always)]
    fn push_all(&mut self, from: Square, reached: SquareSet) {
        let targets = reached & self.targets;
        let slots = &mut self.slots[self.count..self.count + targets.size()];
        for (slot, to) in slots.iter_mut().rev().zip(targets) {
            slot.write(Move::new(from, to, MoveKind::Normal));
        }
        self.count += targets.size();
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
                for step in [forward - 1, forward + 1] {
                    let to = from.offset(step);
                    let exists = from.step(step).is_some() & self.is_enemy(to);
                    self.push_if(exists, Move::new(from, to, MoveKind::Normal));
                }
            }
            for from in promoting {
                self.promotions(from);
            }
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
            self.push_all(from, range(Role::Knight, from));
        }
        let queens = self.position.pieces(self.us, Role::Queen);
        for from in self.position.pieces(self.us, Role::Bishop) | queens {
            self.slide(from, Role::Bishop, BISHOP_STEPS);
        }
        for from in self.position.pieces(self.us, Role::Rook) | queens {
            self.slide(from, Role::Rook, ROOK_STEPS);
        }
    }

    #[inline(always)]
    fn slide(&mut self, from: Square, like: Role, steps: [i8; 4]) {
        if !QUIET {
            // Few enemies share a line with it, so asking of each is cheaper than walking.
            for to in range(like, from) & self.targets {
                let is_open = self.position.is_clear(from, to);
                self.push_if(is_open, Move::new(from, to, MoveKind::Normal));
            }
            return;
        }
        for step in steps {
            let mut square = from;
            while let Some(to) = square.step(step) {
                let mv = Move::new(from, to, MoveKind::Normal);
                if !self.is_empty(to) {
                    self.push_if(NOISY && self.is_enemy(to), mv);
                    break;
                }
                self.push_if(true, mv);
                square = to;
            }
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let king = position.king(self.us);
        self.push_all(king, position.safe_for_king(range(Role::King, king) & self.targets));
        if QUIET && !position.in_check() {
            for rook in position.castling_rooks() & position.side(self.us) {
                let castle = Move::new(king, rook, MoveKind::Castle);
                self.push_if(position.can_castle(castle), castle);
            }
        }
    }
}
