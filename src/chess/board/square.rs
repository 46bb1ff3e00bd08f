//! 0x88 squares.

use std::fmt;

use super::Color;

/// A square of the board. It displays as its name, such as `e4`.
///
/// ```
/// use understudy::{Position, Role, Square};
///
/// let square = Square::parse("e1").expect("a square's name");
/// assert_eq!(Square::at(4, 0), Some(square));
/// assert_eq!(Position::default().piece_at(square).map(|piece| piece.role()), Some(Role::King));
/// assert_eq!(Square::at(8, 0), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// Conversions between the two numberings. A load is cheaper than the arithmetic.
static SQUARES: [Square; 64] = {
    let (mut table, mut index) = ([Square(0); 64], 0);
    while index < 64 {
        table[index] = Square((index + (index & 56)) as u8);
        index += 1;
    }
    table
};
static INDICES: [u8; 256] = {
    let (mut table, mut cell) = ([0; 256], 0);
    while cell < 256 {
        table[cell] = ((cell + (cell & 7)) >> 1 & 63) as u8;
        cell += 1;
    }
    table
};

impl Square {
    pub(crate) const fn new(file: u8, rank: u8) -> Self {
        Self::from_0x88(rank << 4 | file)
    }

    pub(super) const fn from_0x88(bits: u8) -> Self {
        Self(bits & 0x77)
    }

    /// The inverse of [`Self::index`].
    pub(crate) const fn from_index(index: usize) -> Self {
        SQUARES[index & 63]
    }

    /// The square on this file and rank, each from 0 to 7.
    pub const fn at(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self::new(file, rank)) } else { None }
    }

    /// The square of this name, such as `e4`.
    pub fn parse(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The file, from 0 for a to 7 for h.
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for the first to 7 for the eighth.
    pub const fn rank(self) -> u8 {
        self.0 >> 4 & 7
    }

    /// The place in the 128-cell board. The mask lets the compiler drop bounds checks.
    pub(super) const fn cell(self) -> usize {
        (self.0 & 0x7f) as usize
    }

    /// Its 0x88 byte.
    pub(super) const fn bits(self) -> u8 {
        self.0
    }

    /// The place in a dense table of 64, from a1 to h8.
    pub(crate) const fn index(self) -> usize {
        (INDICES[self.0 as usize] & 63) as usize
    }

    /// The square one 0x88 step away, unless that is off the board.
    pub(crate) const fn step(self, step: i8) -> Option<Self> {
        let next = self.0.wrapping_add_signed(step);
        if next & 0x88 == 0 { Some(Self(next)) } else { None }
    }

    /// Like [`Self::step`], for a step that is known to stay on the board.
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The square as this side sees it: mirrored top to bottom for Black.
    pub(crate) const fn relative(self, color: Color) -> Self {
        Self(self.0 ^ (0x70 * color as u8))
    }

    /// The number of king moves between two squares.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The number of rook steps to the four centre squares, from 0 to 6.
    pub(crate) fn centre_distance(self) -> u8 {
        let outward = |line: u8| line.max(7 - line) - 4;
        outward(self.file()) + outward(self.rank())
    }

    pub(crate) const fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
