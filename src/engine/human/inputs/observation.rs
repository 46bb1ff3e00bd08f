//! A position with as much of its past as bears on a person's choice.

use arrayvec::ArrayVec;

use super::{Mover, PLACEMENTS};
use crate::{
    chess::{
        board::{Move, MoveKind, MoveList, Piece, Position, Role, Square, SquareSet},
        game::Game,
    },
    engine::tactics::{AttackMap, PositionFeatures, RecentMove},
};

/// These moves are mostly memory.
pub const OPENING_PLIES: usize = 10;
const REMEMBERED_POSITIONS: usize = 8;

pub struct Observation {
    pub features: PositionFeatures,
    pub moves: MoveList,
    pub mover: Mover,
    /// Known only for a game that is given from its start.
    pub(super) ply: Option<usize>,
    /// For each square, the half-moves since its piece arrived, if it was seen to.
    pub(super) ages: [Option<u8>; 64],
    /// The board when this side last had the move.
    pub(super) last_turn: Option<AttackMap>,
    /// This side's pieces that hung already after its last move.
    pub(super) left_hanging: SquareSet,
    pub(super) earlier_hashes: ArrayVec<u64, REMEMBERED_POSITIONS>,
    /// The oldest position that is remembered, and the moves since.
    past: Past,
    /// By role.
    pub(super) checking_squares: [SquareSet; 6],
}

struct Past {
    position: Position,
    moves: Vec<Move>,
}

impl Observation {
    pub fn of(game: &Game, mover: Mover) -> Self {
        Self::new(&game.positions()[0], game.moves(), mover)
    }

    /// The position after these moves.
    pub fn new(start: &Position, moves: &[Move], mover: Mover) -> Self {
        let mut position = start.clone();
        let (mut recent, mut ages, mut earlier_hashes) = ([None; 3], [None; 64], ArrayVec::new());
        let (mut last_turn, mut left_hanging) = (None, SquareSet::EMPTY);
        let kept = moves.len().saturating_sub(REMEMBERED_POSITIONS);
        let mut past = Past { position: start.clone(), moves: moves[kept..].to_vec() };
        for (played, &mv) in moves.iter().enumerate() {
            let back = moves.len() - played;
            if played == kept {
                past.position.clone_from(&position);
            }
            if back <= REMEMBERED_POSITIONS {
                earlier_hashes.push(position.hash());
            }
            if mv != Move::NONE && back <= recent.len() {
                recent[back - 1] = Some(RecentMove::new(&position, mv));
            }
            if back == 2 {
                last_turn = Some(AttackMap::new(&position));
            } else if back == 1 {
                left_hanging = AttackMap::new(&position).hanging(!position.turn()).squares;
            }
            if mv == Move::NONE {
                position.make_null();
                continue;
            }
            let age = Some(back.min(u8::MAX.into()) as u8);
            ages[mv.landing().index()] = age;
            if mv.is_castle() {
                ages[mv.castled_squares().1.index()] = age;
            }
            position.make(mv);
        }
        let home_ranks = [0, 1, 6, 7].map(SquareSet::rank).into_iter().flatten().collect();
        Self {
            features: PositionFeatures::new(&position, recent),
            moves: position.legal_move_list(),
            mover,
            past,
            ply: (start.occupied() == home_ranks).then_some(moves.len()),
            ages,
            last_turn,
            left_hanging,
            earlier_hashes,
            checking_squares: position.checking_squares(),
        }
    }

    /// The position after these moves, for a player of the same kind.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut later =
            Self::new(&self.past.position, &[&self.past.moves, moves].concat(), self.mover);
        later.ply = self.ply.map(|ply| ply + moves.len());
        for (age, earlier) in later.ages.iter_mut().zip(self.ages) {
            *age = age.or(earlier.map(|earlier| earlier.saturating_add(moves.len() as u8)));
        }
        later
    }

    pub fn index_of(&self, mv: Move) -> Option<usize> {
        self.moves.iter().position(|&legal| legal == mv)
    }

    pub fn is_opening(&self) -> bool {
        self.ply.is_some_and(|ply| ply < OPENING_PLIES)
    }

    /// Where the piece comes from and goes to, as two of twice [`PLACEMENTS`] rows.
    pub fn placements(&self, mv: Move) -> [usize; 2] {
        let role = self.features.position().mover(mv).role();
        [
            self.features.placement(role, mv.from()),
            PLACEMENTS + self.features.placement(role, mv.landing()),
        ]
    }

    /// Whether the same piece could have gone there, to take the same, on this side's last turn.
    pub(super) fn was_possible(&self, mv: Move) -> bool {
        let Some(earlier) = self.last_turn.as_ref().filter(|_| mv.kind() == MoveKind::Normal)
        else {
            return false;
        };
        let (now, then) = (self.features.position(), &earlier.position);
        let is_push = now.mover(mv).role() == Role::Pawn && mv.from().file() == mv.to().file();
        then.piece_at(mv.from()) == now.piece_at(mv.from())
            && then.piece_at(mv.to()) == now.piece_at(mv.to())
            && (is_push || earlier.coverage(mv.from()).contains(mv.to()))
    }
}

impl PositionFeatures {
    pub(super) fn placement(&self, role: Role, square: Square) -> usize {
        role.index() * 64 + square.relative(self.us).index()
    }

    pub(super) fn piece_kind(&self, piece: Piece) -> usize {
        piece.index() ^ self.us.index()
    }
}
