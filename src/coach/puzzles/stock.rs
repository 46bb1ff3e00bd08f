//! The puzzles that ship with the program, and how one is picked.
//!
//! The file holds their number in two bytes, and then five columns, which pack better apart than
//! mixed: the headers, the occupied squares, the pieces, the counters and the moves. A board is
//! that before the opponent's mistake, and a move is its place among the legal ones.

use std::sync::LazyLock;

use rand::{Rng, seq::SliceRandom};

use super::{
    PuzzleTheme, Wanted,
    rating::{LOWEST, STEP},
};
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    coach::{Exercise, ExerciseKind},
};

/// A piece's half-byte is its place here.
const PIECES: &[u8; 12] = b"PNBRQKpnbrqk";
const RIGHTS: &str = "KQkq";
/// The rating, and 16 bits: one for each theme, and then the number of the solver's moves.
const HEADER: usize = 3;
/// The half-moves played, and a byte of the castling rights and the half-move clock.
const COUNTERS: usize = 2;
const THEME_BITS: usize = PuzzleTheme::ALL.len();

static STOCK: LazyLock<Vec<Entry<'static>>> =
    LazyLock::new(|| entries(include_bytes!("stock.bin")).unwrap_or_default());

/// A puzzle whose position has not been unpacked.
pub(super) struct Entry<'a> {
    pub rating: u32,
    pub themes: Vec<PuzzleTheme>,
    /// For each rank from the eighth, a bit for each file.
    occupied: &'a [u8],
    pieces: &'a [u8],
    counters: &'a [u8],
    moves: &'a [u8],
}

pub(super) fn entries(mut file: &[u8]) -> Option<Vec<Entry<'_>>> {
    let count = usize::from(u16::from_le_bytes(file.split_off(..2)?.try_into().ok()?));
    let (headers, boards) = (file.split_off(..HEADER * count)?, file.split_off(..8 * count)?);
    let piece_bytes = |board: &[u8]| {
        board.iter().map(|rank| rank.count_ones() as usize).sum::<usize>().div_ceil(2)
    };
    let mut pieces = file.split_off(..boards.chunks(8).map(piece_bytes).sum())?;
    let mut counters = file.split_off(..COUNTERS * count)?;
    let mut entries = Vec::new();
    for (header, occupied) in headers.chunks(HEADER).zip(boards.chunks(8)) {
        let bits = usize::from(u16::from_le_bytes([header[1], header[2]]));
        let themes = (0..THEME_BITS).filter(|bit| bits >> bit & 1 == 1);
        entries.push(Entry {
            rating: LOWEST + STEP * u32::from(header[0]),
            themes: themes.map(|bit| PuzzleTheme::ALL[bit]).collect(),
            occupied,
            pieces: pieces.split_off(..piece_bytes(occupied))?,
            counters: counters.split_off(..COUNTERS)?,
            moves: file.split_off(..2 * (bits >> THEME_BITS))?,
        });
    }
    Some(entries)
}

/// In an order that does not depend on the move generator.
fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves = Vec::from_iter(position.legal_moves());
    moves.sort_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
    moves
}

impl Entry<'_> {
    fn start(&self) -> Option<Position> {
        let mut codes = self.pieces.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let mut ranks = Vec::new();
        for occupied in self.occupied {
            let (mut rank, mut empty) = (String::new(), 0);
            for file in 0..8 {
                if occupied >> file & 1 == 0 {
                    empty += 1;
                    continue;
                }
                rank.extend(char::from_digit(empty, 10).filter(|_| empty > 0));
                rank.push(char::from(*PIECES.get(usize::from(codes.next()?))?));
                empty = 0;
            }
            rank.extend(char::from_digit(empty, 10).filter(|_| empty > 0));
            ranks.push(rank);
        }
        let &[ply, state] = self.counters else { return None };
        let rights = RIGHTS.char_indices().filter(|(bit, _)| state >> bit & 1 == 1);
        let rights = String::from_iter(rights.map(|(_, right)| right));
        let rights = if rights.is_empty() { "-" } else { &rights };
        let (board, turn) = (ranks.join("/"), ["w", "b"][usize::from(ply % 2)]);
        format!("{board} {turn} {rights} - {} {}", state >> 4, ply / 2 + 1).parse().ok()
    }

    pub fn exercise(&self) -> Option<Exercise> {
        let mut game = Game::new(self.start()?);
        for &place in self.moves {
            game.push(*sorted_moves(game.position()).get(usize::from(place))?);
        }
        let solution = game.moves()[1..].to_vec();
        let mut posed = Game::new(game.positions()[0].clone());
        posed.push(game.moves()[0]);
        let kind = ExerciseKind::Puzzle { rating: self.rating, themes: self.themes.clone() };
        Some(Exercise::new(posed, solution, kind))
    }
}

