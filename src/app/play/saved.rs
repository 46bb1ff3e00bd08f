//! A game as PGN, with tags that let it be taken up again. docs/play.md lists them.

use std::path::Path;

use super::{Config, LiveGame, Seat, TimeControl, ending::Cause};
use crate::{
    chess::{
        board::Color,
        openings::Opening,
        pgn::{Record, Tags},
        text::excerpt,
    },
    engine::{
        controller::Settings,
        human::scales::state_own_scale,
        persona::{Personality, Skill},
    },
};

/// The version that is written, and the newest that is read.
const FORMAT: u32 = 1;
/// The name that the format gives the person who is spoken to.
pub(crate) const YOU: &str = "You";
/// `TimeControl` holds whole seconds only.
const EXACT_CLOCK_TAG: &str = "UnderstudyClock";
/// The half-moves that were set before the game began.
const OPENING_TAG: &str = "UnderstudyOpeningPlies";
const RESIGNS_TAG: &str = "UnderstudyResigns";
const FORMAT_TAG: &str = "UnderstudyFormat";

/// A game, and what the person should be told about it.
pub(crate) struct Opened {
    pub live: LiveGame,
    pub warnings: Vec<String>,
}

impl LiveGame {
    pub fn pgn(&self) -> String {
        let mut record = Record { result: self.result(), ..self.record.clone() };
        record.line.moves.truncate(self.game().moves().len());
        let tags = &mut record.tags;
        if tags.get("Event").is_none_or(|event| event == "?") {
            tags.set("Event", "Understudy game");
            tags.set("Date", self.config.time.date().format("%Y.%m.%d"));
            state_own_scale(tags);
        }
        for side in Color::ALL {
            write_seat(tags, side, self.seat(side));
        }
        tags.set(
            "TimeControl",
            self.control.map_or("-".into(), |control| control.whole_seconds().tag()),
        );
        let exact = self.control.filter(|control| control.whole_seconds() != *control);
        tags.set_or_remove(EXACT_CLOCK_TAG, exact.map(TimeControl::tag));
        match self.ending.as_ref().map(|ending| &ending.cause) {
            // Whoever recorded the game has said how it ended, or did not know.
            Some(Cause::Recorded(_)) => {}
            Some(Cause::Time) => tags.set("Termination", "time forfeit"),
            Some(_) => tags.set("Termination", "normal"),
            None => tags.set("Termination", "unterminated"),
        }
        tags.set_or_remove(
            "Ending",
            self.ending.as_ref().map(ToString::to_string).filter(|reason| !reason.is_empty()),
        );
        // A name from elsewhere stands.
        if let Some(opening) = Opening::of(self.game())
            && (tags.get("Opening").is_none() || tags.get(FORMAT_TAG).is_some())
        {
            tags.set("ECO", opening.eco);
            tags.set("Opening", opening.name);
        }
        tags.set_or_remove(
            OPENING_TAG,
            Some(self.opening.moves().len()).filter(|&plies| plies > 0),
        );
        tags.set_or_remove(RESIGNS_TAG, (!self.bots_resign).then_some("no"));
        tags.set("Rated", if self.is_rated { "yes" } else { "no" });
        tags.set(FORMAT_TAG, FORMAT);
        record.to_string()
    }

    /// Takes up a game that was saved here; `None` if it comes from elsewhere.
    pub fn restore(record: &Record, config: &Config) -> Result<Option<Opened>, String> {
        let Some(format) = record.tags.get(FORMAT_TAG) else { return Ok(None) };
        if !format.parse().is_ok_and(|format: u32| format <= FORMAT) {
            return Err(format!(
                "it is saved in format {}, and this version of Understudy reads format {FORMAT}",
                excerpt(format)
            ));
        }
        let mut warnings = Vec::new();
        let seats = Color::ALL.map(|side| read_seat(&record.tags, side, config, &mut warnings));
        let control = record
            .tags
            .get(EXACT_CLOCK_TAG)
            .or(record.tags.get("TimeControl"))
            .and_then(TimeControl::from_tag);
        let mut live = Self::new(record.clone(), seats, control, config.clone());
        live.bots_resign = record.tags.get(RESIGNS_TAG) != Some("no");
        let plies = record.tags.get(OPENING_TAG).and_then(|plies| plies.parse().ok()).unwrap_or(0);
        for &mv in record.game().moves().iter().take(plies) {
            live.opening.push(mv);
        }
        Ok(Some(Opened { live, warnings }))
    }
}

fn write_seat(tags: &mut Tags, side: Color, seat: &Seat) {
    let bot = seat.bot();
    tags.set(
        &side.to_string(),
        match seat {
            Seat::You => YOU.into(),
            Seat::Person(name) => name.clone(),
            Seat::Bot(_) => seat.name(),
        },
    );
    tags.set(&format!("{side}Type"), if bot.is_some() { "program" } else { "human" });
    tags.set_or_remove(
        &format!("{side}PersonalityFile"),
        bot.and_then(|bot| Some(bot.file.as_ref()?.display())),
    );
    if let Some(bot) = bot {
        tags.set_or_remove(&format!("{side}Elo"), bot.settings.strength().rating());
    }
}

fn read_seat(tags: &Tags, side: Color, config: &Config, warnings: &mut Vec<String>) -> Seat {
    let name = tags.player(side).unwrap_or("?");
    if tags.get(&format!("{side}Type")) != Some("program") {
        return if name == YOU { Seat::You } else { Seat::Person(name.into()) };
    }
    let file = tags.get(&format!("{side}PersonalityFile")).map(Path::new);
    let personality =
        file.map_or_else(|| Personality::named(name), Personality::load).unwrap_or_else(|error| {
            warnings.push(format!("{} plays on without a style: {error}", excerpt(name)));
            Personality { name: excerpt(name), ..Personality::default() }
        });
    let settings = Settings {
        personality: personality.into(),
        skill: Skill::Level(10),
        rating: tags.rating(side),
        seed: config.seed,
        ..Settings::default()
    };
    Seat::engine(settings, file.map(Into::into))
}
