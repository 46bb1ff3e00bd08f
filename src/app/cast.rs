//! The characters that can be played: the roster, and the user's own.

use std::{collections::HashMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Player, Refusal, Sides, clock,
    profile::checked_name,
    standing::Standing,
    view::{CardOpening, CardView, CastView, HomeView, StrengthView},
};
use crate::chess::text::{ascii_slug, excerpt, printable};
use crate::engine::{
    parallel::for_each_in_order,
    persona::{
        FACE_PARTS, Face, FaceError, MAX_RATING, MIN_RATING, Personality, PersonalityError, ROSTER,
        Strength, file::with_face,
    },
};

/// More personalities of one's own would make every list useless.
pub const MAX_OWN: usize = 200;
const SLIDER_STEP: usize = 50;
const WATCHED: Sides<&str> = Sides { white: "tal", black: "petrosian" };
const WATCHED_RATING: u32 = 2200;

/// Tells characters apart, whatever they are called.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(from = "String", into = "String")]
pub enum CharacterId {
    /// By its name in lower case.
    BuiltIn(String),
    /// By its file's name in the data folder, without the ending.
    Own(String),
    /// By its absolute path, which is never shared.
    File(String),
}

impl CharacterId {
    pub fn built_in(name: &str) -> Self {
        Self::BuiltIn(name.trim().to_lowercase())
    }

    /// A file elsewhere becomes one of that name among the user's own.
    pub fn without_path(self) -> Self {
        let Self::File(path) = &self else { return self };
        let name = file_name(path);
        Self::Own(name.rsplit_once('.').map_or(name, |(stem, _)| stem).into())
    }

    /// That of its file, without any folder.
    pub(super) fn file_name(&self) -> Option<String> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(stem) => Some(format!("{stem}.toml")),
            Self::File(path) => Some(file_name(path).into()),
        }
    }
}

/// The path may come from any system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl fmt::Display for CharacterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => f.write_str(name),
            Self::Own(stem) => write!(f, "own:{stem}"),
            Self::File(path) => write!(f, "file:{path}"),
        }
    }
}

impl From<String> for CharacterId {
    fn from(text: String) -> Self {
        match text.split_once(':') {
            Some(("own", stem)) => Self::Own(stem.into()),
            Some(("file", path)) => Self::File(path.into()),
            _ => Self::BuiltIn(text),
        }
    }
}

impl From<CharacterId> for String {
    fn from(id: CharacterId) -> Self {
        id.to_string()
    }
}

/// The host's personality files.
pub trait Personalities: Send + Sync {
    /// The user's own in order, each with a number that changes when its file does.
    fn list(&self) -> Vec<(CharacterId, u64)>;
    fn load(&self, id: &CharacterId) -> Result<Personality, PersonalityError>;
    /// The one that a saved game means by a file's name, given the folder of that game.
    fn identify(&self, file: &str, folder: Option<&str>) -> CharacterId;
    /// The rest are for the user's own.
    fn text(&self, id: &CharacterId) -> Result<String, Refusal>;
    /// Returns false if there is one by that name already.
    fn create(&self, stem: &str, text: &str) -> Result<bool, Refusal>;
    fn replace(&self, id: &CharacterId, text: &str) -> Result<(), Refusal>;
    fn remove(&self, id: &CharacterId) -> Result<(), Refusal>;
}

pub(super) struct Cast {
    pub files: Box<dyn Personalities>,
    /// Reading a file takes milliseconds, so each card is kept with the number of its file.
    cards: HashMap<CharacterId, (u64, Result<CardView, String>)>,
}

impl Cast {
    pub fn new(files: Box<dyn Personalities>) -> Self {
        Self { files, cards: HashMap::new() }
    }

    pub fn load(&self, id: &CharacterId) -> Result<Arc<Personality>, PersonalityError> {
        let personality = match id {
            CharacterId::BuiltIn(name) => Personality::named(name),
            _ => self.files.load(id),
        };
        Ok(personality?.with_voice().into())
    }

    /// By the id on a card. It is only ever compared, so a page cannot name a path.
    pub fn find(&self, id: &str) -> Result<CharacterId, Refusal> {
        let id = CharacterId::from(id.to_owned());
        let is_known = matches!(id, CharacterId::BuiltIn(_))
            || self.files.list().iter().any(|(known, _)| *known == id);
        if is_known { Ok(id) } else { Err(Refusal::NoCharacter) }
    }

