//! Who attacks what.

use super::{
    Color, Piece, Position, Role, Square, SquareSet,
    geometry::{BISHOP_STEPS, ROOK_STEPS, between, range, reaches, slide},
};

impl Position {
    /// The first piece met when walking from a square.
    #[inline(always)]
    pub(crate) fn first_along(&self, from: Square, step: i8) -> Option<(Square, Piece)> {
        let mut square = from;
        loop {
            square = square.step(step)?;
            if let Some(piece) = self.piece_at(square) {
                return Some((square, piece));
            }
        }
    }

    /// Whether nothing stands between two squares that share a line.
    #[inline(always)]
    pub(super) fn is_clear(&self, from: Square, to: Square) -> bool {
        (between(from, to) & self.occupied()).is_empty()
    }

    /// Whether this piece, standing on `from`, would attack `to`.
    #[inline(always)]
    pub(crate) fn attacks(&self, piece: Piece, from: Square, to: Square) -> bool {
        reaches(piece, from, to) & self.is_clear(from, to)
    }

    /// Every square that this side's pawns attack or defend.
    #[inline(always)]
    pub(crate) fn pawn_coverage(&self, color: Color) -> SquareSet {
        self.pieces(color, Role::Pawn).pawn_targets(color)
    }

    #[inline(always)]
    pub(crate) fn is_attacked_by_pawn(&self, target: Square, by: Color) -> bool {
        self.pawn_coverage(by).contains(target)
    }

    /// The pawns, knights and kings of both sides that attack a square.
    #[inline(always)]
    pub(super) fn steppers(&self, target: Square) -> SquareSet {
        let pawns =
            |by: Color| SquareSet::of(target).pawn_targets(!by) & self.pieces(by, Role::Pawn);
        let others = |role| range(role, target) & self.role(role);
        pawns(Color::White) | pawns(Color::Black) | others(Role::Knight) | others(Role::King)
    }

    /// The sliders of both sides that would attack a square if nothing stood in their way.
    #[inline(always)]
    pub(super) fn aiming_at(&self, target: Square) -> SquareSet {
        let like = |role| range(role, target) & (self.role(role) | self.role(Role::Queen));
        like(Role::Bishop) | like(Role::Rook)
    }

    #[inline(always)]
    pub(crate) fn is_attacked(&self, target: Square, by: Color) -> bool {
        !self.attackers(target, self.side(by)).is_empty()
    }

    /// Those of these pieces that attack a square.
    #[inline(always)]
    pub(crate) fn attackers(&self, target: Square, among: SquareSet) -> SquareSet {
        let mut attackers = self.steppers(target) & among;
        for from in self.aiming_at(target) & among {
            attackers.insert_if(self.is_clear(target, from), from);
        }
        attackers
    }

    /// The squares from which a piece of this role and of the side to move would give check.
    /// Discovered checks are not counted.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [SquareSet; 6] {
        let (them, king) = (!self.turn, self.king(!self.turn));
        let bishop = slide(king, BISHOP_STEPS, self.occupied());
        let rook = slide(king, ROOK_STEPS, self.occupied());
        let (pawn, knight) = (SquareSet::of(king).pawn_targets(them), range(Role::Knight, king));
        [pawn, knight, bishop, rook, bishop | rook, SquareSet::EMPTY]
    }

    /// Whether a slider of side `by` would attack `target` but for the piece on `screen`.
    #[inline(always)]
    pub(super) fn screens(&self, screen: Square, target: Square, by: Color) -> bool {
        (self.aiming_at(target) & self.side(by))
            .any(|from| between(target, from) & self.occupied() == SquareSet::of(screen))
    }

    /// This side's pieces that alone shield their king from a slider.
    #[inline(always)]
    pub(crate) fn pinned(&self, color: Color) -> SquareSet {
        let king = self.king(color);
        let mut pinned = SquareSet::EMPTY;
        for from in self.aiming_at(king) & self.side(!color) {
            let shields = between(king, from) & self.occupied();
            if !shields.has_several() {
                pinned = pinned | shields;
            }
        }
        pinned & self.side(color)
    }

    /// Every square that this piece, standing on `from`, would attack or defend.
    #[inline(always)]
    pub(crate) fn coverage(&self, piece: Piece, from: Square) -> SquareSet {
        let occupied = self.occupied();
        match piece.role() {
            Role::Pawn => SquareSet::of(from).pawn_targets(piece.color()),
            Role::Knight | Role::King => range(piece.role(), from),
            Role::Bishop => slide(from, BISHOP_STEPS, occupied),
            Role::Rook => slide(from, ROOK_STEPS, occupied),
            Role::Queen => slide(from, BISHOP_STEPS, occupied) | slide(from, ROOK_STEPS, occupied),
        }
    }
}
