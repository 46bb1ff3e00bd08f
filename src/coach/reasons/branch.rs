//! One of the two lines that part at an error, seen beside the other.

use super::Cause;
use crate::{
    chess::{
        board::{Color, Move, MoveKind, Position, Role, Square, SquareSet, aligned_step},
        game::Game,
    },
    engine::{
        search::{Line, Score},
        tactics::{Placed, Sequence},
    },
};

/// What a line does within this many half-moves is its point. Later it is one line of many.
pub const NEAR: usize = 5;
/// Lines are compared after this many half-moves from the error, once any exchange is over.
const END: usize = 7;
/// With no more than this [`Position::phase`], it is an ending.
const ENDING: i32 = 10;
const OPENING_PLIES: u32 = 24;

/// A cause that has been found.
#[derive(Clone)]
pub struct Point {
    pub cause: Cause,
    pub plies: usize,
    /// Roughly what it is worth in centipawns, to tell the chief cause.
    pub weight: i32,
}

impl Point {
    pub fn new(cause: Cause, plies: usize, weight: i32) -> Self {
        Self { cause, plies, weight }
    }
}

/// The punishing line or the better one. Its first mover is the actor.
pub struct Branch {
    /// The position in which the error was made.
    pub before: Position,
    /// The move that led to the line, with the position before it.
    pub previous: Option<(Position, Move)>,
    pub line: Sequence,
    pub is_missed: bool,
    pub actor: Color,
    /// For the actor, in this line and in the other.
    pub score: Score,
    pub other_score: Score,
    /// The other line, from `before`.
    pub other: Sequence,
    /// The plies at which the two are compared.
    pub end: usize,
    pub other_end: usize,
}

impl Branch {
    /// The punishing line and the better one, from the best lines before the move and after it.
    pub fn pair(game: &Game, mv: Move, best: &Line, reply: &Line) -> [Self; 2] {
        let before = game.position();
        let better = Sequence::new(before, &best.moves);
        let played = Sequence::new(before, &[&[mv], &reply.moves[..]].concat());
        let (better_end, played_end) = (better.pause_from(END), played.pause_from(END));
        let allowed = Self {
            before: before.clone(),
            previous: Some((before.clone(), mv)),
            line: Sequence::new(&before.after(mv), &reply.moves),
            is_missed: false,
            actor: !before.turn(),
            score: reply.score,
            other_score: -best.score,
            other: better.clone(),
            end: played_end - 1,
            other_end: better_end,
        };
        let missed = Self {
            before: before.clone(),
            previous: game.recent_move(0).map(|(position, mv)| (position.clone(), mv)),
            line: better,
            is_missed: true,
            actor: before.turn(),
            score: best.score,
            other_score: -reply.score,
            other: played,
            end: better_end,
            other_end: played_end,
        };
        [allowed, missed]
    }

    /// The position after so many half-moves.
    pub fn at(&self, plies: usize) -> &Position {
        &self.line.positions[plies]
    }

    pub fn last(&self) -> &Position {
        self.at(self.end)
    }

    pub fn other_last(&self) -> &Position {
        &self.other.positions[self.other_end]
    }

    /// The error, for the line that punishes it.
    pub fn error(&self) -> Option<Move> {
        self.previous.as_ref().filter(|_| !self.is_missed).map(|&(_, mv)| mv)
    }

    pub fn is_ending(&self) -> bool {
        self.before.phase() <= ENDING
    }

    pub fn is_opening(&self) -> bool {
        self.before.ply() < OPENING_PLIES && self.before.phase() >= 2 * ENDING
    }

    /// The actor's first moves, each with its ply.
    pub fn early_moves(&self) -> impl Iterator<Item = (usize, Move)> {
        self.line.moves.iter().copied().enumerate().take(NEAR).step_by(2)
    }

    /// The first move, and the second if the first is a trade or a check. Of those, the ones that
    /// the other line does not play as well, each with the piece where it lands.
    pub fn leading_moves(&self) -> Vec<(usize, Placed)> {
        let mut moves = Vec::new();
        for (ply, mv) in self.early_moves().take(2) {
            let mut others = self.other.moves.iter().take(NEAR);
            if !others.any(|&other| other == mv) {
                moves.extend(Placed::on(self.at(ply + 1), mv.landing()).map(|piece| (ply, piece)));
            }
            if !self.line.is_forcing(ply) {
                break;
            }
        }
        moves
    }

