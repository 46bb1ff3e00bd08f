//! The options: how each is declared, checked and applied.

use std::{sync::Arc, time::Duration};

use vampirc_uci::UciOptionConfig;

use super::{output::inform, session::Session};
use crate::{
    book::Book,
    engine::DEFAULT_HASH_MB,
    persona::{MAX_RATING, MIN_RATING, Personality, Skill},
    tablebase::Tablebase,
    text::excerpt,
};

const EMPTY: &str = "<empty>";
const DEFAULT_RATING: u32 = 1500;

type Applied = Result<(), String>;

enum Kind {
    Check(bool, fn(&mut Session, bool)),
    /// The default, the least and the most.
    Spin([u32; 3], fn(&mut Session, u32) -> Applied),
    /// The first choice is the default.
    Combo(fn() -> Vec<String>, fn(&mut Session, &str) -> Applied),
    Text(fn(&mut Session, &str) -> Applied),
    Button(fn(&mut Session)),
}

/// The options that together decide one setting.
pub(super) struct Choices {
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
    (
        "Personality",
        Kind::Combo(|| Personality::names().map(String::from).collect(), Session::set_personality),
    ),
    (
        "Skill Level",
        Kind::Combo(|| Skill::all().map(|skill| skill.to_string()).collect(), Session::set_skill),
    ),
    (
        "UCI_LimitStrength",
        Kind::Check(false, |session, limits| {
            session.choices.limits_strength = limits;
            session.confirm();
        }),
    ),
    ("UCI_Elo", Kind::Spin([DEFAULT_RATING, MIN_RATING, MAX_RATING], Session::set_rating)),
    ("PersonalityFile", Kind::Text(Session::set_personality_file)),
    (
        "Style",
        Kind::Spin([100, 0, 200], |session, percent| {
            set(&mut session.engine.settings.style, percent)
        }),
    ),
    (
        "Randomness",
        Kind::Spin([100, 0, 100], |session, percent| {
            set(&mut session.engine.settings.randomness, percent)
        }),
    ),
    (
        "Seed",
        Kind::Spin([0, 0, i32::MAX as u32], |session, seed| {
            set(&mut session.engine.settings.seed, seed.into())
        }),
    ),
    (
        "Commentary",
        Kind::Check(true, |session, speaks| session.engine.settings.commentary = speaks),
    ),
    (
        "HumanTiming",
        Kind::Check(false, |session, pauses| session.engine.settings.human_timing = pauses),
    ),
    (
        "OwnBook",
        Kind::Check(true, |session, uses_book| session.engine.settings.own_book = uses_book),
    ),
    ("BookFile", Kind::Text(Session::set_book)),
    ("Hash", Kind::Spin([DEFAULT_HASH_MB as u32, 1, 65_536], Session::set_hash)),
    ("Clear Hash", Kind::Button(|session| session.engine.clear_hash())),
    (
        "Threads",
        Kind::Spin([1, 1, 256], |session, threads| {
            session.engine.set_threads(threads as usize);
            Ok(())
        }),
    ),
    (
        "MultiPV",
        Kind::Spin([1, 1, 256], |session, lines| {
            set(&mut session.engine.settings.lines, lines as usize)
        }),
    ),
    (
        "Move Overhead",
        Kind::Spin([10, 0, 5000], |session, time| {
            set(&mut session.engine.settings.move_overhead, Duration::from_millis(time.into()))
        }),
    ),
    // It tells the client that `go ponder` is understood.
    ("Ponder", Kind::Check(false, |_, _| {})),
    ("SyzygyPath", Kind::Text(Session::set_tablebase)),
    ("UCI_Chess960", Kind::Check(false, |session, chess960| session.notation.chess960 = chess960)),
    ("UCI_ShowWDL", Kind::Check(false, |session, shows| session.notation.shows_wdl = shows)),
    ("UCI_Opponent", Kind::Text(Session::set_opponent)),
];

fn set<T>(setting: &mut T, value: T) -> Applied {
    *setting = value;
    Ok(())
}

pub(super) fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    OPTIONS.iter().map(|(name, kind)| {
        let name = name.to_string();
        match *kind {
            Kind::Check(default, _) => UciOptionConfig::Check { name, default: Some(default) },
            Kind::Spin(numbers, _) => {
                let [default, min, max] = numbers.map(|number| Some(number.into()));
                UciOptionConfig::Spin { name, default, min, max }
            }
            Kind::Combo(choices, _) => {
                UciOptionConfig::Combo { name, default: choices().first().cloned(), var: choices() }
            }
            Kind::Text(_) => UciOptionConfig::String { name, default: Some(EMPTY.into()) },
            Kind::Button(_) => UciOptionConfig::Button { name },
        }
    })
}

impl Session {
    /// A refused value leaves the option as it was.
    pub fn set_option(&mut self, name: &str, value: &str) -> Applied {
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
            Kind::Spin([_, least, most], apply) => {
                match value.parse().ok().filter(|number| (least..=most).contains(number)) {
                    Some(number) => apply(self, number),
                    None => Err(expected(&format!("a whole number from {least} to {most}"))),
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
        inform(&format!(
            "Playing as {}{source} at {}",
            settings.personality.name(),
            settings.strength()
        ));
    }

    fn set_personality(&mut self, name: &str) -> Applied {
        self.choices.named = Personality::named(name).map_err(|error| error.to_string())?.into();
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
        self.engine.settings.skill = text.parse()?;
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
        self.engine.book = (!path.is_empty()).then(|| Book::open(path.as_ref())).transpose()?;
        Ok(())
    }

    fn set_hash(&mut self, megabytes: u32) -> Applied {
        self.engine
            .set_hash(megabytes as usize)
            .map_err(|error| format!("cannot allocate {megabytes} MB: {error}"))
    }

    fn set_tablebase(&mut self, folders: &str) -> Applied {
        let (tablebase, problems) = Tablebase::open(folders);
        problems.iter().for_each(|problem| inform(problem));
        if !folders.is_empty() {
            inform(&format!("found {} Syzygy files", tablebase.file_count));
        }
        self.engine.tablebase = (tablebase.file_count > 0).then_some(tablebase);
        Ok(())
    }
}
