//! One game in progress: who sits where, the moves and the clocks.

use std::{sync::Arc, time::Duration};

use super::{
    Event, PlayerRecord, Seat, TimeControl,
    agenda::Agenda,
    clock::{self, Stopwatch, SystemClock, TimeSource},
    ending::{Cause, Ending},
    record::Fate,
};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, move_label, san},
        pgn::{AnnotatedMove, GameResult, Record},
        text::printable,
    },
    coach::Review,
    engine::{persona::Occasion, search::Limits},
};

/// What holds for every game of one run.
#[derive(Clone)]
pub(crate) struct Config {
    /// Whether a person is at the other end, and not a script. Then a first hint gives only the idea.
    pub is_interactive: bool,
    /// Whether engines take their time as people do.
    pub pauses: bool,
    /// Any that were asked for.
    pub limits: Limits,
    pub seed: u64,
    pub time: Arc<dyn TimeSource>,
}

/// For a person who plays in real time.
impl Default for Config {
    fn default() -> Self {
        Self {
            is_interactive: true,
            pauses: true,
            limits: Limits::NONE,
            seed: 0,
            time: Arc::new(SystemClock::new()),
        }
    }
}

/// A name for files that no other game has.
pub(super) fn fresh_id(time: &dyn TimeSource) -> String {
    format!("{}-{:04x}", time.date().format("%Y%m%d-%H%M%S"), rand::random::<u16>())
}

/// What the player's record adds to a game.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    pub rating: Option<u32>,
}

/// It never waits, searches or touches a file.
pub(crate) struct LiveGame {
    pub(super) id: String,
    pub(super) seats: [Seat; 2],
    pub(super) config: Config,
    pub(super) control: Option<TimeControl>,
    /// The tags and every move, also those that can be redone.
    pub(super) record: Record,
    pub(super) game: Game,
    pub(super) ending: Option<Ending>,
    /// Where a new game starts, and how far moves can be taken back.
    pub(super) opening: Game,
    pub(super) review: Option<Box<Review>>,
    pub has_tutor: bool,
    /// Otherwise engines play on until they are mated.
    pub bots_resign: bool,
    /// `None` until the store has told it.
    pub(super) history: Option<History>,
    /// Cleared by help of any kind.
    pub(super) is_rated: bool,
    /// Whether the store is behind.
    pub(super) has_changed: bool,
    /// The side that has offered a draw on this turn.
    pub(super) draw_offer: Option<Color>,
    pub(super) agenda: Agenda,
    pub(super) is_suspended: bool,
    pub(super) events: Vec<Event>,
    turn: Stopwatch,
}

impl LiveGame {
    /// Goes on from the end of a record.
    pub fn new(
        record: Record,
        seats: [Seat; 2],
        control: Option<TimeControl>,
        config: Config,
    ) -> Self {
        let game = record.game();
        let mut live = Self {
            id: fresh_id(&*config.time),
            is_rated: game == Game::default() && !config.limits.is_finite(),
            seats,
            config,
            control,
            ending: game.outcome().map(Ending::from).or_else(|| Ending::recorded(&record)),
            opening: Game::new(record.start.clone()),
            record,
            game,
            review: None,
            has_tutor: false,
            bots_resign: true,
            history: None,
            has_changed: false,
            draw_offer: None,
            agenda: Agenda::default(),
            is_suspended: false,
            events: Vec::new(),
            turn: Stopwatch::default(),
        };
        live.update_stopwatch();
        live
    }

    /// Makes the moves so far the start of this game and of each new one.
    pub fn keep_opening(&mut self) {
        self.opening = self.game.clone();
        self.update_stopwatch();
    }

    pub(super) fn brief(&mut self, record: &PlayerRecord) {
        self.history = Some(History { rating: record.established_rating() });
        let is_against_person = self.person().is_some();
        for bot in self.seats.iter_mut().filter_map(Seat::bot_mut).filter(|_| is_against_person) {
            let last =
                record.games.iter().rfind(|game| game.opponent == bot.settings.personality.name());
            bot.commentator.last_game = last.map(|game| match game.result {
                Fate::Won => Occasion::AfterLoss,
                Fate::Drawn => Occasion::AfterDraw,
                Fate::Lost => Occasion::AfterWin,
            });
        }
    }

    /// Whether a move has been made since the start that was set.
    pub fn has_begun(&self) -> bool {
        self.game.moves().len() > self.opening.moves().len()
    }

