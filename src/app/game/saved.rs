//! Takes up a game from PGN: one that was saved here, or any other.

use std::time::Duration;

use super::{
    Identity, LiveGame, Player,
    ending::{Cause, Ending},
};
use crate::{
    app::{
        CharacterId, Id, Now, Personalities, ProfileId, Refusal, Sides, Start, TimeControl, YOU,
        cast::file_name,
        store::{Finished, Write, json},
        view::{Remark, Source},
    },
    chess::{
        board::Color,
        pgn::{GameResult, Record, Tags},
        text::{excerpt, printable},
    },
    coach::library::date_of,
    engine::persona::{Commentator, Personality},
};

/// The version that is written, and the newest that is read.
pub(super) const FORMAT: u32 = 1;
pub(super) const FORMAT_TAG: &str = "UnderstudyFormat";
/// `TimeControl` holds whole seconds only.
pub(super) const EXACT_CLOCK_TAG: &str = "UnderstudyClock";
/// The half-moves that were set before the game began.
pub(super) const OPENING_TAG: &str = "UnderstudyOpeningPlies";
pub(super) const RESIGNS_TAG: &str = "UnderstudyResigns";
/// The value of a tag that says there is none.
pub(super) const ABSENT: &str = "-";

/// The name of the tag that overrides one of a file's own.
pub(super) fn own_name(name: &str) -> String {
    format!("Understudy{name}")
}

fn tag<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(&own_name(name)).or(tags.get(name)).filter(|value| !["", "?", ABSENT].contains(value))
}

/// How a game that was saved here is played.
struct Saved {
    players: Sides<Player>,
    control: Option<TimeControl>,
}

impl Saved {
    /// `None` if it comes from elsewhere. `identify` gives the character that a file's name means.
    fn read(
        tags: &Tags,
        owner: &str,
        identify: &dyn Fn(&str) -> CharacterId,
    ) -> Result<Option<Self>, Refusal> {
        let Some(format) = tags.get(FORMAT_TAG) else { return Ok(None) };
        if !format.parse().is_ok_and(|format: u32| format <= FORMAT) {
            return Err(Refusal::NewerGame(excerpt(format)));
        }
        let player = |side: Color| {
            let of_side = |name: &str| tag(tags, &format!("{side}{name}"));
            let name = of_side("").map_or(side.to_string(), String::from);
            if of_side("Type") == Some("program") {
                let id = of_side("PersonalityFile").map_or(CharacterId::built_in(&name), identify);
                Player::Character {
                    id,
                    name,
                    rating: of_side("Elo").and_then(|elo| elo.parse().ok()),
                }
            } else if name == YOU || name == owner {
                Player::You
            } else {
                Player::Guest { name }
            }
        };
        let control = tags.get(EXACT_CLOCK_TAG).or(tag(tags, "TimeControl"));
        Ok(Some(Self {
            players: Sides::from_fn(player),
            control: control.and_then(TimeControl::from_tag),
        }))
    }
}

impl LiveGame {
    /// As the command line asks for it.
    pub fn start(
        identity: Identity,
        start: Start,
        files: &dyn Personalities,
    ) -> Result<Self, Refusal> {
        let Start { record, is_from_file, players, folder, clock, has_tutor, characters_resign } =
            start;
        let identify = |file: &str| files.identify(file, folder.as_deref());
        let saved = Saved::read(&record.tags, &identity.owner, &identify)?;
        let is_played_on = players.is_some() || record.result == GameResult::Unknown;
        let control = clock.or(saved.as_ref().and_then(|saved| saved.control));
        let players = match (players, saved) {
            (Some(players), _) | (_, Some(Saved { players, .. })) => players,
            _ if is_played_on => Sides { white: Player::You, black: neutral() },
            _ => Player::named_in(&record.tags),
        };
        let mut live = Self::new(identity, record, players, control);
        if is_from_file {
            live.read_file(!is_played_on || live.is_over());
        }
        live.state.has_tutor = has_tutor;
        live.state.characters_resign &= characters_resign;
        Ok(live)
    }

    /// A file's game that is only looked through. None of its tags can name a file.
    pub fn for_review(identity: Identity, record: Record) -> Self {
        let players = Player::named_in(&record.tags);
        let mut live = Self::new(identity, record, players, None);
        live.read_file(true);
        live
    }

