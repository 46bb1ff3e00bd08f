//! Writes a record as PGN, in the standard's export format.

use std::fmt;

use super::{Record, Variation, record::SEVEN_TAGS};
use crate::chess::{
    board::{Color, Position},
    game::{move_label, san},
    text::printable,
};

const WIDTH: usize = 79;

impl fmt::Display for Record {
    /// Ends with the blank line that separates games.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags = self.tags.clone();
        tags.set("Result", self.result.text());
        if self.chess960 {
            tags.set("Variant", "Chess960");
        }
        if self.chess960 || self.start != Position::default() {
            tags.set("SetUp", 1);
            tags.set("FEN", &self.start);
        }
        let mut pairs: Vec<(&str, &str)> = Vec::new();
        for (name, unknown) in SEVEN_TAGS {
            pairs.push((name, tags.get(name).filter(|value| !value.is_empty()).unwrap_or(unknown)));
        }
        for (name, value) in &tags.0 {
            if !SEVEN_TAGS.iter().any(|(required, _)| required.eq_ignore_ascii_case(name)) {
                pairs.push((name, value));
            }
        }
        pairs[SEVEN_TAGS.len()..].sort_by_key(|&(name, _)| name);
        for (name, value) in pairs {
            let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut words = Vec::new();
        push_line(&mut words, &self.line, self.start.clone());
        words.push(self.result.text().into());

        writeln!(f)?;
        wrap(&words, f)?;
        f.write_str("\n\n")
    }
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
            column += gap.len() + word.len();
        }
    }
    Ok(())
}

fn push_line(words: &mut Vec<String>, line: &Variation, mut position: Position) {
    push_comments(words, &line.comments);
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
        }
        interrupted = !annotated.comments.is_empty() || !annotated.variations.is_empty();
        position = position.after(annotated.mv);
    }
}

fn push_comments(words: &mut Vec<String>, comments: &[String]) {
    for comment in comments {
        // PGN has no way to escape a brace.
        let text = printable(comment).replace('{', "(").replace('}', ")");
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
