//! A personality.

use std::{collections::BTreeMap, fs::File, path::Path};

use super::{
    Face, Favourites, Habit, Occasion, PersonalityError, ROSTER, Repertoire, Strength, Style, file,
};
use crate::chess::text::{excerpt, printable};

const NEUTRAL: &str = "Neutral";

/// A part for the engine to play: a style, openings, a level and a voice. The default is
/// `Neutral`, which has no tastes and says nothing.
///
/// ```
/// use understudy::Personality;
///
/// assert_eq!(Personality::named("tal")?.name(), "Tal");
/// assert!(Personality::named("Nobody").is_err());
/// # Ok::<(), understudy::PersonalityError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Personality {
    pub(crate) name: String,
    pub(crate) description: String,
    /// For its card, in a player's words. Where they are empty, its style gives them.
    pub(crate) plays: String,
    pub(crate) how_to_beat: String,
    /// Without one, its name decides.
    pub(crate) face: Option<Face>,
    /// From 1 to 10.
    pub(crate) skill: u8,
    /// Its own strength, where that is known more finely than by `skill`.
    pub(crate) rating: Option<u32>,
    pub(crate) style: Style,
    /// Adds to the style in play. It stands for the positions that a player seeks.
    pub(crate) steering: Style,
    pub(crate) favourites: Favourites,
    /// For its card, the most marked first. They have no part in play.
    pub(crate) habits: Vec<Habit>,
    pub(crate) repertoire: Repertoire,
    pub(crate) lines: BTreeMap<Occasion, Vec<String>>,
    /// Set if the style and openings were learned from games.
    pub(crate) origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub games: u32,
    /// As White and as Black; 0 where that is not known.
    pub games_by_side: [u32; 2],
    /// The player's estimated rating.
    pub rating: u32,
    /// The style's weights are this many times the fitted ones.
    pub amplified: f32,
}

impl Default for Personality {
    fn default() -> Self {
        Self {
            name: NEUTRAL.into(),
            description: "The engine itself, with no tastes and nothing to say.".into(),
            plays: String::new(),
            how_to_beat: String::new(),
            face: None,
            skill: 10,
            rating: None,
            favourites: Favourites::default(),
            habits: Vec::new(),
            style: Style::PLAIN,
            steering: Style::PLAIN,
            repertoire: Repertoire::default(),
            lines: BTreeMap::new(),
            origin: None,
        }
    }
}

impl Personality {
    /// A built-in personality, in any letter case.
    pub fn named(name: &str) -> Result<Self, PersonalityError> {
        match ROSTER.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
            Some((_, text)) => file::parse(text),
            None if name.trim().eq_ignore_ascii_case(NEUTRAL) => Ok(Self::default()),
            None => {
                let names = Self::names().collect::<Vec<_>>().join(", ");
                Err(PersonalityError(format!(
                    "there is no personality '{}': choose from {names}",
                    excerpt(name)
                )))
            }
        }
    }

    /// Reads a personality file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PersonalityError> {
        let path = path.as_ref();
        // Opening a named pipe would wait for ever.
        let personality = match path.metadata() {
            Ok(metadata) if !metadata.is_file() => Err(PersonalityError("it is not a file".into())),
            _ => File::open(path)
                .map_err(|error| PersonalityError(error.to_string()))
                .and_then(file::read),
        };
        personality
            .map_err(|error| PersonalityError(printable(&format!("{}: {error}", path.display()))))
    }

    /// The name that it plays under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its own.
    pub(crate) fn strength(&self) -> Strength {
        self.rating.map_or(Strength::of_level(self.skill), Strength::rated)
    }

    /// The tastes that it plays by.
    pub(crate) fn tastes(&self) -> Style {
        Style(std::array::from_fn(|index| self.style.0[index] + self.steering.0[index]))
    }

    /// A clone has no lines of its own, and is given plain ones.
    pub(crate) fn with_voice(mut self) -> Self {
        if self.lines.is_empty() && self.origin.is_some() {
            let plain = file::parse(include_str!("plain_voice.toml"));
            self.lines = plain.expect("a test reads the plain voice").lines;
        }
        self
    }

    /// One of its lines, with its name in front.
    pub(crate) fn quote(&self, line: &str) -> String {
        format!("{}: {line}", self.name)
    }

    /// The built-in names, `Neutral` first.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once(NEUTRAL).chain(ROSTER.iter().map(|&(name, _)| name))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        chess::board::Color,
        engine::persona::{LADDER, MAX_RATING},
    };

    #[test]
    fn every_personality_is_complete_and_has_a_voice_of_its_own() {
        let mut said = HashSet::new();
        assert!(LADDER.is_sorted());
        for (index, (name, _)) in ROSTER.iter().enumerate() {
            let personality = Personality::named(name).unwrap();
            let rating = personality.strength().rating().unwrap_or(MAX_RATING);
            assert_eq!((personality.name(), rating), (*name, LADDER[index]));
            assert_eq!(personality.origin.is_some(), index >= 14, "{name}");
            assert_ne!(personality.style, Style::PLAIN, "{name}");
            assert!(Color::ALL.iter().all(|&side| !personality.repertoire.lines(side).is_empty()));
            assert!(!personality.plays.is_empty() && !personality.how_to_beat.is_empty(), "{name}");
            assert_lasts_ten_games(&personality);
            let lines: Vec<String> = personality.lines.into_values().flatten().collect();
            assert!(lines.len() >= 130, "{name}");
            lines.into_iter().for_each(|line| assert!(said.insert(line.clone()), "{line}"));
        }
    }

    fn assert_lasts_ten_games(personality: &Personality) {
        for occasion in [Occasion::Greeting, Occasion::Win, Occasion::Loss] {
            assert!(personality.lines[&occasion].len() >= 10, "{}", personality.name);
        }
        assert_eq!(personality.lines.len(), Occasion::ALL.len(), "{}", personality.name);
    }

    #[test]
    fn only_a_silent_clone_gets_the_plain_voice() {
        let tal = Personality::named("Tal").unwrap();
        assert_eq!(tal.clone().with_voice(), tal);
        assert_lasts_ten_games(&Personality { lines: BTreeMap::new(), ..tal }.with_voice());
        assert!(Personality::default().with_voice().lines.is_empty());
    }
}
