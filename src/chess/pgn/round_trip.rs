//! Any PGN that is read and written again keeps every move, variation, comment and tag, in order.
//! The files are made up as text and compared as text, so the check does not lean on the reader.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Reader, Record};
use crate::chess::{
    board::{Move, Position},
    game::{move_label, san},
};

const WORDS: [&str; 14] = [
    "good",
    "e4",
    "1.",
    "1-0",
    "(see",
    "this)",
    ":-{",
    ";",
    "%",
    "[%clk 0:01:00]",
    "[Event \"x\"]",
    "Пётр",
    "$1",
    "\\",
];
const TAGS: [&str; 9] =
    ["Event", "Site", "White", "black", "ECO", "Zeta", "Alpha", "Date", "Board"];

/// A file, and the parts that must come out of it.
struct Author {
    rng: Xoshiro256PlusPlus,
    text: String,
    parts: Vec<String>,
}

impl Author {
    fn put(&mut self, written: &str, part: &str) {
        self.text += written;
        self.text += [" ", " ", "\n", "  "].choose(&mut self.rng).unwrap();
        self.parts.push(part.into());
    }

    fn comments(&mut self) {
        while self.rng.random_bool(0.25) {
            let count = self.rng.random_range(1..14);
            let words: Vec<&str> =
                (0..count).map(|_| *WORDS.choose(&mut self.rng).unwrap()).collect();
            let text = words.join(" ");
            match self.rng.random_range(0..4) {
                0 => self.put(&format!(";{text}\n"), &format!("{{{text}")),
                1 => self.put(&format!("; {text} :-}}\n"), &format!("{{{text} :-}}")),
                _ => self.put(&format!("{{{text}}}"), &format!("{{{text}")),
            }
        }
    }

    fn line(&mut self, mut position: Position, depth: usize) {
        self.comments();
        for _ in 0..self.rng.random_range(0..8) {
            let Some(&legal) = position.legal_move_list().choose(&mut self.rng) else { break };
            let passes = !position.in_check() && self.rng.random_bool(0.1);
            let mv = if passes { Move::NONE } else { legal };
            let name = san(&position, mv);
            let written =
                if passes { ["--", "Z0", "<>"].choose(&mut self.rng).unwrap() } else { &*name };
            self.put(&format!("{}{written}", move_label(&position)), &name);
            while self.rng.random_bool(0.2) {
                let nag = format!("${}", self.rng.random::<u8>());
                self.put(&nag, &nag);
            }
            self.comments();
            while depth < 3 && self.rng.random_bool(0.2) {
                self.put("(", "(");
                self.line(position.clone(), depth + 1);
                self.put(")", ")");
                self.comments();
            }
            position = position.after(mv);
        }
    }

    fn notes(&mut self) {
        self.comments();
        if self.rng.random_bool(0.4) {
            self.put("\nNotes\n", "Notes");
            self.comments();
        }
    }

    fn game(&mut self) {
        let mut names = vec!["Round"];
        for _ in 0..self.rng.random_range(0..8) {
            names.push(TAGS.choose(&mut self.rng).unwrap());
        }
        // The second `Event` of a game that names White twice would start another game.
        if names.iter().filter(|&&name| name == "White").count() > 1 {
            names.retain(|&name| name != "Event");
        }
        for name in names {
            let value =
                ["", "A \\\"B\\\" ]", "{x} ;", "C:\\\\", " é "].choose(&mut self.rng).unwrap();
            self.text += &format!("\n[{name} \"{value}\"]");
            self.parts.push(format!("[{name} \"{value}\"]"));
        }
        self.text += "\n\n";
        self.line(Position::default(), 0);
        let result = ["*", "1-0", "1/2-1/2"].choose(&mut self.rng).unwrap();
        self.put(result, result);
    }
}

/// The parts of well-formed PGN by the standard's rules, without move numbers and the tags that
/// the writer adds.
fn parts(text: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '{' => rest.find('}'),
            ';' | '[' => rest.find('\n'),
            _ => rest.find(char::is_whitespace),
        };
        let (part, later) = rest.split_at(end.unwrap());
        match first {
            '{' | ';' => {
                let words: Vec<&str> = part[1..].split_whitespace().collect();
                parts.push(format!("{{{}", words.join(" ")));
            }
            '[' if part.contains('?') || part.starts_with("[Result") => {}
            _ if part.ends_with('.') => {}
            _ => parts.push(part.into()),
        }
        rest = later[1..].trim_start();
    }
    parts
}

fn rewritten(text: &str) -> String {
    let records = Reader::new(text.as_bytes()).map(|raw| raw.unwrap().parse());
    let records: Vec<Record> = records.collect::<Result<_, _>>().expect(text);
    assert!(records.iter().flat_map(|record| &record.line.moves).all(|one| one.mv != Move::NONE));
    records.iter().map(Record::to_string).collect()
}

#[test]
fn reading_and_writing_keeps_everything_in_its_order() {
    for seed in 0..500 {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut author = Author { rng, text: String::new(), parts: Vec::new() };
        author.notes();
        for _ in 0..=seed % 3 {
            author.game();
            author.notes();
        }
        let written = rewritten(&author.text);
        assert_eq!(parts(&written), author.parts, "seed {seed}:\n{}\n{written}", author.text);
        assert_eq!(rewritten(&written), written, "seed {seed}");
    }
}
