//! What a game may start from: an opening by its name, its code or its moves, or a FEN.

use super::{
    Refusal,
    game::picture,
    refusal::sentence,
    view::{StartPreview, StartsView},
};
use crate::chess::{
    board::Position,
    game::{Game, numbered_line},
    openings::{Opening, completions, find_line},
};

const NAMES_LISTED: usize = 40;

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
    let mut names = completions(text, NAMES_LISTED);
    // A code, an alias or a misspelling is part of no name, but leads to one.
    if let (true, Ok(Some(opening))) = (names.is_empty(), game.as_ref().map(Opening::of)) {
        names = completions(opening.name, NAMES_LISTED);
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
        for (typed, name) in [
            ("s", "Sicilian"),
            ("kings ind", "King's Indian"),
            ("rus", "Russian"),
            ("russ", "Russian"),
            ("french defenc", "French Defense"),
            ("counter-gam", "Countergambit"),
        ] {
            assert!(find(typed).names.iter().any(|found| found.contains(name)), "{typed}");
        }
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
