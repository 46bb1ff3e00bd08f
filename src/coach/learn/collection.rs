//! Finds one player's games in PGN, in a single pass and bounded memory.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::Range,
};

use super::{
    names::Name,
    people::{Spelling, choose},
};
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::Game,
        pgn::{Problem, RawGame, Record},
        text::{excerpt, printable},
    },
    engine::{human::scales::lichess_rating, persona::MAX_NAME},
};

const KEPT_PLIES: usize = 240;
/// Of the player and all namesakes together.
const MAX_GAMES: usize = 200_000;
const MAX_SPELLINGS: usize = 2000;
const MAX_NAME_BYTES: usize = 200;
/// Other names are counted to suggest one: all up to this many, and as many similar ones again.
const STRANGERS: usize = 50_000;
const SIMILAR: f64 = 0.8;
/// Shorter games may be the same by chance.
const UNIQUE_PLIES: usize = 30;
const EXAMPLES: usize = 5;

/// A standard game, as one side played it.
#[derive(Clone)]
pub struct PlayedGame {
    pub side: Color,
    pub moves: Vec<Move>,
    /// On Lichess's scale.
    pub rating: Option<u32>,
}

/// What is kept of each of the player's games.
pub trait Kept {
    /// Completes "no game can be ...".
    const PURPOSE: &'static str;

    fn of(record: &Record, side: Color) -> Self;
}

impl Kept for PlayedGame {
    const PURPOSE: &'static str = "learned from";

    fn of(record: &Record, side: Color) -> Self {
        let moves = record.line.moves.iter().take(KEPT_PLIES).map(|annotated| annotated.mv);
        Self { side, moves: moves.collect(), rating: lichess_rating(&record.tags, side) }
    }
}

impl PlayedGame {
    /// Hands over the game before each of the player's moves among these plies, with the move.
    pub fn for_each_move(&self, plies: Range<usize>, mut visit: impl FnMut(&Game, Move)) {
        let mut game = Game::default();
        for (ply, &mv) in self.moves.iter().enumerate().take(plies.end) {
            if ply >= plies.start && game.position().turn() == self.side {
                visit(&game, mv);
            }
            game.push(mv);
        }
    }
}

pub struct Player<G = PlayedGame> {
    pub name: String,
    /// Never empty.
    pub games: Vec<G>,
    pub merged: Vec<Spelling>,
    pub namesakes: Vec<Spelling>,
    /// How many of the player's games were skipped, by reason.
    pub skipped: BTreeMap<&'static str, usize>,
    /// What was wrong with the first few unreadable games, and doubtful in the first few others.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

struct Skip {
    reason: &'static str,
    error: Option<String>,
}

/// What was found under one spelling.
struct Shelf<G> {
    games: Vec<G>,
    skipped: BTreeMap<&'static str, usize>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl<G> Default for Shelf<G> {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            skipped: BTreeMap::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

pub struct Collection<G = PlayedGame> {
    wanted: Vec<Spelling>,
    spellings: Vec<Spelling>,
    shelves: Vec<Shelf<G>>,
    places: HashMap<String, usize>,
    strangers: HashMap<String, usize>,
    fingerprints: HashSet<u64>,
    kept: usize,
    pub games_seen: usize,
}

impl<G: Kept> Collection<G> {
    /// All these names are of one player.
    pub fn new(wanted: &[String]) -> Self {
        Self {
            wanted: wanted.iter().map(|text| Spelling::new(text)).collect(),
            spellings: Vec::new(),
            shelves: Vec::new(),
            places: HashMap::new(),
            strangers: HashMap::new(),
            fingerprints: HashSet::new(),
            kept: 0,
            games_seen: 0,
        }
    }

    /// `source` names the file in errors.
    pub fn offer(&mut self, raw: &RawGame, source: &str) {
        self.games_seen += 1;
        for side in Color::ALL {
            let text = raw.tags.player(side).filter(|text| text.len() <= MAX_NAME_BYTES);
            let Some(place) = text.and_then(|text| self.place(text)) else { continue };
            self.spellings[place].games += 1;
            let mut warnings = Vec::new();
            let played = self.read(raw, side, &mut warnings);
            let shelf = &mut self.shelves[place];
            shelf.warnings.extend(warnings.iter().map(|warning| format!("{source}: {warning}")));
            shelf.warnings.truncate(EXAMPLES);
            match played {
                Ok(game) => shelf.games.push(game),
                Err(Skip { reason, error }) => {
                    *shelf.skipped.entry(reason).or_default() += 1;
                    let error = error.filter(|_| shelf.errors.len() < EXAMPLES);
                    shelf.errors.extend(error.map(|error| format!("{source}: {error}")));
                }
            }
        }
    }

    /// The shelf for a name, if it may be the player's or a namesake's.
    fn place(&mut self, text: &str) -> Option<usize> {
        if let Some(&place) = self.places.get(text) {
            return Some(place);
        } else if let Some(games) = self.strangers.get_mut(text) {
            *games += 1;
            return None;
        }
        let spelling = Spelling::new(text);
        let any = |test: fn(&Name, &Name) -> bool| {
            self.wanted.iter().any(|wanted| test(&wanted.name, &spelling.name))
        };
        let count = self.spellings.len();
        if count < MAX_SPELLINGS && any(Name::is_kin)
            || count < 2 * MAX_SPELLINGS && any(Name::fits)
        {
            self.places.insert(text.into(), count);
            self.spellings.push(spelling);
            self.shelves.push(Shelf::default());
            return Some(count);
        }
        let count = self.strangers.len();
        if count < STRANGERS
            || count < 2 * STRANGERS && any(|wanted, name| wanted.likeness(name) >= SIMILAR)
        {
            self.strangers.insert(text.into(), 1);
        }
        None
    }

