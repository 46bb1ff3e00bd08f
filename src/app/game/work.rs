//! The tasks that a game wants, and what comes of their answers.

use std::time::Duration;

use super::{LiveGame, Player};
use crate::{
    app::{
        Config, Refusal, Task, crowns,
        task::{ChosenMove, GameProduct, Running, Ticket, Turn, Work},
        view::EventKind,
    },
    chess::{board::Color, game::Game, pgn::Path},
    coach::{Review, ReviewOptions, TYPICAL_RATING},
    engine::{human::scales::lichess_rating, persona::MAX_RATING, search::Clock},
};

/// Without a clock, a move or a pause takes at most this long.
const PAUSED_MOVE: Duration = Duration::from_secs(3);
const HASTY_MOVE: Duration = Duration::from_secs(1);
/// A review is this many tasks, since a browser's worker has only one thread.
const REVIEW_PARTS: usize = 4;
const INSIGHTS_KEPT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Draw,
    Move,
    Hint,
    Tutor,
    /// One of its parts.
    Review(usize),
    Insight,
    Try,
}

/// The work of one turn. Dropping it stops that work, and makes its answers void.
#[derive(Default)]
pub(super) struct Pending {
    pub wants_hint: bool,
    wants_review: bool,
    /// The parts that are done, as they are stored.
    reviewed: [Option<String>; REVIEW_PARTS],
    wants_insight: Option<Path>,
    /// Whether a character has yet to decide on a draw that it could claim.
    may_claim: bool,
    running: Vec<(Kind, Running)>,
    /// A character's move, with the time at which its pause ends.
    held: Option<(ChosenMove, Duration)>,
}

impl Pending {
    pub fn at(game: &Game) -> Self {
        Self { may_claim: game.outcome_with_claims().is_some(), ..Self::default() }
    }

    /// Whatever is still wanted will be started again.
    pub fn cancel(&mut self) {
        self.held = None;
        self.running.clear();
    }

    pub fn cancel_try(&mut self) {
        self.running.retain(|(kind, _)| *kind != Kind::Try);
    }

    fn runs(&self, kind: Kind) -> bool {
        self.running.iter().any(|(running, _)| *running == kind)
    }
}

impl LiveGame {
    pub fn ask_for_review(&mut self) -> Result<(), Refusal> {
        if self.plies() == 0 {
            return Err(Refusal::NothingToReview);
        } else if self.state.is_shared() && !self.is_over() {
            return Err(Refusal::NoHelp);
        } else if self.has_whole_review() {
            self.tell_review();
        }
        self.pending.wants_review = true;
        self.accept_help(crowns::RESCUED);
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

    /// One from the library has only the profile's side.
    pub fn has_whole_review(&self) -> bool {
        self.review.as_ref().is_some_and(|review| review.is_whole())
    }

    pub fn review_options(&self, own_rating: Option<u32>) -> ReviewOptions {
        ReviewOptions::both(Color::ALL.map(|side| self.rating(side, own_rating)))
    }

    pub fn is_reviewing(&self) -> bool {
        (0..REVIEW_PARTS).any(|part| self.pending.runs(Kind::Review(part)))
    }

    /// Whether it will change without a person, other than by a clock.
    pub fn is_busy(&self) -> bool {
        !self.pending.running.is_empty() || self.pending.held.is_some()
    }

    /// The work that is due and has not been handed out. `own_rating` is the profile's.
    pub fn take_tasks(&mut self, config: &Config, own_rating: Option<u32>) -> Vec<Task> {
        let mut tasks = Vec::new();
        let kinds = [Kind::Draw, Kind::Move, Kind::Hint, Kind::Tutor, Kind::Insight, Kind::Try];
        for kind in kinds.into_iter().chain((0..REVIEW_PARTS).map(Kind::Review)) {
            if self.is_watched
                && !self.pending.runs(kind)
                && let Some(work) = self.work(kind, config, own_rating)
            {
                let (running, task) = Running::start(&self.id, work, None);
                self.pending.running.push((kind, running));
                tasks.push(task);
            }
        }
        tasks
    }

    fn work(&mut self, kind: Kind, config: &Config, own_rating: Option<u32>) -> Option<Work> {
        let wants_review = (self.is_over() && self.plies() > 0 || self.pending.wants_review)
            && !self.has_whole_review();
        match kind {
            Kind::Review(part) if wants_review && self.pending.reviewed[part].is_none() => {
                let options = self.review_options(own_rating);
                Some(Work::Review { game: self.game.clone(), options, part, parts: REVIEW_PARTS })
            }
            Kind::Insight => {
                let path = self.pending.wants_insight.take()?;
                let game = self.record.game_at(&path)?;
                let rating = self.pupil_rating(game.position().turn(), own_rating);
                // As the review rounds it.
                let rating = ReviewOptions::both([Some(rating); 2]).ratings[0].unwrap_or(rating);
                Some(Work::Insight { game, path, rating })
            }
            Kind::Try => {
                let game = self.trial.as_ref()?.unexplained()?.clone();
                let rating = self.pupil_rating(!game.position().turn(), own_rating);
                Some(Work::Try { game, rating })
            }
            _ if self.is_over() => None,
            Kind::Draw => {
                Some(Work::Draw { side: self.asked_for_draw()?, game: self.game.clone() })
            }
            Kind::Move if self.pending.held.is_none() && self.asked_for_draw().is_none() => {
                self.turn_to_think(config).map(|turn| Work::Move(turn.into()))
            }
            Kind::Hint if self.pending.wants_hint => Some(Work::Hint { game: self.game.clone() }),
            Kind::Tutor => Some(Work::Tutor {
                mv: self.state.advice.proposed.clone()?,
                game: self.game.clone(),
            }),
            _ => None,
        }
    }

    /// That of the person for whom this side's moves are explained.
    fn pupil_rating(&self, mover: Color, own_rating: Option<u32>) -> u32 {
        let pupil = Some(mover).filter(|&side| self.is_person(side)).or(self.person());
        let rating = |side: Color| self.rating(side, own_rating).or(self.rating(!side, own_rating));
        pupil.and_then(rating).unwrap_or(TYPICAL_RATING)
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
            (Player::Member { .. } | Player::Awaited, _) => None,
            (Player::Guest { .. }, _) => lichess_rating(&self.record.tags, side),
        }
    }

