//! Hands out moves best first, generating them only when they are needed.

use super::{
    history::{Context, History},
    params::*,
    ranking::Ranking,
};
use crate::chess::{
    board::{Move, MoveList, Position, Role, Threats},
    cpu,
};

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

pub(super) struct MovePicker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    wants_quiet: bool,
    /// The moves of this stage.
    ranking: Ranking,
    /// Noisy moves that lose material.
    bad: MoveList,
    bad_given: usize,
}

impl MovePicker {
    /// `table_move` must be legal or none.
    #[inline]
    pub fn new(table_move: Move, killer: Move) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            wants_quiet: true,
            ranking: Ranking::new(),
            bad: MoveList::new(),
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

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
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
                    cpu::accelerated(
                        #[inline(always)]
                        || self.generate_noisy(position, history),
                    );
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.ranking.take_best() {
                    Some(mv) if is_good(position, history, mv) => return Some(mv),
                    Some(mv) => self.bad.push(mv),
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
                    cpu::accelerated(
                        #[inline(always)]
                        || self.generate_quiet(position, history, context),
                    );
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.ranking.take_best() {
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    self.bad_given += 1;
                    return self.bad.get(self.bad_given - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn generate_noisy(&mut self, position: &Position, history: &History) {
        let mut moves = MoveList::new();
        position.generate::<true, false>(&mut moves);
        self.ranking.fill(
            &moves,
            [self.table_move, Move::NONE],
            #[inline(always)]
            |mv| {
                let promotion =
                    if mv.promotion() == Some(Role::Queen) { Role::Queen.value() } else { 0 };
                let gain = position.victim(mv).map_or(0, Role::value) + promotion;
                let attacker = position.mover(mv).role().index() as i32;
                order_victim_scale() * gain - attacker
                    + history.noisy(position, mv) / ORDER_CAPTURE_HISTORY_DIVISOR
            },
        );
    }

    #[inline(always)]
    fn generate_quiet(&mut self, position: &Position, history: &History, context: &Context) {
        let mut moves = MoveList::new();
        position.generate::<false, true>(&mut moves);
        let (success, threat_bonus) =
            (history.quiet(position, context), threat_bonus(position, &context.threats));
        self.ranking.fill(
            &moves,
            [self.table_move, self.killer],
            #[inline(always)]
            |mv| success(mv) / ORDER_QUIET_HISTORY_DIVISOR + threat_bonus(mv),
        );
    }
}

/// Ranks the quiet moves of a position by what the board alone shows.
#[inline(always)]
fn threat_bonus(position: &Position, threats: &Threats) -> impl Fn(Move) -> i32 {
    let checks = position.checking_squares();
    let dangers = Role::ALL.map(|role| threats.to(role));
    #[inline(always)]
    move |mv| {
        let role = position.mover(mv).role();
        let (is_check, danger) = (checks[role.index()].contains(mv.to()), dangers[role.index()]);
        let safety = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
        order_check() * i32::from(is_check && position.exchange_at_least(mv, 0))
            + order_threat() * safety * role.value()
    }
}

/// A capture that has worked before is forgiven a small loss.
#[inline(always)]
fn is_good(position: &Position, history: &History, mv: Move) -> bool {
    matches!(mv.promotion(), None | Some(Role::Queen))
        && position
            .exchange_at_least(mv, (-history.noisy(position, mv) / see_history_divisor()).min(0))
}
