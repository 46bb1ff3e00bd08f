//! Writes a record as PGN, with everything in the order in which it was read.

use std::fmt;

use super::{Record, Tags, Variation, lexer, record::SEVEN_TAGS, variant};
use crate::chess::{
    board::{Color, Position},
    game::{move_label, san},
    text::{is_unprintable, printable},
};

const WIDTH: usize = 79;

impl fmt::Display for Record {
    /// Ends with the blank line that separates games.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.before.is_empty() {
            write!(f, "{}\n\n", printable_lines(&self.before))?;
        }
        for (name, value) in &self.complete_tags().0 {
            let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut words = Vec::new();
        push_line(&mut words, &self.whole_line(), self.start.clone());
        words.push(self.result.text().into());

        writeln!(f)?;
        wrap(&words, f)?;
        if self.after.starts_with(|c: char| !c.is_whitespace()) {
            f.write_str(" ")?;
        }
        write!(f, "{}\n\n", printable_lines(&self.after))
    }
}

impl Record {
    /// The tags with those that the standard requires. One that is there keeps its place, and its
    /// spelling unless it says something else than the record does.
    fn complete_tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        let mut place = 0;
        for (name, unknown) in SEVEN_TAGS {
            match tags.0.iter().position(|(key, _)| key.eq_ignore_ascii_case(name)) {
                Some(found) => place = found,
                None => tags.0.insert(place, (name.into(), unknown.into())),
            }
            place += 1;
        }
        if tags.get("Result").and_then(lexer::tagged_result).unwrap_or_default() != self.result {
            tags.set("Result", self.result.text());
        }
        let says_960 =
            |name| variant::is_chess960(name) == Some(true) || self.start.needs_chess960();
        if self.chess960 && !tags.get("Variant").is_some_and(says_960) {
            tags.set("Variant", "Chess960");
        }
        let tagged = tags.get("FEN").and_then(|fen| fen.parse::<Position>().ok());
        let needs_fen = self.chess960 || self.start != Position::default();
        if tagged.map_or(needs_fen, |tagged| tagged != self.start) {
            tags.set("SetUp", 1);
            tags.set("FEN", &self.start);
        } else if needs_fen && tags.get("SetUp").is_none() {
            tags.set("SetUp", 1);
        }
        tags
    }
}

fn printable_lines(text: &str) -> String {
    text.replace(|c| is_unprintable(c) && !matches!(c, '\n' | '\t'), " ")
}

fn wrap(words: &[String], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // At the start of a line these would look like an escape or a tag, so they keep to the word
    // before them wherever there is room.
    let is_risky = |word: &String| word.starts_with(['%', '[']);
    let mut column = 0;
    for group in words.chunk_by(|_, next| is_risky(next)) {
        let whole: usize = group.iter().map(|word| 1 + word.len()).sum();
        for (place, word) in group.iter().enumerate() {
            let needed = if place == 0 && whole <= WIDTH { whole } else { 1 + word.len() };
            if column > 0 && column + needed > WIDTH {
                writeln!(f)?;
                column = 0;
            }
            let gap = if column > 0 || is_risky(word) { " " } else { "" };
            write!(f, "{gap}{word}")?;
            column = if word.ends_with('\n') { 0 } else { column + gap.len() + word.len() };
        }
    }
    Ok(())
}

fn push_line(words: &mut Vec<String>, line: &Variation, mut position: Position) {
    push_comments(words, &line.comments);
    words.extend(line.nags.iter().map(|nag| format!("${nag}")));
    let mut interrupted = true;
    for annotated in &line.moves {
        let text = san(&position, annotated.mv);
        let is_numbered = interrupted || position.turn() == Color::White;
        words.push(if is_numbered { format!("{} {text}", move_label(&position)) } else { text });
        words.extend(annotated.nags.iter().map(|nag| format!("${nag}")));
        push_comments(words, &annotated.comments);
        for variation in &annotated.variations {
            words.push("(".into());
            push_line(words, variation, position.clone());
            words.push(")".into());
            push_comments(words, &variation.after);
        }
        interrupted = !annotated.comments.is_empty() || !annotated.variations.is_empty();
        position = position.after(annotated.mv);
    }
}

fn push_comments(words: &mut Vec<String>, comments: &[String]) {
    for comment in comments {
        let text = printable(comment);
        // Only a comment that runs to the end of its line can hold a closing brace.
        if text.contains('}') {
            words.push(format!("; {text}\n"));
            continue;
        }
        let mut parts = text.split_whitespace();
        words.push("{".into());
        while let Some(part) = parts.next() {
            // A command such as `[%clk 0:01:00]` stays on one line.
            let argument = part.starts_with("[%").then(|| parts.next()).flatten();
            words.push(argument.map_or(part.into(), |argument| format!("{part} {argument}")));
        }
        words.push("}".into());
    }
}
