//! The material that a combination wins. It is counted in the moves that are shown.

use serde::{Deserialize, Serialize};

use super::Cause;
use crate::{
    chess::board::{Color, Move, Position, Role},
    engine::tactics::{Combination, Placed},
};

const PAWN: i32 = Role::Pawn.value();

/// What the actor takes and gives, with even trades left out. The dearest come first.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Material {
    /// Empty where a list would mislead: it is long, a pawn is promoted, or some of it goes back.
    pub won: Vec<Role>,
    pub given: Vec<Role>,
    /// What the error took, unless the line trades evenly for it.
    pub taken: Option<Role>,
    /// What the line itself keeps, in pawns.
    pub pawns: i32,
    /// Whether that only makes up for what the error took.
    pub is_regained: bool,
    /// Where one piece is all that is won, and is taken where it stands: that piece.
    pub piece: Option<Placed>,
}

impl Material {
    /// `error` is the move before the line, if what it takes is to be counted.
    pub(super) fn of(combination: &Combination, error: Option<(&Position, Move)>) -> Self {
        let (line, shown) = (&combination.line, combination.shown);
        let (actor, start, end) = (line.attacker(), &line.positions[0], &line.positions[shown]);
        let mut has_promotion = error.is_some_and(|(_, mv)| mv.promotion().is_some());
        let mut losses = |side: Color| {
            let mut roles = Vec::new();
            for role in Role::ALL.into_iter().rev() {
                let [then, now] = [start, end].map(|position| position.pieces(side, role).size());
                has_promotion |= now > then;
                roles.extend(std::iter::repeat_n(role, then.saturating_sub(now)));
            }
            roles
        };
        let (mut won, mut given) = (losses(!actor), losses(actor));
        let mut taken = error.and_then(|(before, mv)| before.victim(mv));
        for is_even in [|a: Role, b: Role| a == b, |a: Role, b: Role| a.value() == b.value()] {
            let mut is_traded = |role: Role| {
                let place = won.iter().position(|&other| is_even(role, other));
                place.map(|place| won.remove(place)).is_some()
            };
            given.retain(|&role| !is_traded(role));
            taken = taken.filter(|&role| !is_traded(role));
        }
        // Beside a piece, a pawn that goes back later is an accident of the line.
        let returned = -combination.gain_since(end);
        let is_kept =
            returned <= 0 || returned <= PAWN && won.iter().any(|&role| role != Role::Pawn);
        let is_regained = error.is_some_and(|(before, _)| combination.gain_since(before) <= 0);
        let is_long = won.len() > 3 || given.len() + usize::from(taken.is_some()) > 2;
        if has_promotion || !is_kept || is_long || is_regained || won.is_empty() {
            (won, given, taken) = (Vec::new(), Vec::new(), None);
        }
        let captures = (0..shown).step_by(2).filter_map(|ply| {
            let mv = line.moves[ply];
            let role = line.positions[ply].victim(mv).filter(|&role| won == [role])?;
            Some((Placed { role, square: mv.victim_square() }, ply))
        });
        let piece = match captures.collect::<Vec<_>>()[..] {
            [(piece, ply)] if given.is_empty() && taken.is_none() => {
                Some(piece).filter(|piece| line.origin(piece.square, ply) == piece.square)
            }
            _ => None,
        };
        Self { won, given, taken, pawns: combination.gain_since(start) / PAWN, is_regained, piece }
    }

    pub(super) fn into_cause(self) -> Cause {
        if self.won.first() == Some(&Role::Pawn) {
            Cause::Pawn(self)
        } else {
            Cause::Material(self)
        }
    }
}
