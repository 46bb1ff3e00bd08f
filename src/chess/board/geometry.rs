//! Steps and difference tables. On a 0x88 board the difference of two squares alone tells which
//! pieces could cover it, and in which direction.

use super::{Color, Move, MoveKind, Piece, Role, Square, SquareSet};

pub(super) const BISHOP_STEPS: [i8; 4] = [17, 15, -15, -17];
pub(super) const ROOK_STEPS: [i8; 4] = [16, 1, -1, -16];
pub(super) const KNIGHT_STEPS: [i8; 8] = [33, 31, 18, 14, -14, -18, -31, -33];
pub const KING_STEPS: [i8; 8] = [17, 16, 15, 1, -1, -15, -16, -17];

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

/// For each difference, the squares that lie between, as they would if the first square were a1.
static BETWEEN: [SquareSet; 256] = {
    let mut table = [SquareSet::EMPTY; 256];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (Square::from_index(pair / 64), Square::from_index(pair % 64));
        let step = STEP[difference(from, to)];
        let (mut passed, mut square) = (SquareSet::EMPTY, from.offset(step));
        while step != 0 && square.cell() != to.cell() {
            passed.insert(square);
            square = square.offset(step);
        }
        table[difference(from, to)] = passed.rotated(64 - from.index());
        pair += 1;
    }
    table
};

/// For each square, what each of [`KING_STEPS`] leads through on an empty board, and then nothing.
static RAYS: [[SquareSet; 9]; 64] = {
    let mut table = [[SquareSet::EMPTY; 9]; 64];
    let mut ray = 0;
    while ray < 64 * 8 {
        let mut square = Square::from_index(ray / 8);
        while let Some(next) = square.step(KING_STEPS[ray % 8]) {
            table[ray / 8][ray % 8].insert(next);
            square = next;
        }
        ray += 1;
    }
    table
};

/// For each difference, the place of its [`STEP`] in [`KING_STEPS`], or 8 if it has none.
static DIRECTION: [u8; 256] = {
    let (mut table, mut difference) = ([8; 256], 0);
    while difference < 256 {
        if STEP[difference] != 0 {
            table[difference] = direction(STEP[difference]) as u8;
        }
        difference += 1;
    }
    table
};

/// For each square and each of [`KING_STEPS`], the moves of one to eight steps.
static ALONG: [[[Move; 8]; 8]; 64] = {
    let mut table = [[[Move::NONE; 8]; 8]; 64];
    let mut index = 0;
    while index < 64 * 8 * 8 {
        let (from, ray, steps) = (Square::from_index(index / 64), index / 8 % 8, index % 8);
        let to = from.offset(KING_STEPS[ray].wrapping_mul(steps as i8 + 1));
        table[from.index()][ray][steps] = Move::new(from, to, MoveKind::Normal);
        index += 1;
    }
    table
};

const fn difference(from: Square, to: Square) -> usize {
    to.bits().wrapping_sub(from.bits()) as usize
}

/// The step that leads from one square to the other, or 0 if they share no line.
pub fn aligned_step(from: Square, to: Square) -> i8 {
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

/// The squares between two that share a line; none if they share none.
#[inline(always)]
pub(super) fn between(from: Square, to: Square) -> SquareSet {
    BETWEEN[difference(from, to)].rotated(from.index())
}

/// The squares from one square through another, to the edge; none if they share no line.
#[inline(always)]
pub(super) fn line(from: Square, through: Square) -> SquareSet {
    RAYS[from.index()][usize::from(DIRECTION[difference(from, through)].min(8))]
}

/// The squares that a step leads through, as far as the first of `occupied`.
#[inline(always)]
pub(super) fn ray(from: Square, step: i8, occupied: SquareSet) -> SquareSet {
    let squares = RAYS[from.index()][direction(step)];
    let blockers = squares & occupied;
    squares & if step > 0 { blockers.up_to_first() } else { blockers.down_to_last() }
}

/// The moves of one to eight steps. Those that leave the board are nonsense.
#[inline(always)]
pub(super) fn along(from: Square, step: i8) -> [Move; 8] {
    ALONG[from.index()][direction(step)]
}

/// A step's place in [`KING_STEPS`].
#[inline(always)]
const fn direction(step: i8) -> usize {
    match step {
        17 => 0,
        16 => 1,
        15 => 2,
        1 => 3,
        -1 => 4,
        -15 => 5,
        -16 => 6,
        _ => 7,
    }
}

/// All that these steps lead through, each as far as the first of `occupied`.
#[inline(always)]
pub(super) fn slide(from: Square, [a, b, c, d]: [i8; 4], occupied: SquareSet) -> SquareSet {
    ray(from, a, occupied)
        | ray(from, b, occupied)
        | ray(from, c, occupied)
        | ray(from, d, occupied)
}

/// A square with its neighbours.
pub fn surroundings(square: Square) -> SquareSet {
    range(Role::King, square) | SquareSet::of(square)
}
