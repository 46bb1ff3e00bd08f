//! The tasks that a game wants, and what comes of their answers.

use std::{sync::Arc, time::Duration};

use super::{LiveGame, Player};
use crate::{
    app::{
        Config, Refusal, Task,
        task::{ChosenMove, GameProduct, Ticket, Turn, Work},
        view::EventKind,
    },
    chess::{
        board::{Color, Move},
        game::Game,
        pgn::Path,
    },
    coach::{ReviewOptions, TYPICAL_RATING},
    engine::{
        human::scales::lichess_rating,
        persona::MAX_RATING,
        search::{Clock, Limits, Signals},
    },
};

/// Without a clock, a move or a pause takes at most this long.
const PAUSED_MOVE: Duration = Duration::from_secs(3);
const HASTY_MOVE: Duration = Duration::from_secs(1);
const INSIGHTS_KEPT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Draw,
    Move,
    Hint,
    Tutor,
    Review,
    Insight,
}

/// The work of one turn. Dropping it stops that work, and makes its answers void.
#[derive(Default)]
pub(super) struct Pending {
    pub wants_hint: bool,
    /// A person's move that waits for the tutor.
    pub proposed: Option<Move>,
    wants_review: bool,
    wants_insight: Option<Path>,
    /// Whether a character has yet to decide on a draw that it could claim.
    may_claim: bool,
    running: Vec<(Kind, Arc<Signals>)>,
    /// A character's move, with the time at which its pause ends.
    held: Option<(ChosenMove, Duration)>,
}

impl Pending {
    pub fn at(game: &Game) -> Self {
        let mut pending = Self::default();
        pending.may_claim = game.outcome_with_claims().is_some();
        pending
    }

    /// Whatever is still wanted will be started again.
    pub fn cancel(&mut self) {
        self.held = None;
        for (_, signals) in self.running.drain(..) {
            signals.stop();
        }
    }

