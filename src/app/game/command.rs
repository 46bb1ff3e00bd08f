//! What a person can do to a game.

use super::{
    LiveGame,
    ending::{Cause, Ending},
};
use crate::{
    app::{Actor, Command, Refusal, crowns, refusal::read_move, view::EventKind},
    chess::{
        board::{Color, Move},
        game::san,
    },
};

impl LiveGame {
    /// `turn` is the one that the person saw. What comes of it is told in events.
    pub fn apply(
        &mut self,
        actor: Actor,
        turn: u32,
        side: Color,
        command: Command,
    ) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        self.check_actor(actor, side, &command)?;
        if turn != self.state.turn && !self.still_holds(&command, turn, side) {
            return Err(Refusal::Stale);
        }
        match command {
            Command::Move { text } => {
                self.check_turn(side)?;
                let mv = read_move(self.game.position(), &text)?;
                if self.state.has_tutor && !self.state.advice.warned.contains(&mv.uci(true)) {
                    self.state.advice.proposed = Some(mv.uci(true));
                    self.change();
                    self.accept_help(crowns::ADVISED);
                } else {
                    self.make(mv, None);
                }
            }
            Command::Undo => {
                self.go_to(self.last_turn().ok_or(Refusal::NothingToUndo)?);
                let text = format!("Taken back. {} to move.", self.subject(self.turn()));
                self.tell(EventKind::Stepped, Some(side), text);
            }
            Command::Redo => {
                let ply = self.next_turn().ok_or(Refusal::NothingToRedo)?;
                self.tell(EventKind::Stepped, Some(side), "Played again.".into());
                self.go_to(ply);
            }
            Command::Hint => {
                self.check_turn(side)?;
                match self.hint() {
                    Some(mv) => self.show_hint(mv),
                    None => self.pending.wants_hint = true,
                }
                self.accept_help(crowns::ADVISED);
            }
            Command::Aid { is_on } => {
                self.set_aid(is_on);
                let text = match is_on {
                    true => {
                        "The aid shows which pieces can be taken, which makes the game unrated."
                    }
                    false => "The aid is off.",
                };
                self.advise(EventKind::Note, side, text.into());
                self.tell_aid();
            }
            Command::Tutor { is_on } => {
                self.state.has_tutor = is_on;
                let text = match is_on {
                    true => "The tutor will warn you of blunders, which makes the game unrated.",
                    false => "The tutor is off.",
                };
                self.advise(EventKind::Note, side, text.into());
            }
            Command::Draw => self.draw(side)?,
            Command::DeclineDraw if self.state.draw_offer != Some(!side) => {
                return Err(Refusal::NoOffer);
            }
            Command::DeclineDraw => {
                self.decline_draw(side);
                self.renew_offer();
            }
            Command::Resign => self.resign(side),
        }
        Ok(())
    }

    /// Whether a command that was given at an earlier turn means the same now.
    fn still_holds(&self, command: &Command, turn: u32, side: Color) -> bool {
        let has_crossed_reply = self.turn_before_move == Some(turn) && side == self.turn();
        match command {
            Command::Aid { .. } | Command::Tutor { .. } => true,
            Command::Resign => has_crossed_reply,
            Command::Undo => has_crossed_reply && !self.is_person(!side),
            _ => false,
        }
    }

    /// Why this side cannot move now, if so.
    pub(super) fn check_turn(&self, side: Color) -> Result<(), Refusal> {
        if self.state.advice.proposed.is_some() {
            Err(Refusal::TutorBusy)
        } else if side != self.turn() {
            Err(Refusal::OutOfTurn { name: self.name(self.turn()) })
        } else {
            Ok(())
        }
    }

    /// Says something that stays up for the rest of the turn.
    pub(super) fn advise(&mut self, kind: EventKind, side: Color, text: String) {
        self.state.advice.message.clone_from(&text);
        self.tell(kind, Some(side), text);
        self.change();
    }

    /// The game no longer counts for the rating, and earns at most so many crowns.
    pub fn accept_help(&mut self, crowns: u8) {
        let state = &mut self.state;
        if state.ending.is_none() && (state.is_rated || state.crowns > Some(crowns)) {
            (state.is_rated, state.crowns) = (false, Some(crowns));
            self.change();
        }
    }

    pub(super) fn hint(&self) -> Option<Move> {
        self.game.position().parse_uci(self.state.advice.hint.as_ref()?)
    }

    pub(super) fn show_hint(&mut self, mv: Move) {
        self.state.advice.is_hint_shown = true;
        let text = format!("Hint: {}", san(self.game.position(), mv));
        self.advise(EventKind::Hint, self.turn(), text);
    }

    pub(super) fn resign(&mut self, side: Color) {
        if !self.would_abort(side) {
            self.tell(EventKind::Note, Some(side), format!("{} resigns.", self.subject(side)));
        }
        self.give_up(side, Ending { winner: Some(!side), cause: Cause::Resignation });
    }

    fn draw(&mut self, side: Color) -> Result<(), Refusal> {
        if let Some(outcome) = self.game.outcome_with_claims() {
            self.tell(EventKind::Note, Some(side), "The draw is claimed.".into());
            self.end(outcome.into());
        } else if self.state.draw_offer == Some(side) {
            return Err(Refusal::AlreadyOffered);
        } else if self.state.draw_offer.is_some() {
            self.accept_draw(side);
        } else {
            self.state.draw_offer = Some(side);
            self.change();
            // A character's answer follows at once.
            if self.is_person(!side) {
                let text = format!("{} offers a draw.", self.subject(side));
                self.advise(EventKind::DrawOffered, side, text);
                self.renew_offer();
            }
        }
        Ok(())
    }

    /// At one board, a second click must not answer for the other side. Between two devices it
    /// cannot, and an offer must not void a move that is on its way.
    fn renew_offer(&mut self) {
        if !self.state.is_shared() {
            self.renew_turn();
        }
    }

    pub(super) fn accept_draw(&mut self, side: Color) {
        self.tell(EventKind::Note, Some(side), format!("{} accepts the draw.", self.subject(side)));
        self.end(Ending { winner: None, cause: Cause::Agreement });
    }

    pub(super) fn decline_draw(&mut self, side: Color) {
        self.state.draw_offer = None;
        let text = format!("{} declines the draw and plays on.", self.subject(side));
        self.advise(EventKind::Note, side, text);
    }

    fn is_turn_of_person(&self, ply: usize) -> bool {
        let start = self.record.start.turn();
        self.is_person(if ply.is_multiple_of(2) { start } else { !start })
    }

    pub(super) fn last_turn(&self) -> Option<usize> {
        (self.state.opening_plies..self.plies()).rfind(|&ply| self.is_turn_of_person(ply))
    }

    pub(super) fn next_turn(&self) -> Option<usize> {
        let end = self.record.line.moves.len();
        (self.plies() + 1..=end).find(|&ply| ply == end || self.is_turn_of_person(ply))
    }

    fn go_to(&mut self, ply: usize) {
        self.accept_help(crowns::RESCUED);
        self.game = self.record.game();
        self.game.go_to(ply);
        self.begin_turn();
    }
}
