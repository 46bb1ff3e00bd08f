//! Who attacks what.

use super::{
    Color, KING_STEPS, Piece, Position, Role, Square, SquareSet, aligned_step,
    geometry::{BISHOP_STEPS, KNIGHT_STEPS, ROOK_STEPS, range, reaches, surroundings},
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
        reaches(piece, from, to) && (!piece.role().slides() || self.is_clear(from, to))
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

    /// The pawns, knights and kings of both sides that attack a square.
    #[inline]
    fn steppers(&self, target: Square) -> SquareSet {
        let pawns =
            |by: Color| SquareSet::of(target).pawn_targets(!by) & self.pieces(by, Role::Pawn);
        let others = |role| range(role, target) & self.role(role);
        pawns(Color::White) | pawns(Color::Black) | others(Role::Knight) | others(Role::King)
    }

    /// The sliders of both sides that would attack a square if nothing stood in their way.
    #[inline]
    fn aiming_at(&self, target: Square) -> SquareSet {
        let like = |role| range(role, target) & (self.role(role) | self.role(Role::Queen));
        like(Role::Bishop) | like(Role::Rook)
    }

    #[inline]
    pub(crate) fn is_attacked(&self, target: Square, by: Color) -> bool {
        !(self.steppers(target) & self.side(by)).is_empty()
            || (self.aiming_at(target) & self.side(by)).any(|from| self.is_clear(target, from))
    }

    /// Those of these pieces that attack a square.
    #[inline]
    pub(crate) fn attackers(&self, target: Square, among: SquareSet) -> SquareSet {
        let sliders = (self.aiming_at(target) & among).filter(|&from| self.is_clear(target, from));
        self.steppers(target) & among | sliders.collect()
    }

    /// How many of this side's pieces attack the squares round the other's king; its pawns
    /// count as one.
    #[inline]
    pub(crate) fn king_attackers(&self, by: Color) -> usize {
        let zone = surroundings(self.king(!by));
        let bears_on_zone = |&(from, piece): &(Square, Piece)| {
            (range(piece.role(), from) & zone)
                .any(|to| !piece.role().slides() || self.is_clear(from, to))
        };
        self.placed(self.non_pawn_pieces(by)).filter(bears_on_zone).count()
            + usize::from(!(self.pawn_coverage(by) & zone).is_empty())
    }

    /// The squares from which a piece of this role and of the side to move would give check.
    /// Discovered checks are not counted.
    pub(crate) fn checking_squares(&self) -> [SquareSet; 6] {
        let (them, king) = (!self.turn, self.king(!self.turn));
        let [bishop, rook] =
            [Role::Bishop, Role::Rook].map(|role| self.coverage(Piece::new(them, role), king));
        let (pawn, knight) = (SquareSet::of(king).pawn_targets(them), range(Role::Knight, king));
        [pawn, knight, bishop, rook, bishop | rook, SquareSet::EMPTY]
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
            .filter(|&(square, piece)| piece.role().slides() && reaches(piece, square, target))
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
        for from in self.aiming_at(king) & self.side(!color) {
            if let Some((shield, piece)) = self.first_along(king, aligned_step(king, from))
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
                if !piece.role().slides() || self.piece_at(next).is_some() {
                    break;
                }
                square = next;
            }
        }
        covered
    }
}