    fn runs(&self, kind: Kind) -> bool {
        self.running.iter().any(|(running, _)| *running == kind)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl LiveGame {
    pub fn ask_for_review(&mut self) -> Result<(), Refusal> {
        if self.plies() == 0 {
            return Err(Refusal::NothingToReview);
        } else if self.review.is_some() {
            self.tell_review();
        }
        self.pending.wants_review = true;
        self.accept_help();
        Ok(())
    }

    pub fn ask_for_insight(&mut self, path: Path) -> Result<(), Refusal> {
        self.review.as_ref().ok_or(Refusal::NotReviewed)?;
        let game = self.record.game_at(&path).ok_or(Refusal::Stale)?;
        if game.position().has_legal_move() && self.insights.iter().all(|one| one.path != path) {
            self.pending.wants_insight = Some(path);
        }
        Ok(())
    }

    pub fn is_reviewing(&self) -> bool {
        self.pending.runs(Kind::Review)
    }

    /// Whether it will change without a person, other than by a clock.
    pub fn is_busy(&self) -> bool {
        !self.pending.running.is_empty() || self.pending.held.is_some()
    }

    /// The work that is due and has not been handed out. `own_rating` is the profile's.
    pub fn take_tasks(&mut self, config: &Config, own_rating: Option<u32>) -> Vec<Task> {
        let mut tasks = Vec::new();
        for kind in [Kind::Draw, Kind::Move, Kind::Hint, Kind::Tutor, Kind::Review, Kind::Insight] {
            if self.is_watched
                && !self.pending.runs(kind)
                && let Some(work) = self.work(kind, config, own_rating)
            {
                let ticket = Ticket { owner: self.id.clone(), signals: Arc::default() };
                self.pending.running.push((kind, ticket.signals.clone()));
                tasks.push(Task { ticket, work });
            }
        }
        tasks
    }

    fn work(&mut self, kind: Kind, config: &Config, own_rating: Option<u32>) -> Option<Work> {
        let wants_review = (self.is_over() || self.pending.wants_review) && self.review.is_none();
        match kind {
            Kind::Review if wants_review => {
                let options =
                    ReviewOptions::both(Color::ALL.map(|side| self.rating(side, own_rating)));
                Some(Work::Review { game: self.game.clone(), options })
            }
            Kind::Insight => {
                let path = self.pending.wants_insight.take()?;
                let game = self.record.game_at(&path)?;
                let mover = Some(game.position().turn()).filter(|&side| self.is_person(side));
                let rating = mover.or(self.person()).and_then(|side| {
                    self.rating(side, own_rating).or(self.rating(!side, own_rating))
                });
                Some(Work::Insight { game, path, rating: rating.unwrap_or(TYPICAL_RATING) })
            }
            _ if self.is_over() => None,
            Kind::Draw => {
                Some(Work::Draw { side: self.asked_for_draw()?, game: self.game.clone() })
            }
            Kind::Move if self.pending.held.is_none() && self.asked_for_draw().is_none() => {
                let settings = self.characters[self.turn()].clone()?;
                if config.limits.is_finite() {
                    self.accept_help();
                }
                Some(Work::Move(Box::new(Turn {
                    settings,
                    game: self.game.clone(),
                    commentator: self.state.commentators[self.turn()].clone(),
                    limits: self.limits(config),
                    may_resign: self.state.characters_resign && self.has_begun(),
                })))
            }
            Kind::Hint if self.pending.wants_hint => Some(Work::Hint { game: self.game.clone() }),
            Kind::Tutor => {
                Some(Work::Tutor { mv: self.pending.proposed?, game: self.game.clone() })
            }
            _ => None,
        }
    }

    /// On Lichess's scale, if it is known.
    fn rating(&self, side: Color, own_rating: Option<u32>) -> Option<u32> {
        match (&self.state.players[side], &self.state.players[!side]) {
            (Player::Character { rating, .. }, _) => rating.or(Some(MAX_RATING)),
            // A newcomer is taken to have chosen an equal, unless that would be far above the usual.
            (Player::You, Player::Character { rating, .. }) => {
                own_rating.or(rating.map(|rating| rating.min(TYPICAL_RATING)))
            }
            (Player::You, _) => own_rating,
            (Player::Guest { .. }, _) => lichess_rating(&self.record.tags, side),
        }
    }

    /// The side of a character that must say whether it wants a draw.
    fn asked_for_draw(&self) -> Option<Color> {
        let is_asked = self.pending.may_claim || self.state.draw_offer.is_some();
        Color::ALL.into_iter().find(|&side| is_asked && !self.is_person(side))
    }

    fn limits(&self, config: &Config) -> Limits {
        let mut limits = config.limits.clone();
        if let Some((remaining, control)) = self.remaining(self.turn()).zip(self.state.control) {
            limits.clock =
                Some(Clock { remaining, increment: control.increment, moves_to_go: None });
        } else if config.pauses {
            limits.movetime.get_or_insert(PAUSED_MOVE);
        } else if !limits.is_finite() {
            limits.movetime = Some(HASTY_MOVE);
        }
        limits
    }

    /// An answer is ignored if the game has moved on since it was asked for.
    pub fn accept(&mut self, ticket: &Ticket, product: GameProduct, config: &Config) {
        if ticket.signals.is_stopped() {
            return;
        }
        self.pending.running.retain(|(_, signals)| !Arc::ptr_eq(signals, &ticket.signals));
        let side = self.turn();
        match product {
            GameProduct::Move(chosen) => {
                let pause = chosen.as_ref().map_or(Duration::ZERO, |chosen| chosen.pause);
                self.pending.held = chosen.map(|chosen| (chosen, self.now.elapsed + pause));
            }
            GameProduct::Resignation => self.resign(side),
            GameProduct::Hint(found) => {
                self.pending.wants_hint = false;
                self.state.advice.hint = found.as_ref().map(|hint| hint.mv.uci(true));
                match found {
                    Some(hint) if config.is_interactive => {
                        let text = format!("Hint: {} Ask again for the move.", hint.idea);
                        self.advise(EventKind::Hint, side, text);
                    }
                    Some(hint) => self.show_hint(hint.mv),
                    None => {}
                }
            }
            GameProduct::Tutor { mv, warning: None } => self.make(mv, None),
            GameProduct::Tutor { mv, warning: Some(text) } => {
                self.pending.proposed = None;
                self.state.advice.warned.push(mv.uci(true));
                let text = format!("{text} Make it again to let it stand.");
                self.advise(EventKind::Warning, side, text);
            }
            GameProduct::Draw { side, is_wanted } => self.answer_draw(side, is_wanted),
            GameProduct::Review(review) => {
                self.review = Some(review);
                self.tell_review();
            }
            GameProduct::Insight(insight) => {
                self.insights.insert(0, insight);
                self.insights.truncate(INSIGHTS_KEPT);
            }
        }
        self.play_held_move();
    }

    fn tell_review(&mut self) {
        self.tell(EventKind::Reviewed, None, self.recap().join("\n"));
    }

    fn answer_draw(&mut self, side: Color, is_wanted: bool) {
        self.pending.may_claim = false;
        match self.game.outcome_with_claims() {
            Some(outcome) if is_wanted => self.end(outcome.into()),
            _ if is_wanted => self.accept_draw(side),
            _ if self.state.draw_offer.is_some() => self.decline_draw(side),
            _ => {}
        }
    }

    /// How long a character that has chosen its move will yet seem to think.
    pub(super) fn pause(&self) -> Option<Duration> {
        let (_, due) = self.pending.held.as_ref().filter(|_| self.asked_for_draw().is_none())?;
        Some(due.saturating_sub(self.now.elapsed))
    }

    pub(super) fn play_held_move(&mut self) {
        if self.pause() == Some(Duration::ZERO)
            && let Some((chosen, _)) = self.pending.held.take()
        {
            let side = self.turn();
            self.state.commentators[side] = chosen.commentator;
            self.make(chosen.mv, chosen.remark);
        }
    }
}
