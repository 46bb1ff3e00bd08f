//! A game as PGN, with tags that let it be taken up again. docs/play.md lists them.

use std::path::Path;

use super::{House, Seat, Table, TimeControl, table::Ending};
use crate::{
    board::Color,
    engine::Settings,
    game::pgn::{GameResult, Record, Tags},
    persona::{Personality, Skill},
    text::excerpt,
};

/// The version that is written, and the newest that is read.
const FORMAT: u32 = 1;
const FORMAT_TAG: &str = "UnderstudyFormat";

impl Table {
    pub(super) fn pgn(&self) -> String {
        let mut record = Record { result: self.result(), ..self.record.clone() };
        record.line.moves.truncate(self.nodes().len());
        let tags = &mut record.tags;
        if tags.get("Event").is_none_or(|event| event == "?") {
            tags.set("Event", "Understudy game");
            tags.set_today();
        }
        for side in Color::ALL {
            write_seat(tags, side, self.seat(side));
        }
        tags.set("TimeControl", self.control.map_or("-".into(), TimeControl::tag));
        tags.set_or_remove(
            "Ending",
            self.ending.as_ref().map(|ending| &ending.reason).filter(|reason| !reason.is_empty()),
        );
        tags.set("Rated", if self.is_rated { "yes" } else { "no" });
        tags.set(FORMAT_TAG, FORMAT);
        record.to_string()
    }

    /// Takes up a game that was saved here, with any warnings; `None` if it comes from elsewhere.
    pub fn restore(record: &Record, house: &House) -> Result<Option<(Self, Vec<String>)>, String> {
        let Some(format) = record.tags.get(FORMAT_TAG) else { return Ok(None) };
        if !format.parse().is_ok_and(|format: u32| format <= FORMAT) {
            return Err(format!(
                "it is saved in format {}, and this version of Understudy reads format {FORMAT}",
                excerpt(format)
            ));
        }
        let mut warnings = Vec::new();
        let seats = Color::ALL.map(|side| read_seat(&record.tags, side, house, &mut warnings));
        let control = record.tags.get("TimeControl").and_then(TimeControl::from_tag);
        Ok(Some((Self::new(record.clone(), seats, control, house.clone()), warnings)))
    }

    /// An ending that the moves do not show.
    pub(super) fn recorded_ending(&self) -> Option<Ending> {
        let winner = match self.record.result {
            GameResult::Win(side) => Some(side),
            GameResult::Draw => None,
            GameResult::Unknown => return None,
        };
        Some(Ending { winner, reason: excerpt(self.record.tags.get("Ending").unwrap_or_default()) })
    }
}

fn write_seat(tags: &mut Tags, side: Color, seat: &Seat) {
    let machine = seat.machine();
    tags.set(
        &side.to_string(),
        if let Seat::Person(name) = seat { name.clone() } else { seat.name() },
    );
    tags.set(&format!("{side}Type"), if machine.is_some() { "program" } else { "human" });
    tags.set_or_remove(
        &format!("{side}PersonalityFile"),
        machine.and_then(|machine| Some(machine.file.as_ref()?.display())),
    );
    if let Some(machine) = machine {
        tags.set_or_remove(&format!("{side}Elo"), machine.settings.strength().rating());
    }
}

fn read_seat(tags: &Tags, side: Color, house: &House, warnings: &mut Vec<String>) -> Seat {
    let name = tags.player(side).unwrap_or("?");
    if tags.get(&format!("{side}Type")) != Some("program") {
        return Seat::Person(name.into());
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
        seed: house.seed,
        ..Settings::default()
    };
    Seat::engine(settings, file.map(Into::into))
}
