//! Hands out moves best first, generating them only when they are needed.

use arrayvec::ArrayVec;

use super::{
    history::{History, PreviousMoves},
    params::*,
};
use crate::board::{MAX_MOVES, Move, MoveList, Position, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A move in the low half and its rank in the high half, so that one comparison orders them.
type Ranked = i32;

fn ranked(mv: Move, rank: i32) -> Ranked {
    rank.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits())
}

pub(super) struct MovePicker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    wants_quiet: bool,
    /// Noisy moves that lose material are moved to the front, and the rest wait behind them.
    moves: ArrayVec<Ranked, MAX_MOVES>,
    bad_count: usize,
    bad_given: usize,
}

impl MovePicker {
    /// `table_move` must be legal or none.
    #[inline]
    pub fn new(table_move: Move, killer: Move) -> Self {
        let moves = ArrayVec::new();
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            wants_quiet: true,
            moves,
            bad_count: 0,
            bad_given: 0,
        }
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move given, and so every later one, loses material.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// Whether the last move given is known not to lose much material.
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        previous: PreviousMoves,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.table_move != Move::NONE {
                        return Some(self.table_move);
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(position, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.take_best() {
                    Some(mv) if is_good(position, history, mv) => return Some(mv),
                    Some(mv) => self.set_aside(mv),
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiet => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let killer = self.killer;
                    let is_new = killer != Move::NONE && killer != self.table_move;
                    if is_new && !position.is_noisy(killer) && position.is_legal(killer) {
                        return Some(killer);
                    }
                }
                Stage::GenerateQuiet => {
                    self.generate_quiet(position, history, previous);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best() {
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    let next = *self.moves[..self.bad_count].get(self.bad_given)?;
                    self.bad_given += 1;
                    return Some(Move::from_bits(next as u16));
                }
            }
        }
    }

    fn generate_noisy(&mut self, position: &Position, history: &History) {
        let mut moves = MoveList::new();
        position.generate::<true, false>(&mut moves);
        for &mv in moves.iter().filter(|&&mv| mv != self.table_move) {
            let promotion =
                if mv.promotion() == Some(Role::Queen) { Role::Queen.value() } else { 0 };
            let gain = position.victim(mv).map_or(0, Role::value) + promotion;
            let attacker = position.mover(mv).role().index() as i32;
            self.moves.push(ranked(
                mv,
                ORDER_VICTIM_SCALE * gain - attacker
                    + history.noisy(position, mv) / ORDER_CAPTURE_HISTORY_DIVISOR,
            ));
        }
    }

    fn generate_quiet(&mut self, position: &Position, history: &History, previous: PreviousMoves) {
        let mut moves = MoveList::new();
        position.generate::<false, true>(&mut moves);
        let (success, threat_bonus) = (history.quiet(position, previous), threat_bonus(position));
        for &mv in moves.iter().filter(|&&mv| mv != self.table_move && mv != self.killer) {
            self.moves
                .push(ranked(mv, success(mv) / ORDER_QUIET_HISTORY_DIVISOR + threat_bonus(mv)));
        }
    }

    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        let waiting = &self.moves[self.bad_count..];
        let (mut best, mut place) = (*waiting.first()?, 0);
        for (index, &candidate) in waiting.iter().enumerate().skip(1) {
            place = std::hint::select_unpredictable(candidate > best, index, place);
            best = best.max(candidate);
        }
        Some(Move::from_bits(self.moves.swap_remove(self.bad_count + place) as u16))
    }

    fn set_aside(&mut self, mv: Move) {
        self.moves.push(mv.bits().into());
        let last = self.moves.len() - 1;
        self.moves.swap(self.bad_count, last);
        self.bad_count += 1;
    }
}

/// Ranks the quiet moves of a position by what the board alone shows.
#[inline]
fn threat_bonus(position: &Position) -> impl Fn(Move) -> i32 {
    let (checks, them) = (position.checking_squares(), !position.turn());
    let (king, unsafe_squares) = (position.king(them), position.pawn_coverage(them));
    move |mv| {
        let role = position.mover(mv).role();
        let is_check = checks[role.index()].contains(mv.to());
        let safety = i32::from(unsafe_squares.contains(mv.from()))
            - i32::from(unsafe_squares.contains(mv.to()) & !is_check);
        ORDER_CHECK * i32::from(is_check)
            + ORDER_APPROACH * i32::from(mv.to().distance(king) <= ORDER_APPROACH_DISTANCE)
            + ORDER_PAWN_THREAT * safety * if role == Role::Pawn { 0 } else { role.value() }
    }
}

/// A capture that has worked before is forgiven a small loss.
fn is_good(position: &Position, history: &History, mv: Move) -> bool {
    matches!(mv.promotion(), None | Some(Role::Queen))
        && position
            .exchange_at_least(mv, (-history.noisy(position, mv) / SEE_HISTORY_DIVISOR).min(0))
}
