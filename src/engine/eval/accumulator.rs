//! Keeps the NNUE's accumulator in step with a search, updating it only when it is read.

use super::{
    layers::{Activations, Pass},
    nnue::{CENTIPAWNS, HIDDEN, NETWORK, Row, View, stack},
    refresh::RefreshCache,
    volatility::{HEADS, Volatility, signs},
    winning,
};
use crate::chess::{
    board::{Color, Move, MoveKind, Piece, Position, Role, Square},
    cpu::Instructions,
};

/// One position of the line, and the move that led to it.
#[derive(Clone)]
struct Ply {
    hidden: [Row; 2],
    /// Whether the hidden layers and the views have been computed.
    is_ready: bool,
    views: [View; 2],
    mv: Move,
    mover: Piece,
    victim: Option<Piece>,
    /// For each side, whether the move is more than an update can follow.
    needs_refresh: [bool; 2],
    /// Kept only for a refresh.
    position: Position,
}

pub struct Evaluator {
    line: Vec<Ply>,
    top: usize,
    cache: RefreshCache,
    instructions: Instructions,
}

impl Evaluator {
    /// An evaluator that can follow this many moves from its root.
    pub fn new(max_moves: usize) -> Self {
        let ply = Ply {
            hidden: [NETWORK.hidden_bias; 2],
            is_ready: true,
            views: [View::new(0, 0); 2],
            mv: Move::NONE,
            mover: Piece::new(Color::White, Role::King),
            victim: None,
            needs_refresh: [false; 2],
            position: Position::default(),
        };
        Self {
            line: vec![ply; max_moves + 1],
            top: 0,
            cache: RefreshCache::new(),
            instructions: Instructions::best(),
        }
    }

    /// Makes this position the root.
    pub fn reset(&mut self, position: &Position) {
        self.top = 0;
        self.line[0].position = position.clone();
        for side in Color::ALL {
            self.line[0].refresh(side, &mut self.cache, self.instructions);
        }
    }

    /// Notes a move, with the positions before and after it. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move, after: &Position) {
        let (us, mover) = (before.turn(), before.mover(mv));
        self.top += 1;
        let ply = &mut self.line[self.top];
        (ply.mv, ply.mover, ply.victim) = (mv, mover, before.piece_at(mv.to()));
        let is_special = mv.kind() != MoveKind::Normal;
        (ply.is_ready, ply.needs_refresh) = (false, [is_special; 2]);
        let view = |king: Square| View::new(us.index(), king.index());
        if is_special || mover.role() == Role::King && view(mv.from()) != view(mv.to()) {
            ply.needs_refresh[us.index()] = true;
            ply.position = after.clone();
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Brings the hidden layers up to date, which is the first half of [`Self::evaluate`].
    #[inline]
    pub fn catch_up(&mut self) {
        self.instructions.run(
            #[inline(always)]
            || {
                let line = &mut self.line[..=self.top];
                let known = line.iter().rposition(|ply| ply.is_ready).unwrap_or(0);
                let Some((mut parent, later)) = line[known..].split_first_mut() else { return };
                for ply in later {
                    ply.follow(parent, &mut self.cache, self.instructions);
                    parent = ply;
                }
            },
        );
    }

    /// The worth of the position that the noted moves have led to.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.assess(position).0
    }

    /// The same, with how far a search may move it.
    #[inline]
    pub fn assess(&mut self, position: &Position) -> (i32, Volatility) {
        if !self.line[self.top].is_ready {
            self.catch_up();
        }
        self.instructions.run(
            #[inline(always)]
            || {
                let (pass, pieces) = (self.infer(position), position.occupied().size());
                let own = winning::credit_material(position, (pass.output * CENTIPAWNS) as i32);
                let score = winning::lead_to_mate(position, own);
                let volatility = HEADS.grade(stack(pieces), &signs(&pass, pieces));
                // The network knows nothing of a score that a written rule has replaced.
                (score, if score == own { volatility } else { Volatility::USUAL })
            },
        )
    }

