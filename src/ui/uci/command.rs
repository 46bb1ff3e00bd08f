//! Reads commands as clients really send them. `vampirc-uci` parses those without arguments;
//! it panics on some of the others or drops parts of them, so they are split here.

use std::io::{self, BufRead};

use vampirc_uci::{Serializable, UciMessage};

use super::go::Go;
use crate::chess::text::{TypedLine, excerpt, first_word, read_line};

const MAX_LINE_BYTES: usize = 1 << 20;
/// The crate is slow, so it is given no more words than these, and none longer than any command.
const MAX_SKIPPED_WORDS: usize = 100;
const MAX_KEYWORD_BYTES: usize = 16;
pub(super) const TOO_LONG: &str = "the line is too long: the limit is 1 MB";

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Uci,
    IsReady,
    NewGame,
    Stop,
    PonderHit,
    Quit,
    Show,
    SetOption {
        name: String,
        value: String,
    },
    /// The words after `position`.
    Position(String),
    /// A `position` command that was too long to read.
    LostPosition,
    Go(Go),
    Perft(String),
    Refused(String),
    Ignored,
}

impl Command {
    /// `None` at the end of input.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        Ok(read_line(input, MAX_LINE_BYTES)?.map(|line| match line {
            TypedLine::Whole(line) => Self::parse(&line),
            TypedLine::TooLong(start) => match Self::parse(&excerpt(start.trim())) {
                Self::Position(_) => Self::LostPosition,
                _ => Self::Refused(TOO_LONG.into()),
            },
        }))
    }

    /// Words before the first known one are skipped, as the protocol asks.
    fn parse(line: &str) -> Self {
        let line = line.trim();
        let mut rest = line;
        for _ in 0..=MAX_SKIPPED_WORDS {
            let word;
            (word, rest) = first_word(rest);
            match &*word.to_ascii_lowercase() {
                "setoption" => return Self::option(rest),
                "position" => return Self::Position(rest.into()),
                "go" => {
                    let (first, depth) = first_word(rest);
                    return if first.eq_ignore_ascii_case("perft") {
                        Self::Perft(depth.into())
                    } else {
                        Self::Go(Go::parse(rest))
                    };
                }
                "d" if word.len() == line.len() => return Self::Show,
                "debug" | "register" | "xboard" => return Self::Ignored,
                word if word.is_empty() || word.len() > MAX_KEYWORD_BYTES => {}
                word => match vampirc_uci::parse_one(word) {
                    // The crate takes a word that merely starts with a command for that command.
                    message if message.serialize() != word => {}
                    UciMessage::Uci => return Self::Uci,
                    UciMessage::IsReady => return Self::IsReady,
                    UciMessage::UciNewGame => return Self::NewGame,
                    UciMessage::Stop => return Self::Stop,
                    UciMessage::PonderHit => return Self::PonderHit,
                    UciMessage::Quit => return Self::Quit,
                    _ => {}
                },
            }
        }
        if line.is_empty() {
            Self::Ignored
        } else {
            Self::Refused(format!("unknown command '{}'", excerpt(line)))
        }
    }

    fn option(arguments: &str) -> Self {
        let (first, mut rest) = first_word(arguments);
        if !first.eq_ignore_ascii_case("name") || rest.is_empty() {
            return Self::Refused("expected 'setoption name NAME value VALUE'".into());
        }
        let mut name = Vec::new();
        while !rest.is_empty() {
            let word;
            (word, rest) = first_word(rest);
            if word.eq_ignore_ascii_case("value") {
                break;
            }
            name.push(word);
        }
        Self::SetOption { name: name.join(" "), value: rest.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Command {
        Command::read(&mut &*bytes).unwrap().unwrap()
    }

    #[test]
    fn commands_are_found_however_they_are_sent() {
        assert_eq!(read(b"\xef\xbb\xbf UCI \r\n"), Command::Uci);
        assert_eq!(read(b"joho\tisready"), Command::IsReady);
        assert_eq!(read(b"a b c d"), Command::Refused("unknown command 'a b c d'".into()));
        for word in ["quitter", "stop!", "uciok", "ucinewgames", "isready2", "gone", "go5"] {
            assert!(matches!(read(word.as_bytes()), Command::Refused(_)), "{word}");
        }
        let expected =
            Command::SetOption { name: "Skill Level".into(), value: "José  value B".into() };
        assert_eq!(read(b"setoption  name Skill   Level value Jos\xe9  value B \n"), expected);
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let script = format!("position startpos moves {}\nuci\n", "e2e4 ".repeat(300_000));
        let mut input = script.as_bytes();
        assert_eq!(Command::read(&mut input).unwrap(), Some(Command::LostPosition));
        assert_eq!(Command::read(&mut input).unwrap(), Some(Command::Uci));
    }
}
