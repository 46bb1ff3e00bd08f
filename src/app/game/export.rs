//! A game as PGN, with tags that let it be taken up again. docs/storage.md lists them.

use super::{
    LiveGame, Player,
    ending::Cause,
    saved::{ABSENT, EXACT_CLOCK_TAG, FORMAT, FORMAT_TAG, OPENING_TAG, RESIGNS_TAG, own_name},
};
use crate::{
    app::{TimeControl, clock, store::Entry, view::Source},
    chess::{
        board::Color,
        openings::Opening,
        pgn::{AnnotatedMove, GameResult, Record, Tags, Variation},
    },
    coach::library::{Facts, Speed},
    engine::human::scales::state_own_scale,
};

/// Writes tags that say how the game is played here.
struct TagWriter<'a> {
    tags: &'a mut Tags,
    is_from_file: bool,
}

impl TagWriter<'_> {
    /// Where a file says otherwise, that stays, and ours goes under a name of our own.
    fn put(&mut self, name: &str, value: Option<impl ToString>) {
        let value = value.map(|value| value.to_string());
        let theirs =
            self.tags.get(name).filter(|&old| self.is_from_file && !matches!(old, "" | "?"));
        if theirs.is_some_and(|old| Some(old) != value.as_deref()) {
            self.tags.set(&own_name(name), value.as_deref().unwrap_or(ABSENT));
        } else {
            self.tags.set_or_remove(&own_name(name), None::<&str>);
            self.tags.set_or_remove(name, value);
        }
    }
}

impl LiveGame {
    /// It holds no path, and all that any file it came from held.
    pub fn pgn(&self) -> String {
        self.exported().to_string()
    }

    /// What the library knows it by, once it has ended.
    pub fn entry(&self) -> Entry {
        let mut facts = Facts::of(&self.exported(), self.state.library_side());
        if self.state.source == Source::Played {
            // A profile may be renamed, and has its own rating here.
            (facts.player, facts.rating) = (String::new(), None);
        }
        Entry::of(facts, self.state.source, self.state.ended)
    }

    pub(super) fn speed(&self) -> Speed {
        let mut tags = self.record.tags.clone();
        if self.state.source == Source::Played {
            self.write_setup(&mut tags);
        }
        Speed::of(&tags)
    }

    /// Whether it has comments, marks or variations.
    pub fn has_notes(&self) -> bool {
        let line = &self.record.line;
        let is_noted = |one: &AnnotatedMove| {
            !(one.variations.is_empty() && one.nags.is_empty() && one.prose().is_empty())
        };
        !line.comments.is_empty() || line.moves.iter().any(is_noted)
    }

    fn exported(&self) -> Record {
        let mut record = Record { line: self.annotated_from(0), ..self.record.clone() };
        if self.state.source != Source::Played {
            return record;
        } else if self.state.is_from_file {
            record.line.end_at(self.plies());
        } else {
            record.line.moves.truncate(self.plies());
        }
        let former = std::mem::replace(&mut record.result, self.state.result());
        if former != record.result && former != GameResult::Unknown {
            record.tags.set(&own_name("FormerResult"), former.text());
        }
        self.write_description(&mut record.tags);
        self.write_setup(&mut record.tags);
        record
    }

    /// The main line, with its clocks and remarks as comments from this half-move on.
    pub(super) fn annotated_from(&self, first: usize) -> Variation {
        let mut line = self.record.line.clone();
        for (annotated, note) in line.moves.iter_mut().zip(&self.state.notes).skip(first) {
            if let Some(left) = note.clock.filter(|_| annotated.clock().is_none()) {
                annotated.comments.insert(0, clock::command(left));
            }
            for remark in &note.remarks {
                let speaker = self.state.players[remark.speaker].full_name(&self.owner);
                annotated.comments.push(format!("{speaker}: {}", remark.text));
            }
        }
        line
    }

    /// The event, the opening and the ending.
    fn write_description(&self, tags: &mut Tags) {
        let state = &self.state;
        let is_ours = !state.is_from_file || tags.get(FORMAT_TAG).is_some();
        if !state.is_from_file && tags.get("Event").is_none_or(|event| event == "?") {
            tags.set("Event", "Understudy game");
            tags.set("Date", state.date.replace('-', "."));
            state_own_scale(tags);
        }
        // A name from elsewhere stands.
        let began_here = !state.is_from_file || tags.get("Event") == Some("Understudy game");
        if let Some(opening) = Opening::of(&self.game)
            && (began_here || tags.get("Opening").or(tags.get("ECO")).is_none())
        {
            tags.set("ECO", opening.eco);
            tags.set("Opening", opening.name);
        }
        // In a game that was saved here, these are ours to bring up to date.
        let mut writer = TagWriter { tags, is_from_file: !is_ours };
        match state.ending.as_ref().map(|ending| &ending.cause) {
            // Whoever recorded the game has said how it ended, or did not know.
            Some(Cause::Recorded(_)) => {}
            Some(Cause::Time) => writer.put("Termination", Some("time forfeit")),
            Some(Cause::Aborted) => writer.put("Termination", Some("abandoned")),
            Some(_) => writer.put("Termination", Some("normal")),
            None => writer.put("Termination", Some("unterminated")),
        }
        let ending = state.ending.as_ref().map(ToString::to_string);
        writer.put("Ending", ending.filter(|reason| !reason.is_empty()));
        writer.put("Rated", Some(if state.is_rated { "yes" } else { "no" }));
    }

    /// The players, the clock and the start.
    fn write_setup(&self, tags: &mut Tags) {
        let state = &self.state;
        let mut writer = TagWriter { tags, is_from_file: state.is_from_file };
        for side in Color::ALL {
            let player = &state.players[side];
            writer.put(&side.to_string(), Some(player.full_name(&self.owner)));
            let kind = if player.is_person() { "human" } else { "program" };
            writer.put(&format!("{side}Type"), Some(kind));
            if let Player::Character { id, rating, .. } = player {
                writer.put(&format!("{side}Elo"), *rating);
                writer.put(&format!("{side}PersonalityFile"), id.file_name());
            }
        }
        let control = state.control.map(|control| control.whole_seconds().tag());
        writer.put("TimeControl", Some(control.as_deref().unwrap_or(ABSENT)));
        let exact = state.control.filter(|control| control.whole_seconds() != *control);
        tags.set_or_remove(EXACT_CLOCK_TAG, exact.map(TimeControl::tag));
        tags.set_or_remove(OPENING_TAG, Some(state.opening_plies).filter(|&plies| plies > 0));
        tags.set_or_remove(RESIGNS_TAG, (!state.characters_resign).then_some("no"));
        tags.set(FORMAT_TAG, FORMAT);
    }
}
