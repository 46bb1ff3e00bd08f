//! Legal move generation.

use std::mem::MaybeUninit;

use super::{
    Color, MAX_MOVES, Move, MoveKind, MoveList, Position, Role, Square, SquareSet,
    geometry::{BISHOP_STEPS, KNIGHT_STEPS, ROOK_STEPS, along, line, range, ray, slide},
};
use crate::chess::cpu;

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
        let (us, pinned) = (self.turn, self.pinned(self.turn));
        let mut generator = Generator::<NOISY, QUIET> {
            position: self,
            us,
            occupied: self.occupied(),
            targets,
            pinned,
            slots,
            count: 0,
        };
        generator.pawns();
        generator.non_pawn_pieces();
        let unchecked = generator.count;
        generator.king();
        let count = generator.count;
        // SAFETY: the count passes only slots that the generator has just filled.
        unsafe { moves.set_len(count) };
        if self.in_check() {
            self.keep_evasions(moves, unchecked);
        }
        if NOISY && let Some(square) = self.state.en_passant {
            moves.extend(self.en_passant_captures(square));
        }
    }

    /// Of the first `count` moves, removes those that ignore the check.
    fn keep_evasions(&self, moves: &mut MoveList, count: usize) {
        let (answers, mut kept) = (self.check_answers(), 0);
        for index in 0..count {
            let mv = moves[index];
            moves[kept] = mv;
            kept += usize::from(answers.contains(mv.to()));
        }
        moves.drain(kept..count);
    }
}

struct Generator<'a, const NOISY: bool, const QUIET: bool> {
    position: &'a Position,
    us: Color,
    occupied: SquareSet,
    /// Where a wanted move of a piece may end.
    targets: SquareSet,
    pinned: SquareSet,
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

    /// Where a pin lets a piece go.
    #[inline(always)]
    fn freedom(&self, from: Square) -> SquareSet {
        if self.pinned.contains(from) {
            line(self.position.king(self.us), from)
        } else {
            SquareSet::ALL
        }
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (position, us, forward) = (self.position, self.us, self.us.forward());
        let promoting = position.pieces(us, Role::Pawn) & SquareSet::rank(us.relative_rank(6));
        let pawns = position.pieces(us, Role::Pawn) - promoting;
        if QUIET {
            let pawns = pawns - (self.pinned - SquareSet::file(position.king(us).file()));
            let blocked = self.occupied.advanced(!us);
            let leaping = (pawns & SquareSet::rank(us.relative_rank(1))) - blocked.advanced(!us);
            for (movers, step) in [(pawns - blocked, forward), (leaping - blocked, 2 * forward)] {
                let slots = &mut self.slots[self.count..self.count + movers.size()];
                for (slot, from) in slots.iter_mut().zip(movers) {
                    slot.write(Move::stepping(from, step));
                }
                self.count += movers.size();
            }
        }
        if NOISY {
            for from in pawns & position.side(!us).pawn_targets(!us) {
                let victims = position.side(!us) & self.freedom(from);
                for step in [forward - 1, forward + 1] {
                    let exists = from.step(step).is_some() & victims.contains(from.offset(step));
                    self.push_if(exists, Move::stepping(from, step));
                }
            }
            for from in promoting {
                self.promotions(from);
            }
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square) {
        let (victims, empty) = (self.position.side(!self.us), SquareSet::ALL - self.occupied);
        for (side, targets) in [(-1, victims), (0, empty), (1, victims)] {
            if let Some(to) = from.step(self.us.forward() + side)
                && (targets & self.freedom(from)).contains(to)
            {
                for role in Role::PROMOTIONS {
                    self.push_if(true, Move::promoting(from, to, role));
                }
            }
        }
    }

    #[inline(always)]
    fn non_pawn_pieces(&mut self) {
        for from in self.position.pieces(self.us, Role::Knight) - self.pinned {
            if QUIET {
                self.leap(from);
            } else {
                self.push_all(from, range(Role::Knight, from));
            }
        }
        self.sliders(Role::Bishop, BISHOP_STEPS);
        self.sliders(Role::Rook, ROOK_STEPS);
    }

    #[inline(always)]
    fn sliders(&mut self, like: Role, steps: [i8; 4]) {
        let position = self.position;
        let sliders = position.pieces(self.us, like) | position.pieces(self.us, Role::Queen);
        for from in sliders - self.pinned {
            self.slide(from, steps, self.targets);
        }
        for from in sliders & self.pinned {
            self.slide(from, steps, self.targets & self.freedom(from));
        }
    }

    /// Tries all of a knight's steps. That needs no branch.
    #[inline(always)]
    fn leap(&mut self, from: Square) {
        let targets = range(Role::Knight, from) & self.targets;
        let (slots, mut count) = (&mut self.slots[self.count..self.count + 8], 0);
        for step in KNIGHT_STEPS {
            slots[count].write(Move::stepping(from, step));
            count += usize::from(targets.contains_step(from, step));
        }
        self.count += count;
    }

    #[inline(always)]
    fn slide(&mut self, from: Square, steps: [i8; 4], targets: SquareSet) {
        if !QUIET {
            self.push_all(from, slide(from, steps, self.occupied) & targets);
            return;
        }
        // It takes eight steps at once, and keeps those before the ray ends. That needs no branch.
        let (slots, mut count) = (&mut self.slots[self.count..self.count + 24], 0);
        for step in steps {
            slots[count % 16..][..8].copy_from_slice(&along(from, step).map(MaybeUninit::new));
            count += (ray(from, step, self.occupied) & targets).size();
        }
        self.count += count;
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let king = position.king(self.us);
        let steps = range(Role::King, king) & self.targets;
        if !QUIET && steps.is_empty() {
            return;
        }
        let (mut rooks, mut paths) = (SquareSet::EMPTY, [SquareSet::EMPTY; 2]);
        if QUIET && !position.in_check() {
            for rook in position.castling_rooks() & position.side(self.us) {
                if let Some(path) = position.castling_path(king, rook) {
                    rooks.insert(rook);
                    paths[usize::from(rook > king)] = path;
                }
            }
        }
        let safe = position.safe_for_king(steps | paths[0] | paths[1]);
        self.push_all(king, steps & safe);
        for rook in rooks {
            let is_safe = (paths[usize::from(rook > king)] - safe).is_empty();
            self.push_if(is_safe, Move::new(king, rook, MoveKind::Castle));
        }
    }
}
