//! Finds the opening that somebody asks for. Where that is in doubt, it does not choose.

use std::{collections::BTreeSet, sync::LazyLock};

use super::{
    aliases::{ALIASES, ENDINGS, SPELLINGS},
    lines::LINES,
    names,
};
use crate::chess::{
    game::{Game, MoveError, looks_like_move, move_label, move_words},
    text::excerpt,
};

const MAX_ASKED_BYTES: usize = 1000;
const SHOWN_CANDIDATES: usize = 6;
/// People leave them out, or put one for another.
const FILLERS: [&str; 6] = ["the", "defense", "opening", "variation", "game", "system"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    #[error(
        "no opening is called '{0}': try a name such as Najdorf, a code such as B90, or moves such as 1. e4 c5"
    )]
    Unknown(String),
    /// The candidates come with the most played first.
    #[error("'{asked}' may mean {}", listed(candidates))]
    Doubtful { asked: String, candidates: Vec<&'static str> },
    #[error("'{asked}' is known as an ending; among openings it may mean {}", listed(candidates))]
    Ending { asked: String, candidates: Vec<&'static str> },
    #[error("at move {0} {1}")]
    Move(String, MoveError),
}

fn listed(candidates: &[&str]) -> String {
    let shown: Vec<String> =
        candidates.iter().take(SHOWN_CANDIDATES).map(|name| format!("\"{name}\"")).collect();
    match candidates.len() - shown.len() {
        0 => shown.join(" or "),
        more => format!("{} or one of {more} more", shown.join(" or ")),
    }
}

struct Name {
    text: &'static str,
    all_words: Vec<String>,
    /// Without fillers.
    words: Vec<String>,
}

static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let name =
        |text: &'static str| Name { text, all_words: words(text), words: telling_words(text) };
    names().into_iter().map(name).collect()
});

/// The game that reaches an opening, given by its name, its ECO code or its moves.
pub fn find_line(asked: &str) -> Result<Game, OpeningError> {
    let asked = asked.trim();
    let unknown = || OpeningError::Unknown(excerpt(asked));
    if asked.len() > MAX_ASKED_BYTES {
        return Err(unknown());
    }
    let called = |name: &str| {
        let name = name.to_lowercase();
        LINES.iter().find(|line| line.opening.name.to_lowercase() == name)
    };
    let coded = || LINES.iter().find(|line| line.opening.eco.eq_ignore_ascii_case(asked));
    if let Some(line) = called(asked).or_else(coded) {
        return Ok(line.game());
    }
    if move_words(asked).next().is_some() && move_words(asked).all(looks_like_move) {
        return play(asked);
    }
    let wanted = telling_words(asked);
    let is_ending = ENDINGS.iter().any(|ending| telling_words(ending) == wanted);
    let candidates = if is_ending { texts(&containing(&wanted[..1])) } else { candidates(asked) };
    match candidates[..] {
        [] => Err(unknown()),
        _ if is_ending => Err(OpeningError::Ending { asked: excerpt(asked), candidates }),
        [name] => called(name).map(|line| line.game()).ok_or_else(unknown),
        _ => Err(OpeningError::Doubtful { asked: excerpt(asked), candidates }),
    }
}

/// The most played names in which each word of a half-typed text begins one.
pub fn completions(typed: &str, count: usize) -> Vec<String> {
    if typed.len() > MAX_ASKED_BYTES {
        return Vec::new();
    }
    let wanted = words(typed);
    let begins = |word: &String, start: &String| {
        word.starts_with(start)
            || SPELLINGS.iter().any(|(other, listed)| listed == word && other.starts_with(start))
    };
    let fits = |name: &&Name| {
        wanted.iter().all(|start| name.all_words.iter().any(|word| begins(word, start)))
    };
    NAMES.iter().filter(fits).take(count).map(|name| name.text.into()).collect()
}

fn play(moves: &str) -> Result<Game, OpeningError> {
    let mut game = Game::default();
    for word in move_words(moves) {
        let label = move_label(game.position());
        game.play(word).map_err(|error| OpeningError::Move(label, error))?;
    }
    Ok(game)
}

/// The names that may be meant, from the surest way of reading the words that gives any.
fn candidates(asked: &str) -> Vec<&'static str> {
    let letters = words(asked).concat();
    let exact: Vec<&Name> =
        NAMES.iter().filter(|name| name.all_words.concat() == letters).collect();
    let wanted: Vec<String> = telling_words(asked).into_iter().map(corrected).collect();
    if !exact.is_empty() || wanted.is_empty() {
        return texts(&exact);
    }
    if let Some((_, name)) = aliases().find(|(alias, _)| *alias == wanted) {
        return vec![name];
    }
    let mut found = narrowed(&wanted);
    // An alias may lead a longer name, as in "QGD Exchange".
    for (alias, name) in aliases() {
        if found.is_empty()
            && let Some(rest) = wanted.strip_prefix(&alias[..])
        {
            found = narrowed(&[&telling_words(name), rest].concat());
        }
    }
    found
}

fn aliases() -> impl Iterator<Item = (Vec<String>, &'static str)> {
    ALIASES.iter().flat_map(|&(aliases, name)| {
        aliases.split(',').map(move |alias| (telling_words(alias), name))
    })
}

