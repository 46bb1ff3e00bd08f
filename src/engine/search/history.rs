//! Butterfly, continuation, pawn and capture history.

use bytemuck::Zeroable;

use super::params::*;
use crate::chess::board::{Color, Move, Piece, Position, Role, Square, SquareSet, Threats};

const PAWN_SLOTS: usize = 256;

/// A piece with the square that it went to.
#[derive(Clone, Copy)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// Stands for a pass, or for no move.
    pub const NONE: Self = Self(Piece::COUNT as u16 * 64);
    const COUNT: usize = Piece::COUNT * 64 + 1;

    pub fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * 64 + to.index()) as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The moves made one, two and four half-moves ago.
pub(super) type PreviousMoves = [PieceTo; 3];

/// What the history of a quiet move depends on, besides the position.
pub(super) struct Context {
    pub previous: PreviousMoves,
    pub threats: Threats,
}

/// The nearer a score is to the limit, the less it moves towards it.
pub(super) fn with_gravity(score: i16, bonus: i32) -> i16 {
    let score = i32::from(score);
    (score + bonus - score * bonus.abs() / HISTORY_LIMIT) as i16
}

#[derive(Clone, Copy, Zeroable)]
struct HistoryScore(i16);

impl HistoryScore {
    fn apply_gravity(&mut self, bonus: i32) {
        self.0 = with_gravity(self.0, bonus);
    }

    fn get(self) -> i32 {
        self.0.into()
    }
}

#[derive(Zeroable)]
#[repr(align(64))]
pub(super) struct History {
    /// By side, by whether the origin and the target are attacked, and by those squares.
    quiet: [[[[HistoryScore; 64]; 64]; 4]; 2],
    continuation: [[HistoryScore; Piece::COUNT * 64]; PieceTo::COUNT],
    pawn: [[HistoryScore; Piece::COUNT * 64]; PAWN_SLOTS],
    capture: [[HistoryScore; 6]; Piece::COUNT * 64],
}

impl History {
    /// Tells how well each quiet move of this position has done.
    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &Context) -> impl Fn(Move) -> i32 {
        let row = |back: usize| &self.continuation[context.previous[back].index()];
        let (last, own, older) = (row(0), row(1), row(2));
        let (by_danger, attacked) = (&self.quiet[position.turn().index()], context.threats.all);
        let by_pawns = &self.pawn[pawn_slot(position)];
        move |mv| {
            let piece_to = PieceTo::new(position.mover(mv), mv.to()).index();
            by_danger[danger(attacked, mv)][mv.from().index()][mv.to().index()].get()
                + last[piece_to].get()
                + own[piece_to].get()
                + (older[piece_to].get() + by_pawns[piece_to].get()) / 2
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece_to, victim) = capture_slot(position, mv);
        self.capture[piece_to][victim].get()
    }

    pub fn update(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        if position.is_noisy(mv) {
            let (piece_to, victim) = capture_slot(position, mv);
            return self.capture[piece_to][victim].apply_gravity(bonus);
        }
        let piece_to = PieceTo::new(position.mover(mv), mv.to());
        self.update_butterfly(position.turn(), &context.threats, mv, bonus);
        self.update_continuation(context.previous, piece_to, bonus);
        self.pawn[pawn_slot(position)][piece_to.index()].apply_gravity(bonus);
    }

    pub fn update_butterfly(&mut self, mover: Color, threats: &Threats, mv: Move, bonus: i32) {
        let by_squares = &mut self.quiet[mover.index()][danger(threats.all, mv)];
        by_squares[mv.from().index()][mv.to().index()].apply_gravity(bonus);
    }

    pub fn update_continuation(&mut self, previous: PreviousMoves, piece_to: PieceTo, bonus: i32) {
        for before in previous {
            if before.0 != PieceTo::NONE.0 {
                self.continuation[before.index()][piece_to.index()].apply_gravity(bonus);
            }
        }
    }

    /// What held two moves ago holds less now.
    pub fn decay(&mut self) {
        let kept = 128 - butterfly_decay();
        for score in self.quiet.as_flattened_mut().as_flattened_mut().as_flattened_mut() {
            score.0 = (score.get() * kept / 128) as i16;
        }
    }
}

#[inline(always)]
fn danger(attacked: SquareSet, mv: Move) -> usize {
    2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()))
}

#[inline(always)]
fn pawn_slot(position: &Position) -> usize {
    position.pawn_hash() as usize % PAWN_SLOTS
}

fn capture_slot(position: &Position, mv: Move) -> (usize, usize) {
    let victim = position.victim(mv).unwrap_or(Role::King);
    (PieceTo::new(position.mover(mv), mv.to()).index(), victim.index())
}
