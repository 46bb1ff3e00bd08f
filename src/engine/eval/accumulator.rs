//! Keeps the NNUE's accumulator in step with a search, updating it only when it is read.

use arrayvec::ArrayVec;

use super::{
    layers::Activations,
    nnue::{CENTIPAWNS, HIDDEN, NETWORK, Row, View, stack},
    refresh::RefreshCache,
    winning,
};
use crate::chess::{
    board::{Color, Move, Piece, Position, Role, Square},
    cpu::Instructions,
};

/// What a move changed.
#[derive(Clone, Default)]
struct Change {
    added: ArrayVec<(Piece, Square), 2>,
    removed: ArrayVec<(Piece, Square), 2>,
    /// The side whose king's move has changed its whole view.
    turned: Option<Color>,
    /// Whether each side's hidden layer has been computed since.
    is_applied: [bool; 2],
}

pub struct Evaluator {
    hidden: Vec<[Row; 2]>,
    changes: Vec<Change>,
    top: usize,
    cache: RefreshCache,
    instructions: Instructions,
}

impl Evaluator {
    /// An evaluator that can follow this many moves from its root.
    pub fn new(max_moves: usize) -> Self {
        Self {
            hidden: vec![[NETWORK.hidden_bias; 2]; max_moves + 1],
            changes: vec![Change::default(); max_moves + 1],
            top: 0,
            cache: RefreshCache::new(),
            instructions: Instructions::best(),
        }
    }

    /// Makes this position the root.
    pub fn reset(&mut self, position: &Position) {
        self.top = 0;
        self.changes[0] = Change::default();
        self.evaluate(position);
    }

    /// Notes a move that is about to be made. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        let (us, piece) = (before.turn(), before.mover(mv));
        self.top += 1;
        let change = &mut self.changes[self.top];
        *change = Change::default();
        change.removed.push((piece, mv.from()));
        change
            .added
            .push((mv.promotion().map_or(piece, |role| Piece::new(us, role)), mv.landing()));
        if let Some(other) = before.piece_at(mv.victim_square()) {
            change.removed.push((other, mv.victim_square()));
            if mv.is_castle() {
                change.added.push((other, mv.castled_squares().1));
            }
        }
        let view = |king: Square| View::new(us.index(), king.index());
        if piece.role() == Role::King && view(mv.from()) != view(mv.landing()) {
            change.turned = Some(us);
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The worth of the position that the noted moves have led to.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.instructions.run(
            #[inline(always)]
            || winning::lead_to_mate(position, self.infer(position)),
        )
    }

    #[inline(always)]
    fn infer(&mut self, position: &Position) -> i32 {
        for side in Color::ALL {
            self.catch_up(position, side);
        }
        let (hidden, us) = (&self.hidden[self.top], position.turn());
        let activations = Activations::new([&hidden[us.index()], &hidden[(!us).index()]]);
        let stack = &NETWORK.stacks[stack(position.occupied().size())];
        let output = stack.forward(&activations, self.instructions).output;
        winning::credit_material(position, (output * CENTIPAWNS) as i32)
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position, side: Color) {
        let (own, view) = (side.index(), View::new(side.index(), position.king(side).index()));
        let weights = |(piece, square): (Piece, Square)| {
            &NETWORK.inputs[view.bucket()][view.input(piece.index(), square.index())]
        };
        let mut known = self.top;
        while !self.changes[known].is_applied[own] {
            if known == 0 || self.changes[known].turned == Some(side) {
                self.hidden[self.top][own] = *self.cache.hidden(position, view);
                self.changes[self.top].is_applied[own] = true;
                return;
            }
            known -= 1;
        }
        for next in known + 1..=self.top {
            let (earlier, later) = self.hidden.split_at_mut(next);
            let (from, to) = (&earlier[next - 1][own].0, &mut later[0][own].0);
            let change = &mut self.changes[next];
            match (&change.added[..], &change.removed[..]) {
                (&[on], &[off]) => update(to, from, [weights(on)], [weights(off)]),
                (&[on], &[off, taken]) => {
                    update(to, from, [weights(on)], [weights(off), weights(taken)]);
                }
                (on, off) => {
                    let removed = [weights(off[0]), weights(off[1])];
                    update(to, from, [weights(on[0]), weights(on[1])], removed);
                }
            }
            change.is_applied[own] = true;
        }
    }
}

#[inline(always)]
fn update<const ADDED: usize, const REMOVED: usize>(
    to: &mut [i16; HIDDEN],
    from: &[i16; HIDDEN],
    added: [&[i8; HIDDEN]; ADDED],
    removed: [&[i8; HIDDEN]; REMOVED],
) {
    for unit in 0..HIDDEN {
        let raised =
            added.iter().fold(from[unit], |value, row| value.wrapping_add(row[unit].into()));
        to[unit] = removed.iter().fold(raised, |value, row| value.wrapping_sub(row[unit].into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::tests::random_games;

    fn fresh(position: &Position) -> i32 {
        let mut evaluator = Evaluator { instructions: Instructions::Portable, ..Evaluator::new(0) };
        evaluator.reset(position);
        evaluator.evaluate(position)
    }

    #[test]
    fn updates_with_any_instructions_match_a_fresh_portable_evaluation() {
        for instructions in Instructions::available() {
            for (mut position, moves) in random_games(20) {
                let mut evaluator = Evaluator { instructions, ..Evaluator::new(moves.len()) };
                evaluator.reset(&position);
                for (ply, mv) in moves.into_iter().enumerate() {
                    evaluator.push(&position, mv);
                    position.make(mv);
                    if ply % 5 < 2 {
                        assert_eq!(
                            evaluator.evaluate(&position),
                            fresh(&position),
                            "{instructions:?} {position}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn colours_are_treated_alike_and_a_queen_counts() {
        let score = |fen: &str| fresh(&fen.parse().unwrap());
        let white = score("rnb1kbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - -");
        assert_eq!(white, score("rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNB1KBNR b - -"));
        assert!(white > 500, "{white}");
    }
}
