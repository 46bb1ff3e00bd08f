//! `understudy personalities`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::{Map, Value, json};

use super::{Done, Failure, arguments::personality, json::rounded};
use crate::{
    board::Color,
    persona::{Personality, ROSTER, Strength, TRAITS},
};

/// List the roster, or show one personality's card
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  understudy personalities
  understudy personalities Tal
  understudy personalities mine.toml --json")]
pub(super) struct Personalities {
    /// A name from the roster, or a personality file
    #[arg(value_name = "NAME|FILE")]
    name: Option<PathBuf>,
    /// Print JSON: an object for one personality, an array of them for the roster
    #[arg(long)]
    json: bool,
}

impl Personalities {
    pub fn run(self) -> Done {
        let text = if let Some(name) = &self.name {
            let personality = personality(name)?;
            if self.json {
                describe(&personality).to_string()
            } else {
                personality.card().join("\n")
            }
        } else {
            let roster: Vec<_> = ROSTER
                .iter()
                .map(|(name, _)| Personality::named(name))
                .collect::<Result<_, _>>()
                .map_err(Failure::data)?;
            let row = |one: &Personality| {
                format!("{:11}{:25}{}", one.name, one.level_text(), one.description)
            };
            if self.json {
                Value::from_iter(roster.iter().map(describe)).to_string()
            } else {
                roster.iter().map(row).collect::<Vec<_>>().join("\n")
            }
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

pub(super) fn describe(personality: &Personality) -> Value {
    let style = personality
        .style
        .ranked()
        .into_iter()
        .map(|(index, weight)| (TRAITS[index].key.into(), rounded(weight.into(), 3)));
    let openings = |side| {
        let favourites = personality.favourite_openings(side).into_iter();
        Value::from_iter(
            favourites.map(|(line, share)| json!({ "line": line, "share": rounded(share, 3) })),
        )
    };
    json!({
        "name": personality.name,
        "description": personality.description,
        "skill": personality.skill,
        "rating": Strength::of_level(personality.skill).rating(),
        "learned": personality.origin.map(|origin| json!({ "games": origin.games, "rating": origin.rating })),
        "style": Map::from_iter(style),
        "openings": { "white": openings(Color::White), "black": openings(Color::Black) },
    })
}
