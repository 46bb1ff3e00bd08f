//! Colours, roles and pieces.

use std::{fmt, ops::Not};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The 0x88 step of this side's pawns.
    pub(crate) const fn forward(self) -> i8 {
        16 - 32 * self as i8
    }

    /// Counts ranks from this side's end of the board.
    pub(crate) const fn relative_rank(self, rank: u8) -> u8 {
        rank ^ (7 * self as u8)
    }

    /// Turns a value for White into one for this side, or back.
    pub(crate) const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A kind of piece, without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The upper-case letter of SAN.
    pub(crate) const fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    pub(crate) const fn slides(self) -> bool {
        matches!(self, Self::Bishop | Self::Rook | Self::Queen)
    }

    /// The textbook value in centipawns. A king is never traded, so it has none.
    pub(crate) const fn value(self) -> i32 {
        static VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];
        VALUES[self.index()]
    }
}

/// A role with a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(Code);

/// An enum, so that `Option<Piece>` is one byte and tables of twelve need no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum Code {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

impl Piece {
    pub(crate) const COUNT: usize = 12;

    #[rustfmt::skip]
    pub(crate) const fn new(color: Color, role: Role) -> Self {
        use Code::*;
        Self(match role.index() * 2 + color.index() {
            0 => WhitePawn, 1 => BlackPawn, 2 => WhiteKnight, 3 => BlackKnight,
            4 => WhiteBishop, 5 => BlackBishop, 6 => WhiteRook, 7 => BlackRook,
            8 => WhiteQueen, 9 => BlackQueen, 10 => WhiteKing, _ => BlackKing,
        })
    }

    /// Whose piece it is.
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What kind of piece it is.
    pub const fn role(self) -> Role {
        match self.index() >> 1 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter of FEN: upper case for White.
    pub(crate) const fn letter(self) -> char {
        match self.color() {
            Color::White => self.role().letter(),
            Color::Black => self.role().letter().to_ascii_lowercase(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| Self::new(color, role))
    }
}