    /// Fills the state from the record's tags and comments.
    fn read_file(&mut self, is_closed: bool) {
        let (state, tags) = (&mut self.state, &mut self.record.tags);
        let plies = tags.get(OPENING_TAG).and_then(|plies| plies.parse().ok()).unwrap_or(0);
        state.opening_plies = state.opening_plies.min(plies);
        state.characters_resign = tags.get(RESIGNS_TAG) != Some("no");
        (state.is_from_file, state.is_rated, state.crowns) = (true, false, Some(0));
        for side in Color::ALL {
            let name = format!("{side}PersonalityFile");
            let file = tags.get(&name).map(|path| file_name(path).to_owned());
            tags.set_or_remove(&name, file);
        }
        self.read_notes();
        if is_closed {
            self.state.source = Source::File;
            self.state.is_listed = true;
            self.state.date = date(&self.record.tags);
            let unknown = Ending { winner: None, cause: Cause::Unknown };
            self.read_ending(Ending::of(&self.record).unwrap_or(unknown));
        }
    }

    fn read_notes(&mut self) {
        let is_ours = self.record.tags.get(FORMAT_TAG).is_some();
        // Another game's times are not those of a clock that is set now.
        let has_clocks = is_ours && tag(&self.record.tags, "TimeControl").is_some();
        for (annotated, note) in self.record.line.moves.iter_mut().zip(&mut self.state.notes) {
            let seconds = annotated.clock().filter(|_| has_clocks);
            note.clock = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            // Remarks are written last, so they go back in the same order.
            while let Some(remark) =
                annotated.comments.last().and_then(|last| remark(last, &self.state.players))
            {
                annotated.comments.pop();
                note.remarks.insert(0, remark);
            }
        }
        let positions = &self.game.positions()[self.state.opening_plies..self.game.moves().len()];
        for side in Color::ALL.into_iter().filter(|_| is_ours) {
            let moves = positions.iter().filter(|position| position.turn() == side).count();
            self.state.commentators[side] = Commentator::after_moves(moves as u32);
        }
    }

    fn read_ending(&mut self, ending: Ending) {
        self.state.ending = Some(ending);
        self.state.commentators = Sides::default();
        if tag(&self.record.tags, "Termination") == Some("time forfeit") {
            let left = self.remaining(self.turn()).unwrap_or_default();
            self.stopwatch.catch_up(left, self.now.elapsed);
        }
    }
}

fn neutral() -> Player {
    let name = Personality::default().name;
    Player::Character { id: CharacterId::built_in(&name), name, rating: None }
}

fn remark(comment: &str, players: &Sides<Player>) -> Option<Remark> {
    Color::ALL.into_iter().find_map(|speaker| {
        let Player::Character { name, .. } = &players[speaker] else { return None };
        let text = comment.strip_prefix(name)?.strip_prefix(": ")?;
        Some(Remark { speaker, text: printable(text) })
    })
}

/// As `2026-01-31`, or empty.
fn date(tags: &Tags) -> String {
    Some(date_of(tags)).filter(|date| date.len() == "2026-01-31".len()).unwrap_or_default()
}

/// For a game that no session holds.
fn stranger(id: Id, profile: ProfileId) -> Identity {
    let now = Now { elapsed: Duration::ZERO, date: chrono::NaiveDateTime::default() };
    Identity { id, profile, owner: YOU.into(), now, luck: rand::random() }
}

/// A game that the profile has played elsewhere, as the store keeps its moves and its state.
pub(in crate::app) fn imported(record: Record, side: Color, source: Source) -> (String, String) {
    let mut live = LiveGame::for_review(stranger(Id::new(), 0), record);
    (live.state.pupil, live.state.is_own, live.state.source) = (Some(side), true, source);
    (live.record.to_string(), json(&live.state))
}

/// One of the files in which releases before 0.2 kept games, as the store keeps it, with what it
/// counts as for the profile.
pub fn adopt_saved_game(
    id: Id,
    profile: ProfileId,
    record: Record,
    files: &dyn Personalities,
) -> Result<(Vec<Write>, Option<Finished>), Refusal> {
    let writes = |live: &LiveGame| {
        let entry =
            Write::Entry { game: live.id.clone(), entry: live.entry().into(), is_arrival: false };
        vec![Write::Game { game: live.stored(), replaces: None }, entry]
    };
    let identity = stranger(id, profile);
    let Some(Saved { players, control }) =
        Saved::read(&record.tags, YOU, &|file| files.identify(file, None))?
    else {
        return Ok((writes(&LiveGame::for_review(identity, record)), None));
    };
    let mut live = LiveGame::new(identity, record, players, control);
    live.read_file(false);
    let (state, tags) = (&mut live.state, &live.record.tags);
    (state.source, state.date, state.is_listed) = (Source::Played, date(tags), true);
    state.is_from_file = tags.get("Event") != Some("Understudy game");
    state.is_rated = tags.get("Rated") == Some("yes") && state.own_side().is_some();
    state.crowns = None;
    if let Some(ending) = Ending::of(&live.record) {
        live.read_ending(ending);
    }
    Ok((writes(&live), live.state.finished(&live.id)))
}
