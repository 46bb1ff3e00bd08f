//! Cuts a stream into games, in constant memory.

use std::io::{self, Read};

use super::{
    BadGame, GameResult, Problem, Record, Tags, comment,
    gap::Gap,
    lexer::{self, Token},
    scanner::{Scanner, Source},
};
use crate::chess::text::Decoder;

pub const MAX_GAME_BYTES: u64 = 1 << 20;
const TOO_LONG: &str = "the game is longer than the limit of 1 MB";

/// A game whose moves have not been checked yet.
#[derive(Debug, Default)]
pub struct RawGame {
    /// Counted from 1.
    pub number: usize,
    pub tags: Tags,
    pub(super) before: String,
    pub(super) after: String,
    pub(super) first_line: usize,
    /// Each with its line.
    pub(super) tokens: Vec<(Token, usize)>,
    pub(super) result: Option<GameResult>,
    pub(super) error: Option<BadGame>,
    /// Whether the input ends in it, before any result.
    pub is_cut_off: bool,
}

impl RawGame {
    pub(super) fn error_at(&self, line: usize, problem: Problem) -> BadGame {
        BadGame { game: self.number, line, problem }
    }
}

/// Yields the games of a stream. Only a failure to read ends it early.
pub struct Reader<S> {
    scanner: Scanner<S>,
    game: RawGame,
    games: usize,
    game_start: u64,
    has_moves: bool,
    /// In the main line: the moves so far, and the first number.
    moves: usize,
    first_number: Option<u32>,
    depth: usize,
}

impl<R: Read> Reader<Decoder<R>> {
    /// For a file in any encoding.
    pub fn new(reader: R) -> Self {
        Self::of(Decoder::new(reader))
    }
}

impl<S: Source> Reader<S> {
    /// For text. It needs no tables of encodings, which the site's first module does without.
    pub fn of(source: S) -> Self {
        let scanner = Scanner::new(source);
        Self {
            scanner,
            game: RawGame::default(),
            games: 0,
            game_start: 0,
            has_moves: false,
            moves: 0,
            first_number: None,
            depth: 0,
        }
    }

    /// The game of this number, counted from 1 and from here, or why it cannot be had.
    pub fn record(&mut self, number: usize) -> Result<Record, String> {
        let mut raw = RawGame::default();
        for _ in 0..number {
            raw = self
                .next()
                .ok_or(format!("there is no game {number}"))?
                .map_err(|error| error.to_string())?;
        }
        raw.parse().map_err(|error| error.to_string())
    }

    fn has_begun(&self) -> bool {
        self.has_moves || !self.game.tags.0.is_empty() || self.game.error.is_some()
    }

    fn fail(&mut self, line: usize, problem: &'static str) {
        if self.game.error.is_none() {
            self.game.error = Some(self.game.error_at(line, Problem::Syntax(problem)));
        }
    }

    /// Whether more of the game may be kept.
    fn has_room(&mut self) -> bool {
        let has_room = self.scanner.passed - self.game_start <= MAX_GAME_BYTES;
        if !has_room {
            self.fail(self.scanner.line, TOO_LONG);
        }
        has_room
    }

    fn keep(&mut self, token: Token, line: usize) {
        if self.has_room() {
            self.game.tokens.push((token, line));
        }
    }

    /// Passes the text up to the next game, and gives the part that belongs to the last one.
    fn begin_game(&mut self) -> String {
        self.scanner.last_end = self.scanner.passed;
        let gap = Gap::read(&mut self.scanner, self.games > 0);
        self.games += 1;
        let first_line = self.scanner.line;
        self.game =
            RawGame { number: self.games, first_line, before: gap.before, ..RawGame::default() };
        (self.has_moves, self.moves, self.first_number, self.depth) = (false, 0, None, 0);
        self.game_start = self.scanner.passed;
        for comment in gap.comments {
            self.keep_comment(comment, first_line);
        }
        if let Some(line) = gap.unclosed {
            self.fail(line, comment::NEVER_CLOSED);
        }
        gap.after
    }

    fn read_game(&mut self) {
        loop {
            let previous_line = self.scanner.line;
            self.scanner.skip_while(lexer::is_space);
            let line_breaks = self.scanner.line - previous_line;
            let Some(first) = self.scanner.peek() else {
                self.game.is_cut_off = true;
                return;
            };
            let goes_on = match first {
                '[' if lexer::is_tag(self.scanner.ahead()) => self.read_tag(line_breaks),
                '[' if let Some(length) = lexer::empty_tag(self.scanner.ahead()) => {
                    self.scanner.advance(length);
                    true
                }
                '{' | ';' => self.read_comment(),
                '%' if line_breaks > 0 => self.read_comment(),
                _ => self.read_token(line_breaks),
            };
            if !goes_on {
                return;
            }
        }
    }

