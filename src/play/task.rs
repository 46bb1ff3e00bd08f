//! Work that takes time: an engine's move, a hint, or the recap of a game.

use std::{sync::Arc, time::Duration};

use super::{Table, recap::recap};
use crate::{
    board::Move,
    engine::{Decision, Engine},
    game::{numbered_line, san},
    search::{Clock, Limits, Signals},
};

/// Without a clock, a move or a pause takes at most this long.
const PAUSED_MOVE: Duration = Duration::from_secs(3);
const HASTY_MOVE: Duration = Duration::from_secs(1);
const HINT_NODES: u64 = 300_000;

/// It may be run on any thread.
pub(super) struct Task {
    signals: Arc<Signals>,
    work: Box<dyn FnOnce(&Signals) -> Product + Send>,
}

enum Product {
    Move(Decision),
    Hint(Option<Move>),
    Recap(Vec<String>),
}

pub(super) struct Answer {
    signals: Arc<Signals>,
    product: Product,
}

/// What an answer came to.
pub(super) enum News {
    /// In words.
    Moved(String),
    /// Also in words.
    Hint(Move, String),
    Recap(Vec<String>),
}

impl Task {
    pub fn run(self) -> Answer {
        Answer { product: (self.work)(&self.signals), signals: self.signals }
    }
}

impl Table {
    /// The engine's move or the recap, if one is due and has not been asked for.
    pub(super) fn due_task(&mut self) -> Option<Task> {
        if self.pending.is_some() {
            return None;
        }
        let game = self.game.clone();
        if self.ending.is_some() {
            return Some(self.task(move |_| Product::Recap(recap(game))));
        }
        let (machine, limits, pauses) =
            (self.seat(self.turn()).machine()?.clone(), self.limits(), self.house.pauses);
        Some(self.task(move |signals| {
            let mut engine = machine.engine();
            engine.settings.human_timing = pauses;
            let decision = engine.think(&game, &limits, signals, &mut |_| {});
            signals.pause(decision.pause);
            Product::Move(decision)
        }))
    }

    pub(super) fn hint_task(&mut self) -> Result<Task, String> {
        self.check_turn()?;
        (self.is_rated, self.has_changed) = (false, true);
        let game = self.game.clone();
        Ok(self.task(move |signals| {
            Product::Hint(
                Engine::default()
                    .think(&game, &Limits::nodes(HINT_NODES), signals, &mut |_| {})
                    .best_move(),
            )
        }))
    }

    fn task(&mut self, work: impl FnOnce(&Signals) -> Product + Send + 'static) -> Task {
        self.cancel();
        Task { signals: self.pending.insert(Arc::default()).clone(), work: Box::new(work) }
    }

    fn limits(&self) -> Limits {
        let clock = self.remaining(self.turn()).zip(self.control).map(|(remaining, control)| {
            Clock { remaining, increment: control.increment, moves_to_go: None }
        });
        let mut limits = Limits { clock, ..self.house.limits.clone() };
        if clock.is_none() && (self.house.pauses || !limits.is_finite()) {
            limits.movetime.get_or_insert(if self.house.pauses { PAUSED_MOVE } else { HASTY_MOVE });
        }
        limits
    }

    /// `None` if the game has moved on since the answer was asked for.
    pub(super) fn accept(&mut self, answer: Answer) -> Option<News> {
        self.check_clock();
        match answer.product {
            _ if answer.signals.is_stopped() => None,
            Product::Hint(mv) => {
                mv.map(|mv| News::Hint(mv, format!("Hint: {}", san(self.game.position(), mv))))
            }
            Product::Recap(lines) => Some(News::Recap(lines)),
            Product::Move(decision) => {
                let (mv, personality) = (
                    decision.best_move()?,
                    self.seat(self.turn()).machine()?.settings.personality.clone(),
                );
                let told = format!(
                    "{} plays {}",
                    personality.name(),
                    numbered_line(self.game.position(), &[mv])
                );
                self.make(mv, decision.remark.map(|remark| personality.quote(&remark)));
                Some(News::Moved(told))
            }
        }
    }
}
