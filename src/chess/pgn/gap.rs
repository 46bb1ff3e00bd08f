//! Reads what stands between two games: titles, notes and comments.

use super::{
    comment, lexer,
    scanner::{Scanner, Source},
};

/// The text from the end of one game to the start of the next, shared out between them.
#[derive(Default)]
pub(super) struct Gap {
    /// What goes with the game above, with the white space that leads to it.
    pub after: String,
    /// What goes with the game below.
    pub before: String,
    /// The comments that lead to the first move of a game without tags.
    pub comments: Vec<String>,
    /// The line of a comment that is never closed.
    pub unclosed: Option<usize>,
}

impl Gap {
    pub fn read(scanner: &mut Scanner<impl Source>, follows_game: bool) -> Self {
        let mut gap = Self::default();
        let (mut first_break, mut first_blank_line) = (None, None);
        // The comments since the last prose, each with its place in the text.
        let mut comments = Vec::new();
        scanner.start_copy();
        loop {
            let (place, line) = (scanner.copied(), scanner.line);
            scanner.skip_while(lexer::is_space);
            first_break = first_break.or((scanner.line > line).then_some(place));
            first_blank_line = first_blank_line.or((scanner.line > line + 1).then_some(place));
            let (place, line) = (scanner.copied(), scanner.line);
            match scanner.peek() {
                None => break,
                Some('[') if lexer::is_tag(scanner.ahead()) => {
                    comments.clear();
                    break;
                }
                Some('{' | ';') => {
                    let Some(text) = comment::read(scanner) else {
                        gap.unclosed = Some(line);
                        break;
                    };
                    comments.push((place, text));
                }
                Some('%') => {
                    comments.clear();
                    scanner.skip_while(|c| c != '\n');
                }
                Some(first) if lexer::is_prose(scanner.rest_of_line()) => {
                    comments.clear();
                    // A tag may follow a title on the same line.
                    scanner.advance(first.len_utf8());
                    scanner.skip_while(|c| c != '\n' && c != '[');
                }
                Some(_) => break,
            }
        }
        let text = scanner.end_copy();
        let split = match first_blank_line.or(first_break) {
            _ if !follows_game => 0,
            _ if scanner.peek().is_none() && gap.unclosed.is_none() => text.len(),
            place => place.unwrap_or(text.len()),
        };
        comments.retain(|&(place, _)| place >= split);
        let end = comments.first().map_or(text.len(), |&(place, _)| place);
        gap.after = text[..split].trim_end_matches(is_blank).into();
        gap.before = text[split..end].trim_matches(is_blank).into();
        gap.comments = comments.into_iter().map(|(_, text)| text).collect();
        gap
    }
}

/// Old programs end a file with Ctrl-Z.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{1a}'
}