    fn find_own(&self, id: &str) -> Result<CharacterId, Refusal> {
        match self.find(id)? {
            CharacterId::BuiltIn(_) => Err(Refusal::BuiltIn),
            own => Ok(own),
        }
    }

    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.files.list().len() < MAX_OWN { Ok(()) } else { Err(Refusal::CastFull) }
    }

    /// Keeps a personality file's text, under an id that is made from the name.
    pub fn add(&self, name: &str, text: &str) -> Result<CharacterId, Refusal> {
        self.check_room()?;
        for number in 1..=MAX_OWN {
            let stem = if number == 1 {
                ascii_slug(name)
            } else {
                format!("{}-{number}", ascii_slug(name))
            };
            if self.files.create(&stem, text)? {
                return Ok(CharacterId::Own(stem));
            }
        }
        Err(Refusal::CastFull)
    }

    /// The id here of one that has this id elsewhere. It is added unless its text is known.
    pub fn adopt(&self, id: &CharacterId, text: &str) -> Result<CharacterId, Refusal> {
        let has_text = |id: &CharacterId| self.files.text(id).is_ok_and(|own| own == text);
        let own = self.files.list().into_iter().map(|(id, _)| id);
        match ([id.clone().without_path()].into_iter().chain(own).find(has_text), id) {
            (Some(known), _) => Ok(known),
            (None, CharacterId::Own(stem)) => self.add(stem, text),
            _ => Err(Refusal::NoCharacter),
        }
    }

    /// All else in its file stays as it is, since people edit these.
    pub fn rename(&mut self, id: &str, name: &str) -> Result<(), Refusal> {
        #[derive(Deserialize)]
        struct Named {
            name: toml::Spanned<String>,
        }
        let id = self.find_own(id)?;
        let mut text = self.files.text(&id)?;
        let old: Named = toml::from_str(&text)
            .map_err(|error| Refusal::PersonalityFile(printable(error.message())))?;
        text.replace_range(old.name.span(), &toml::Value::from(checked_name(name)?).to_string());
        self.cards.remove(&id);
        self.files.replace(&id, &text)
    }

    pub fn set_face(&mut self, id: &str, words: &str) -> Result<(), Refusal> {
        let id = self.find_own(id)?;
        let refusal = |cause: &dyn ToString| Refusal::PersonalityFile(cause.to_string());
        let face = words.parse().map_err(|error: FaceError| refusal(&error))?;
        let text = with_face(&self.files.text(&id)?, face).map_err(|error| refusal(&error))?;
        self.cards.remove(&id);
        self.files.replace(&id, &text)
    }

    /// What a front end draws for a player. One whose file has gone has the face of its name.
    pub fn emblem(&mut self, player: &Player) -> String {
        let Player::Character { id, name, .. } = player else { return "person".into() };
        if let CharacterId::BuiltIn(name) = id {
            return excerpt(name);
        }
        let listed = Vec::from_iter(self.files.list().into_iter().filter(|(own, _)| own == id));
        self.read_changed(&listed);
        match listed.first().map(|(id, _)| &self.cards[id].1) {
            Some(Ok(card)) => card.emblem.clone(),
            _ => Face::of_name(name).to_string(),
        }
    }

    pub fn remove(&mut self, id: &str) -> Result<(), Refusal> {
        self.files.remove(&self.find_own(id)?)
    }

    pub fn view(&mut self, standing: &Standing, home: HomeView) -> CastView {
        let (own, mut problems) = (self.files.list(), Vec::new());
        if own.len() > MAX_OWN {
            problems
                .push(format!("only the first {MAX_OWN} of your {} files are shown", own.len()));
        }
        let (suggestion, mut cards) =
            (standing.known_level().map(|_| standing.suggestion()), Vec::new());
        for id in &self.refresh(own) {
            match self.cards[id].1.clone() {
                Err(problem) => problems.push(problem),
                Ok(mut card) => {
                    card.score = standing.scores.get(&card.id).copied();
                    card.crowns = standing.crowns(&card.id);
                    if let Some(suggestion) = suggestion.as_ref().filter(|one| one.id == card.id) {
                        card.is_suggested = true;
                        card.strength = strength(Some(suggestion.rating));
                    }
                    cards.push(card);
                }
            }
        }
        // The roster is a ladder already, and the user's own are made one.
        let own = cards.partition_point(|card| !card.is_own);
        cards[own..].sort_by_key(|card| card.own_strength.rating.unwrap_or(u32::MAX));
        let neutral = Personality::default();
        let mut neutral = card(&CharacterId::built_in(neutral.name()), &neutral);
        neutral.score = standing.scores.get(&neutral.id).copied();
        let stops = (MIN_RATING..=MAX_RATING).step_by(SLIDER_STEP).map(Some).chain([None]);
        CastView {
            home,
            cards,
            neutral,
            problems,
            strengths: stops.map(strength).collect(),
            levels: (1..=10).map(|level| strength(Strength::of_level(level).rating())).collect(),
            clocks: clock::USUAL.map(String::from).into(),
            watched: Sides::from_fn(|side| WATCHED[side].into()),
            watched_rating: WATCHED_RATING,
            face_parts: Vec::from_iter(FACE_PARTS.iter().map(|&(part, words)| {
                (part.into(), words.iter().map(|&word| word.into()).collect())
            })),
        }
    }

    /// Each that can be played, as it is for any profile.
    pub fn cards(&mut self) -> Vec<&CardView> {
        let listed = self.refresh(self.files.list());
        listed.iter().filter_map(|id| self.cards[id].1.as_ref().ok()).collect()
    }

    /// The id and the name of each of those.
    pub fn names(&mut self) -> Vec<(String, String)> {
        self.cards().iter().map(|card| (card.id.clone(), card.name.clone())).collect()
    }

    /// Gives the roster and the first of these, having read the files that are new or have changed.
    fn refresh(&mut self, own: Vec<(CharacterId, u64)>) -> Vec<CharacterId> {
        let roster = ROSTER.iter().map(|(name, _)| (CharacterId::built_in(name), 0));
        let listed = Vec::from_iter(roster.chain(own.into_iter().take(MAX_OWN)));
        self.read_changed(&listed);
        listed.into_iter().map(|(id, _)| id).collect()
    }

    fn read_changed(&mut self, listed: &[(CharacterId, u64)]) {
        let mut fresh = Vec::new();
        let is_stale = |(id, stamp): &&(CharacterId, u64)| {
            self.cards.get(id).is_none_or(|(known, _)| known != stamp)
        };
        // Every view of a game against a clone comes here, and must start no threads.
        if !listed.iter().any(|one| is_stale(&one)) {
            return;
        }
        for_each_in_order(
            listed.iter().filter(is_stale),
            || (),
            |(), (id, stamp)| {
                let read = self.load(id).map(|personality| card(id, &personality));
                (id.clone(), (*stamp, read.map_err(|problem| problem.to_string())))
            },
            |one| fresh.push(one),
        );
        self.cards.extend(fresh);
    }
}

