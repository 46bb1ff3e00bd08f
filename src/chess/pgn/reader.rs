//! Cuts a stream into games, in constant memory.

use std::io::{self, Read};

use super::{
    BadGame, GameResult, Problem, Record, Tags,
    lexer::{self, Token},
    scanner::Scanner,
};

const MAX_GAME_BYTES: u64 = 1 << 20;
const TOO_LONG: &str = "the game is longer than the limit of 1 MB";

/// A game whose moves have not been checked yet.
#[derive(Debug, Default)]
pub(crate) struct RawGame {
    /// Counted from 1.
    pub number: usize,
    pub tags: Tags,
    pub(super) first_line: usize,
    /// Each with its line.
    pub(super) tokens: Vec<(Token, usize)>,
    pub(super) result: Option<GameResult>,
    pub(super) error: Option<BadGame>,
    /// Whether the input ends in it, before any result.
    pub(super) is_cut_off: bool,
}

impl RawGame {
    pub(super) fn error_at(&self, line: usize, problem: Problem) -> BadGame {
        BadGame { game: self.number, line, problem }
    }
}

/// Yields the games of a stream. Only a failure to read ends it early.
pub(crate) struct Reader<R> {
    scanner: Scanner<R>,
    game: RawGame,
    games: usize,
    game_start: u64,
    has_moves: bool,
    /// In the main line: the moves so far, and the first number.
    moves: usize,
    first_number: Option<u32>,
    depth: usize,
}

impl<R: Read> Reader<R> {
    pub fn new(reader: R) -> Self {
        let scanner = Scanner::new(reader);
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

    fn read_game(&mut self) {
        loop {
            let previous_line = self.scanner.line;
            self.scanner.skip_while(lexer::is_space);
            let line_breaks = self.scanner.line - previous_line;
            let Some(first) = self.scanner.peek() else {
                self.game.is_cut_off = true;
                return;
            };
            if !self.has_begun() && self.game.tokens.is_empty() {
                (self.game.first_line, self.game_start) = (self.scanner.line, self.scanner.passed);
            }
            let goes_on = match first {
                '[' if lexer::opens_tag(self.scanner.ahead())
                    || lexer::tag(self.scanner.ahead()).is_some() =>
                {
                    self.read_tag()
                }
                '[' if let Some(length) = lexer::empty_tag(self.scanner.ahead()) => {
                    self.scanner.advance(length);
                    true
                }
                '{' => self.read_comment(),
                ';' => self.read_line_comment(),
                '%' if line_breaks > 0 => self.skip_line(),
                _ if !self.has_begun() && self.at_prose() => self.skip_prose(),
                _ => self.read_token(line_breaks),
            };
            if !goes_on {
                return;
            }
        }
    }

    fn at_prose(&self) -> bool {
        lexer::is_prose(self.scanner.ahead().split('\n').next().unwrap_or_default())
    }

    /// Passes a title, but not a tag that follows it on the same line.
    fn skip_prose(&mut self) -> bool {
        if self.scanner.peek() == Some('[') {
            self.scanner.advance(1);
        }
        self.scanner.skip_while(|c| c != '\n' && c != '[');
        true
    }

    fn skip_line(&mut self) -> bool {
        self.scanner.skip_while(|c| c != '\n');
        true
    }

    /// Returns false if the tag belongs to the next game.
    fn read_tag(&mut self) -> bool {
        if self.has_moves {
            return false;
        }
        if !self.has_begun() {
            // A comment above the tags is a title.
            self.game.tokens.clear();
        }
        let Some((name, value, length)) = lexer::tag(self.scanner.ahead()) else {
            self.fail(self.scanner.line, "a tag must look like [Name \"value\"], within 8 KB");
            return self.skip_line();
        };
        if name.eq_ignore_ascii_case("Event") && self.game.tags.get(name).is_some() {
            return false;
        }
        let name = name.to_owned();
        if self.has_room() {
            self.game.tags.0.push((name, value));
        }
        self.scanner.advance(length);
        true
    }

    fn read_line_comment(&mut self) -> bool {
        let mut comment = String::new();
        self.scanner.advance(1);
        while let Some(c) = self.scanner.peek().filter(|&c| c != '\n') {
            comment.extend(self.has_room().then_some(c));
            self.scanner.advance(c.len_utf8());
        }
        self.keep_comment(&comment, self.scanner.line);
        true
    }

    /// Returns false if the comment is never closed.
    fn read_comment(&mut self) -> bool {
        let line = self.scanner.line;
        let mut comment = String::new();
        let mut inner_braces = 0;
        self.scanner.advance(1);
        while let Some(c) = self.scanner.peek() {
            self.scanner.advance(c.len_utf8());
            match c {
                '{' => inner_braces += 1,
                // Comments do not nest in PGN, but people nest them.
                '}' if inner_braces > 0 && self.closing_brace_is_next() => inner_braces -= 1,
                '}' => {
                    self.keep_comment(&comment, line);
                    return true;
                }
                '\n' if lexer::tag(self.scanner.ahead()).is_some()
                    && !self.closing_brace_is_next() =>
                {
                    break;
                }
                _ => {}
            }
            comment.extend(self.has_room().then_some(c));
        }
        self.fail(line, "a comment opens with { and is never closed");
        false
    }

    fn closing_brace_is_next(&self) -> bool {
        self.scanner.ahead().bytes().find(|byte| matches!(byte, b'{' | b'}')) == Some(b'}')
    }

    fn keep_comment(&mut self, comment: &str, line: usize) {
        let words: Vec<&str> = comment.split_whitespace().collect();
        if !words.is_empty() {
            self.keep(Token::Comment(words.join(" ")), line);
        }
    }

    /// Returns false at the end of the game.
    fn read_token(&mut self, line_breaks: usize) -> bool {
        if let Some(length) = self.odd_result() {
            let written = &self.scanner.ahead()[..length];
            self.keep_comment(&format!("Result: {written}"), self.scanner.line);
            self.scanner.advance(length);
            return false;
        }
        let (token, mut length) = lexer::token(self.scanner.ahead());
        let rest = &self.scanner.ahead()[length..];
        let line = self.scanner.line;
        let may_begin_game = self.has_moves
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
                self.read_closing_comment();
                return false;
            }
            Token::Result(_) => {}
            _ => {
                self.depth += usize::from(token == Token::Open);
                self.depth = self.depth.saturating_sub(usize::from(token == Token::Close));
                self.has_moves = true;
                self.moves += usize::from(self.depth == 0 && matches!(token, Token::Word(_)));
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
            .filter(|tagged| tagged.len() > 1 && !lexer::is_result(tagged))?;
        let rest = ahead.strip_prefix(tagged)?;
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let is_last =
            gap == rest || lexer::opens_tag(rest.trim_start()) || gap.matches('\n').count() > 1;
        is_last.then_some(tagged.len())
    }

    /// Keeps a comment that follows the result on its line.
    fn read_closing_comment(&mut self) {
        self.scanner.skip_while(|c| c == ' ' || c == '\t');
        if self.scanner.peek() == Some('{') {
            self.read_comment();
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.games += 1;
        self.game = RawGame { number: self.games, ..RawGame::default() };
        self.has_moves = false;
        self.moves = 0;
        self.first_number = None;
        self.depth = 0;
        self.scanner.last_end = self.scanner.passed;
        self.read_game();
        if self.scanner.peek().is_none()
            && let Some(failure) = self.scanner.failure.take()
        {
            return Some(Err(failure));
        }
        self.has_begun().then(|| Ok(std::mem::take(&mut self.game)))
    }
}
