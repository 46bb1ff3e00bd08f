//! Reading and writing FEN, X-FEN and Shredder-FEN.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use super::{Color, Piece, Position, Role, Square, SquareSet, zobrist};
use crate::chess::text::excerpt;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MAX_COUNTER: u32 = 1_000_000;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There are not four to six fields.
    #[error("a FEN has 4 to 6 fields (board, side, castling, en passant, counters), not {0}")]
    FieldCount(usize),
    /// The board has not eight ranks.
    #[error("the board needs 8 ranks, not {0}")]
    RankCount(usize),
    /// This rank, counted from 1, has not eight squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// A character of the board is neither a piece nor a count.
    #[error("{0:?} is neither a piece nor a count of empty squares")]
    UnknownPiece(char),
    /// A field after the board cannot be read.
    #[error("'{text}' is not a valid {field}")]
    Field {
        /// What was expected.
        field: &'static str,
        /// What stood there.
        text: String,
    },
    /// A side has no king, or several.
    #[error("{0} needs exactly one king, not {1}")]
    KingCount(Color, usize),
    /// A pawn stands on the first or last rank.
    #[error("the pawn on {0} is on the first or last rank")]
    PawnOnBackRank(Square),
    /// A side has more than eight pawns.
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    /// A side has more than sixteen pieces.
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    /// The side that is not to move is in check.
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
}

fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::Field { field, text: excerpt(text) }
}

impl Default for Position {
    fn default() -> Self {
        START.parse().expect("the standard start is valid")
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let ([board, turn, castling, en_passant, counters @ ..], ..=6) =
            (fields.as_slice(), fields.len())
        else {
            return Err(FenError::FieldCount(fields.len()));
        };
        let mut position = Self::empty();
        position.read_board(board)?;
        position.read_turn(turn)?;
        position.validate()?;
        position.read_castling(castling)?;
        position.read_en_passant(en_passant)?;
        position.read_counters(counters)?;
        Ok(position)
    }
}

impl Position {
    fn read_board(&mut self, board: &str) -> Result<(), FenError> {
        let rows: Vec<&str> = board.split('/').collect();
        if rows.len() != 8 {
            return Err(FenError::RankCount(rows.len()));
        }
        for (row, rank) in rows.into_iter().zip((0..8).rev()) {
            let mut file = 0;
            for letter in row.chars() {
                if file >= 8 {
                    return Err(FenError::RankLength(rank + 1));
                } else if let '1'..='9' = letter {
                    file += letter as u8 - b'0';
                } else {
                    let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
                    self.add(piece, Square::new(file, rank));
                    file += 1;
                }
            }
            if file != 8 {
                return Err(FenError::RankLength(rank + 1));
            }
        }
        Ok(())
    }

    fn read_turn(&mut self, turn: &str) -> Result<(), FenError> {
        match turn {
            "w" | "W" => {}
            "b" | "B" => {
                self.turn = Color::Black;
                self.state.hash ^= zobrist::BLACK_TO_MOVE;
            }
            _ => return Err(bad_field("side to move (w or b)", turn)),
        }
        Ok(())
    }

    fn validate(&mut self) -> Result<(), FenError> {
        for color in Color::ALL {
            let kings = self.pieces(color, Role::King);
            self.kings[color.index()] = (kings.first().filter(|_| !kings.has_several()))
                .ok_or(FenError::KingCount(color, kings.size()))?;
            if self.pieces(color, Role::Pawn).size() > 8 {
                return Err(FenError::TooManyPawns(color));
            }
            if self.side(color).size() > 16 {
                return Err(FenError::TooManyPieces(color));
            }
        }
        let back_ranks = SquareSet::rank(0) | SquareSet::rank(7);
        if let Some(pawn) = (self.role(Role::Pawn) & back_ranks).first() {
            return Err(FenError::PawnOnBackRank(pawn));
        }
        if self.is_attacked(self.king(!self.turn), self.turn) {
            return Err(FenError::WaitingSideInCheck(!self.turn));
        }
        self.state.checkers = self.attackers(self.king(self.turn), self.side(!self.turn));
        Ok(())
    }

    /// The rooks on one side of a king that stands on its first rank.
    fn rooks_beside_king(&self, color: Color, kingside: bool) -> SquareSet {
        let (king, home) = (self.king(color), color.relative_rank(0));
        (self.pieces(color, Role::Rook) & SquareSet::rank(home))
            .filter(|rook| king.rank() == home && (rook.file() > king.file()) == kingside)
            .collect()
    }

