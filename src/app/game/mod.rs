//! One open game: its tree of moves, who plays, and the clocks.

mod aid;
mod command;
mod ending;
mod export;
mod mood;
mod nodes;
mod picture;
mod player;
mod recap;
mod saved;
mod shared;
mod state;
mod trial;
mod view;
mod voice;
mod work;

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{
    ending::{Cause, Ending},
    state::{Advice, MoveNote},
    trial::Trial,
    work::Pending,
};
pub(super) use self::{
    picture::{legal_moves, picture, squares},
    saved::imported,
    state::{State, row},
};
pub use self::{player::Player, saved::adopt_saved_game};
use super::{
    Actor, Config, Id, Now, ProfileId, Refusal, Sides, TimeControl, YOU,
    cast::Cast,
    clock::{self, Stopwatch},
    crowns,
    store::{StoredGame, Write, json},
    task::{Character, Part},
    view::{Event, EventKind, InsightView, Remark, Source},
};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, move_label, san},
        pgn::{AnnotatedMove, Path, Reader, Record},
        text::{excerpt, printable},
    },
    coach::Review,
    engine::persona::{Mark, Personality},
};

/// The time used is saved this often, so that a kill refunds no more.
const CLOCK_SAVING: Duration = Duration::from_secs(1);

/// What a game is given when it is made or opened.
pub(super) struct Identity {
    pub id: Id,
    pub profile: ProfileId,
    /// The profile's name.
    pub owner: String,
    pub now: Now,
    /// A random number.
    pub luck: u64,
}

/// It never waits, searches or touches the store.
pub(super) struct LiveGame {
    pub id: Id,
    pub profile: ProfileId,
    pub owner: String,
    pub state: State,
    /// The tags, and the tree. Its clocks and remarks are in the state.
    record: Record,
    /// The moves that stand.
    game: Game,
    /// How each character plays, while the game goes on.
    characters: Sides<Option<Character>>,
    /// What is wrong with their personalities, for whoever looks at this game.
    pub warnings: Vec<String>,
    pub review: Option<Box<Review>>,
    insights: Vec<InsightView>,
    trial: Option<Trial>,
    pending: Pending,
    /// The turn before this one, if a move ended it.
    turn_before_move: Option<u32>,
    is_watched: bool,
    events: Vec<Event>,
    /// The lines that have been said, and that the profile has yet to note, by their speakers' ids.
    pub said: Vec<(String, Mark)>,
    stopwatch: Stopwatch,
    now: Now,
    rng: Xoshiro256PlusPlus,
    revision: u32,
    /// The revision in the store, and the time used that it holds.
    saved: Option<(u32, Duration)>,
}

impl LiveGame {
    /// Goes on from the end of a record, whose moves are the start that was set.
    pub fn new(
        identity: Identity,
        record: Record,
        players: Sides<Player>,
        control: Option<TimeControl>,
    ) -> Self {
        let game = record.game();
        let state = State {
            players,
            control,
            source: Source::Played,
            is_from_file: false,
            pupil: None,
            is_own: false,
            ended: None,
            date: identity.now.date.format("%Y-%m-%d").to_string(),
            cursor: Path::main(game.moves().len()),
            move_number: game.position().move_number(),
            opening_plies: game.moves().len(),
            notes: vec![MoveNote::default(); game.moves().len()],
            ending: game.outcome().map(Ending::from),
            is_listed: false,
            is_rated: game == Game::default(),
            crowns: Some(crowns::at_start(&game, record.chess960)),
            has_tutor: false,
            has_aid: false,
            tournament: None,
            characters_resign: true,
            commentators: Sides::default(),
            turn: 0,
            draw_offer: None,
            advice: Advice::default(),
        };
        let mut live = Self::of(identity, record, game, state);
        live.state.is_rated &= live.state.own_side().is_some();
        // A start that is over already is nobody's result.
        if live.is_over() {
            live.state.source = Source::File;
        }
        live.renew_turn();
        live
    }

