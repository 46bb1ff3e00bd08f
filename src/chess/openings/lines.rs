//! Finds the moves of an opening by its name.

use super::Opening;
use crate::chess::{game::Game, text::excerpt};

/// For each named position, the commonest way there in the training games; the most played first.
const LINES: &str = include_str!("lines.txt");
/// Jaro-Winkler similarity from which a word is taken for a misspelling.
const SIMILAR: f64 = 0.9;
/// They tell no opening from another.
const FILLERS: [&str; 7] = ["the", "defense", "defence", "opening", "variation", "game", "system"];

/// The game that reaches an opening, given by its ECO code or by words of its name in any order.
pub(crate) fn find_line(asked: &str) -> Result<Game, String> {
    let wanted = words(asked);
    let mut best = None;
    for line in LINES.lines().filter(|_| !wanted.is_empty()) {
        let mut game = Game::default();
        for text in line.split(' ') {
            game.push(game.position().parse_uci(text).expect("a test plays the embedded lines"));
        }
        let Some(opening) = Opening::at(game.position()) else { continue };
        if let Some(distance) = distance(&wanted, opening)
            && best.as_ref().is_none_or(|(least, _)| distance < *least)
        {
            best = Some((distance, game));
        }
    }
    best.map(|(_, game)| game).ok_or_else(|| {
        format!(
            "no opening is called '{}': try a name such as Italian or Najdorf, or a code such as B90",
            excerpt(asked)
        )
    })
}

fn words(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(&excerpt(name)).to_lowercase().replace('\'', "");
    let all = plain.split(|c: char| !c.is_alphanumeric());
    all.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(String::from).collect()
}

/// How loosely the words fit, whether the name goes on after them, and how deep they lie in it.
/// Among equals the most played wins.
fn distance(wanted: &[String], opening: Opening) -> Option<(usize, bool, bool)> {
    if matches!(wanted, [code] if code.eq_ignore_ascii_case(opening.eco)) {
        return Some((0, false, false));
    }
    let parts: Vec<Vec<String>> = opening.name.split([':', ',']).map(words).collect();
    let (mut looseness, mut deepest) = (0, 0);
    for word in wanted {
        let mut fits = Vec::new();
        for (depth, part) in parts.iter().enumerate() {
            fits.extend(part.iter().filter_map(|known| Some((fit(word, known)?, depth))));
        }
        let (loose, depth) = fits.into_iter().min()?;
        looseness += loose;
        deepest = deepest.max(depth);
    }
    let has_more = parts[deepest].len() > wanted.len() && parts[deepest].len() > 1;
    Some((looseness, deepest + 1 < parts.len(), has_more && wanted.len() > 1))
}

fn fit(word: &str, known: &str) -> Option<usize> {
    if word == known {
        Some(0)
    } else if word.len() >= 3 && known.starts_with(word) {
        Some(1)
    } else {
        (word.len() >= 4 && strsim::jaro_winkler(word, known) >= SIMILAR).then_some(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_matched_loosely() {
        for (asked, name) in [
            ("sicilian", "Sicilian Defense"),
            ("NAJDORF", "Sicilian Defense: Najdorf Variation"),
            ("the French defence", "French Defense"),
            ("caro kann", "Caro-Kann Defense"),
            ("queens gambit", "Queen's Gambit"),
            ("Queen's Gambit accepted", "Queen's Gambit Accepted"),
            ("grunfeld", "Grünfeld Defense"),
            ("scandanavian", "Scandinavian Defense"),
            ("c60", "Ruy Lopez"),
        ] {
            assert_eq!(Opening::of(&find_line(asked).unwrap()).unwrap().name, name, "{asked}");
        }
        for asked in ["", "defense", "xyzzy"] {
            assert!(find_line(asked).unwrap_err().starts_with("no opening is called"));
        }
    }
}
