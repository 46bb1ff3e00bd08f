//! The options: how each is declared, checked and applied.

use std::{sync::Arc, time::Duration};

use vampirc_uci::UciOptionConfig;

use super::output::{Notation, inform};
use crate::{
    chess::text::excerpt,
    engine::{
        book::BookFile,
        controller::{DEFAULT_HASH_MB, Engine, Settings},
        persona::{MAX_RATING, MIN_RATING, Personality, Skill},
        tablebase::Tablebase,
    },
    host::personalities::{installed_file, installed_files},
};

const EMPTY: &str = "<empty>";
const DEFAULT_RATING: u32 = 1500;

type Applied = Result<(), String>;

#[derive(Clone, Copy)]
struct Range {
    default: u32,
    least: u32,
    most: u32,
}

enum Kind {
    Check(bool, fn(&mut Options, bool)),
    Spin(Range, fn(&mut Options, u32) -> Applied),
    /// A spin that takes the nearest value to one out of range.
    Nearest(Range, fn(&mut Options, u32) -> Applied),
    /// The first choice is the default.
    Combo(fn() -> Vec<String>, fn(&mut Options, &str) -> Applied),
    Text(fn(&mut Options, &str) -> Applied),
    Button(fn(&mut Options)),
}

/// The built-in ones, then the files in the data folder whose names a GUI cannot misread.
fn personality_names() -> Vec<String> {
    const KEYWORDS: [&str; 8] = ["option", "name", "type", "default", "min", "max", "var", "value"];
    let mut names: Vec<String> = Personality::names().map(String::from).collect();
    for (stem, _) in installed_files() {
        let is_plain = |word: &str| {
            !word.is_empty()
                && !KEYWORDS.contains(&word)
                && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        };
        if stem.split(' ').all(is_plain)
            && !names.iter().any(|name| name.eq_ignore_ascii_case(&stem))
        {
            names.push(stem);
        }
    }
    names
}

/// All that options act on.
#[derive(Default)]
pub(super) struct Options {
    pub engine: Engine,
    pub notation: Notation,
    /// Whether to say when it would resign, or offer or accept a draw.
    pub makes_offers: bool,
    choices: Choices,
}

/// The options that together decide one setting.
struct Choices {
    named: Arc<Personality>,
    from_file: Option<Arc<Personality>>,
    limits_strength: bool,
    rating: u32,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            named: Arc::default(),
            from_file: None,
            limits_strength: false,
            rating: DEFAULT_RATING,
        }
    }
}

