//! A position and what can be read from it.

use super::{Color, Move, MoveKind, Piece, Role, Square, SquareSet, zobrist};

/// A position of chess or Chess960, without its history.
///
/// It parses from FEN and displays as FEN; the default is the standard start.
///
/// ```
/// use understudy::Position;
///
/// let position: Position = "7k/8/6K1/8/8/8/8/R7 w - -".parse()?;
/// assert_eq!(position.legal_moves().count(), 20);
/// assert_eq!(position.to_string(), "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
/// # Ok::<(), understudy::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    cells: [Option<Piece>; 128],
    by_role: [SquareSet; 6],
    by_color: [SquareSet; 2],
    pub(super) kings: [Square; 2],
    pub(super) turn: Color,
    /// Half-moves since White's first move.
    pub(super) ply: u32,
    pub(super) state: State,
}

/// What a move changes that cannot be worked out backwards, or not cheaply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub hash: u64,
    pub pawn_hash: u64,
    /// Of each side's pieces other than pawns.
    pub piece_hash: [u64; 2],
    /// Of how many there are of each piece.
    pub material_hash: u32,
    pub castling_rooks: SquareSet,
    pub checkers: SquareSet,
    /// Set only where the capture is legal, so that equal positions hash alike.
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
}

impl Position {
    pub(super) fn empty() -> Self {
        Self {
            cells: [None; 128],
            by_role: [SquareSet::EMPTY; 6],
            by_color: [SquareSet::EMPTY; 2],
            kings: [Square::new(0, 0); 2],
            turn: Color::White,
            ply: 0,
            state: State::default(),
        }
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on a square.
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cells[square.cell()]
    }

    /// Whether the side to move is in check.
    pub const fn in_check(&self) -> bool {
        !self.state.checkers.is_empty()
    }

    pub(crate) const fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    pub(crate) const fn side(&self, color: Color) -> SquareSet {
        self.by_color[color.index()]
    }

    pub(crate) const fn role(&self, role: Role) -> SquareSet {
        self.by_role[role.index()]
    }

    pub(crate) fn pieces(&self, color: Color, role: Role) -> SquareSet {
        self.side(color) & self.role(role)
    }

    /// A side's knights, bishops, rooks and queens.
    pub(crate) fn non_pawn_pieces(&self, color: Color) -> SquareSet {
        self.side(color) - self.role(Role::Pawn) - self.role(Role::King)
    }

    pub(crate) fn occupied(&self) -> SquareSet {
        self.by_color[0] | self.by_color[1]
    }