    /// It names the game's files.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The moves that stand.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn is_chess960(&self) -> bool {
        self.record.chess960
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn seat(&self, side: Color) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn is_person(&self, side: Color) -> bool {
        self.seat(side).bot().is_none()
    }

    /// The side whose commands these are: the one to move, if two people play.
    pub fn person(&self) -> Option<Color> {
        [self.turn(), !self.turn()].into_iter().find(|&side| self.is_person(side))
    }

    /// The side that starts at the bottom of the board.
    pub fn near_side(&self) -> Color {
        Color::ALL.into_iter().find(|&side| self.is_person(side)).unwrap_or(Color::White)
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// While a game is suspended its clocks stand still and no work is done for it.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
        self.update_stopwatch();
        if is_suspended {
            self.agenda.cancel();
        }
    }

    /// Catches up with the time: a flag falls, or an engine's pause ends.
    pub fn tick(&mut self) {
        if self.countdown() == Some(Duration::ZERO) {
            let other = !self.turn();
            let winner = self.game.position().has_mating_material(other).then_some(other);
            self.end(Ending { winner, cause: Cause::Time });
        }
        self.play_held_move();
    }

    /// The time left on a clock that is running.
    pub fn countdown(&self) -> Option<Duration> {
        self.remaining(self.turn()).filter(|_| self.turn.is_running())
    }

    /// `None` without a clock.
    pub fn remaining(&self, side: Color) -> Option<Duration> {
        let (control, is_to_move) = (self.control?, side == self.turn());
        let last = self.annotated().iter().rev().nth(usize::from(is_to_move));
        let noted = last.and_then(|last| Duration::try_from_secs_f64(last.clock()?).ok());
        let used = if is_to_move { self.turn.elapsed(self.now()) } else { Duration::ZERO };
        Some(noted.unwrap_or(control.base).saturating_sub(used))
    }

    pub(super) fn now(&self) -> Duration {
        self.config.time.elapsed()
    }

    /// The moves that stand, with their comments.
    pub(super) fn annotated(&self) -> &[AnnotatedMove] {
        &self.record.line.moves[..self.game.moves().len()]
    }

    pub(super) fn result(&self) -> GameResult {
        self.ending.as_ref().map_or(GameResult::Unknown, |ending| GameResult::of(ending.winner))
    }

    /// The clocks start with the first move.
    fn update_stopwatch(&mut self) {
        let runs = !self.is_suspended && !self.is_over() && self.has_begun();
        self.turn.run(runs, self.now());
    }

    pub(super) fn make(&mut self, mv: Move, remark: Option<String>) {
        let (side, position) = (self.turn(), self.game.position());
        self.events.push(Event::Moved {
            side,
            label: move_label(position),
            san: san(position, mv),
        });
        let mut annotated = AnnotatedMove::new(mv);
        if let (Some(left), Some(control)) = (self.remaining(side), self.control) {
            annotated.comments.push(clock::command(left + control.increment));
        }
        self.record.line.moves.truncate(self.game.moves().len());
        self.record.line.moves.push(annotated);
        self.game.push(mv);
        if let Some(remark) = remark {
            self.say(remark);
        }
        self.begin_turn();
    }

    /// Keeps a remark with the last move.
    fn say(&mut self, remark: String) {
        if let Some(last) = self.game.moves().len().checked_sub(1) {
            self.events.push(Event::Remark(printable(&remark)));
            self.record.line.moves[last].comments.push(remark);
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.agenda = Agenda::default();
        self.turn = Stopwatch::default();
        self.ending = None;
        self.review = None;
        self.draw_offer = None;
        self.has_changed = true;
        self.update_stopwatch();
        let outcome = match self.person() {
            Some(_) => self.game.outcome(),
            None => self.game.outcome_with_claims(),
        };
        match outcome {
            Some(outcome) => self.end(outcome.into()),
            None => self.agenda.may_claim = self.game.outcome_with_claims().is_some(),
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.agenda = Agenda::default();
        for side in Color::ALL {
            let bot = self.seats[side.index()].bot_mut();
            if let Some(words) = bot.and_then(|bot| bot.farewell(&self.game, side, ending.winner)) {
                self.say(words);
            }
        }
        self.events.push(Event::Ended);
        self.ending = Some(ending);
        self.has_changed = true;
        self.update_stopwatch();
    }
}
