//! A selection of the library, checked and ready for the store.

use chrono::NaiveDate;
use serde::{Deserialize, de::value::StrDeserializer};

use super::{ProfileId, Refusal, starts, view::Source};
use crate::{
    chess::{board::Color, openings::search_key, text::excerpt},
    coach::library::{Fate, Filter, POSITION_BYTES, Speed, position_key},
};

/// Of a profile's finished games. Texts are spelled as the library's facts are.
#[derive(Clone, Default)]
pub struct Query {
    pub profile: ProfileId,
    pub opponent: Option<String>,
    pub side: Option<Color>,
    pub fate: Option<Fate>,
    pub opening: Option<String>,
    pub family: Option<String>,
    pub speed: Option<Speed>,
    /// The start of a date.
    pub since: Option<String>,
    pub until: Option<String>,
    pub position: Option<[u8; POSITION_BYTES]>,
    pub source: Option<Source>,
    pub player: Option<String>,
    pub finding: Option<String>,
    /// Only those that the profile has played itself.
    pub is_own: bool,
    /// Only those that have a current digest, or that lack one.
    pub is_digested: Option<bool>,
}

impl Query {
    pub fn all(profile: ProfileId) -> Self {
        Self { profile, ..Self::default() }
    }

    pub fn of(profile: ProfileId, filter: &Filter) -> Result<Self, Refusal> {
        fn given(text: &Option<String>) -> Option<&str> {
            text.as_deref().map(str::trim).filter(|text| !text.is_empty())
        }
        let position = given(&filter.position).map(starts::read).transpose()?;
        Ok(Self {
            opponent: given(&filter.opponent).map(str::to_lowercase),
            side: word(given(&filter.color), "colour", "white or black")?,
            fate: word(given(&filter.result), "result", "won, drawn or lost")?,
            opening: given(&filter.opening).map(search_key),
            family: given(&filter.family).map(String::from),
            speed: word(
                given(&filter.speed),
                "speed",
                "bullet, blitz, rapid, classical, daily or other",
            )?,
            since: given(&filter.since).map(date).transpose()?,
            until: given(&filter.until).map(date).transpose()?,
            position: position.map(|game| position_key(game.position())),
            source: word(given(&filter.source), "source", "played, file, lichess or chesscom")?,
            player: given(&filter.player).map(str::to_lowercase),
            finding: given(&filter.finding).map(String::from),
            ..Self::all(profile)
        })
    }

    pub fn own(self) -> Self {
        Self { is_own: true, ..self }
    }

    pub fn digested(&self, is_digested: bool) -> Self {
        Self { is_digested: Some(is_digested), ..self.clone() }
    }
}

fn word<T: for<'a> Deserialize<'a>>(
    text: Option<&str>,
    what: &'static str,
    choices: &'static str,
) -> Result<Option<T>, Refusal> {
    let Some(text) = text else { return Ok(None) };
    let plain = text.to_lowercase().replace('.', "");
    let read = T::deserialize(StrDeserializer::<serde::de::value::Error>::new(&plain));
    read.map(Some).map_err(|_| Refusal::BadFilter { text: excerpt(text), what, choices })
}

/// A year, a month or a day.
fn date(text: &str) -> Result<String, Refusal> {
    let parts = Vec::from_iter(text.split(['-', '.', '/']));
    let whole = format!("{}{}", parts.join("-"), "-01".repeat(3usize.saturating_sub(parts.len())));
    match NaiveDate::parse_from_str(&whole, "%Y-%m-%d") {
        Ok(day) if parts[0].len() == 4 => {
            Ok(day.to_string().chars().take(1 + 3 * parts.len()).collect())
        }
        _ => {
            let choices = "2026, 2026-01 or 2026-01-31";
            Err(Refusal::BadFilter { text: excerpt(text), what: "date", choices })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_may_be_a_year_a_month_or_a_day() {
        assert_eq!(
            ["2026", "2026.1", "2026/01/31"].map(|text| date(text).unwrap()),
            ["2026", "2026-01", "2026-01-31"]
        );
        for text in ["31.01.26", "2026-02-30", "today", "2026-01-01-01"] {
            assert!(date(text).unwrap_err().to_string().contains("is no date"), "{text}");
        }
    }
}
