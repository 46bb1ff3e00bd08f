//! Making and unmaking moves.

use super::{
    Move, MoveKind, Piece, Position, Role, Square, SquareSet, geometry::line, position::State,
    zobrist,
};

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Copy)]
pub struct Undo {
    state: State,
    captured: Option<Piece>,
}

impl Position {
    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let piece = self.mover(mv);
        let mut undo = self.begin_turn();

        if mv.kind() == MoveKind::Normal {
            undo.captured = self.piece_at(to);
            if let Some(victim) = undo.captured {
                self.remove(victim, to);
                self.state.halfmove_clock = 0;
            }
            self.shift(piece, from, to);
        } else if mv.is_castle() {
            let rook = Piece::new(us, Role::Rook);
            let (king_to, rook_to) = mv.castled_squares();
            self.remove(piece, from);
            self.remove(rook, to);
            self.add(piece, king_to);
            self.add(rook, rook_to);
        } else {
            undo.captured = self.piece_at(mv.victim_square());
            if let Some(victim) = undo.captured {
                self.remove(victim, mv.victim_square());
            }
            self.remove(piece, from);
            self.add(mv.promotion().map_or(piece, |role| Piece::new(us, role)), to);
        }

        let mut lost_rights = SquareSet::of(from) | SquareSet::of(to);
        if piece.role() == Role::King {
            self.kings[us.index()] = mv.landing();
            lost_rights = lost_rights | SquareSet::rank(us.relative_rank(0));
        }
        lost_rights = lost_rights & self.state.castling_rooks;
        self.state.castling_rooks ^= lost_rights;
        self.state.hash ^= zobrist::castling(lost_rights);

        let king = self.king(!us);
        // Only a slider on a line with the square that was left can have been uncovered.
        let behind = line(king, from) & self.aiming_at(king) & self.side(us);
        if mv.kind() == MoveKind::Normal && behind.is_empty() {
            self.state.checkers = SquareSet::EMPTY;
            self.state.checkers.insert_if(self.attacks(piece, to, king), to);
        } else {
            self.state.checkers = self.attackers(king, self.side(us));
        }
        if piece.role() == Role::Pawn {
            self.state.halfmove_clock = 0;
            if from.rank().abs_diff(to.rank()) == 2 {
                self.offer_en_passant(from.offset(us.forward()));
            }
        }
        undo
    }

    /// Takes back the move that was made last.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: Undo) {
        self.unmake_null(undo);
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let landed = self.piece_at(mv.landing()).unwrap_or(Piece::new(us, Role::King));
        self.lift(landed, mv.landing());
        match mv.kind() {
            MoveKind::Castle => {
                let rook = Piece::new(us, Role::Rook);
                self.lift(rook, mv.castled_squares().1);
                self.put(rook, to);
                self.put(landed, from);
            }
            MoveKind::Promotion => self.put(Piece::new(us, Role::Pawn), from),
            _ => self.put(landed, from),
        }
        if let Some(victim) = undo.captured {
            self.put(victim, mv.victim_square());
        }
        if landed.role() == Role::King {
            self.kings[us.index()] = from;
        }
    }

    /// Passes the turn. The side to move must not be in check.
    pub(crate) fn make_null(&mut self) -> Undo {
        self.begin_turn()
    }

    #[inline(always)]
    pub(crate) fn unmake_null(&mut self, undo: Undo) {
        self.state = undo.state;
        self.turn = !self.turn;
        self.ply -= 1;
    }

    /// The position after a legal move, or after a pass for [`Move::NONE`].
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        if mv == Move::NONE {
            next.make_null();
        } else {
            next.make(mv);
        }
        next
    }

    /// The hash after a move, right for all but a few: good enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_hash_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let victim = self.piece_at(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        let moved = zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to());
        self.hash() ^ zobrist::BLACK_TO_MOVE ^ moved ^ victim
    }

    /// Records the square behind a pawn that has just moved two, if it can be taken there.
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.is_attacked_by_pawn(square, self.turn)
            && self.en_passant_captures(square).next().is_some()
        {
            self.state.en_passant = Some(square);
            self.state.hash ^= zobrist::en_passant(Some(square));
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self) -> Undo {
        let undo = Undo { state: self.state, captured: None };
        self.state.hash ^=
            zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.state.en_passant.take());
        self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
        self.turn = !self.turn;
        self.ply += 1;
        undo
    }

    #[inline(always)]
    pub(super) fn add(&mut self, piece: Piece, square: Square) {
        self.put(piece, square);
        self.state.material_hash = self.state.material_hash.wrapping_add(zobrist::count(piece));
        self.toggle_hashes(piece, zobrist::piece(piece, square));
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.lift(piece, square);
        self.state.material_hash = self.state.material_hash.wrapping_sub(zobrist::count(piece));
        self.toggle_hashes(piece, zobrist::piece(piece, square));
    }
}
