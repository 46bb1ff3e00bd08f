//! Players' names, and when two spellings may be one person.

use deunicode::deunicode;

/// A longer beginning of a given name is a name of its own, as Daniel is of Daniela.
const ABBREVIATION: usize = 4;
const TITLES: [&str; 10] = ["gm", "im", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm", "dr"];

/// A name in lower-case ASCII words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Name {
    words: Vec<String>,
    /// How many words come before a comma, and so make the surname.
    surname: Option<usize>,
    is_team: bool,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let text = deunicode(text.trim()).to_lowercase();
        // An account's name is one word, whatever marks it holds.
        if !text.contains([' ', ',', '.']) {
            return Self { words: vec![text], surname: None, is_team: false };
        }
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(String::from).collect()
        };
        let mut name = Self {
            words: words(&text),
            surname: text
                .split_once(',')
                .map(|(surname, _)| words(surname).len())
                .filter(|&count| count > 0),
            is_team: text.contains([':', '&', '/', '+']) || text.contains(" and "),
        };
        if name.words.len() > 1 && TITLES.contains(&&*name.words[0]) && name.surname != Some(1) {
            name.words.remove(0);
            name.surname = name.surname.map(|count| count - 1);
        }
        name
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.words == other.words
    }

    pub fn has_given_name(&self) -> bool {
        self.words.len() > self.surname.unwrap_or(1)
    }

    /// How much it says: the more letters, the fewer people it fits.
    pub fn detail(&self) -> usize {
        self.words.iter().map(String::len).sum()
    }

    /// Whether the two may share a surname.
    pub fn is_kin(&self, other: &Self) -> bool {
        self.is_same(other) || self.given_names_beside(other).next().is_some()
    }

    /// Whether the two may be one person.
    pub fn fits(&self, other: &Self) -> bool {
        let agree = |(own, theirs): (&[String], &[String])| {
            own.iter().zip(theirs).all(|(own, theirs)| agree(own, theirs))
        };
        self.is_same(other) || self.given_names_beside(other).any(agree)
    }

    /// From 0 to 1, for suggesting what was meant.
    pub fn likeness(&self, other: &Self) -> f64 {
        let best = |word: &String| {
            other.words.iter().map(|theirs| strsim::jaro_winkler(word, theirs)).fold(0.0, f64::max)
        };
        self.words.iter().map(best).sum::<f64>() / self.words.len().max(1) as f64
    }

    /// The given names of both, for each way to read them with the same surname.
    fn given_names_beside<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a [String], &'a [String])> {
        self.readings().flat_map(move |(surname, given)| {
            let theirs = other.readings().filter(move |(theirs, _)| surname == *theirs);
            theirs.map(move |(_, their_given)| (given, their_given))
        })
    }

    /// Each way to cut it into a surname and given names.
    fn readings(&self) -> impl Iterator<Item = (&[String], &[String])> {
        let count = if self.is_team { 0 } else { self.words.len().min(4) };
        let leading =
            (1..=count).filter(|&length| self.surname.is_none_or(|surname| surname == length));
        let trailing = (1..count).filter(|_| self.surname.is_none()).map(|length| {
            let (given, surname) = self.words.split_at(self.words.len() - length);
            (surname, given)
        });
        let readings = leading.map(|length| self.words.split_at(length)).chain(trailing);
        readings.filter(|(surname, _)| surname.iter().any(|word| word.len() > 1))
    }
}

fn agree(own: &str, other: &str) -> bool {
    let (short, long) = if own.len() <= other.len() { (own, other) } else { (other, own) };
    short.len() <= ABBREVIATION && long.starts_with(short) || sound(own) == sound(other)
}

/// The same for the usual transliterations of a name: Gary and Garry, Mihail and Mikhail.
fn sound(word: &str) -> Vec<char> {
    let spellings = [
        ("kh", "h"),
        ("th", "t"),
        ("ph", "f"),
        ("x", "ks"),
        ("y", "i"),
        ("j", "i"),
        ("w", "v"),
        ("c", "k"),
    ];
    let word = spellings.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to));
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_person_fit_and_namesakes_do_not() {
        for (left, right, expected) in [
            ("garry kasparov", "Kasparov, Gary", true),
            ("Kasparov,G", "Kasparov, Gary", true),
            ("G. Kasparov", "KASPAROV Garry", true),
            ("José Raúl Capablanca", "Capablanca, Jose Raul", true),
            ("Mikhail Tal", "Tal, Mihail", true),
            ("Judit Polgar", "Polgar,Ju", true),
            ("Maxime Vachier-Lagrave", "Vachier Lagrave, M", true),
            ("GM Magnus Carlsen", "Carlsen,M", true),
            ("Tal", "Shaked, Tal", false),
            ("Garry Kasparov", "Kasparov,Georgy", false),
            ("Daniel King", "King, Daniela", false),
            ("Tigran V Petrosian", "Petrosian, Tigran L", false),
            ("Magnus Carlsen", "Magnus Andersson", false),
            ("Morphy", "Morphy, Paul & Barnes", false),
            ("chess_fan", "chess_fan2", false),
        ] {
            assert_eq!(Name::new(left).fits(&Name::new(right)), expected, "{left}, {right}");
            assert_eq!(Name::new(right).fits(&Name::new(left)), expected, "{right}, {left}");
        }
    }
}