    fn read(&mut self, raw: &RawGame, side: Color, warnings: &mut Vec<String>) -> Result<G, Skip> {
        const VARIANT: &str = "in another variant";
        if self.kept == MAX_GAMES {
            return Err(Skip { reason: "past the limit of 200,000 games", error: None });
        }
        let record = raw.parse().map_err(|error| match error.problem {
            Problem::Variant(_) => Skip { reason: VARIANT, error: None },
            _ => Skip { reason: "unreadable", error: Some(error.to_string()) },
        })?;
        warnings.clone_from(&record.warnings);
        let moves: Vec<Move> = record.line.moves.iter().map(|annotated| annotated.mv).collect();
        let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one((side, &moves));
        let reason = if record.chess960 {
            VARIANT
        } else if record.start.hash() != Position::default().hash() {
            "not from the standard start"
        } else if moves.len() <= side.index() {
            "without moves"
        } else if moves.len() >= UNIQUE_PLIES && !self.fingerprints.insert(fingerprint) {
            "repeated"
        } else {
            self.kept += 1;
            return Ok(G::of(&record, side));
        };
        Err(Skip { reason, error: None })
    }

    /// The error says why there is no one player, and lists the candidates.
    pub fn player(self) -> Result<Player<G>, String> {
        let mut chosen = HashSet::new();
        for wanted in &self.wanted {
            chosen.extend(
                choose(&wanted.name, &self.spellings)
                    .map_err(|fitting| self.refusal(wanted, &fitting))?,
            );
        }
        let (mut merged, mut namesakes, mut own) = (Vec::new(), Vec::new(), Shelf::default());
        for (index, (spelling, shelf)) in self.spellings.into_iter().zip(self.shelves).enumerate() {
            if !chosen.contains(&index) {
                namesakes.push(spelling);
                continue;
            }
            merged.push(spelling);
            own.games.extend(shelf.games);
            own.errors.extend(shelf.errors);
            own.warnings.extend(shelf.warnings);
            shelf
                .skipped
                .into_iter()
                .for_each(|(reason, count)| *own.skipped.entry(reason).or_default() += count);
        }
        for spellings in [&mut merged, &mut namesakes] {
            spellings.sort_by_key(|spelling| Reverse(spelling.games));
        }
        own.errors.truncate(EXAMPLES);
        own.warnings.truncate(EXAMPLES);
        let fullest = merged.iter().rev().max_by_key(|spelling| spelling.name.detail());
        let name = display_name(fullest.map_or("", |spelling| &spelling.text));
        let player = Player {
            name,
            games: own.games,
            merged,
            namesakes,
            skipped: own.skipped,
            errors: own.errors,
            warnings: own.warnings,
        };
        if player.games.is_empty() {
            let example = player.errors.first().map_or(String::new(), |error| format!("; {error}"));
            return Err(format!(
                "no game of {} can be {}: {}{example}",
                player.name,
                G::PURPOSE,
                player.skipped_text()
            ));
        }
        Ok(player)
    }

    fn refusal(&self, wanted: &Spelling, fitting: &[usize]) -> String {
        let asked = excerpt(&wanted.text);
        let mut candidates: Vec<Spelling> =
            fitting.iter().map(|&index| self.spellings[index].clone()).collect();
        if !candidates.is_empty() {
            candidates.sort_by_key(|spelling| Reverse(spelling.games));
            return format!(
                "'{asked}' may be several players: choose from {}",
                Spelling::list(&candidates)
            );
        }
        candidates.extend(self.spellings.iter().cloned());
        candidates.extend(
            self.strangers.iter().map(|(text, &games)| Spelling { games, ..Spelling::new(text) }),
        );
        candidates.sort_by_cached_key(|spelling| {
            let likeness = wanted.name.likeness(&spelling.name);
            let is_similar = likeness >= SIMILAR || wanted.name.is_kin(&spelling.name);
            (Reverse((is_similar, spelling.games)), spelling.text.clone())
        });
        match self.games_seen {
            0 => "the input holds no games".into(),
            _ if candidates.is_empty() => {
                "no game names its players in White and Black tags".into()
            }
            _ => {
                format!("there is no player '{asked}': choose from {}", Spelling::list(&candidates))
            }
        }
    }
}

impl<G> Player<G> {
    /// For games that need no finding. There must be one.
    pub fn of_games(name: &str, games: Vec<G>) -> Self {
        let Shelf::<G> { skipped, errors, warnings, .. } = Shelf::default();
        Self {
            name: name.into(),
            games,
            merged: Vec::new(),
            namesakes: Vec::new(),
            skipped,
            errors,
            warnings,
        }
    }

    /// Such as `2 unreadable, 1 repeated`.
    pub fn skipped_text(&self) -> String {
        self.skipped
            .iter()
            .map(|(reason, count)| format!("{count} {reason}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// A name with its surname last, fit for a personality.
fn display_name(text: &str) -> String {
    let text = printable(&text.rsplit(',').collect::<Vec<_>>().join(" "));
    let name: String =
        text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_NAME).collect();
    if name.is_empty() { "Player".into() } else { name }
}
