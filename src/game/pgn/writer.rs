//! Writes a record as PGN.

use std::fmt;

use super::{Record, Variation};
use crate::{
    board::{Color, Position},
    game::{san, san::move_label},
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
        for (name, value) in &tags.0 {
            let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut words = Vec::new();
        push_line(&mut words, &self.line, self.start.clone());
        words.push(self.result.text().into());

        writeln!(f)?;
        let mut column = 0;
        for word in words {
            let width = word.chars().count();
            // At the start of a line these would read as an escape or a tag.
            let may_start_line = !word.starts_with(['%', '[']);
            if column > 0 && column + 1 + width > WIDTH && may_start_line {
                writeln!(f)?;
                column = 0;
            }
            let gap = if column > 0 { " " } else { "" };
            write!(f, "{gap}{word}")?;
            column += gap.len() + width;
        }
        f.write_str("\n\n")
    }
}

fn push_line(words: &mut Vec<String>, line: &Variation, mut position: Position) {
    push_comments(words, &line.comments);
    let mut interrupted = true;
    for node in &line.moves {
        let text = san(&position, node.mv);
        let is_numbered = interrupted || position.turn() == Color::White;
        words.push(if is_numbered { format!("{} {text}", move_label(&position)) } else { text });
        words.extend(node.nags.iter().map(|nag| format!("${nag}")));
        push_comments(words, &node.comments);
        for variation in &node.variations {
            words.push("(".into());
            push_line(words, variation, position.clone());
            words.push(")".into());
        }
        interrupted = !node.comments.is_empty() || !node.variations.is_empty();
        position = position.after(node.mv);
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
