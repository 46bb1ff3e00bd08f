//! The files of the personalities that are built in.

/// The static site's first module, which the gallery waits for, chooses no move. So it does without
/// the favourite moves, which end a file and are half of its size.
const HAS_FAVOURITES: bool = !cfg!(all(target_family = "wasm", feature = "site"));

const fn length_without_favourites(file: &[u8]) -> usize {
    let mut rest = file;
    while let [_, after @ ..] = rest {
        if let [b'\n', b'[', b'f', b'a', b'v', ..] = rest {
            break;
        }
        rest = after;
    }
    file.len() - rest.len()
}

macro_rules! roster {
    ($($name:literal $file:literal),*) => {
        [$(($name, {
            const FILE: &[u8] = include_bytes!(concat!("../../../personalities/", $file, ".toml"));
            const LENGTH: usize =
                if HAS_FAVOURITES { FILE.len() } else { length_without_favourites(FILE) };
            // A copy, since a slice would bring the whole file along.
            const KEPT: [u8; LENGTH] = *FILE.first_chunk().expect("it is no longer than the file");
            match str::from_utf8(&KEPT) {
                Ok(text) => text,
                Err(_) => panic!("a personality's file is not UTF-8"),
            }
        })),*]
    };
}

/// Each built-in name with its file. A file is parsed only when it is chosen.
pub static ROSTER: [(&str, &str); 16] = roster![
    "Alice" "alice", "Chaplin" "chaplin", "Franklin" "franklin", "Cleopatra" "cleopatra",
    "Einstein" "einstein", "Curie" "curie", "Napoleon" "napoleon", "Holmes" "holmes",
    "Morphy" "morphy", "Capablanca" "capablanca", "Tal" "tal", "Petrosian" "petrosian",
    "Fischer" "fischer", "Polgar" "polgar", "Kasparov" "kasparov", "Carlsen" "carlsen"
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::persona::{Favourites, Personality, file::parse};

    #[test]
    fn nothing_but_the_favourites_is_cut_off() {
        for (name, text) in ROSTER {
            let short = parse(&text[..length_without_favourites(text.as_bytes())]).unwrap();
            let whole = parse(text).unwrap();
            assert_eq!(short, Personality { favourites: Favourites::default(), ..whole }, "{name}");
        }
    }
}