    /// Returns false if the tag belongs to the next game.
    fn read_tag(&mut self, line_breaks: usize) -> bool {
        if self.has_moves {
            return false;
        }
        let Some((name, value, length)) = lexer::tag(self.scanner.ahead()) else {
            self.fail(self.scanner.line, "a tag must look like [Name \"value\"], within 8 KB");
            self.scanner.skip_while(|c| c != '\n');
            return true;
        };
        let is_second_event =
            name.eq_ignore_ascii_case("Event") && self.game.tags.get(name).is_some();
        if is_second_event && (line_breaks > 1 || self.names_white_again()) {
            return false;
        }
        let name = name.to_owned();
        if self.has_room() {
            self.game.tags.0.push((name, value));
        }
        self.scanner.advance(length);
        true
    }

    /// Tells a list of games without moves from one game with a tag twice.
    fn names_white_again(&self) -> bool {
        let mut tags = self.scanner.ahead().lines().map_while(lexer::tag);
        self.game.tags.get("White").is_some() && tags.any(|(name, ..)| name == "White")
    }

    /// Returns false if the comment is never closed.
    fn read_comment(&mut self) -> bool {
        let line = self.scanner.line;
        let Some(text) = comment::read(&mut self.scanner) else {
            self.fail(line, comment::NEVER_CLOSED);
            self.game.is_cut_off = self.scanner.peek().is_none();
            return false;
        };
        self.keep_comment(text, line);
        true
    }

    fn keep_comment(&mut self, text: String, line: usize) {
        if !text.is_empty() {
            self.keep(Token::Comment(text), line);
        }
    }

    /// Returns false at the end of the game.
    fn read_token(&mut self, line_breaks: usize) -> bool {
        if let Some(length) = self.odd_result() {
            let written = &self.scanner.ahead()[..length];
            self.keep_comment(format!("Result: {written}"), self.scanner.line);
            self.scanner.advance(length);
            return false;
        }
        let (token, mut length) = lexer::token(self.scanner.ahead());
        let rest = &self.scanner.ahead()[length..];
        let line = self.scanner.line;
        let may_begin_game = self.moves > 0
            && self.depth == 0
            && (line_breaks > 1
                || self.first_number != Some(0) && (line_breaks == 1 || self.moves >= 2));
        if let (Token::Number(number), 0) = (&token, self.depth) {
            self.first_number.get_or_insert(*number);
        }
        match token {
            // Games without tags or results are told apart by their numbering.
            Token::Number(1)
                if may_begin_game
                    && !rest.trim_start_matches('.').trim_start().starts_with(['.', '…'])
                    && !rest.starts_with("..")
                    && !rest.starts_with('…') =>
            {
                return false;
            }
            Token::Number(_) if self.depth == 0 && rest.starts_with(')') => length += 1,
            Token::Number(_) | Token::Filler => {}
            Token::Result(result) if self.depth == 0 => {
                self.game.result = Some(result);
                self.scanner.advance(length);
                return false;
            }
            Token::Result(result) => self.keep_comment(result.text().into(), line),
            _ => {
                self.depth += usize::from(token == Token::Open);
                self.depth = self.depth.saturating_sub(usize::from(token == Token::Close));
                self.has_moves = true;
                self.moves +=
                    usize::from(self.depth == 0 && matches!(token, Token::Word(_) | Token::Pass));
                self.keep(token, line);
            }
        }
        self.has_moves |= !self.has_begun();
        self.scanner.advance(length);
        true
    }

    /// The length of a result that PGN lacks, such as `0-0` for a double forfeit, if it ends the
    /// game here. The Result tag tells it from castling.
    fn odd_result(&self) -> Option<usize> {
        let ahead = self.scanner.ahead();
        if self.depth > 0 || !ahead.starts_with(['0', '1', '+', '-', '½']) {
            return None;
        }
        let tagged = self
            .game
            .tags
            .get("Result")
            .filter(|tagged| tagged.len() > 1 && lexer::tagged_result(tagged).is_none())?;
        let rest = ahead.strip_prefix(tagged)?;
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let is_last =
            gap == rest || lexer::opens_tag(rest.trim_start()) || gap.matches('\n').count() > 1;
        is_last.then_some(tagged.len())
    }
}

impl<S: Source> Iterator for Reader<S> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.games == 0 {
            self.begin_game();
        }
        if self.game.error.is_none() {
            self.read_game();
        }
        let (has_begun, mut game) = (self.has_begun(), std::mem::take(&mut self.game));
        game.after = self.begin_game();
        if game.is_cut_off
            && let Some(failure) = self.scanner.failure.take()
        {
            return Some(Err(failure));
        }
        has_begun.then_some(Ok(game))
    }
}