    fn outermost_rook(&self, color: Color, kingside: bool) -> Option<Square> {
        let rooks = self.rooks_beside_king(color, kingside);
        if kingside { rooks.last() } else { rooks.first() }
    }

    fn read_castling(&mut self, rights: &str) -> Result<(), FenError> {
        for letter in rights.chars().filter(|_| rights != "-") {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let rook = match letter.to_ascii_lowercase() {
                'k' => self.outermost_rook(color, true),
                'q' => self.outermost_rook(color, false),
                file @ 'a'..='h' => Some(Square::new(file as u8 - b'a', color.relative_rank(0))),
                _ => return Err(bad_field("set of castling rights", rights)),
            };
            let Some(rook) = rook else { continue };
            let rooks = self.rooks_beside_king(color, rook.file() > self.king(color).file());
            if rooks.contains(rook) && (rooks & self.state.castling_rooks).is_empty() {
                self.state.castling_rooks.insert(rook);
            }
        }
        self.state.hash ^= zobrist::castling(self.state.castling_rooks);
        Ok(())
    }

    /// Drops the rights that standard chess cannot have. `K` with the rook on g1 is a right in
    /// Chess960, and a slip anywhere else.
    pub(crate) fn without_chess960_castling(mut self) -> Self {
        let dropped = self.unorthodox_rooks();
        self.state.castling_rooks ^= dropped;
        self.state.hash ^= zobrist::castling(dropped);
        self
    }

    /// Reads a FEN. Unless `chess960` is set or the rights name files, `KQkq` mean the rooks in
    /// the corners and the king on the e-file.
    #[doc(hidden)]
    pub fn from_fen(fen: &str, chess960: bool) -> Result<Self, FenError> {
        let position: Self = fen.parse()?;
        let rights = fen.split_whitespace().nth(2).unwrap_or_default();
        let names_files = rights.chars().any(|letter| !"KQkq-".contains(letter));
        Ok(if chess960 || names_files { position } else { position.without_chess960_castling() })
    }

    fn read_en_passant(&mut self, text: &str) -> Result<(), FenError> {
        if text == "-" {
            return Ok(());
        }
        let square = Square::parse(&text.to_ascii_lowercase())
            .ok_or_else(|| bad_field("en-passant square", text))?;
        let forward = self.turn.forward();
        if self.turn.relative_rank(square.rank()) == 5
            && self.pieces(!self.turn, Role::Pawn).contains(square.offset(-forward))
            && self.piece_at(square).is_none()
            && self.piece_at(square.offset(forward)).is_none()
        {
            self.offer_en_passant(square);
        }
        Ok(())
    }

    fn read_counters(&mut self, counters: &[&str]) -> Result<(), FenError> {
        let read = |index: usize, field| {
            counters.get(index).map_or(Ok(0), |text| {
                let count = text.parse().ok().filter(|&count| count <= MAX_COUNTER);
                count.ok_or_else(|| bad_field(field, text))
            })
        };
        let clock: u32 = read(0, "half-move clock (0 to 1000000)")?;
        self.state.halfmove_clock = clock.try_into().unwrap_or(u16::MAX);
        self.ply = 2 * (read(1, "move number (0 to 1000000)")?.max(1) - 1) + self.turn as u32;
        Ok(())
    }

    /// The first four fields of the FEN.
    pub(crate) fn epd(&self) -> String {
        let mut text = String::new();
        for rank in (0..8).rev() {
            let row: Vec<_> = (0..8).map(|file| self.piece_at(Square::new(file, rank))).collect();
            for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
                text.push(run[0].map_or((b'0' + run.len() as u8) as char, Piece::letter));
            }
            text.push(if rank == 0 { ' ' } else { '/' });
        }
        text.push_str(["w ", "b "][self.turn.index()]);
        for color in Color::ALL {
            text.extend([true, false].into_iter().filter_map(|side| self.right(color, side)));
        }
        if self.castling_rooks().is_empty() {
            text.push('-');
        }
        match self.state.en_passant {
            Some(square) => write!(text, " {square}").expect("a String takes any text"),
            None => text.push_str(" -"),
        }
        text
    }

    /// A castling right as X-FEN writes it: by file only where `K` or `Q` would mislead.
    fn right(&self, color: Color, kingside: bool) -> Option<char> {
        let rook = (self.rooks_beside_king(color, kingside) & self.castling_rooks()).first()?;
        let letter = match (self.outermost_rook(color, kingside) == Some(rook), kingside) {
            (true, true) => 'k',
            (true, false) => 'q',
            (false, _) => rook.file_letter(),
        };
        Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.epd(), self.halfmove_clock(), self.move_number())
    }
}
