//! Text from outside: decoding it as people save it, and showing it safely.

mod decoder;
mod guess;
mod kind;
mod lines;

pub use decoder::Decoder;
pub use kind::{TextError, check_kind};
pub use lines::{MAX_SKIPPED_BYTES, TypedLine, lines, read_line};

/// Text that cannot steer a terminal or start a new line: control characters become spaces.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_unprintable(c) { ' ' } else { c }).collect()
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of some text, printable, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The first word of trimmed text, and the trimmed rest.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A name that is safe in a file's name on any system.
pub fn slug(text: &str) -> String {
    ascii_slug(&deunicode::deunicode(text))
}

/// Likewise, but it leaves other letters out, and so needs no table of them.
pub fn ascii_slug(text: &str) -> String {
    let plain = text.to_ascii_lowercase();
    let words = plain
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    if slug.is_empty() { "unnamed".into() } else { slug }
}

/// Such as `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_spaces() {
        assert_eq!(printable("a\x1b[2J\nb\u{9b}é"), "a [2J b é");
    }

    #[test]
    fn a_slug_cannot_leave_its_folder() {
        assert_eq!(["../José, R.", "/"].map(slug), ["jose-r", "unnamed"]);
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(excerpt(&"é".repeat(61)), "é".repeat(60) + "...");
    }
}
