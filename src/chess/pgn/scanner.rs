//! A window that slides over a stream of text.

use std::io::{self, Read};

use crate::chess::text::{Decoder, MAX_SKIPPED_BYTES};

/// The bytes that are always in view, and so the longest tag pair.
const LOOKAHEAD: usize = 8192;

/// Text that comes in pieces, with `\n` for every line ending.
pub trait Source {
    /// Appends the next piece. Returns false once it has ended.
    fn read_into(&mut self, text: &mut String) -> io::Result<bool>;
}

impl<R: Read> Source for Decoder<R> {
    fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        Decoder::read_into(self, text)
    }
}

impl Source for &str {
    fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        text.push_str(&self.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""));
        Ok(false)
    }
}

pub(super) struct Scanner<S> {
    source: Option<S>,
    text: String,
    offset: usize,
    /// What ended the input early.
    pub failure: Option<io::Error>,
    pub line: usize,
    /// The bytes passed so far.
    pub passed: u64,
    /// The bytes that had been passed when the last game ended.
    pub last_end: u64,
    /// The text passed since [`Self::start_copy`].
    copy: Option<String>,
}

impl<S: Source> Scanner<S> {
    pub fn new(source: S) -> Self {
        let mut scanner = Self {
            source: Some(source),
            text: String::new(),
            offset: 0,
            failure: None,
            line: 1,
            passed: 0,
            last_end: 0,
            copy: None,
        };
        scanner.advance(0);
        scanner
    }

    /// The text ahead: about [`LOOKAHEAD`] bytes, or all that is left.
    pub fn ahead(&self) -> &str {
        let ahead = &self.text[self.offset..];
        &ahead[..ahead.ceil_char_boundary(LOOKAHEAD)]
    }

    pub fn rest_of_line(&self) -> &str {
        self.ahead().split('\n').next().unwrap_or_default()
    }

    pub fn start_copy(&mut self) {
        self.copy = Some(String::new());
    }

    /// The length of the copy so far.
    pub fn copied(&self) -> usize {
        self.copy.as_ref().map_or(0, String::len)
    }

    pub fn end_copy(&mut self) -> String {
        self.copy.take().unwrap_or_default()
    }

    pub fn peek(&self) -> Option<char> {
        self.text[self.offset..].chars().next()
    }

    /// Passes this many bytes of [`Self::ahead`].
    pub fn advance(&mut self, bytes: usize) {
        let passed = &self.text[self.offset..self.offset + bytes];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        if let Some(copy) = &mut self.copy {
            copy.push_str(passed);
        }
        self.offset += bytes;
        self.passed += bytes as u64;
        while self.text.len() - self.offset < LOOKAHEAD
            && let Some(source) = &mut self.source
        {
            if self.passed - self.last_end > MAX_SKIPPED_BYTES as u64 {
                let problem = format!(
                    "line {}: no game ends within 8 MB, where the limit for one is 1 MB; the rest is not read",
                    self.line
                );
                (self.source, self.failure) = (None, Some(io::Error::other(problem)));
                break;
            }
            self.text.drain(..std::mem::take(&mut self.offset));
            match source.read_into(&mut self.text) {
                Ok(true) => {}
                Ok(false) => self.source = None,
                Err(error) => (self.source, self.failure) = (None, Some(error)),
            }
        }
    }

    pub fn skip_while(&mut self, skipped: impl Fn(char) -> bool) {
        while let Some(c) = self.peek().filter(|&c| skipped(c)) {
            self.advance(c.len_utf8());
        }
    }
}
