//! What a person can do to a game.

use super::{
    Event, LiveGame, Seat,
    ending::{Cause, Ending},
    live::fresh_id,
};
use crate::chess::{
    board::{Color, Move, Position},
    game::{MoveError, parse_move, san, why_illegal},
    pgn::Record,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Move(Move),
    Undo,
    Redo,
    /// Gives the idea, and when asked again the move.
    Hint,
    /// Turns the warnings of blunders on or off.
    Tutor,
    /// Reviews the game so far. One that has ended is reviewed unasked.
    Review,
    /// Offers, accepts or claims one.
    Draw,
    Resign,
    /// The same players from the same start.
    Restart,
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("It is {name}'s move.")]
    OutOfTurn { name: String },
    #[error("You are only watching this game.")]
    Watching,
    #[error("There is no move of yours to undo.")]
    NothingToUndo,
    #[error("The tutor is looking at your move.")]
    Busy,
    #[error("There is no move to review.")]
    NothingToReview,
    #[error("There is no move to redo.")]
    NothingToRedo,
    #[error("{text} is illegal: {reason}.")]
    Illegal { text: String, reason: String },
    #[error("{0}.")]
    Unreadable(MoveError),
}

/// The move that a person means by SAN or UCI notation.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    parse_move(position, text).map_err(|error| match (error, why_illegal(position, text)) {
        (MoveError::Illegal(text), Some(reason)) => Refusal::Illegal { text, reason },
        (error, _) => Refusal::Unreadable(error),
    })
}

impl LiveGame {
    /// What comes of it is told in events.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        self.tick();
        match command {
            Command::Move(mv) => {
                self.check_turn()?;
                if !self.game.position().is_legal(mv) {
                    return Err(Refusal::Unreadable(MoveError::Illegal(mv.uci(false))));
                }
                if self.has_tutor && !self.agenda.warned.contains(&mv) {
                    self.agenda.proposed = Some(mv);
                    self.accept_help();
                } else {
                    self.make(mv, None);
                }
            }
            Command::Undo => {
                let ply = self.last_turn().ok_or(Refusal::NothingToUndo)?;
                self.go_to(ply, Event::Undone);
            }
            Command::Redo => {
                let ply = self.next_turn().ok_or(Refusal::NothingToRedo)?;
                self.go_to(ply, Event::Redone);
            }
            Command::Hint => {
                self.check_turn()?;
                match self.agenda.hint {
                    Some(mv) => self.tell_hint(mv),
                    None => self.agenda.wants_hint = true,
                }
                self.accept_help();
            }
            Command::Tutor => {
                self.person().ok_or(Refusal::Watching)?;
                self.has_tutor = !self.has_tutor;
                self.events.push(Event::TutorSet(self.has_tutor));
            }
            Command::Review if self.game.moves().is_empty() => {
                return Err(Refusal::NothingToReview);
            }
            Command::Review if self.review.is_some() => self.events.push(Event::Reviewed),
            Command::Review => {
                self.agenda.wants_review = true;
                if !self.is_over() {
                    self.accept_help();
                }
            }
            Command::Draw => self.draw(self.check_playing()?),
            Command::Resign => self.resign(self.check_playing()?),
            Command::Restart => self.restart(),
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Color) {
        self.events.push(Event::Resigned(side));
        self.end(Ending { winner: Some(!side), cause: Cause::Resignation });
    }

    fn accept_help(&mut self) {
        self.has_changed |= std::mem::take(&mut self.is_rated);
    }

    pub(super) fn tell_hint(&mut self, mv: Move) {
        self.events.push(Event::Hint { mv, san: san(self.game.position(), mv) });
    }

    /// As [`read_move`], if a person may move now.
    pub fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        self.check_turn()?;
        read_move(self.game.position(), text)
    }

    /// Why a person cannot move now, if so.
    pub fn check_turn(&self) -> Result<(), Refusal> {
        if self.is_over() {
            Err(Refusal::GameOver)
        } else if self.agenda.proposed.is_some() {
            Err(Refusal::Busy)
        } else if self.is_person(self.turn()) {
            Ok(())
        } else {
            Err(Refusal::OutOfTurn { name: self.seat(self.turn()).name() })
        }
    }

    /// The side that may resign or ask for a draw.
    pub fn check_playing(&self) -> Result<Color, Refusal> {
        let side = self.person().ok_or(Refusal::Watching)?;
        if self.is_over() { Err(Refusal::GameOver) } else { Ok(side) }
    }

    fn draw(&mut self, side: Color) {
        if let Some(outcome) = self.game.outcome_with_claims() {
            self.events.push(Event::DrawClaimed);
            self.end(outcome.into());
        } else if self.draw_offer.is_some() && self.is_person(!side) {
            self.accept_draw(!side);
        } else {
            self.draw_offer = Some(side);
            self.events.push(Event::DrawOffered(side));
        }
    }

    pub(super) fn accept_draw(&mut self, side: Color) {
        self.events.push(Event::DrawAccepted(side));
        self.end(Ending { winner: None, cause: Cause::Agreement });
    }

    fn restart(&mut self) {
        let record = Record { chess960: self.record.chess960, ..Record::of(&self.opening) };
        let seats = self.seats.each_ref().map(Seat::afresh);
        let (has_tutor, bots_resign) = (self.has_tutor, self.bots_resign);
        *self = Self::new(record, seats, self.control, self.config.clone());
        self.keep_opening();
        self.has_tutor = has_tutor;
        self.bots_resign = bots_resign;
        self.events.push(Event::Restarted);
    }

    fn is_turn_of_person(&self, ply: usize) -> bool {
        let start = self.record.start.turn();
        self.is_person(if ply.is_multiple_of(2) { start } else { !start })
    }

    /// After a resignation, that is the turn on which it came.
    fn last_turn(&self) -> Option<usize> {
        let was_given_up = self.is_over() && self.game.outcome_with_claims().is_none();
        let plies = self.game.moves().len() + usize::from(was_given_up);
        (self.opening.moves().len()..plies).rfind(|&ply| self.is_turn_of_person(ply))
    }

    fn next_turn(&self) -> Option<usize> {
        let end = self.record.line.moves.len();
        (self.game.moves().len() + 1..=end).find(|&ply| ply == end || self.is_turn_of_person(ply))
    }

    fn go_to(&mut self, ply: usize, event: Event) {
        if self.is_over() {
            // The finished game stays in the record as it was.
            self.id = fresh_id(&*self.config.time);
        }
        self.is_rated = false;
        self.game.go_to(ply);
        self.events.push(event);
        self.begin_turn();
    }
}
