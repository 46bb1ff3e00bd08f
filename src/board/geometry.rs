//! Steps and difference tables. On a 0x88 board the difference of two squares alone tells which
//! pieces could cover it, and in which direction.

use super::{Color, Piece, Role, Square, SquareSet};

pub(super) const KNIGHT_STEPS: [i8; 8] = [33, 31, 18, 14, -14, -18, -31, -33];
pub(super) const BISHOP_STEPS: [i8; 4] = [17, 15, -15, -17];
pub(super) const ROOK_STEPS: [i8; 4] = [16, 1, -1, -16];
pub(crate) const KING_STEPS: [i8; 8] = [17, 16, 15, 1, -1, -15, -16, -17];

/// For each difference, the step that walks it, or 0 if the squares share no line.
static STEP: [i8; 256] = {
    let mut table = [0; 256];
    let mut ray = 0;
    while ray < 8 * 7 {
        let step = KING_STEPS[ray / 7];
        table[(step * (ray as i8 % 7 + 1)) as u8 as usize] = step;
        ray += 1;
    }
    table
};

/// For each difference, one bit for each piece that attacks across it on an empty board.
static REACH: [u16; 256] = {
    const fn both(role: Role) -> u16 {
        3 << Piece::new(Color::White, role).index()
    }
    let mut table = [0; 256];
    let mut difference = 0;
    while difference < 256 {
        table[difference] = match STEP[difference].abs() {
            1 | 16 => both(Role::Rook) | both(Role::Queen),
            15 | 17 => both(Role::Bishop) | both(Role::Queen),
            _ => 0,
        };
        table[difference] |= match difference as u8 as i8 {
            15 | 17 => both(Role::King) | 1 << Piece::new(Color::White, Role::Pawn).index(),
            -15 | -17 => both(Role::King) | 1 << Piece::new(Color::Black, Role::Pawn).index(),
            1 | -1 | 16 | -16 => both(Role::King),
            14 | 18 | 31 | 33 | -14 | -18 | -31 | -33 => both(Role::Knight),
            _ => 0,
        };
        difference += 1;
    }
    table
};

/// For each square and role, the squares that [`REACH`] covers from there. It picks out of a piece
/// list the few pieces whose rays are worth walking.
static RANGE: [[SquareSet; 6]; 64] = {
    let mut table = [[SquareSet::EMPTY; 6]; 64];
    let mut index = 0;
    while index < 6 * 64 * 64 {
        let (role, from, to) = (index / (64 * 64), index / 64 % 64, Square::from_index(index % 64));
        if reaches(Piece::new(Color::White, Role::ALL[role]), Square::from_index(from), to) {
            table[from][role].insert(to);
        }
        index += 1;
    }
    table
};

const fn difference(from: Square, to: Square) -> usize {
    to.cell().wrapping_sub(from.cell()) & 0xff
}

/// The step that leads from one square to the other, or 0 if they share no line.
pub(crate) fn aligned_step(from: Square, to: Square) -> i8 {
    STEP[difference(from, to)]
}

/// Whether the piece would attack `to` from `from` on an empty board.
pub(super) const fn reaches(piece: Piece, from: Square, to: Square) -> bool {
    REACH[difference(from, to)] >> piece.index() & 1 != 0
}

/// The squares that a piece other than a pawn would attack from here on an empty board.
pub(super) fn range(role: Role, from: Square) -> SquareSet {
    RANGE[from.index()][role.index()]
}

/// A square with its neighbours.
pub(crate) fn surroundings(square: Square) -> SquareSet {
    range(Role::King, square) | SquareSet::of(square)
}