fn narrowed(wanted: &[String]) -> Vec<&'static str> {
    let all = containing(wanted);
    let only = |words: &[String]| words.iter().all(|word| wanted.contains(word));
    let whole: Vec<&Name> = all.iter().copied().filter(|name| only(&name.words)).collect();
    if !whole.is_empty() {
        return texts(&whole);
    }
    // A variation of a candidate is no candidate of its own.
    let is_branch = |name: &Name| {
        let mut parents = name.text.match_indices([':', ',']).map(|(at, _)| &name.text[..at]);
        parents.any(|parent| all.iter().any(|other| other.text == parent))
    };
    let roots: Vec<&Name> = all.iter().copied().filter(|name| !is_branch(name)).collect();
    texts(&roots)
}

fn containing(wanted: &[String]) -> Vec<&'static Name> {
    NAMES.iter().filter(|name| wanted.iter().all(|word| name.words.contains(word))).collect()
}

fn texts(names: &[&Name]) -> Vec<&'static str> {
    names.iter().map(|name| name.text).collect()
}

/// The one known word that an unknown word is the start or a misspelling of.
fn corrected(word: String) -> String {
    static KNOWN: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let listed = NAMES.iter().flat_map(|name| name.words.clone());
        listed.chain(aliases().flat_map(|(alias, _)| alias)).collect()
    });
    if word.len() < 5 || KNOWN.contains(&word) {
        return word;
    }
    let slips = if word.len() < 9 { 1 } else { 2 };
    let mut near = KNOWN
        .iter()
        .filter(|known| known.starts_with(&word) || strsim::osa_distance(known, &word) <= slips);
    match (near.next(), near.next()) {
        (Some(known), None) => known.clone(),
        _ => word,
    }
}

/// These are all that the names of openings have, or that a keyboard puts in their place.
fn plain_letter(letter: char) -> Option<char> {
    Some(match letter {
        '\'' | '’' | '‘' | '`' | '´' => return None,
        'á' | 'à' | 'ä' => 'a',
        'ć' | 'č' => 'c',
        'é' | 'è' => 'e',
        'ó' | 'ö' | 'ø' => 'o',
        'ü' => 'u',
        _ => letter,
    })
}

/// In one spelling, without accents, capitals or a final s, so that `Kings` is `King's`.
fn words(name: &str) -> Vec<String> {
    let plain: String = name.to_lowercase().chars().filter_map(plain_letter).collect();
    let plain =
        plain.replace('-', " ").replace("counter g", "counterg").replace("counter a", "countera");
    let mut words = Vec::new();
    for word in plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let word = word.strip_suffix('s').unwrap_or(word);
        let spelling = SPELLINGS.iter().find(|&&(other, _)| other == word);
        words.push(spelling.map_or(word, |&(_, listed)| listed).to_owned());
    }
    words
}

/// Holds the key of any part of the name, however that is spelled.
pub fn search_key(name: &str) -> String {
    words(name).join(" ")
}

fn telling_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::openings::Opening;

    fn started(asked: &str) -> Result<&'static str, OpeningError> {
        find_line(asked).map(|game| Opening::at(game.position()).unwrap().name)
    }

    #[test]
    fn every_exact_name_starts_that_opening() {
        assert_eq!(LINES.len(), esca::openings::count());
        for name in names() {
            assert_eq!(started(name), Ok(name));
            assert_eq!(started(&name.to_uppercase()), Ok(name));
        }
    }

    #[test]
    fn every_alias_starts_its_opening() {
        for &(aliases, name) in ALIASES {
            aliases.split(',').for_each(|alias| assert_eq!(started(alias), Ok(name), "{alias}"));
        }
    }

    #[test]
    fn names_are_read_as_players_write_them() {
        for (asked, name) in [
            ("sicilian", "Sicilian Defense"),
            ("the French defence", "French Defense"),
            ("Modern Defence", "Modern Defense"),
            ("Centre Game", "Center Game"),
            ("caro kann", "Caro-Kann Defense"),
            ("queens gambit", "Queen's Gambit"),
            ("King’s Indian", "King's Indian Defense"),
            ("Gruenfeld", "Grünfeld Defense"),
            ("scandanavian", "Scandinavian Defense"),
            ("Petroff's Defence", "Petrov's Defense"),
            ("Russian Game", "Petrov's Defense"),
            ("Spanish Game", "Ruy Lopez"),
            ("Sicilian Dragon", "Sicilian Defense: Dragon Variation"),
            ("QGD Exchange", "Queen's Gambit Declined: Exchange Variation"),
            ("c60", "Ruy Lopez"),
            ("1. e4 c5", "Sicilian Defense"),
            ("1.d4 f5", "Dutch Defense"),
        ] {
            assert_eq!(started(asked), Ok(name), "{asked}");
        }
    }

    #[test]
    fn a_doubtful_name_lists_its_candidates() {
        for (asked, said) in [
            ("Exchange", "\"French Defense: Exchange Variation\""),
            ("Polish", "\"Polish Opening\""),
            ("Lucena", "known as an ending"),
            ("1. e4 e4", "at move 1... 'e4' is not legal"),
            ("", "no opening is called"),
            ("defense", "no opening is called"),
            ("xyzzy", "no opening is called"),
        ] {
            let error = started(asked).unwrap_err().to_string();
            assert!(error.contains(said), "{error}");
        }
    }
}