fn strength(rating: Option<u32>) -> StrengthView {
    let level = rating.map_or(10, Strength::nearest_level);
    StrengthView {
        rating,
        level,
        label: rating.map_or("Full strength".into(), |rating| format!("Rated {rating}")),
        words: rating.map_or(Strength::Full, Strength::Rated).words().into(),
    }
}

fn card(id: &CharacterId, personality: &Personality) -> CardView {
    let (tendencies_heading, tendencies) = personality.tendencies();
    let openings = Sides::from_fn(|side| {
        let favourites = personality.favourite_openings(side).into_iter();
        Vec::from_iter(favourites.map(|one| CardOpening {
            line: one.line,
            share: one.share,
            name: one.name.map(String::from),
        }))
    });
    let [plays, how_to_beat] = personality.advice();
    let own_strength = strength(personality.strength().rating());
    CardView {
        id: id.to_string(),
        name: personality.name().into(),
        emblem: match id {
            CharacterId::BuiltIn(name) => name.clone(),
            _ => personality.face.unwrap_or(Face::of_name(personality.name())).to_string(),
        },
        is_own: !matches!(id, CharacterId::BuiltIn(_)),
        is_learned: personality.origin.is_some(),
        description: personality.description.clone(),
        plays,
        how_to_beat,
        origin: match personality.origin {
            Some(_) => format!("A style {}.", personality.origin_text()),
            None => "An invented style.".into(),
        },
        strength: own_strength.clone(),
        own_strength,
        is_suggested: false,
        tendencies_heading,
        tendencies,
        openings,
        lines: personality.card(),
        score: None,
        crowns: None,
    }
}
