//! Who attacks what.

use super::{
    Color, KING_STEPS, Piece, Position, Role, Square, SquareSet, aligned_step,
    geometry::{BISHOP_STEPS, KNIGHT_STEPS, ROOK_STEPS, reaches, slides},
};

impl Position {
    /// The first piece met when walking from a square.
    #[inline]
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
    #[inline]
    pub(super) fn is_clear(&self, from: Square, to: Square) -> bool {
        let step = aligned_step(from, to);
        let mut square = from.offset(step);
        while square != to && self.piece_at(square).is_none() {
            square = square.offset(step);
        }
        square == to
    }

    /// Whether this piece, standing on `from`, would attack `to`.
    #[inline]
    pub(crate) fn attacks(&self, piece: Piece, from: Square, to: Square) -> bool {
        reaches(piece, from, to) && (!slides(piece.role()) || self.is_clear(from, to))
    }

    /// Every square that this side's pawns attack or defend.
    #[inline]
    pub(crate) fn pawn_coverage(&self, color: Color) -> SquareSet {
        self.pieces(color, Role::Pawn).pawn_targets(color)
    }

    #[inline]
    pub(crate) fn is_attacked_by_pawn(&self, target: Square, by: Color) -> bool {
        self.pawn_coverage(by).contains(target)
    }

    #[inline]
    pub(crate) fn is_attacked(&self, target: Square, by: Color) -> bool {
        self.is_attacked_by_pawn(target, by)
            || self
                .placed(self.side(by) - self.role(Role::Pawn))
                .any(|(from, piece)| self.attacks(piece, from, target))
    }

    #[inline]
    pub(crate) fn attackers(&self, target: Square, by: Color) -> SquareSet {
        let mut attackers = SquareSet::of(target).pawn_targets(!by) & self.pieces(by, Role::Pawn);
        for (from, piece) in self.placed(self.side(by) - self.role(Role::Pawn)) {
            if self.attacks(piece, from, target) {
                attackers.insert(from);
            }
        }
        attackers
    }

    /// The slider that would attack `target` if `screen` were empty, given that nothing else
    /// stands between the two.
    #[inline]
    pub(super) fn slider_behind(&self, screen: Square, target: Square) -> Option<(Square, Piece)> {
        let step = aligned_step(target, screen);
        if step == 0 {
            return None;
        }
        self.first_along(screen, step)
            .filter(|&(square, piece)| slides(piece.role()) && reaches(piece, square, target))
    }

    /// The slider of side `by` whose line to `target` passes `screen` and is otherwise open.
    #[inline]
    pub(super) fn screened_slider(
        &self,
        screen: Square,
        target: Square,
        by: Color,
    ) -> Option<Square> {
        let (square, piece) = self.slider_behind(screen, target)?;
        (piece.color() == by && self.is_clear(target, screen)).then_some(square)
    }

    /// This side's pieces that alone shield their king from a slider.
    #[inline]
    pub(crate) fn pinned(&self, color: Color) -> SquareSet {
        let king = self.king(color);
        let mut pinned = SquareSet::EMPTY;
        for (from, slider) in self.placed(self.officers(!color) - self.role(Role::Knight)) {
            if reaches(slider, from, king)
                && let Some((shield, piece)) = self.first_along(king, aligned_step(king, from))
                && piece.color() == color
                && self.is_clear(shield, from)
            {
                pinned.insert(shield);
            }
        }
        pinned
    }

    /// Every square that this piece, standing on `from`, would attack or defend.
    pub(crate) fn coverage(&self, piece: Piece, from: Square) -> SquareSet {
        let forward = piece.color().forward();
        let steps: &[i8] = match piece.role() {
            Role::Pawn => &[forward - 1, forward + 1],
            Role::Knight => &KNIGHT_STEPS,
            Role::Bishop => &BISHOP_STEPS,
            Role::Rook => &ROOK_STEPS,
            Role::Queen | Role::King => &KING_STEPS,
        };
        let mut covered = SquareSet::EMPTY;
        for &step in steps {
            let mut square = from;
            while let Some(next) = square.step(step) {
                covered.insert(next);
                if !slides(piece.role()) || self.piece_at(next).is_some() {
                    break;
                }
                square = next;
            }
        }
        covered
    }
}
