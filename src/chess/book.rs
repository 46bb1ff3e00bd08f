//! Polyglot opening books. Their bytes are looked up as they are needed.

use std::{
    io::{self, Read, Seek, SeekFrom},
    sync::{Mutex, PoisonError},
};

use shakmaty::{
    CastlingSide,
    zobrist::{Zobrist64, ZobristValue},
};

use crate::chess::{
    board::{Color, Move, Position, Role, Square, SquareSet},
    game::Game,
};

const ENTRY_BYTES: u64 = 16;
/// How many entries are checked on opening.
const SAMPLES: u64 = 512;
/// No position has more moves, so a longer run of one key is damage.
const MAX_CHOICES: u64 = 1024;

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error("it is damaged or not a Polyglot book: {0}")]
    Damaged(&'static str),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

pub struct Book<R> {
    bytes: Mutex<R>,
    entries: u64,
}

struct BookMove {
    key: u64,
    mv: u16,
    weight: u16,
}

impl<R: Read + Seek> Book<R> {
    pub fn new(mut bytes: R) -> Result<Self, BookError> {
        let size = bytes.seek(SeekFrom::End(0))?;
        if size == 0 {
            return Err(BookError::Damaged("it is empty"));
        } else if size % ENTRY_BYTES != 0 {
            return Err(BookError::Damaged("its size is not a multiple of 16 bytes"));
        }
        let book = Self { bytes: Mutex::new(bytes), entries: size / ENTRY_BYTES };
        let sample = (0..book.entries)
            .step_by(book.entries.div_ceil(SAMPLES) as usize)
            .chain([book.entries - 1]);
        let sample: Vec<BookMove> =
            sample.map(|index| book.entry(index)).collect::<io::Result<_>>()?;
        if !sample.is_sorted_by_key(|entry| entry.key) {
            Err(BookError::Damaged("its entries are out of order"))
        } else if sample
            .iter()
            .all(|entry| entry.mv & 63 == entry.mv >> 6 & 63 || entry.mv >> 12 > 4)
        {
            Err(BookError::Damaged("it holds no moves"))
        } else {
            Ok(book)
        }
    }

    /// The moves to play here, with their weights.
    pub fn choices(&self, game: &Game) -> Result<Vec<(Move, u32)>, BookError> {
        for key in keys(game) {
            let choices = self.find(game, key)?;
            if !choices.is_empty() {
                return Ok(choices);
            }
        }
        Ok(Vec::new())
    }

    fn find(&self, game: &Game, key: u64) -> Result<Vec<(Move, u32)>, BookError> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key { low = middle + 1 } else { high = middle }
        }
        let (mut choices, mut has_illegal) = (Vec::new(), false);
        for index in low..self.entries.min(low + MAX_CHOICES) {
            let entry = self.entry(index)?;
            match decode(game.position(), entry.mv) {
                _ if entry.key != key => break,
                _ if entry.weight == 0 => {}
                Some(mv) => choices.push((mv, entry.weight.into())),
                None => has_illegal = true,
            }
        }
        if has_illegal && choices.is_empty() {
            return Err(BookError::Damaged("its moves for this position are not legal"));
        }
        Ok(choices)
    }

    fn entry(&self, index: u64) -> io::Result<BookMove> {
        let mut source = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = [0; ENTRY_BYTES as usize];
        source.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        source.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(BookMove {
            key: (bits >> 64) as u64,
            mv: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }
}

/// Castling is stored as the king taking its rook, though some books give the king's own step.
fn decode(position: &Position, bits: u16) -> Option<Move> {
    let square = |bits: u16| Square::from_index(usize::from(bits & 63));
    let promotion = ["", "n", "b", "r", "q"].get(usize::from(bits >> 12))?;
    position.parse_uci(&format!("{}{}{promotion}", square(bits >> 6), square(bits)))
}

/// A position that is given without its last move may follow a double step that only a pinned
/// pawn could take. By the rules it is the same position either way, but its key differs.
fn keys(game: &Game) -> Vec<u64> {
    let (position, mut keys) = (game.position(), vec![key(game)]);
    if game.moves().is_empty() && position.en_passant().is_none() {
        let us = position.turn();
        let takers = position.pieces(us, Role::Pawn) & SquareSet::rank(us.relative_rank(4));
        for square in takers.pawn_targets(us) & position.pieces(!us, Role::Pawn).advanced(us) {
            if position.piece_at(square).is_none() && !position.can_take_en_passant(square) {
                keys.push(
                    keys[0] ^ Zobrist64::zobrist_for_en_passant_file(square.to_shakmaty().file()).0,
                );
            }
        }
    }
    keys
}

/// shakmaty's 64-bit keys are those of the Polyglot specification.
fn key(game: &Game) -> u64 {
    let position = game.position();
    let mut key = Zobrist64::default();
    for (square, piece) in position.placed(position.occupied()) {
        key ^= Zobrist64::zobrist_for_piece(square.to_shakmaty(), piece.to_shakmaty());
    }
    for (rook, piece) in position.placed(position.castling_rooks()) {
        let side = CastlingSide::from_king_side(rook.file() > position.king(piece.color()).file());
        key ^= Zobrist64::zobrist_for_castling_right(piece.color().to_shakmaty(), side);
    }
    // The format counts an en-passant capture even by a pinned pawn, and the position does not.
    let passed = game.recent_move(0).and_then(|(before, mv)| {
        let is_double = before.mover(mv).role() == Role::Pawn && mv.from().distance(mv.to()) == 2;
        is_double.then(|| mv.from().offset(before.turn().forward()))
    });
    if let Some(square) = passed.or(position.en_passant())
        && position.is_attacked_by_pawn(square, position.turn())
    {
        key ^= Zobrist64::zobrist_for_en_passant_file(square.to_shakmaty().file());
    }
    if position.turn() == Color::White {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn book(bytes: &[u8]) -> Result<Book<io::Cursor<Vec<u8>>>, BookError> {
        Book::new(io::Cursor::new(bytes.into()))
    }

    fn entry(key: u64, mv: u16, weight: u16) -> [u8; 16] {
        (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
    }

    #[test]
    fn keys_are_those_that_the_specification_lists() {
        for (moves, expected) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e4", 0x823c_9b50_fd11_4196),
            ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
            ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
            ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
        ] {
            assert_eq!(key(&Game::of("", moves)), expected, "{moves}");
        }
    }

    #[test]
    fn a_capture_en_passant_by_a_pinned_pawn_counts_in_the_key() {
        let game = Game::of("4r1k1/8/8/3pP3/8/8/8/4K2R w K d6 0 2", "");
        let book = book(&entry(0x9d87_9668_0a3a_4aa0, 0o0747, 5)).unwrap();
        assert_eq!(book.choices(&game).unwrap()[0].0.uci(false), "h1h5");
    }

    #[test]
    fn castling_and_promotions_are_decoded_and_unweighted_moves_left_out() {
        let game = Game::of("4k3/P7/8/8/8/8/8/4K2R w K -", "");
        let moves = [(0o0407, 3), (0o16070, 2), (0o0405, 0)];
        let bytes = moves.map(|(mv, weight)| entry(key(&game), mv, weight));
        let choices = book(bytes.as_flattened()).unwrap().choices(&game).unwrap();
        let choices: Vec<_> =
            choices.into_iter().map(|(mv, weight)| (mv.uci(false), weight)).collect();
        assert_eq!(choices, [("e1g1".into(), 3), ("a7a8n".into(), 2)]);
    }

    #[test]
    fn damage_is_named() {
        let unsorted = [entry(2, 1, 1), entry(1, 1, 1)];
        for (bytes, cause) in [
            (&[][..], "empty"),
            (&[1; 17], "16 bytes"),
            (&[0; 64], "no moves"),
            (unsorted.as_flattened(), "order"),
        ] {
            assert!(book(bytes).err().unwrap().to_string().contains(cause), "{cause}");
        }
        let start = Game::default();
        assert!(
            book(&entry(key(&start), 1, 1))
                .unwrap()
                .choices(&start)
                .unwrap_err()
                .to_string()
                .contains("not legal")
        );
    }
}
