//! What a thread has learned about moves and about its evaluation.

use bytemuck::Zeroable;

use crate::board::{Color, Move, Piece, Position, Role, Square, SquareSet};

const LIMIT: i32 = 16_384;
const CORRECTION_SLOTS: usize = 1 << 14;
/// The sum of the corrections is this many times a centipawn.
const CORRECTION_UNIT: i32 = 512;

/// A piece with the square that it went to.
#[derive(Clone, Copy)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a pass, or for no move.
    pub const NONE: Self = Self(Piece::COUNT as u16 * 64);
    const COUNT: usize = Piece::COUNT * 64 + 1;

    pub fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * 64 + to.index()) as u16)
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// The moves made one, two and four half-moves ago.
pub(super) type Recent = [Arrival; 3];

#[derive(Clone, Copy, Zeroable)]
struct Counter(i16);

impl Counter {
    /// The nearer it is to the limit, the less it moves towards it.
    fn nudge(&mut self, bonus: i32) {
        let value = i32::from(self.0);
        self.0 = (value + bonus - value * bonus.abs() / LIMIT) as i16;
    }

    fn get(self) -> i32 {
        self.0.into()
    }
}

#[derive(Zeroable)]
pub(super) struct History {
    /// By side, by whether a pawn attacks the origin and the target, and by those squares.
    quiet: [[[[Counter; 64]; 64]; 4]; 2],
    continuation: [[Counter; Piece::COUNT * 64]; Arrival::COUNT],
    capture: [[Counter; 6]; Piece::COUNT * 64],
    /// By the pawns, by each side's other pieces, and by the last two moves; then by side.
    correction: [[[Counter; 2]; CORRECTION_SLOTS]; 4],
}

impl History {
    /// Tells how well each quiet move of this position has done.
    #[inline]
    pub fn quiet(&self, position: &Position, recent: Recent) -> impl Fn(Move) -> i32 {
        let [last, own, older] = recent.map(|before| &self.continuation[before.index()]);
        let (by_danger, attacked) =
            (&self.quiet[position.turn().index()], position.pawn_coverage(!position.turn()));
        move |mv| {
            let arrival = Arrival::new(position.mover(mv), mv.to()).index();
            by_danger[danger(attacked, mv)][mv.from().index()][mv.to().index()].get()
                + last[arrival].get()
                + own[arrival].get()
                + older[arrival].get() / 2
        }
    }

    #[inline]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (arrival, victim) = capture_slot(position, mv);
        self.capture[arrival][victim].get()
    }

    pub fn reward(&mut self, position: &Position, recent: Recent, mv: Move, bonus: i32) {
        if position.is_noisy(mv) {
            let (arrival, victim) = capture_slot(position, mv);
            return self.capture[arrival][victim].nudge(bonus);
        }
        self.reward_squares(position, position.turn(), mv, bonus);
        self.reward_continuation(recent, Arrival::new(position.mover(mv), mv.to()), bonus);
    }

    /// The position may be that before the quiet move or after it.
    pub fn reward_squares(&mut self, position: &Position, mover: Color, mv: Move, bonus: i32) {
        let by_squares = &mut self.quiet[mover.index()][danger(position.pawn_coverage(!mover), mv)];
        by_squares[mv.from().index()][mv.to().index()].nudge(bonus);
    }

    pub fn reward_continuation(&mut self, recent: Recent, arrival: Arrival, bonus: i32) {
        for before in recent {
            if before.0 != Arrival::NONE.0 {
                self.continuation[before.index()][arrival.index()].nudge(bonus);
            }
        }
    }

    /// How far searches have found the evaluation to be off in positions like this one.
    #[inline]
    pub fn correction(&self, position: &Position, recent: Recent) -> i32 {
        let slots = self.correction.iter().zip(correction_slots(position, recent));
        slots.map(|(table, slot)| table[slot][position.turn().index()].get()).sum::<i32>()
            / CORRECTION_UNIT
    }

    pub fn correct(&mut self, position: &Position, recent: Recent, error: i32, depth: i32) {
        let bonus = (4 * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.correction.iter_mut().zip(correction_slots(position, recent)) {
            table[slot][position.turn().index()].nudge(bonus);
        }
    }
}

#[inline]
fn danger(attacked: SquareSet, mv: Move) -> usize {
    2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()))
}

fn capture_slot(position: &Position, mv: Move) -> (usize, usize) {
    let victim = position.victim(mv).unwrap_or(Role::King);
    (Arrival::new(position.mover(mv), mv.to()).index(), victim.index())
}

#[inline]
fn correction_slots(position: &Position, [last, own, _]: Recent) -> [usize; 4] {
    let [white, black] = Color::ALL.map(|color| position.piece_hash(color));
    let moves = u64::from(last.0) * 1237 + u64::from(own.0);
    [position.pawn_hash(), white, black, moves].map(|hash| hash as usize % CORRECTION_SLOTS)
}
