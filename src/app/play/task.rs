//! Work that takes time: an engine's move, its mind on a draw, a hint, or the coach's verdict.

use std::{sync::Arc, time::Duration};

use super::{
    Event, LiveGame, Seat,
    agenda::{HeldMove, Kind, Ticket},
    seat::BotMove,
};
use crate::{
    chess::board::{Color, Move},
    coach::{Effort, Hint, Review, ReviewOptions, TYPICAL_RATING, hint, warning},
    engine::{
        controller::wants_draw,
        human::scales::lichess_rating,
        persona::MAX_RATING,
        search::{Clock, Limits, Signals},
    },
};

/// Without a clock, a move or a pause takes at most this long.
const PAUSED_MOVE: Duration = Duration::from_secs(3);
const HASTY_MOVE: Duration = Duration::from_secs(1);

type Work = Box<dyn FnOnce(&Signals) -> Product + Send>;

/// It may be run on any thread, and ends early once the game has moved on.
pub(crate) struct Task {
    ticket: Ticket,
    work: Work,
}

enum Product {
    Move(Option<BotMove>),
    Resignation,
    Hint(Option<Hint>),
    Draw { side: Color, is_wanted: bool },
    Tutor { mv: Move, warning: Option<String> },
    Review(Box<Review>),
}

pub(crate) struct Answer {
    ticket: Ticket,
    product: Product,
}

impl Task {
    pub fn run(self) -> Answer {
        Answer { product: (self.work)(&self.ticket.signals), ticket: self.ticket }
    }
}

impl LiveGame {
    /// Work that is due and has not been handed out. Its answer goes to [`Self::accept`].
    pub fn next_task(&mut self) -> Option<Task> {
        if self.is_suspended {
            return None;
        }
        for kind in [Kind::Draw, Kind::Move, Kind::Hint, Kind::Tutor, Kind::Review] {
            if !self.agenda.running.iter().any(|ticket| ticket.kind == kind)
                && let Some(work) = self.work(kind)
            {
                let ticket = Ticket { kind, signals: Arc::default() };
                self.agenda.running.push(ticket.clone());
                return Some(Task { ticket, work });
            }
        }
        None
    }

    fn work(&self, kind: Kind) -> Option<Work> {
        let game = || self.game.clone();
        match kind {
            Kind::Review
                if (self.is_over() || self.agenda.wants_review) && self.review.is_none() =>
            {
                let (game, options) =
                    (game(), ReviewOptions::both(Color::ALL.map(|side| self.rating(side))));
                Some(Box::new(move |signals| {
                    Product::Review(Review::of(game, &options, &Effort::default(), signals).into())
                }))
            }
            _ if self.is_over() => None,
            Kind::Draw => {
                let (side, game) = (self.bot_asked_for_draw()?, game());
                Some(Box::new(move |_| Product::Draw { side, is_wanted: wants_draw(&game, side) }))
            }
            Kind::Move if self.agenda.held.is_none() && self.bot_asked_for_draw().is_none() => {
                let bot = self.seat(self.turn()).bot()?.clone();
                let (game, limits, pauses) = (game(), self.limits(), self.config.pauses);
                let may_resign = self.bots_resign && self.has_begun();
                Some(Box::new(move |signals| {
                    if may_resign && bot.settings.resigns(&game) {
                        return Product::Resignation;
                    }
                    Product::Move(bot.think(&game, &limits, pauses, signals))
                }))
            }
            Kind::Hint if self.agenda.wants_hint => {
                let game = game();
                Some(Box::new(move |_| Product::Hint(hint(&game))))
            }
            Kind::Tutor => {
                let (mv, game) = (self.agenda.proposed?, game());
                Some(Box::new(move |_| Product::Tutor { mv, warning: warning(&game, mv) }))
            }
            _ => None,
        }
    }