    /// The side of a character that must say whether it wants a draw.
    fn asked_for_draw(&self) -> Option<Color> {
        let is_asked = self.pending.may_claim || self.state.draw_offer.is_some();
        Color::ALL.into_iter().find(|&side| is_asked && !self.is_person(side))
    }

    fn turn_to_think(&mut self, config: &Config) -> Option<Turn> {
        let (side, limits) = (self.turn(), &config.limits);
        let character = self.characters[side].clone()?;
        if limits.is_finite() {
            self.accept_help(0);
        }
        let clock =
            self.remaining(side).zip(self.state.control).map(|(remaining, control)| Clock {
                remaining,
                increment: control.increment,
                moves_to_go: None,
                other: self.remaining(!side),
                start: Some(control.base),
            });
        let longest = match clock {
            Some(_) => None,
            None if config.pauses => Some(PAUSED_MOVE),
            None => (!limits.is_finite()).then_some(HASTY_MOVE),
        };
        Some(Turn {
            id: self.id.clone(),
            game: self.game.clone(),
            character,
            commentator: self.state.commentators[side].clone(),
            depth: limits.depth,
            nodes: limits.nodes,
            movetime: limits.movetime.or(longest),
            clock,
            may_resign: self.state.characters_resign && self.has_begun(),
        })
    }

    /// An answer is ignored if the game has moved on since it was asked for.
    pub fn accept(&mut self, ticket: &Ticket, product: GameProduct, config: &Config) {
        if self.pending.running.extract_if(.., |(_, running)| running.has(ticket)).next().is_none()
        {
            return;
        }
        let side = self.turn();
        match product {
            GameProduct::Move(chosen) => {
                let pause = chosen.as_ref().map_or(Duration::ZERO, |chosen| chosen.pause);
                self.pending.held = chosen.map(|chosen| (chosen, self.now.elapsed + pause));
            }
            GameProduct::Resignation => self.resign(side),
            GameProduct::Hint(found) => {
                self.pending.wants_hint = false;
                let idea;
                (self.state.advice.hint, idea) = found.unzip();
                match idea.zip(self.hint()) {
                    Some((idea, _)) if config.is_interactive => {
                        self.advise(
                            EventKind::Hint,
                            side,
                            format!("Hint: {idea} Ask again for the move."),
                        );
                    }
                    Some((_, mv)) => self.show_hint(mv),
                    None => {}
                }
            }
            GameProduct::Tutor { warning } => {
                let proposed = self.state.advice.proposed.take();
                match (proposed.and_then(|text| self.game.position().parse_uci(&text)), warning) {
                    (Some(mv), None) => self.make(mv, None),
                    (Some(mv), Some(text)) => {
                        self.state.advice.warned.push(mv.uci(true));
                        self.advise(
                            EventKind::Warning,
                            side,
                            format!("{text} Make it again to let it stand."),
                        );
                    }
                    (None, _) => {}
                }
            }
            GameProduct::Draw { side, is_wanted } => self.answer_draw(side, is_wanted),
            GameProduct::Review { part, verdicts } => {
                self.pending.reviewed[part] = Some(verdicts);
                let parts: Option<Vec<&str>> =
                    self.pending.reviewed.iter().map(Option::as_deref).collect();
                if let Some(parts) = parts {
                    self.review = Review::from_parts(self.game.clone(), &parts).map(Box::new);
                    self.tell_review();
                }
            }
            GameProduct::Tried(explained) => self.explain_trial(explained.as_deref()),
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
            && let Some(mv) = self.game.position().parse_uci(&chosen.mv)
        {
            let (side, ply) = (self.turn(), self.plies());
            let occasion = chosen.commentator.occasion.filter(|_| chosen.remark.is_some());
            self.state.commentators[side] = chosen.commentator;
            if chosen.remark.is_some() {
                self.note_said(side);
            }
            self.make(mv, chosen.remark);
            self.state.notes[ply].occasion = occasion;
        }
    }
}
