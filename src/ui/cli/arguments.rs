//! Flags that several commands share.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{builder::RangedI64ValueParser, value_parser};

use super::{Done, Failure};
use crate::{
    chess::{
        board::{Color, Position},
        game::{Game, move_label, move_words},
    },
    engine::{
        controller::Settings,
        persona::{MAX_RATING, MIN_RATING, Personality, Skill},
        search::Limits,
    },
};

/// Who plays, and how well.
#[derive(clap::Args)]
pub(super) struct PlayerFlags {
    /// A name from `understudy personalities`, or a personality file
    #[arg(long, value_name = "NAME|FILE")]
    pub personality: Option<PathBuf>,
    /// From 1 (beginner) to 10 (full strength) [default: the personality's own]
    #[arg(long, value_name = "LEVEL")]
    pub skill: Option<Skill>,
    /// Play like a person of this Lichess rating, from 100 to 2800; overrides --skill
    #[arg(long, value_name = "RATING", value_parser = rating())]
    pub elo: Option<u32>,
    /// Any number but 0 makes play repeatable
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    pub seed: u64,
}

pub(super) struct NamedPlayer {
    pub settings: Settings,
    /// The `@` and what follows it, if they were given.
    pub suffix: String,
}

impl PlayerFlags {
    pub fn settings(&self) -> Done<Settings> {
        Ok(self.with(self.personality.as_deref().map(personality).transpose()?.unwrap_or_default()))
    }

    /// Reads `NAME`, `NAME@RATING` or `NAME@LEVEL`.
    pub fn entry(&self, text: &Path) -> Done<NamedPlayer> {
        let parts =
            text.to_str().filter(|_| !text.is_file()).and_then(|text| text.rsplit_once('@'));
        let Some((name, strength)) = parts else {
            return Ok(NamedPlayer {
                settings: self.with(personality(text)?),
                suffix: String::new(),
            });
        };
        let (skill, rating) = match strength.parse() {
            Ok(level @ 1..=10) => (Skill::Level(level as u8), None),
            Ok(rating @ MIN_RATING..=MAX_RATING) => (Skill::Auto, Some(rating)),
            _ => {
                return Err(Failure::Usage(format!(
                    "in '{}', expected a level from 1 to 10 or a rating from {MIN_RATING} to {MAX_RATING} after the @",
                    text.display()
                )));
            }
        };
        Ok(NamedPlayer {
            settings: Settings { skill, rating, ..self.with(personality(name.as_ref())?) },
            suffix: format!("@{strength}"),
        })
    }

    fn with(&self, personality: Personality) -> Settings {
        Settings {
            personality: personality.into(),
            skill: self.skill.unwrap_or_default(),
            rating: self.elo,
            seed: self.seed,
            ..Settings::default()
        }
    }
}

pub(super) fn rating() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(MIN_RATING)..=i64::from(MAX_RATING))
}

/// A wrong name is bad usage, and a wrong file is bad data.
pub(super) fn personality(name_or_path: &Path) -> Done<Personality> {
    let failure =
        if Personality::file_of(name_or_path).is_some() { Failure::Data } else { Failure::Usage };
    Personality::find(name_or_path).map_err(|error| failure(error.to_string()))
}

/// How long to search each position.
#[derive(clap::Args)]
pub(super) struct LimitFlags {
    /// Search this many half-moves deep
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many positions
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
}

impl LimitFlags {
    /// The limits that were given, or else these.
    pub fn or(&self, default: Limits) -> Limits {
        let limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            movetime: self.movetime.map(Duration::from_millis),
            ..Limits::NONE
        };
        if limits.is_finite() { limits } else { default }
    }
}

/// Where to start.
#[derive(clap::Args)]
pub(super) struct PositionFlags {
    /// The position [default: the standard start]
    #[arg(long)]
    pub fen: Option<String>,
    /// Use the castling rules and notation of Chess960
    #[arg(long)]
    pub chess960: bool,
}

pub(super) struct Setup {
    pub game: Game,
    pub chess960: bool,
}

impl PositionFlags {
    /// The position after these moves.
    pub fn setup(&self, moves: &str) -> Done<Setup> {
        let start = match self.fen.as_deref().map(str::trim) {
            None | Some("startpos") => Position::default(),
            Some(fen) => Position::from_fen(fen, self.chess960)
                .map_err(|error| Failure::Data(format!("bad FEN: {error}")))?,
        };
        let chess960 = self.chess960 || start.needs_chess960();
        let mut game = Game::new(start);
        for word in move_words(moves) {
            let label = move_label(game.position());
            game.play(word).map_err(|error| Failure::Data(format!("at move {label} {error}")))?;
        }
        Ok(Setup { game, chess960 })
    }
}

pub(super) fn color(text: &str) -> Result<Color, &'static str> {
    let is_named = |side: &Color| side.to_string().eq_ignore_ascii_case(text);
    Color::ALL.into_iter().find(is_named).ok_or("expected white or black")
}
