//! Pawn structure.

use crate::chess::board::{Color, Position, Role, Square, SquareSet};

fn neighbouring_files(file: u8) -> SquareSet {
    [file.wrapping_sub(1), file + 1]
        .into_iter()
        .filter(|&file| file < 8)
        .fold(SquareSet::EMPTY, |set, file| set | SquareSet::file(file))
}

fn enemy_pawns_ahead(position: &Position, color: Color, square: Square, files: SquareSet) -> bool {
    let rank = square.relative(color).rank();
    (position.pieces(!color, Role::Pawn) & files).any(|pawn| pawn.relative(color).rank() > rank)
}

/// Whether no enemy pawn can ever attack a piece of this side on this square.
pub fn is_outpost(position: &Position, color: Color, square: Square) -> bool {
    !enemy_pawns_ahead(position, color, square, neighbouring_files(square.file()))
}

pub fn is_passed(position: &Position, color: Color, square: Square) -> bool {
    is_outpost(position, color, square)
        && !enemy_pawns_ahead(position, color, square, SquareSet::file(square.file()))
}

/// This side's pawns that share a file.
pub fn doubled(position: &Position, color: Color) -> SquareSet {
    let pawns = position.pieces(color, Role::Pawn);
    pawns.filter(|pawn| (pawns & SquareSet::file(pawn.file())).has_several()).collect()
}

/// Those with no other on a file beside them.
pub fn isolated(position: &Position, color: Color) -> SquareSet {
    let pawns = position.pieces(color, Role::Pawn);
    pawns.filter(|pawn| (pawns & neighbouring_files(pawn.file())).is_empty()).collect()
}

/// This side's doubled and isolated pawns.
pub fn weaknesses(position: &Position, color: Color) -> i32 {
    let pawns = position.pieces(color, Role::Pawn);
    let on_file = |file| {
        let count = (pawns & SquareSet::file(file)).size() as i32;
        (count - 1).max(0) + count * i32::from((pawns & neighbouring_files(file)).is_empty())
    };
    (0..8).map(on_file).sum()
}

/// 0 for an open file, plus 1 if this side has a pawn on it, plus 2 if the other has.
pub fn file_state(position: &Position, color: Color, file: u8) -> usize {
    let has_pawn = |color| {
        usize::from(!(position.pieces(color, Role::Pawn) & SquareSet::file(file)).is_empty())
    };
    has_pawn(color) + 2 * has_pawn(!color)
}
