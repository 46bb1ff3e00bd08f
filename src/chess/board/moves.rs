//! 16-bit moves.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Role, Square};

/// Above the 271 moves of the richest position known, reachable or not, and the 24 slots that
/// the generator claims beyond them.
pub const MAX_MOVES: usize = 296;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A move. Castling is held as the king taking its own rook.
///
/// ```
/// use understudy::{Game, Role};
///
/// let mut game = Game::new("k7/4P3/8/8/8/8/8/4K2R w K -".parse()?);
/// let promotion = game.play("e8=N")?;
/// assert_eq!(format!("{} to {}", promotion.from(), promotion.to()), "e7 to e8");
/// assert_eq!(promotion.promotion(), Some(Role::Knight));
/// game.step_back();
/// let castle = game.play("O-O")?;
/// assert!(castle.is_castle() && castle.to().to_string() == "h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Each byte is a 0x88 square. The off-board bits of the low byte hold the kind, and those of
// the high byte the promotion.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Move(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Normal = 0x00,
    Castle = 0x08,
    EnPassant = 0x80,
    Promotion = 0x88,
}

impl Move {
    /// No move, or a pass.
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self(from.bits() as u16 | (to.bits() as u16) << 8 | kind as u16)
    }

    /// An ordinary move by one 0x88 step.
    #[inline(always)]
    pub(super) const fn stepping(from: Square, step: i8) -> Self {
        Self((from.bits() as u16 * 0x0101).wrapping_add((step as u16) << 8))
    }

    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Self {
        let bits = match role {
            Role::Knight => 0x0800,
            Role::Bishop => 0x8000,
            Role::Rook => 0x8800,
            _ => 0,
        };
        Self(Self::new(from, to, MoveKind::Promotion).0 | bits)
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        Square::from_0x88(self.0 as u8)
    }

    /// The target square; for castling, the rook's.
    pub const fn to(self) -> Square {
        Square::from_0x88((self.0 >> 8) as u8)
    }

    pub(crate) const fn kind(self) -> MoveKind {
        match self.0 & 0x88 {
            0x00 => MoveKind::Normal,
            0x08 => MoveKind::Castle,
            0x80 => MoveKind::EnPassant,
            _ => MoveKind::Promotion,
        }
    }

    /// What a pawn becomes.
    pub const fn promotion(self) -> Option<Role> {
        match self.0 & 0x8888 {
            0x0088 => Some(Role::Queen),
            0x0888 => Some(Role::Knight),
            0x8088 => Some(Role::Bishop),
            0x8888 => Some(Role::Rook),
            _ => None,
        }
    }

    /// Whether it castles.
    pub const fn is_castle(self) -> bool {
        matches!(self.kind(), MoveKind::Castle)
    }

    /// For castling: whether it is towards the h-file.
    pub(crate) const fn is_kingside(self) -> bool {
        self.to().file() > self.from().file()
    }

    /// For castling: where the king and the rook end up.
    pub(crate) const fn castled_squares(self) -> (Square, Square) {
        let (king, rook) = if self.is_kingside() { (6, 5) } else { (2, 3) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// Where the moving piece ends up; for castling, the king.
    pub(crate) const fn landing(self) -> Square {
        if self.is_castle() { self.castled_squares().0 } else { self.to() }
    }

    /// The square of the piece that the move takes, if it takes one.
    pub(crate) const fn victim_square(self) -> Square {
        match self.kind() {
            MoveKind::EnPassant => Square::new(self.to().file(), self.from().rank()),
            _ => self.to(),
        }
    }

    pub(crate) fn uci_target(self, chess960: bool) -> Square {
        let orthodox = self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        if orthodox && !chess960 { self.landing() } else { self.to() }
    }

    /// The move in UCI notation. Castling is king-takes-rook if `chess960` is set, and wherever
    /// the king's own move would not identify it.
    pub fn uci(self, chess960: bool) -> String {
        if self == Self::NONE {
            return "0000".into();
        }
        let mut text = format!("{}{}", self.from(), self.uci_target(chess960));
        text.extend(self.promotion().map(|role| role.letter().to_ascii_lowercase()));
        text
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.uci(true))
    }
}