    fn of(identity: Identity, record: Record, game: Game, state: State) -> Self {
        let Identity { id, profile, owner, now, luck } = identity;
        Self {
            id,
            profile,
            owner,
            pending: Pending::at(&game),
            state,
            record,
            game,
            characters: Sides::default(),
            warnings: Vec::new(),
            review: None,
            insights: Vec::new(),
            trial: None,
            turn_before_move: None,
            is_watched: false,
            events: Vec::new(),
            said: Vec::new(),
            stopwatch: Stopwatch::default(),
            now,
            rng: Xoshiro256PlusPlus::seed_from_u64(luck),
            revision: 0,
            saved: None,
        }
    }

    pub fn restore(identity: Identity, stored: &StoredGame) -> Result<Self, Refusal> {
        let damaged = |cause: &dyn ToString| Refusal::DamagedGame(printable(&cause.to_string()));
        let state: State = serde_json::from_str(&stored.state).map_err(|error| damaged(&error))?;
        let record = Reader::of(&*stored.pgn).record(1).map_err(|error| damaged(&error))?;
        let fits = state.notes.len() == record.line.moves.len()
            && state.cursor.main_plies() >= Some(state.opening_plies);
        let game = record.game_at(&state.cursor).filter(|_| fits);
        let game = game.ok_or_else(|| damaged(&"its moves do not fit its state"))?;
        let mut live = Self::of(identity, record, game, state);
        live.revision = stored.revision;
        live.note_saved(stored.used);
        Ok(live)
    }

    /// Reads its characters' personalities.
    pub fn seat_characters(&mut self, cast: &Cast, config: &Config) {
        for side in Color::ALL {
            let Player::Character { id, name, rating } = &self.state.players[side] else {
                continue;
            };
            if self.is_over() {
                break;
            }
            let personality = cast.load(id).unwrap_or_else(|error| {
                self.warnings.push(format!("{} plays on without a style: {error}", excerpt(name)));
                Personality { name: excerpt(name), ..Personality::default() }.into()
            });
            self.characters[side] = Some(Character {
                personality: Part::new(id, personality),
                rating: *rating,
                seed: config.seed,
                pauses: config.pauses,
            });
        }
    }

    /// The same players from the same start.
    pub fn rematch(&self, identity: Identity, actor: Actor) -> Result<Self, Refusal> {
        let players = if self.state.is_shared() {
            self.shared_rematch(&identity, actor)?
        } else {
            self.state.players.clone()
        };
        let mut opening = self.game.clone();
        opening.go_to(self.state.opening_plies);
        let record = Record { chess960: self.record.chess960, ..Record::of(&opening) };
        let mut live = Self::new(identity, record, players, self.state.control);
        live.state.has_tutor = self.state.has_tutor;
        live.set_aid(self.state.has_aid);
        live.state.characters_resign = self.state.characters_resign;
        Ok(live)
    }

    /// What the store lacks. Once it has them, call [`Self::note_saved`].
    pub fn writes(&self) -> Vec<Write> {
        let used = self.used();
        match self.saved {
            Some((revision, saved)) if revision == self.revision => {
                let least = if self.stopwatch.is_running() {
                    CLOCK_SAVING
                } else {
                    Duration::from_millis(1)
                };
                let clock = Write::Clock { game: self.id.clone(), revision, used };
                Vec::from_iter((used >= saved + least).then_some(clock))
            }
            _ => {
                let game = Write::Game { game: self.stored(), replaces: self.saved_revision() };
                let result = self.state.finished(&self.id);
                let result = result.map(|result| Write::Result { profile: self.profile, result });
                [game].into_iter().chain(result).chain(self.partners_copy()).collect()
            }
        }
    }