    /// The network's layers for a position whose hidden ones are up to date.
    #[inline(always)]
    pub fn infer(&self, position: &Position) -> Pass {
        let (hidden, us) = (&self.line[self.top].hidden, position.turn());
        let activations =
            Activations::new([&hidden[us.index()], &hidden[(!us).index()]], self.instructions);
        NETWORK.stacks[stack(position.occupied().size())].forward(&activations, self.instructions)
    }
}

impl Ply {
    #[inline(always)]
    fn follow(&mut self, parent: &Self, cache: &mut RefreshCache, instructions: Instructions) {
        (self.is_ready, self.views) = (true, parent.views);
        let (mover, from, to) = (self.mover, self.mv.from(), self.mv.to());
        for side in Color::ALL {
            if self.needs_refresh[side.index()] {
                self.refresh(side, cache, instructions);
                continue;
            }
            let view = parent.views[side.index()];
            let (before, after) = (&parent.hidden[side.index()], &mut self.hidden[side.index()]);
            let (on, off) = (view.weights(mover, to), view.weights(mover, from));
            match self.victim {
                None => update(after, before, on, [off]),
                Some(victim) => update(after, before, on, [off, view.weights(victim, to)]),
            }
        }
    }

    #[inline(always)]
    fn refresh(&mut self, side: Color, cache: &mut RefreshCache, instructions: Instructions) {
        instructions.run(
            #[inline(always)]
            || {
                let view = View::new(side.index(), self.position.king(side).index());
                self.views[side.index()] = view;
                cache.refresh(&mut self.hidden[side.index()], &self.position, view);
            },
        );
    }
}

#[inline(always)]
fn update<const REMOVED: usize>(
    after: &mut Row,
    before: &Row,
    added: &[i8; HIDDEN],
    removed: [&[i8; HIDDEN]; REMOVED],
) {
    for unit in 0..HIDDEN {
        let raised = before.0[unit].wrapping_add(added[unit].into());
        after.0[unit] =
            removed.iter().fold(raised, |value, row| value.wrapping_sub(row[unit].into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::tests::random_games;

    fn fresh(position: &Position) -> (i32, Volatility) {
        let mut evaluator = Evaluator { instructions: Instructions::Portable, ..Evaluator::new(0) };
        evaluator.reset(position);
        evaluator.assess(position)
    }

    #[test]
    fn updates_with_any_instructions_match_a_fresh_portable_evaluation() {
        for instructions in Instructions::available() {
            for (mut position, moves) in random_games(20) {
                let mut evaluator = Evaluator { instructions, ..Evaluator::new(moves.len()) };
                evaluator.reset(&position);
                for (ply, mv) in moves.into_iter().enumerate() {
                    let before = position.clone();
                    position.make(mv);
                    evaluator.push(&before, mv, &position);
                    if ply % 5 < 2 {
                        assert_eq!(
                            evaluator.assess(&position),
                            fresh(&position),
                            "{instructions:?} {position}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn an_open_fight_is_more_volatile_than_a_level_ending() {
        let volatility = |fen: &str| fresh(&fen.parse().unwrap()).1;
        let ending = volatility("8/4kpp1/2b4p/8/8/4B2P/4KPP1/8 w - -");
        let fight = volatility("r1b2rk1/pp3p1p/2n3pQ/q2pP1N1/1b1P4/2NB4/PP3PPP/R3K2R w KQ -");
        assert!(fight.fall > ending.fall + 2 && fight.rise > ending.rise + 2, "{fight:?}");
    }

    #[test]
    fn colours_are_treated_alike_and_a_queen_counts() {
        let score = |fen: &str| fresh(&fen.parse().unwrap()).0;
        let white = score("rnb1kbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - -");
        assert_eq!(white, score("rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNB1KBNR b - -"));
        assert!(white > 500, "{white}");
    }
}
