//! What a game may start from: an opening by its name, its code or its moves, or a FEN.

use std::sync::LazyLock;

use super::{
    Refusal,
    game::picture,
    refusal::sentence,
    view::{StartPreview, StartsView},
};
use crate::chess::{
    board::Position,
    game::{Game, numbered_line},
    openings::{Opening, find_line, names},
};

const NAMES_LISTED: usize = 40;
/// No longer text is part of a name.
const MAX_SEARCH_BYTES: usize = 200;

/// Each name with its words, the most played first.
static NAMES: LazyLock<Vec<(&str, Vec<String>)>> =
    LazyLock::new(|| names().into_iter().map(|name| (name, words(name))).collect());

/// An empty text gives the usual start.
pub(super) fn read(text: &str) -> Result<Game, Refusal> {
    match text.trim() {
        "" => Ok(Game::default()),
        fen if fen.matches('/').count() > 1 => {
            Ok(Game::new(fen.parse::<Position>().map_err(Refusal::BadFen)?))
        }
        name => find_line(name).map_err(|problem| Refusal::BadOpening(sentence(problem))),
    }
}

/// For a text that may be only half typed.
pub(super) fn find(text: &str) -> StartsView {
    let game = read(text);
    let mut names = matching(text);
    // A code, an alias or a misspelling is part of no name, but leads to one.
    if let (true, Ok(Some(opening))) = (names.is_empty(), game.as_ref().map(Opening::of)) {
        names = matching(opening.name);
    }
    StartsView {
        problem: game.as_ref().err().filter(|_| names.is_empty()).map(Refusal::to_string),
        preview: game.ok().map(|game| StartPreview {
            opening: Opening::of(&game).map(|opening| opening.to_string()),
            moves: numbered_line(&game.positions()[0], game.moves()),
            picture: picture(&game),
        }),
        names,
    }
}

/// The names in which each of its words begins one.
fn matching(text: &str) -> Vec<String> {
    if text.len() > MAX_SEARCH_BYTES {
        return Vec::new();
    }
    let wanted = words(text);
    let fits = |known: &[String]| {
        wanted.iter().all(|start| known.iter().any(|word| word.starts_with(start)))
    };
    let found = NAMES.iter().filter(|(_, known)| fits(known));
    found.take(NAMES_LISTED).map(|(name, _)| name.to_string()).collect()
}

/// Without accents, capitals or apostrophes.
fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_name_lists_openings_and_a_whole_one_is_previewed() {
        assert_eq!(find("").names.len(), NAMES_LISTED);
        let half = find("sic naj");
        assert!(half.names.iter().all(|name| name.contains("Najdorf")) && half.names.len() > 5);
        assert_eq!((half.preview, half.problem), (None, None));
        assert!(find("grunf").names[0].contains("Grünfeld"));
        assert_eq!(find("caro kann").preview.unwrap().moves, "1. e4 c6");
        assert!(find("C60").names[0].starts_with("Ruy Lopez"));
    }

    #[test]
    fn a_position_is_previewed_and_what_is_neither_says_why() {
        let ending = find("7k/8/8/8/8/8/8/KR6 w - -");
        assert!(ending.names.is_empty());
        assert!(ending.preview.unwrap().picture.fen.starts_with("7k/"));
        assert!(find("xyzzy").problem.unwrap().contains("xyzzy"));
        assert!(find(&"a ".repeat(5000)).problem.is_some());
    }
}