    fn stored(&self) -> StoredGame {
        StoredGame {
            id: self.id.clone(),
            profile: self.profile,
            revision: self.revision,
            is_listed: self.state.is_listed,
            is_finished: self.is_over(),
            pgn: self.record.to_string(),
            state: json(&self.state),
            used: self.used(),
        }
    }

    pub fn saved_revision(&self) -> Option<u32> {
        self.saved.map(|(revision, _)| revision)
    }

    pub fn is_saved(&self) -> bool {
        self.saved_revision() == Some(self.revision)
    }

    /// The store holds the game as it stands, with this much time used.
    pub fn note_saved(&mut self, used: Duration) {
        self.saved = Some((self.revision, used));
        self.stopwatch.catch_up(used, self.now.elapsed);
    }

    fn change(&mut self) {
        self.revision = self.rng.random();
    }

    fn renew_turn(&mut self) {
        (self.state.turn, self.turn_before_move) = (self.rng.random(), None);
        self.change();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// Whether a move has been made since the start that was set.
    fn has_begun(&self) -> bool {
        self.plies() > self.state.opening_plies
    }

    fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn is_over(&self) -> bool {
        self.state.ending.is_some()
    }

    fn is_person(&self, side: Color) -> bool {
        self.state.players[side].is_person()
    }

    /// The side whose commands these are: the one to move, if two people play.
    fn person(&self) -> Option<Color> {
        [self.turn(), !self.turn()].into_iter().find(|&side| self.is_person(side))
    }

    fn name(&self, side: Color) -> String {
        self.state.players[side].name(&self.owner)
    }

    /// A person without a name goes by the colour, so that "You" needs no other verb.
    fn subject(&self, side: Color) -> String {
        let name = self.name(side);
        if self.is_person(side) && name == YOU { side.to_string() } else { name }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn tell(&mut self, kind: EventKind, side: Option<Color>, text: String) {
        self.events.push(Event { kind, side, text });
    }

    /// Catches up with the time: a flag falls, or a character's pause ends. While nobody sees the
    /// board, its clocks stand still and no character thinks.
    pub fn tick(&mut self, now: Now, is_watched: bool) {
        self.now = now;
        if self.countdown() == Some(Duration::ZERO) {
            let (side, other) = (self.turn(), !self.turn());
            let winner = self.game.position().has_mating_material(other).then_some(other);
            self.give_up(side, Ending { winner, cause: Cause::Time });
        }
        self.is_watched = is_watched;
        self.update_stopwatch();
        if !is_watched && !self.is_over() {
            self.pending.cancel();
        }
        self.play_held_move();
    }

    /// How long until a pause ends or a clock's face changes.
    pub fn timeout(&self) -> Option<Duration> {
        self.countdown().map(clock::until_next_face).into_iter().chain(self.pause()).min()
    }

    pub fn used(&self) -> Duration {
        self.stopwatch.elapsed(self.now.elapsed)
    }

    /// The time left on a clock that is running.
    fn countdown(&self) -> Option<Duration> {
        self.remaining(self.turn()).filter(|_| self.stopwatch.is_running())
    }

    /// `None` without a clock.
    pub fn remaining(&self, side: Color) -> Option<Duration> {
        let (control, is_to_move) = (self.state.control?, side == self.turn());
        let last = self.state.notes[..self.plies()].iter().rev().nth(usize::from(is_to_move));
        let used = if is_to_move { self.used() } else { Duration::ZERO };
        Some(last.and_then(|note| note.clock).unwrap_or(control.base).saturating_sub(used))
    }

    /// The clocks start with the first move.
    fn update_stopwatch(&mut self) {
        let is_on = self.state.control.is_some() && !self.is_over() && self.has_begun();
        self.stopwatch.run(is_on && self.is_watched, self.now.elapsed);
    }

    fn make(&mut self, mv: Move, remark: Option<String>) {
        let (side, ply, position) = (self.turn(), self.plies(), self.game.position());
        let kind = match (position.after(mv).in_check(), position.victim(mv)) {
            (true, _) => EventKind::Check,
            (_, Some(_)) => EventKind::Capture,
            _ => EventKind::Move,
        };
        let (label, san) = (move_label(position), san(position, mv));
        self.tell(kind, Some(side), format!("{} plays {label} {san}", self.subject(side)));
        let clock = self.remaining(side).zip(self.state.control);
        let clock = clock.map(|(left, control)| left + control.increment);

        let is_known = self.record.line.moves.get(ply).is_some_and(|next| next.mv == mv);
        if self.state.is_from_file && is_known {
            self.state.notes[ply].clock = clock;
        } else {
            if self.state.is_from_file {
                self.record.line = self.annotated_from(ply);
                self.record.line.branch_off(ply, mv);
            } else {
                self.record.line.moves.splice(ply.., [AnnotatedMove::new(mv)]);
            }
            self.state.notes.splice(ply.., [MoveNote { clock, ..MoveNote::default() }]);
        }
        self.game.push(mv);
        self.state.is_listed = true;
        if let Some(text) = remark {
            self.say(side, text);
        }
        // Across the room, one offers a draw and then moves.
        let offer =
            self.state.draw_offer.filter(|&offerer| offerer == side && self.state.is_shared());
        let message = std::mem::take(&mut self.state.advice.message);
        let turn = self.state.turn;
        self.begin_turn();
        self.turn_before_move = Some(turn);
        if offer.is_some() && !self.is_over() {
            (self.state.draw_offer, self.state.advice.message) = (offer, message);
        }
    }

    /// Keeps a remark with the last move.
    fn say(&mut self, speaker: Color, text: String) {
        if let Some(last) = self.plies().checked_sub(1) {
            let quoted = printable(&format!("{}: {text}", self.name(speaker)));
            self.tell(EventKind::Remark, Some(speaker), quoted);
            self.state.notes[last].remarks.push(Remark { speaker, text: printable(&text) });
        }
    }

    /// Forgets all that belonged to the last turn.
    fn clear_turn(&mut self) {
        self.state.cursor = Path::main(self.plies());
        self.state.move_number = self.game.position().move_number();
        (self.state.draw_offer, self.state.advice) = (None, Advice::default());
        (self.pending, self.review) = (Pending::at(&self.game), None);
        self.insights.clear();
        self.renew_turn();
    }

    fn begin_turn(&mut self) {
        self.clear_turn();
        self.stopwatch = Stopwatch::default();
        self.update_stopwatch();
        let outcome = match self.person() {
            Some(_) => self.game.outcome(),
            None => self.game.outcome_with_claims(),
        };
        if let Some(outcome) = outcome {
            self.end(outcome.into());
        }
        self.tell_aid();
    }

    /// Whether this side has yet to make its first move.
    fn would_abort(&self, side: Color) -> bool {
        let moved = &self.game.positions()[self.state.opening_plies..self.plies()];
        self.is_person(side) && moved.iter().all(|position| position.turn() != side)
    }

    /// This side resigns, or has run out of time.
    fn give_up(&mut self, side: Color, ending: Ending) {
        let aborted = Ending { winner: None, cause: Cause::Aborted };
        self.end(if self.would_abort(side) { aborted } else { ending });
    }

    fn end(&mut self, ending: Ending) {
        let is_aborted = ending.cause == Cause::Aborted;
        for side in Color::ALL {
            if let Some(character) = self.characters[side].take().filter(|_| !is_aborted) {
                self.take_leave(side, &character, &ending);
            }
        }
        self.clear_turn();
        self.state.commentators = Sides::default();
        (self.state.ending, self.state.ended) = (Some(ending), Some(self.now.date));
        self.state.is_listed = !is_aborted;
        self.state.is_rated &= !is_aborted;
        self.update_stopwatch();
        self.tell(EventKind::Ended, None, self.state.verdict(&self.owner).unwrap_or_default());
    }
}