    /// The pieces that stand on these squares.
    pub(crate) fn placed(&self, squares: SquareSet) -> impl Iterator<Item = (Square, Piece)> {
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    #[inline(always)]
    fn material(&self, color: Color) -> i32 {
        Role::ALL.iter().map(|&role| role.value() * self.pieces(color, role).size() as i32).sum()
    }

    /// By how much this side's material is the greater.
    #[inline(always)]
    pub(crate) fn material_lead(&self, color: Color) -> i32 {
        self.material(color) - self.material(!color)
    }

    /// How much is left to fight with: 24 at the start, 0 with only kings and pawns.
    pub(crate) fn phase(&self) -> i32 {
        let minors = (self.role(Role::Knight) | self.role(Role::Bishop)).size();
        (minors + 2 * self.role(Role::Rook).size() + 4 * self.role(Role::Queen).size()).min(24)
            as i32
    }

    pub(crate) const fn hash(&self) -> u64 {
        self.state.hash
    }

    pub(crate) const fn pawn_hash(&self) -> u64 {
        self.state.pawn_hash
    }

    pub(crate) const fn material_hash(&self) -> u32 {
        self.state.material_hash
    }

    pub(crate) const fn piece_hash(&self, color: Color) -> u64 {
        self.state.piece_hash[color.index()]
    }

    pub(crate) const fn castling_rooks(&self) -> SquareSet {
        self.state.castling_rooks
    }

    /// The square on which a pawn can legally be taken en passant.
    pub(crate) const fn en_passant(&self) -> Option<Square> {
        self.state.en_passant
    }

    pub(crate) const fn halfmove_clock(&self) -> u16 {
        self.state.halfmove_clock
    }

    pub(crate) const fn ply(&self) -> u32 {
        self.ply
    }

    pub(crate) const fn move_number(&self) -> u32 {
        self.ply / 2 + 1
    }

    /// The piece that makes a move of this position.
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::new(self.turn, Role::King))
    }

    /// The role that a move of this position takes.
    pub(crate) fn victim(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::Castle => None,
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => self.piece_at(mv.to()).map(Piece::role),
        }
    }

    /// Whether a move is a capture or a promotion.
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        match mv.kind() {
            MoveKind::Normal => self.piece_at(mv.to()).is_some(),
            MoveKind::Castle => false,
            MoveKind::EnPassant | MoveKind::Promotion => true,
        }
    }

    /// Whether no series of moves can mate: a lone knight, or bishops all on one colour.
    pub(crate) fn has_insufficient_material(&self) -> bool {
        if !(self.role(Role::Pawn) | self.role(Role::Rook) | self.role(Role::Queen)).is_empty() {
            return false;
        }
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        let dark = bishops.filter(|square| square.is_dark()).count();
        !(knights | bishops).has_several()
            || knights.is_empty() && (dark == 0 || dark == bishops.size())
    }

    /// Whether this side could still mate, with the other's help.
    pub(crate) fn has_mating_material(&self, color: Color) -> bool {
        let own = self.side(color) - self.role(Role::King);
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        if own.is_empty() {
            false
        } else if own == own & knights && !own.has_several() {
            // The king must be hemmed in by its own piece, and a queen there could take the knight.
            !(self.side(!color) - self.role(Role::King) - self.role(Role::Queen)).is_empty()
        } else if own == own & bishops {
            let dark = bishops.filter(|square| square.is_dark()).count();
            dark > 0 && dark < bishops.size() || !(knights | self.role(Role::Pawn)).is_empty()
        } else {
            true
        }
    }

    pub(crate) const fn has_bare_king(&self, color: Color) -> bool {
        !self.side(color).has_several()
    }

    /// The board in letters, with this side at the bottom.
    #[doc(hidden)]
    pub fn diagram(&self, near: Color) -> String {
        let line = |place: u8| near.relative_rank(place);
        let row = |rank: u8| {
            let letters = (0..8).map(|file| {
                self.piece_at(Square::new(line(file), rank)).map_or('.', Piece::letter)
            });
            format!(
                "{} {}\n",
                rank + 1,
                letters.flat_map(|letter| [' ', letter]).collect::<String>()
            )
        };
        let files: String =
            (0..8).flat_map(|file| [' ', Square::new(line(file), 0).file_letter()]).collect();
        format!("{}  {files}", (0..8).rev().map(line).map(row).collect::<String>())
    }

    /// Whether some castling right needs the rules of Chess960.
    pub(crate) fn needs_chess960(&self) -> bool {
        !self.unorthodox_rooks().is_empty()
    }

    /// The rooks whose castling right standard chess cannot have.
    pub(super) fn unorthodox_rooks(&self) -> SquareSet {
        let is_unorthodox = |&(rook, piece): &(Square, Piece)| {
            self.king(piece.color()).file() != 4 || !matches!(rook.file(), 0 | 7)
        };
        self.placed(self.castling_rooks()).filter(is_unorthodox).map(|(rook, _)| rook).collect()
    }

    /// Puts a piece on an empty square, leaving the hashes alone.
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.cells[square.cell()] = Some(piece);
        self.toggle_lists(piece, SquareSet::of(square));
    }

    /// Takes a piece off its square, leaving the hashes alone.
    pub(super) fn lift(&mut self, piece: Piece, square: Square) {
        self.cells[square.cell()] = None;
        self.toggle_lists(piece, SquareSet::of(square));
    }

    /// Moves a piece to an empty square, hashes and all.
    #[inline(always)]
    pub(super) fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        (self.cells[from.cell()], self.cells[to.cell()]) = (None, Some(piece));
        self.toggle_lists(piece, SquareSet::of(from) | SquareSet::of(to));
        self.toggle_hashes(piece, zobrist::piece(piece, from) ^ zobrist::piece(piece, to));
    }

    fn toggle_lists(&mut self, piece: Piece, squares: SquareSet) {
        self.by_role[piece.role().index()] ^= squares;
        self.by_color[piece.color().index()] ^= squares;
    }

    pub(super) fn toggle_hashes(&mut self, piece: Piece, key: u64) {
        let pawn_key = if piece.role() == Role::Pawn { key } else { 0 };
        self.state.hash ^= key;
        self.state.pawn_hash ^= pawn_key;
        self.state.piece_hash[piece.color().index()] ^= key ^ pawn_key;
    }
}