const OPTIONS: &[(&str, Kind)] = &[
    ("Personality", Kind::Combo(personality_names, Options::set_personality)),
    (
        "Skill Level",
        Kind::Combo(|| Skill::all().map(|skill| skill.to_string()).collect(), Options::set_skill),
    ),
    (
        "UCI_LimitStrength",
        Kind::Check(false, |options, limits| {
            options.choices.limits_strength = limits;
            options.confirm();
        }),
    ),
    (
        "UCI_Elo",
        Kind::Nearest(
            Range { default: DEFAULT_RATING, least: MIN_RATING, most: MAX_RATING },
            Options::set_rating,
        ),
    ),
    ("PersonalityFile", Kind::Text(Options::set_personality_file)),
    (
        "Style",
        Kind::Spin(Range { default: 100, least: 0, most: 200 }, |options, percent| {
            set(&mut options.engine.settings.style, percent)
        }),
    ),
    (
        "Randomness",
        Kind::Spin(Range { default: 100, least: 0, most: 100 }, |options, percent| {
            set(&mut options.engine.settings.randomness, percent)
        }),
    ),
    (
        "Seed",
        Kind::Spin(Range { default: 0, least: 0, most: i32::MAX as u32 }, |options, seed| {
            set(&mut options.engine.settings.seed, seed.into())
        }),
    ),
    (
        "Commentary",
        Kind::Check(true, |options, speaks| options.engine.settings.commentary = speaks),
    ),
    (
        "HumanTiming",
        Kind::Check(false, |options, pauses| options.engine.settings.human_timing = pauses),
    ),
    ("HumanOffers", Kind::Check(false, |options, offers| options.makes_offers = offers)),
    (
        "OwnBook",
        Kind::Check(true, |options, uses_book| options.engine.settings.own_book = uses_book),
    ),
    ("BookFile", Kind::Text(Options::set_book)),
    (
        "Hash",
        Kind::Spin(
            Range { default: DEFAULT_HASH_MB as u32, least: 1, most: 65_536 },
            Options::set_hash,
        ),
    ),
    ("Clear Hash", Kind::Button(|options| options.engine.clear_hash())),
    ("Threads", Kind::Spin(Range { default: 1, least: 1, most: 256 }, Options::set_threads)),
    (
        "MultiPV",
        Kind::Spin(Range { default: 1, least: 1, most: 256 }, |options, lines| {
            set(&mut options.engine.settings.lines, lines as usize)
        }),
    ),
    (
        "Move Overhead",
        Kind::Spin(Range { default: 10, least: 0, most: 5000 }, |options, time| {
            set(&mut options.engine.settings.move_overhead, Duration::from_millis(time.into()))
        }),
    ),
    // It tells the client that `go ponder` is understood.
    ("Ponder", Kind::Check(false, |_, _| {})),
    ("SyzygyPath", Kind::Text(Options::set_tablebase)),
    ("UCI_Chess960", Kind::Check(false, |options, chess960| options.notation.chess960 = chess960)),
    (
        "UCI_AnalyseMode",
        Kind::Check(false, |options, is_on| options.engine.settings.is_analysing = is_on),
    ),
    ("UCI_ShowWDL", Kind::Check(false, |options, shows| options.notation.shows_wdl = shows)),
    ("UCI_Opponent", Kind::Text(Options::set_opponent)),
];

fn set<T>(setting: &mut T, value: T) -> Applied {
    *setting = value;
    Ok(())
}

/// Clients are set up for other engines' ranges, and a refusal would leave the strength far from
/// what was meant.
fn nearest(name: &str, text: &str, least: u32, most: u32) -> Option<u32> {
    let asked = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let number = (asked.round() as u32).clamp(least, most);
    if f64::from(number) != asked {
        inform(&format!(
            "{name} goes from {least} to {most}: {} is taken as {number}",
            excerpt(text)
        ));
    }
    Some(number)
}

pub(super) fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    let declared = OPTIONS.iter().map(|(name, kind)| {
        let name = name.to_string();
        match *kind {
            Kind::Check(default, _) => UciOptionConfig::Check { name, default: Some(default) },
            Kind::Spin(Range { default, least, most }, _)
            | Kind::Nearest(Range { default, least, most }, _) => {
                let [default, min, max] = [default, least, most].map(|number| Some(number.into()));
                UciOptionConfig::Spin { name, default, min, max }
            }
            Kind::Combo(choices, _) => {
                UciOptionConfig::Combo { name, default: choices().first().cloned(), var: choices() }
            }
            Kind::Text(_) => UciOptionConfig::String { name, default: Some(EMPTY.into()) },
            Kind::Button(_) => UciOptionConfig::Button { name },
        }
    });
    #[cfg(feature = "tuning")]
    let declared = declared.chain(super::tuning::declarations());
    declared
}

