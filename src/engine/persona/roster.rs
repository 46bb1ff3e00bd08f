//! The files of the personalities that are built in.

/// The static site's first module, which the gallery waits for, chooses no move and says only
/// farewells. So it does without the other lines and the favourite moves, which are most of a file.
const IS_WHOLE: bool = !cfg!(all(target_family = "wasm", feature = "site"));

const fn starts_with(text: &[u8], start: &[u8]) -> bool {
    let mut place = 0;
    while place < start.len() && place < text.len() && text[place] == start[place] {
        place += 1;
    }
    place == start.len()
}

/// Copies as much of a file as there is room for, and tells how long all that is kept is.
const fn keep(file: &[u8], kept: &mut [u8]) -> usize {
    let (mut rest, mut length, mut is_skipping) = (file, 0, false);
    while let [byte, after @ ..] = rest {
        if *byte == b'\n' {
            if starts_with(after, b"[fav") {
                break;
            }
            is_skipping =
                starts_with(after, b"greeting") || is_skipping && !starts_with(after, b"[");
        }
        if !is_skipping {
            if length < kept.len() {
                kept[length] = *byte;
            }
            length += 1;
        }
        rest = after;
    }
    length
}

macro_rules! roster {
    ($($name:literal $file:literal),*) => {
        [$(($name, {
            const FILE: &[u8] = include_bytes!(concat!("../../../personalities/", $file, ".toml"));
            const LENGTH: usize = if IS_WHOLE { 0 } else { keep(FILE, &mut []) };
            // A copy, since a slice would bring the whole file along.
            const KEPT: [u8; LENGTH] = {
                let mut kept = [0; LENGTH];
                if !IS_WHOLE {
                    keep(FILE, &mut kept);
                }
                kept
            };
            match str::from_utf8(if IS_WHOLE { FILE } else { &KEPT }) {
                Ok(text) => text,
                Err(_) => panic!("a personality's file is not UTF-8"),
            }
        })),*]
    };
}

/// Each built-in name with its file, the weakest first. A file is parsed only when it is chosen.
pub static ROSTER: [(&str, &str); 22] = roster![
    "Pinocchio" "pinocchio", "Quixote" "quixote", "Alice" "alice", "Boudica" "boudica",
    "Silver" "silver", "Chaplin" "chaplin", "Icarus" "icarus", "Scheherazade" "scheherazade",
    "Franklin" "franklin", "Cleopatra" "cleopatra", "Einstein" "einstein", "Curie" "curie",
    "Napoleon" "napoleon", "Holmes" "holmes", "Morphy" "morphy", "Capablanca" "capablanca",
    "Tal" "tal", "Petrosian" "petrosian", "Fischer" "fischer", "Polgar" "polgar",
    "Kasparov" "kasparov", "Carlsen" "carlsen"
];

/// The own rating of each, with the highest level for full strength.
pub const LADDER: [u32; ROSTER.len()] = [
    100, 300, 500, 650, 850, 1000, 1100, 1300, 1400, 1600, 1900, 1900, 2200, 2200, 2500, 2500,
    2500, 2500, 2500, 2500, 2800, 2800,
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::persona::{Favourites, Occasion, Personality, file::parse};

    #[test]
    fn nothing_but_the_favourites_and_the_lines_of_play_is_cut_out() {
        for (name, text) in ROSTER {
            let mut kept = vec![0; keep(text.as_bytes(), &mut [])];
            keep(text.as_bytes(), &mut kept);
            let short = parse(str::from_utf8(&kept).unwrap()).unwrap();
            let mut whole = parse(text).unwrap();
            whole.lines.retain(|&occasion, _| occasion < Occasion::Greeting);
            assert_eq!(short, Personality { favourites: Favourites::default(), ..whole }, "{name}");
        }
    }
}
