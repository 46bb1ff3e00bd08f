//! Static exchange evaluation: what a series of captures on one square comes to.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{
    Color, Move, Position, Role, Square, SquareSet,
    geometry::{BISHOP_STEPS, ROOK_STEPS, line, slide},
};
use crate::chess::cpu;

/// The pieces that can still join an exchange.
struct Exchange<'a> {
    position: &'a Position,
    target: Square,
    attackers: SquareSet,
    /// The sliders that aim at the target, whatever stands in their way.
    aiming: SquareSet,
    occupied: SquareSet,
    turn: Color,
}

impl<'a> Exchange<'a> {
    /// The state once the piece on `from` has gone to `target`.
    #[inline(always)]
    fn after(position: &'a Position, from: Square, target: Square, mover: Color) -> Self {
        let (aiming, occupied) =
            (position.aiming_at(target), position.occupied() - SquareSet::of(from));
        let seen = slide(target, BISHOP_STEPS, occupied) | slide(target, ROOK_STEPS, occupied);
        let attackers = (position.steppers(target) | aiming & seen) & occupied;
        Self { position, target, attackers, aiming, occupied, turn: !mover }
    }

    #[inline(always)]
    fn withdraw(&mut self, from: Square) {
        self.occupied = self.occupied - SquareSet::of(from);
        // Only the next piece on the same line can be uncovered.
        let behind = line(self.target, from) & self.occupied;
        let seen =
            select_unpredictable(from > self.target, behind.up_to_first(), behind.down_to_last());
        self.attackers = (self.attackers | behind & seen & self.aiming) & self.occupied;
        self.turn = !self.turn;
    }

    /// Recaptures with the cheapest piece, and returns its role.
    #[inline(always)]
    fn recapture(&mut self) -> Option<Role> {
        let own = self.attackers & self.position.side(self.turn);
        if own.is_empty() {
            return None;
        }
        let mut cheapest = own;
        for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
            let pieces = own & self.position.role(role);
            cheapest = select_unpredictable(pieces.is_empty(), cheapest, pieces);
        }
        let from = cheapest.first()?;
        let role = self.position.piece_at(from)?.role();
        if role == Role::King && self.attackers != own {
            return None;
        }
        self.withdraw(from);
        Some(role)
    }
}

impl Position {
    /// What a move wins at once, and the value that it leaves on the square.
    #[inline(always)]
    fn stakes(&self, mv: Move) -> (i32, i32) {
        let role = self.mover(mv).role();
        let exposed = mv.promotion().unwrap_or(role).value();
        (self.victim(mv).map_or(0, Role::value) + exposed - role.value(), exposed)
    }

    /// Whether [`Self::exchange_value`] is at least `threshold`. This can stop early.
    #[inline(always)]
    pub(crate) fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        let (gain, exposed) = self.stakes(mv);
        if gain < threshold || gain - exposed >= threshold {
            return gain >= threshold;
        }
        cpu::accelerated(
            #[inline(always)]
            move || self.recovers(mv, gain - exposed - threshold),
        )
    }

    /// `margin` is how far the side that took last is from its aim, should its piece be taken for
    /// nothing.
    #[inline(always)]
    fn recovers(&self, mv: Move, mut margin: i32) -> bool {
        let mut exchange = Exchange::after(self, mv.from(), mv.to(), self.turn);
        while let Some(role) = exchange.recapture() {
            margin = -margin - 1 - role.value();
            if margin >= 0 {
                break;
            }
        }
        exchange.turn != self.turn
    }

    /// The material that a move wins or loses if both sides recapture for as long as it pays.
    /// Pins are ignored. The move may be of either side.
    pub(crate) fn exchange_value(&self, mv: Move) -> i32 {
        let (gain, mut exposed) = self.stakes(mv);
        if exposed == 0 {
            return gain;
        }
        let mut exchange = Exchange::after(self, mv.from(), mv.to(), self.mover(mv).color());
        let mut taken = ArrayVec::<i32, 32>::new();
        while let Some(role) = exchange.recapture() {
            taken.push(exposed);
            exposed = role.value();
        }
        gain - taken.iter().rev().fold(0, |reply, value| (value - reply).max(0))
    }
}
