//! Static exchange evaluation: what a series of captures on one square comes to.

use arrayvec::ArrayVec;

use super::{Color, Move, Position, Role, Square, SquareSet, geometry::between};
use crate::chess::cpu;

/// The pieces that can still join an exchange.
struct Exchange<'a> {
    position: &'a Position,
    target: Square,
    attackers: SquareSet,
    /// Sliders that stand behind other pieces.
    hidden: SquareSet,
    occupied: SquareSet,
    turn: Color,
}

impl<'a> Exchange<'a> {
    /// The state once the piece on `from` has gone to `target`.
    #[inline(always)]
    fn after(position: &'a Position, from: Square, target: Square, mover: Color) -> Self {
        let (attackers, hidden) = (position.steppers(target), position.aiming_at(target));
        let occupied = position.occupied();
        let mut exchange = Self { position, target, attackers, hidden, occupied, turn: mover };
        exchange.withdraw(from);
        exchange
    }

    #[inline(always)]
    fn withdraw(&mut self, from: Square) {
        self.occupied = self.occupied - SquareSet::of(from);
        for slider in self.hidden {
            let is_open = (between(self.target, slider) & self.occupied).is_empty();
            self.attackers.insert_if(is_open, slider);
        }
        self.hidden = self.hidden - self.attackers;
        self.attackers = self.attackers & self.occupied;
        self.turn = !self.turn;
    }

    /// Recaptures with the cheapest piece, and returns its role.
    #[inline(always)]
    fn recapture(&mut self) -> Option<Role> {
        let own = self.attackers & self.position.side(self.turn);
        if own.is_empty() {
            return None;
        }
        let (role, from) = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (own & self.position.role(role)).first()?)))?;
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
