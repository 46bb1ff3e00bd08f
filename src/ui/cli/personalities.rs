//! `understudy personalities`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::{Map, Value, json};

use super::{Done, arguments::personality, failure::note, json::rounded};
use crate::{
    chess::board::Color,
    engine::persona::{Personality, TRAITS},
    host::personalities::cast,
};

/// List the roster and your own personalities, or show one personality's card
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
            let (roster, problems) = cast();
            problems.iter().for_each(|problem| note(&format!("warning: {problem}")));
            let row = |one: &Personality| {
                format!("{:10} {:24} {}", one.name, one.level_text(), one.description)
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
    let openings = |side| personality.favourite_openings(side);
    let habits =
        personality.habits.iter().map(|habit| (habit.key().into(), rounded(habit.ratio.into(), 2)));
    json!({
        "name": personality.name,
        "description": personality.description,
        "skill": personality.skill,
        "rating": personality.strength().rating(),
        "learned": personality.origin.map(|origin| json!({ "games": origin.games, "rating": origin.rating })),
        "habits": Map::from_iter(habits),
        "style": Map::from_iter(style),
        "openings": { "white": openings(Color::White), "black": openings(Color::Black) },
    })
}