/// The stock's puzzles of the wanted theme, and those among `more`. All that are at the wanted
/// rating come first, in random order, and then the others, the nearest first.
pub fn puzzles<'a, R: Rng>(
    wanted: Wanted,
    more: &'a [Exercise],
    rng: &mut R,
) -> impl Iterator<Item = Exercise> + use<'a, R> {
    let shipped = STOCK.iter().map(|entry| Some((entry.rating, &entry.themes[..])));
    let mut order = Vec::new();
    for (place, rated) in shipped.chain(more.iter().map(Exercise::rated)).enumerate() {
        if let Some((rating, _)) = rated.filter(|(_, themes)| wanted.takes_themes(themes)) {
            order.push((wanted.miss(rating), place));
        }
    }
    order.shuffle(rng);
    order.sort_by_key(|&(miss, _)| miss);
    order.into_iter().filter_map(move |(_, place)| match STOCK.get(place) {
        Some(entry) => entry.exercise(),
        None => Some(more[place - STOCK.len()].clone()),
    })
}

/// The file for made puzzles. One that it cannot hold, as where a pawn could be taken en passant
/// before the mistake, is left out.
#[cfg_attr(not(feature = "training"), allow(dead_code, reason = "the stock ships ready made"))]
pub fn pack(puzzles: &[Exercise]) -> Vec<u8> {
    let file = |rows: &[[Vec<u8>; 5]]| {
        let mut file = (rows.len() as u16).to_le_bytes().to_vec();
        for column in 0..5 {
            file.extend(rows.iter().flat_map(|row| &row[column]));
        }
        file
    };
    let mut rows = Vec::new();
    for puzzle in puzzles {
        let Some(row) = columns(puzzle) else { continue };
        let alone = file(std::slice::from_ref(&row));
        if entries(&alone).and_then(|entries| entries[0].exercise()).as_ref() == Some(puzzle) {
            rows.push(row);
        }
    }
    file(&rows)
}

fn columns(puzzle: &Exercise) -> Option<[Vec<u8>; 5]> {
    let ((rating, themes), (start, mistake)) = (puzzle.rated()?, puzzle.game.recent_move(0)?);
    let mut bits = (puzzle.solution.len().div_ceil(2) as u16) << THEME_BITS;
    for (bit, theme) in PuzzleTheme::ALL.iter().enumerate() {
        bits |= u16::from(themes.contains(theme)) << bit;
    }
    let [low, high] = bits.to_le_bytes();
    let header = vec![(rating.checked_sub(LOWEST)? / STEP) as u8, low, high];

    let mut placed = Vec::from_iter(start.placed(start.occupied()));
    placed.sort_by_key(|(square, _)| (7 - square.rank(), square.file()));
    let (mut occupied, mut pieces) = (vec![0; 8], vec![0; placed.len().div_ceil(2)]);
    for (place, (square, piece)) in placed.into_iter().enumerate() {
        occupied[usize::from(7 - square.rank())] |= 1 << square.file();
        let code = PIECES.iter().position(|&letter| char::from(letter) == piece.letter())? as u8;
        pieces[place / 2] |= if place % 2 == 0 { code << 4 } else { code };
    }
    let (epd, mut state) = (start.epd(), (start.halfmove_clock() as u8) << 4);
    for (bit, right) in RIGHTS.char_indices() {
        state |= u8::from(epd.split(' ').nth(2)?.contains(right)) << bit;
    }
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &mv in [mistake].iter().chain(&puzzle.solution) {
        moves.push(sorted_moves(&position).iter().position(|&legal| legal == mv)? as u8);
        position.make(mv);
    }
    Some([header, occupied, pieces, vec![start.ply() as u8, state], moves])
}
