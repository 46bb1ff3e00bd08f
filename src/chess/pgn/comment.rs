//! Reads the two kinds of comment.

use super::{
    lexer::{self, Token},
    scanner::{Scanner, Source},
};
use crate::chess::game::looks_like_move;

pub(super) const NEVER_CLOSED: &str = "a comment opens with { and is never closed";

/// The words of the comment that starts here: in braces, or to the end of the line. `None` if it
/// is never closed.
pub(super) fn read(scanner: &mut Scanner<impl Source>) -> Option<String> {
    let opening = scanner.peek()?;
    scanner.advance(1);
    let text = if opening == '{' { in_braces(scanner)? } else { rest_of_line(scanner) };
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn rest_of_line(scanner: &mut Scanner<impl Source>) -> String {
    let mut text = String::new();
    while let Some(c) = scanner.peek().filter(|&c| c != '\n') {
        text.push(c);
        scanner.advance(c.len_utf8());
    }
    text
}

fn in_braces(scanner: &mut Scanner<impl Source>) -> Option<String> {
    let mut text = String::new();
    let mut inner_braces = 0;
    loop {
        let c = scanner.peek()?;
        scanner.advance(c.len_utf8());
        match c {
            '{' => inner_braces += 1,
            '}' if inner_braces > 0 && goes_on_as_comment(scanner.ahead()) => inner_braces -= 1,
            '}' => return Some(text),
            '\n' if lexer::tag(scanner.ahead()).is_some() && is_next_game(scanner.ahead()) => {
                return None;
            }
            _ => {}
        }
        text.push(c);
    }
}

/// Whether a tag inside a comment starts another game, rather than being quoted.
fn is_next_game(ahead: &str) -> bool {
    ahead.bytes().find(|byte| matches!(byte, b'{' | b'}')) != Some(b'}')
}

/// Comments do not nest, but people nest them. That is believed only where the standard's reading
/// must fail: no move comes next, and a `}` follows that would close nothing.
fn goes_on_as_comment(ahead: &str) -> bool {
    let Some(end) = ahead.find(['{', '}', ';']).filter(|&end| ahead[end..].starts_with('}')) else {
        return false;
    };
    let between = ahead[..end].trim_start_matches(|c| lexer::is_space(c) || c == '.');
    between.is_empty()
        || matches!(lexer::token(between).0, Token::Word(word) if !looks_like_move(&word))
}