    /// On Lichess's scale, if it is known.
    pub fn rating(&self, side: Color) -> Option<u32> {
        match self.seat(side) {
            Seat::Bot(bot) => bot.settings.strength().rating().or(Some(MAX_RATING)),
            // A newcomer is taken to have chosen an equal, unless that would be far above the usual.
            Seat::You => self.history.and_then(|history| history.rating).or_else(|| {
                Some(self.seat(!side).bot()?.settings.strength().rating()?.min(TYPICAL_RATING))
            }),
            Seat::Person(_) => lichess_rating(&self.record.tags, side),
        }
    }

    /// The side of an engine that must say whether it wants a draw.
    fn bot_asked_for_draw(&self) -> Option<Color> {
        let is_asked = self.agenda.may_claim || self.draw_offer.is_some();
        Color::ALL.into_iter().find(|&side| is_asked && !self.is_person(side))
    }

    fn limits(&self) -> Limits {
        let mut limits = self.config.limits.clone();
        if let (Some(remaining), Some(control)) = (self.remaining(self.turn()), self.control) {
            limits.clock =
                Some(Clock { remaining, increment: control.increment, moves_to_go: None });
        } else if self.config.pauses {
            limits.movetime.get_or_insert(PAUSED_MOVE);
        } else if !limits.is_finite() {
            limits.movetime = Some(HASTY_MOVE);
        }
        limits
    }

    /// An answer is ignored if the game has moved on since it was asked for.
    pub fn accept(&mut self, answer: Answer) {
        self.tick();
        if answer.ticket.signals.is_stopped() {
            return;
        }
        self.agenda.running.retain(|ticket| ticket.kind != answer.ticket.kind);
        match answer.product {
            Product::Move(chosen) => {
                let now = self.now();
                self.agenda.held =
                    chosen.map(|chosen| HeldMove { due: now + chosen.pause, chosen });
            }
            Product::Resignation => self.resign(self.turn()),
            Product::Hint(found) => {
                self.agenda.wants_hint = false;
                self.agenda.hint = found.as_ref().map(|hint| hint.mv);
                match found {
                    Some(hint) if self.config.is_interactive => {
                        self.events.push(Event::Idea(hint.idea))
                    }
                    Some(hint) => self.tell_hint(hint.mv),
                    None => {}
                }
            }
            Product::Tutor { mv, warning: None } => self.make(mv, None),
            Product::Tutor { mv, warning: Some(text) } => {
                self.agenda.proposed = None;
                self.agenda.warned.push(mv);
                self.events.push(Event::Warning { mv, text });
            }
            Product::Draw { side, is_wanted } => self.answer_draw(side, is_wanted),
            Product::Review(review) => {
                self.review = Some(review);
                self.events.push(Event::Reviewed);
            }
        }
        self.play_held_move();
    }

    fn answer_draw(&mut self, side: Color, is_wanted: bool) {
        self.agenda.may_claim = false;
        let was_offered = self.draw_offer.take().is_some();
        match self.game.outcome_with_claims() {
            Some(outcome) if is_wanted => self.end(outcome.into()),
            _ if is_wanted => self.accept_draw(side),
            _ if was_offered => self.events.push(Event::DrawDeclined(side)),
            _ => {}
        }
    }

    /// How long an engine that has chosen its move will seem to think. Then [`Self::tick`] plays it.
    pub fn pause(&self) -> Option<Duration> {
        let held = self.agenda.held.as_ref().filter(|_| self.bot_asked_for_draw().is_none())?;
        Some(held.due.saturating_sub(self.now()))
    }

    pub(super) fn play_held_move(&mut self) {
        let side = self.turn();
        if self.pause() == Some(Duration::ZERO)
            && let Some(HeldMove { chosen, .. }) = self.agenda.held.take()
            && let Some(bot) = self.seats[side.index()].bot_mut()
        {
            bot.commentator = chosen.commentator;
            self.make(chosen.mv, chosen.remark);
        }
    }
}