    /// The fewest half-moves after which something holds that did not before the error, that lasts,
    /// and that the other line does not have.
    pub fn brings(&self, holds: impl Fn(&Position) -> bool) -> Option<usize> {
        if holds(&self.before) || holds(self.other_last()) {
            return None;
        }
        let lasts = |&ply: &usize| (ply..=self.end).all(|later| holds(self.at(later)));
        (0..=self.end.min(NEAR)).find(lasts)
    }

    /// Likewise for a pawn of some kind on a new file, with its square.
    pub fn brings_pawn(&self, kind: impl Fn(&Position) -> SquareSet) -> Option<(usize, Square)> {
        let count = |position: &Position| kind(position).size();
        if count(self.last()) <= count(&self.before).max(count(self.other_last())) {
            return None;
        }
        let on_file = |file: u8| {
            let pawn = |position: &Position| (kind(position) & SquareSet::file(file)).first();
            let plies = self.brings(|position| pawn(position).is_some())?;
            Some((plies, pawn(self.at(plies))?))
        };
        (0..8).filter_map(on_file).min()
    }

    /// By how many centipawns the line is better for the actor than the other.
    pub fn edge(&self) -> i32 {
        self.score.0 - self.other_score.0
    }

    /// Whether the other line makes the same capture as this one does at this ply.
    pub fn is_shared(&self, ply: usize) -> bool {
        let (mv, other) = (self.line.moves[ply], &self.other);
        let victim = self.at(ply).victim(mv);
        let is_same = |at: usize| other.moves[at] == mv && other.positions[at].victim(mv) == victim;
        (0..self.other_end).any(is_same)
    }

    /// Whether the piece that moves at this ply is still on the board a few moves later.
    pub fn survives(&self, ply: usize) -> bool {
        let taken = self.line.capture_of(self.line.moves[ply].landing(), ply + 1);
        taken.is_none_or(|taken| taken > ply + 3)
    }
}

pub fn has_queen(position: &Position, side: Color) -> bool {
    !position.pieces(side, Role::Queen).is_empty()
}

/// The squares that a piece can go to without being lost.
pub fn safe_moves(position: &Position, square: Square) -> usize {
    let Some(piece) = position.piece_at(square) else { return 0 };
    let targets = position.coverage(piece, square) - position.side(piece.color());
    let is_safe = |&to: &Square| position.exchange_value(plain_move(square, to)) >= 0;
    targets.filter(is_safe).count()
}

pub fn plain_move(from: Square, to: Square) -> Move {
    Move::new(from, to, MoveKind::Normal)
}

/// The pieces of the side to move that the other could win, were it to move again.
pub fn endangered(position: &Position) -> SquareSet {
    let side = position.turn();
    let can_be_won = |&target: &Square| {
        let mut attackers = position.attackers(target, position.side(!side));
        attackers.any(|from| {
            !position.pinned(!side).contains(from)
                && position.exchange_value(plain_move(from, target)) > 0
        })
    };
    (position.side(side) - position.role(Role::King)).filter(can_be_won).collect()
}

/// The king and the pieces that the move at this ply puts in danger. The dearest come first.
pub fn newly_attacked(line: &Sequence, ply: usize) -> Vec<Placed> {
    let (before, after) = (&line.positions[ply], &line.positions[ply + 1]);
    let was_winnable = |square: Square| {
        let mut attackers = before.attackers(square, before.side(before.turn()));
        attackers.any(|from| before.exchange_value(plain_move(from, square)) > 0)
    };
    let mut fresh: SquareSet = endangered(after).filter(|&square| !was_winnable(square)).collect();
    if after.in_check() {
        fresh.insert(after.king(after.turn()));
    }
    Placed::all(after, fresh)
}

/// The dearer piece that this one shields from a slider among these.
pub fn shielded(position: &Position, pinned: Placed, among: SquareSet) -> Option<Placed> {
    let piece = position.piece_at(pinned.square)?;
    let behind = |slider: Placed| {
        let step = aligned_step(slider.square, pinned.square);
        let (square, other) = position.first_along(pinned.square, step)?;
        let behind = Placed { role: other.role(), square };
        (other.color() == piece.color()
            && behind.worth() > pinned.worth().max(slider.worth())
            && !position.attacks(piece, pinned.square, slider.square))
        .then_some(behind)
    };
    let attackers = Placed::all(position, position.attackers(pinned.square, among));
    attackers.into_iter().filter(|attacker| attacker.role.slides()).find_map(behind)
}
