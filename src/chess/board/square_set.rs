//! Sets of squares.

use std::ops::{BitAnd, BitOr, BitXorAssign, Sub};

use super::{Color, Square};

/// A list of squares in one word. It serves as the piece lists, whose order therefore does not
/// depend on the moves that led to the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareSet(u64);

impl SquareSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// The squares that this side's pawns would attack from these.
    pub const fn pawn_targets(self, color: Color) -> Self {
        let beside = (self.0 & !Self::file(0).0) >> 1 | (self.0 & !Self::file(7).0) << 1;
        Self(beside).advanced(color)
    }

    /// These squares and their neighbours.
    pub const fn grown(self) -> Self {
        let wide = self.0 | (self.0 & !Self::file(0).0) >> 1 | (self.0 & !Self::file(7).0) << 1;
        Self(wide | wide << 8 | wide >> 8)
    }

    /// The squares one rank on from these, as this side goes.
    pub const fn advanced(self, color: Color) -> Self {
        Self(if matches!(color, Color::White) { self.0 << 8 } else { self.0 >> 8 })
    }

    /// Each square this many places on, from h8 round to a1.
    pub(super) const fn rotated(self, places: usize) -> Self {
        Self(self.0.rotate_left(places as u32))
    }

    /// Every square from a1 to the first of these, or to h8 if there is none.
    pub(super) const fn up_to_first(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(1))
    }

    /// Every square from h8 to the last of these, or to a1 if there is none.
    pub(super) const fn down_to_last(self) -> Self {
        Self((i64::MIN >> (self.0 | 1).leading_zeros()) as u64)
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether a short step leads to one of these. One that leaves the board comes round it.
    #[inline(always)]
    pub(super) const fn contains_step(self, from: Square, step: i8) -> bool {
        let files = ((step + 4) & 7) - 4;
        self.rotated(64 - from.index()).0 >> (((step + files) / 2) & 63) & 1 != 0
    }

    pub const fn insert(&mut self, square: Square) {
        self.0 |= Self::of(square).0;
    }

    /// Without a branch.
    pub(super) const fn insert_if(&mut self, condition: bool, square: Square) {
        self.0 |= (condition as u64) << square.index();
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }
}

impl Iterator for SquareSet {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for SquareSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitXorAssign for SquareSet {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
