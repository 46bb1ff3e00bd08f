//! One game in progress: who sits where, the moves, the clocks and the ending.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{
    Seat, TimeControl,
    clock::{self, Stopwatch},
};
use crate::{
    board::{Color, Move},
    engine::wants_draw,
    game::{
        Game, MoveError, Outcome, parse_move,
        pgn::{AnnotatedMove, GameResult, Record},
        san, why_illegal,
    },
    search::{Limits, Signals},
    text::printable,
};

/// What holds for every game of one run.
#[derive(Clone)]
pub(crate) struct House {
    /// Whether engines take their time as people do.
    pub pauses: bool,
    /// Any that were asked for.
    pub limits: Limits,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub winner: Option<Color>,
    /// Completes "White wins by ...".
    pub reason: String,
}

pub(crate) struct Table {
    /// Names its files.
    pub(super) id: String,
    pub(super) seats: [Seat; 2],
    pub(super) house: House,
    pub(super) control: Option<TimeControl>,
    /// The tags, and a node for each move, also for those that can be redone.
    pub(super) record: Record,
    pub(super) game: Game,
    pub(super) ending: Option<Ending>,
    /// Cleared by help of any kind.
    pub(super) is_rated: bool,
    /// Whether the store is behind.
    pub(super) has_changed: bool,
    /// Files that this game has been saved to, and may be again.
    pub(super) saved_to: Vec<PathBuf>,
    pub(super) has_draw_offer: bool,
    /// Of the work that was asked for in this position.
    pub(super) pending: Option<Arc<Signals>>,
    turn: Stopwatch,
}

pub(super) fn fresh_id() -> String {
    format!("{}-{:04x}", chrono::Local::now().format("%Y%m%d-%H%M%S"), rand::random::<u16>())
}

impl Table {
    /// Goes on from the end of a record.
    pub fn new(
        record: Record,
        seats: [Seat; 2],
        control: Option<TimeControl>,
        house: House,
    ) -> Self {
        let game = record.game();
        let mut table = Self {
            id: fresh_id(),
            seats,
            house,
            control,
            is_rated: game == Game::default(),
            record,
            game,
            ending: None,
            has_changed: false,
            saved_to: Vec::new(),
            has_draw_offer: false,
            pending: None,
            turn: Stopwatch::default(),
        };
        table.ending = table.game.outcome().map(Ending::from).or_else(|| table.recorded_ending());
        table.run_clock(true);
        table
    }

    /// The same players from the same start.
    pub(super) fn rematch(&self) -> Self {
        let record = Record {
            chess960: self.record.chess960,
            ..Record::of(&Game::new(self.record.start.clone()))
        };
        Self::new(record, self.seats.each_ref().map(Seat::afresh), self.control, self.house.clone())
    }

    pub(super) fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub(super) fn seat(&self, side: Color) -> &Seat {
        &self.seats[side.index()]
    }

    pub(super) fn is_person(&self, side: Color) -> bool {
        self.seat(side).machine().is_none()
    }

    /// The side of the person at the keyboard: the one to move, if two are.
    pub(super) fn person(&self) -> Option<Color> {
        [self.turn(), !self.turn()].into_iter().find(|&side| self.is_person(side))
    }

    /// The side that starts at the bottom of the board.
    pub(super) fn near_side(&self) -> Color {
        Color::ALL.into_iter().find(|&side| self.is_person(side)).unwrap_or(Color::White)
    }

    /// The nodes of the moves that stand.
    pub(super) fn nodes(&self) -> &[AnnotatedMove] {
        &self.record.line.moves[..self.game.moves().len()]
    }

    /// What was said from this half-move on, safe to show.
    pub(super) fn remarks(
        &self,
        plies: std::ops::Range<usize>,
    ) -> impl DoubleEndedIterator<Item = String> {
        let comments = self.nodes()[plies].iter().flat_map(|node| &node.comments);
        comments.filter(|comment| !comment.starts_with("[%")).map(|comment| printable(comment))
    }

    pub(super) fn remaining(&self, side: Color) -> Option<Duration> {
        let own = self.nodes().iter().rev().skip(usize::from(side == self.turn())).step_by(2);
        let noted = own.take(1).find_map(|node| Duration::try_from_secs_f64(node.clock()?).ok());
        let used = if side == self.turn() { self.turn.elapsed() } else { Duration::ZERO };
        Some(noted.unwrap_or(self.control?.base).saturating_sub(used))
            .filter(|_| self.control.is_some())
    }

    /// The time left on a clock that is running.
    pub(super) fn countdown(&self) -> Option<Duration> {
        self.remaining(self.turn()).filter(|_| self.turn.is_running())
    }

    /// The clocks start with the first move.
    pub(super) fn run_clock(&mut self, runs: bool) {
        self.turn.run(runs && self.ending.is_none() && !self.nodes().is_empty());
    }