impl Options {
    /// A refused value leaves the option as it was.
    pub fn set(&mut self, name: &str, value: &str) -> Applied {
        #[cfg(feature = "tuning")]
        if let Some(applied) = super::tuning::set(name, value) {
            return applied;
        }
        let Some((name, kind)) = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let names: Vec<&str> = OPTIONS.iter().map(|&(name, _)| name).collect();
            return Err(format!(
                "there is no option '{}': choose from {}",
                excerpt(name),
                names.join(", ")
            ));
        };
        let expected = |what: &str| format!("expected {what}, not '{}'", excerpt(value));
        let applied = match *kind {
            Kind::Check(_, apply) => value
                .to_ascii_lowercase()
                .parse()
                .map(|is_on| apply(self, is_on))
                .map_err(|_| expected("true or false")),
            Kind::Spin(Range { least, most, .. }, apply) => {
                match value.parse().ok().filter(|number| (least..=most).contains(number)) {
                    Some(number) => apply(self, number),
                    None => Err(expected(&format!("a whole number from {least} to {most}"))),
                }
            }
            Kind::Nearest(Range { least, most, .. }, apply) => {
                match nearest(name, value, least, most) {
                    Some(number) => apply(self, number),
                    None => Err(expected(&format!("a number from {least} to {most}"))),
                }
            }
            Kind::Combo(_, apply) => apply(self, value),
            Kind::Text(apply) if value.eq_ignore_ascii_case(EMPTY) => apply(self, ""),
            // Windows puts quotes round a copied path.
            Kind::Text(apply) => apply(
                self,
                value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value),
            ),
            Kind::Button(press) => {
                press(self);
                Ok(())
            }
        };
        applied.map_err(|problem| format!("{name} is unchanged: {problem}"))
    }

    /// Puts the choices into effect, and says who now plays and how well.
    fn confirm(&mut self) {
        let (choices, settings) = (&self.choices, &mut self.engine.settings);
        settings.personality = choices.from_file.as_ref().unwrap_or(&choices.named).clone();
        settings.rating = choices.limits_strength.then_some(choices.rating);
        let source = if choices.from_file.is_some() { " (from PersonalityFile)" } else { "" };
        let strength = Settings { is_analysing: false, ..settings.clone() }.strength();
        let when = if settings.is_analysing { " once UCI_AnalyseMode is off" } else { "" };
        inform(&format!("Playing as {}{source} at {strength}{when}", settings.personality.name()));
    }

    fn set_personality(&mut self, name: &str) -> Applied {
        let found =
            installed_file(name).map_or_else(|| Personality::named(name), Personality::load);
        self.choices.named = found.map_err(|error| error.to_string())?.into();
        self.confirm();
        Ok(())
    }

    fn set_personality_file(&mut self, path: &str) -> Applied {
        let loaded = (!path.is_empty()).then(|| Personality::load(path)).transpose();
        self.choices.from_file = loaded.map_err(|error| error.to_string())?.map(Arc::new);
        self.confirm();
        Ok(())
    }

    fn set_skill(&mut self, text: &str) -> Applied {
        self.engine.settings.skill = match nearest("Skill Level", text, 1, 10) {
            Some(level) => Skill::Level(level as u8),
            None => text.parse()?,
        };
        self.confirm();
        Ok(())
    }

    fn set_rating(&mut self, rating: u32) -> Applied {
        self.choices.rating = rating;
        if self.choices.limits_strength {
            self.confirm();
        }
        Ok(())
    }

    /// The form is `TITLE RATING computer|human NAME`, with `none` for what is not known.
    fn set_opponent(&mut self, description: &str) -> Applied {
        let rating = description.split_whitespace().take(2).find_map(|word| word.parse().ok());
        self.engine.settings.opponent_rating = rating.filter(|&rating| rating > 0);
        if self.engine.settings.skill == Skill::Match {
            self.confirm();
        }
        Ok(())
    }

    fn set_book(&mut self, path: &str) -> Applied {
        let book = (!path.is_empty()).then(|| BookFile::open(path.as_ref()));
        self.engine.book = book.transpose().map_err(|error| error.to_string())?;
        Ok(())
    }

    fn set_hash(&mut self, megabytes: u32) -> Applied {
        self.engine
            .set_hash(megabytes as usize)
            .map_err(|error| format!("cannot allocate {megabytes} MB: {error}"))
    }

    fn set_threads(&mut self, threads: u32) -> Applied {
        self.engine
            .set_threads(threads as usize)
            .map_err(|error| format!("no memory for {threads} threads: {error}"))
    }

    fn set_tablebase(&mut self, folders: &str) -> Applied {
        let (tablebase, problems) = Tablebase::open(folders);
        problems.iter().for_each(|problem| inform(problem));
        if !folders.is_empty() {
            inform(&format!("found {} Syzygy files", tablebase.files.len()));
        }
        self.engine.tablebase = (!tablebase.files.is_empty()).then_some(tablebase);
        Ok(())
    }
}
