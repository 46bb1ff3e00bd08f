//! A face that is put together from parts, for a personality that has no portrait.

use std::{fmt, str::FromStr};

use crate::chess::text::excerpt;

/// Each part, with the words for its choices. No word stands twice.
pub const FACE_PARTS: [(&str, &[&str]); 7] = [
    ("Skin", &["ivory", "peach", "olive", "bronze", "umber"]),
    ("Hair", &["short", "parted", "curly", "spiky", "bob", "long", "bun", "bald"]),
    ("Hair colour", &["black", "brown", "ginger", "blond", "grey"]),
    ("Beard", &["no-beard", "moustache", "goatee", "full-beard"]),
    ("Glasses", &["no-glasses", "round-glasses", "square-glasses"]),
    ("Hat", &["no-hat", "cap", "beret", "bobble-hat", "top-hat"]),
    ("Clothes", &["red", "orange", "green", "teal", "blue", "purple"]),
];
/// How many of each part's first choices a name may draw. It gives nobody a beard or a bald head.
const DRAWN: [usize; 7] = [5, 7, 5, 1, 3, 4, 6];

/// A choice for each of the parts. It is written as their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face([usize; FACE_PARTS.len()]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FaceError {
    #[error("'{word}' is no part of a face; choose from {}", all_words(), word = excerpt(.0))]
    Unknown(String),
    #[error("'{0}' and '{1}' are choices for the same part")]
    Twice(&'static str, &'static str),
}

fn all_words() -> String {
    FACE_PARTS.map(|(_, words)| words.join(", ")).join("; ")
}

impl Face {
    /// The same on every machine.
    pub fn of_name(name: &str) -> Self {
        let mut lot = crc32fast::hash(name.as_bytes()) as usize;
        Self(DRAWN.map(|count| {
            let choice = lot % count;
            lot /= count;
            choice
        }))
    }
}

impl FromStr for Face {
    type Err = FaceError;

    /// In any order and letter case. A part that is left out has its first choice.
    fn from_str(text: &str) -> Result<Self, FaceError> {
        let mut chosen = [None; FACE_PARTS.len()];
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let found = FACE_PARTS.iter().enumerate().find_map(|(part, (_, words))| {
                Some((part, words.iter().position(|known| known.eq_ignore_ascii_case(word))?))
            });
            let (part, choice) = found.ok_or_else(|| FaceError::Unknown(word.into()))?;
            if let Some(earlier) = chosen[part].replace(choice) {
                let (_, words) = FACE_PARTS[part];
                return Err(FaceError::Twice(words[earlier], words[choice]));
            }
        }
        Ok(Self(chosen.map(Option::unwrap_or_default)))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = FACE_PARTS.iter().zip(self.0).map(|((_, words), choice)| words[choice]);
        f.write_str(&Vec::from_iter(words).join(" "))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn names_give_many_faces_and_each_reads_back() {
        let faces = Vec::from_iter((0..100).map(|number| Face::of_name(&format!("Ann {number}"))));
        assert!(faces.iter().all(|face| face.to_string().parse() == Ok(*face)));
        assert!(faces.iter().map(Face::to_string).collect::<HashSet<_>>().len() > 95);
    }

    #[test]
    fn words_come_in_any_order_but_only_one_for_a_part() {
        let face: Face = "Beret, umber  grey".parse().unwrap();
        assert_eq!(face.to_string(), "umber short grey no-beard no-glasses beret red");
        assert_eq!("cap beret".parse::<Face>(), Err(FaceError::Twice("cap", "beret")));
        let message = "fez".parse::<Face>().unwrap_err().to_string();
        assert!(message.starts_with("'fez' is no part of a face; choose from ivory,"), "{message}");
    }
}
