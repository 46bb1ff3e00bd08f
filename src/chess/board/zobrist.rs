//! Hash keys.

use super::{Piece, Square, SquareSet};

/// SplitMix64's output for this index.
const fn key(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const CASTLING_ROW: usize = Piece::COUNT;
const EN_PASSANT_ROW: usize = Piece::COUNT + 1;
const ROWS: usize = Piece::COUNT + 2;

static KEYS: [[u64; 128]; ROWS] = {
    let mut keys = [[0; 128]; ROWS];
    let mut index = 0;
    while index < ROWS * 128 {
        keys[index / 128][index % 128] = key(index);
        index += 1;
    }
    keys
};

pub(super) const BLACK_TO_MOVE: u64 = key(ROWS * 128);

pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.cell()]
}

/// Summed for each piece on the board.
pub(super) fn count(piece: Piece) -> u32 {
    KEYS[piece.index()][0] as u32
}

pub(super) fn castling(rooks: SquareSet) -> u64 {
    rooks.fold(0, |hash, rook| hash ^ KEYS[CASTLING_ROW][rook.cell()])
}

pub(super) fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[EN_PASSANT_ROW][square.cell()])
}
