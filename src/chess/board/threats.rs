//! The squares that the side which has just moved attacks.

use super::{
    Move, Position, Role, SquareSet,
    geometry::{BISHOP_STEPS, ROOK_STEPS, range, slide},
};

#[derive(Clone, Copy, Default)]
pub struct Threats {
    by_pawns: SquareSet,
    /// This and the rest include those before.
    by_minors: SquareSet,
    by_rooks: SquareSet,
    pub all: SquareSet,
}

impl Threats {
    /// Where a piece of this role could be taken by a lesser one.
    #[inline(always)]
    pub fn to(&self, role: Role) -> SquareSet {
        let none = SquareSet::EMPTY;
        [none, self.by_pawns, self.by_pawns, self.by_minors, self.by_rooks, none][role.index()]
    }

    /// Whether the piece that makes a move could be taken where it lands. If the square that it
    /// leaves is attacked, a slider may reach through.
    #[inline(always)]
    pub fn may_meet(&self, mv: Move) -> bool {
        self.all.contains(mv.from()) | self.all.contains(mv.to())
    }

    /// Whether a lesser piece attacks one of the side to move.
    #[inline(always)]
    pub fn win_material(&self, position: &Position) -> bool {
        let mut attacked = SquareSet::EMPTY;
        for role in Role::PROMOTIONS {
            attacked = attacked | self.to(role) & position.role(role);
        }
        !(attacked & position.side(position.turn())).is_empty()
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let (them, occupied) = (!self.turn, self.occupied());
        let by_pawns = self.pawn_coverage(them);
        let mut all = by_pawns;
        for from in self.pieces(them, Role::Knight) {
            all = all | range(Role::Knight, from);
        }
        for from in self.pieces(them, Role::Bishop) {
            all = all | slide(from, BISHOP_STEPS, occupied);
        }
        let by_minors = all;
        for from in self.pieces(them, Role::Rook) {
            all = all | slide(from, ROOK_STEPS, occupied);
        }
        let by_rooks = all;
        for from in self.pieces(them, Role::Queen) {
            all = all | slide(from, BISHOP_STEPS, occupied) | slide(from, ROOK_STEPS, occupied);
        }
        Threats { by_pawns, by_minors, by_rooks, all: all | range(Role::King, self.king(them)) }
    }
}