    pub(super) fn check_clock(&mut self) {
        if self.countdown() == Some(Duration::ZERO) {
            let winner =
                Some(!self.turn()).filter(|&side| self.game.position().has_mating_material(side));
            let reason = if winner.is_some() {
                "time forfeit"
            } else {
                "time forfeit against too little to mate"
            };
            self.end(Ending { winner, reason: reason.into() });
        }
    }

    /// Why a person cannot move now, if so.
    pub(super) fn check_turn(&self) -> Result<(), String> {
        match &self.ending {
            Some(_) => {
                Err("The game is over. Type 'new' for another, or 'undo' to go back.".into())
            }
            None if self.is_person(self.turn()) => Ok(()),
            None => Err(format!("It is {}'s move.", self.seat(self.turn()).name())),
        }
    }

    /// Plays a person's move, and returns it in SAN.
    pub(super) fn play(&mut self, text: &str) -> Result<String, String> {
        self.check_clock();
        self.check_turn()?;
        let position = self.game.position();
        let mv = parse_move(position, text).map_err(|error| {
            match (&error, why_illegal(position, text)) {
                (MoveError::Illegal(text), Some(reason)) => format!("{text} is illegal: {reason}."),
                (MoveError::Malformed(_), _) => {
                    format!("{error} or a command. Type a move such as e4 or Nf3, or 'help'.")
                }
                _ => format!("{error}."),
            }
        })?;
        let played = san(position, mv);
        self.make(mv, None);
        Ok(played)
    }

    pub(super) fn make(&mut self, mv: Move, remark: Option<String>) {
        let clock = self
            .remaining(self.turn())
            .zip(self.control)
            .map(|(left, control)| clock::command(left + control.increment));
        self.record.line.moves.truncate(self.game.moves().len());
        self.record.line.moves.push(AnnotatedMove {
            comments: clock.into_iter().chain(remark).collect(),
            ..AnnotatedMove::new(mv)
        });
        self.game.push(mv);
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        self.cancel();
        (self.turn, self.ending, self.has_draw_offer, self.has_changed) =
            (Stopwatch::default(), None, false, true);
        self.run_clock(true);
        let claims = || {
            Color::ALL.into_iter().any(|side| {
                !self.is_person(side) && (self.person().is_none() || wants_draw(&self.game, side))
            })
        };
        if let Some(outcome) =
            self.game.outcome().or_else(|| self.game.outcome_with_claims().filter(|_| claims()))
        {
            self.end(outcome.into());
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.cancel();
        let last = self.game.moves().len().checked_sub(1);
        for side in Color::ALL {
            let Some((machine, last)) = self.seats[side.index()].machine().zip(last) else {
                continue;
            };
            let words = machine.engine().farewell(&self.game, side, ending.winner);
            self.record.line.moves[last]
                .comments
                .extend(words.map(|words| machine.settings.personality.quote(&words)));
        }
        (self.ending, self.has_changed) = (Some(ending), true);
        self.run_clock(false);
    }

    /// Stops any work that was asked for, and makes its answer void.
    pub(super) fn cancel(&mut self) {
        if let Some(signals) = self.pending.take() {
            signals.stop();
        }
    }

    /// Goes back, or forward again, to a person's nearest turn.
    pub(super) fn retrace(&mut self, is_back: bool) -> bool {
        let (now, end) = (self.game.moves().len(), self.record.line.moves.len());
        let has_turn = |&ply: &usize| {
            self.is_person(if ply.abs_diff(now) % 2 == 0 { self.turn() } else { !self.turn() })
        };
        let was_given_up = self.ending.is_some()
            && self.game.outcome_with_claims().is_none()
            && self.is_person(self.turn());
        let target = match is_back {
            true => (0..now + usize::from(was_given_up)).rev().find(has_turn),
            false => (now + 1..=end).find(has_turn).or((now < end).then_some(end)),
        };
        let Some(target) = target else { return false };
        if self.ending.is_some() {
            // The finished game stays in the record as it was.
            self.id = fresh_id();
        }
        self.is_rated = false;
        self.game.go_to(target);
        self.begin_turn();
        true
    }

    pub(super) fn result(&self) -> GameResult {
        self.ending.as_ref().map_or(GameResult::Unknown, |ending| GameResult::of(ending.winner))
    }

    /// Such as `1-0: Tal wins by checkmate.`
    pub(super) fn verdict(&self) -> Option<String> {
        let Ending { winner, reason } = self.ending.as_ref()?;
        let who = winner.map_or("Drawn".into(), |side| match self.seat(side).name() {
            name if name == "You" => "You win".into(),
            name => format!("{name} wins"),
        });
        let how = if reason.is_empty() { String::new() } else { format!(" by {reason}") };
        Some(format!("{}: {who}{how}.", self.result().text()))
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner(), reason: outcome.to_string() }
    }
}
