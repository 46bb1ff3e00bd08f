//! Checks a raw game move by move.

use std::slice;

use super::{
    AnnotatedMove, BadGame, GameResult, Problem, RawGame, Record, Variation,
    lexer::{self, Token},
    record::AfterNull,
    variant,
};
use crate::chess::{
    board::{Color, Move, Position},
    game::{MoveError, looks_like_move, move_label, parse_move},
    text::excerpt,
};

pub const MAX_NESTING: usize = 100;
const TOO_DEEP: &str = "variations are nested deeper than the limit of 100";

impl RawGame {
    /// The whole game, or the first thing that is wrong with it.
    pub fn parse(&self) -> Result<Record, BadGame> {
        let (start, chess960) =
            self.start().map_err(|problem| self.error_at(self.first_line, problem))?;
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut doubts = Vec::new();
        let line = self.line(&mut self.tokens.iter(), start.clone(), 0, &mut doubts)?;
        let mut record = Record {
            before: self.before.clone(),
            tags: self.tags.clone(),
            start,
            chess960,
            line,
            result: self.settle_result(&mut doubts),
            after: self.after.clone(),
            ..Record::default()
        };
        if let Some(ply) = record.line.moves.iter().position(|annotated| annotated.mv == Move::NONE)
        {
            let moves = record.line.moves.split_off(ply);
            let from = record.game().position().clone();
            doubts.push(format!(
                "move {} is a null move, so the game counts only that far",
                move_label(&from)
            ));
            record.after_null = Some(AfterNull { from, moves });
        }
        record.is_cut_off = self.is_cut_off
            && self.tags.get("Result").is_some()
            && record.game().outcome().is_none();
        if record.is_cut_off {
            doubts.push("the file ends before this game's result, so it seems cut off".into());
        }
        if self.has_undecoded_text() {
            doubts.push(
                "some text cannot be decoded: name the file's encoding with --encoding".into(),
            );
        }
        let place = format!("game {}, line {}", self.number, self.first_line);
        record.warnings = doubts.iter().map(|doubt| format!("{place}: {doubt}")).collect();
        Ok(record)
    }

    /// Control characters of the upper half stand for bytes that a code page does not use.
    pub fn has_undecoded_text(&self) -> bool {
        let is_undecoded = |text: &str| {
            !text.is_ascii() && text.contains(|c| matches!(c, '\u{fffd}' | '\u{80}'..='\u{9f}'))
        };
        self.tags.0.iter().any(|(_, value)| is_undecoded(value))
            || self
                .tokens
                .iter()
                .any(|(token, _)| matches!(token, Token::Comment(text) if is_undecoded(text)))
    }

    fn start(&self) -> Result<(Position, bool), Problem> {
        let variant = self.tags.get("Variant").unwrap_or_default();
        let declared_960 =
            variant::is_chess960(variant).ok_or_else(|| Problem::Variant(excerpt(variant)))?;
        let start = match self.tags.get("FEN").filter(|fen| !fen.is_empty()) {
            Some(fen) => fen.parse()?,
            None => Position::default(),
        };
        let chess960 = declared_960 || start.needs_chess960();
        Ok((start, chess960))
    }

    fn settle_result(&self, doubts: &mut Vec<String>) -> GameResult {
        let known = |result: &GameResult| *result != GameResult::Unknown;
        let tagged = self.tags.get("Result").and_then(lexer::tagged_result);
        let (tagged, written) = (tagged.filter(known), self.result.filter(known));
        if let (Some(tagged), Some(written)) = (tagged, written)
            && tagged != written
        {
            let (tag, end) = (tagged.text(), written.text());
            doubts.push(format!(
                "the Result tag says {tag} but the moves end with {end}; the tag is kept"
            ));
        }
        tagged.or(written).unwrap_or_default()
    }

    fn line(
        &self,
        tokens: &mut slice::Iter<'_, (Token, usize)>,
        mut position: Position,
        depth: usize,
        doubts: &mut Vec<String>,
    ) -> Result<Variation, BadGame> {
        let mut line = Variation::default();
        let mut undo = None;
        while let Some(&(ref token, at)) = tokens.next() {
            let syntax = |problem| self.error_at(at, Problem::Syntax(problem));
            match (token, line.moves.last_mut().zip(undo)) {
                (Token::Word(text), _) => {
                    let label = || move_label(&position);
                    let mv = match parse_move(&position, text) {
                        Ok(mv) => mv,
                        Err(MoveError::Illegal(_))
                            if depth == 0 && is_result_signal(text, tokens.as_slice()) =>
                        {
                            doubts.push(format!("{} {text} is illegal and becomes a comment: a sensor board signals the result with the kings", label()));
                            keep_as_comments(&mut line, text, tokens);
                            return Ok(line);
                        }
                        Err(_) if has_foreign_letter(text) => {
                            return Err(
                                self.error_at(at, Problem::Letters(label(), text.to_string()))
                            );
                        }
                        Err(error) => return Err(self.error_at(at, Problem::Move(label(), error))),
                    };
                    undo = Some(position.make(mv));
                    line.moves.push(AnnotatedMove::new(mv));
                }
                (Token::Pass, _) if depth == 0 && position.in_check() => {
                    doubts.push(format!(
                        "move {} is a null move in check, so the rest becomes a comment",
                        move_label(&position)
                    ));
                    keep_as_comments(&mut line, "--", tokens);
                    return Ok(line);
                }
                (Token::Pass, _) if position.in_check() => {
                    return Err(self.error_at(at, Problem::NullMove(move_label(&position))));
                }
                (Token::Pass, _) => {
                    undo = Some(position.make_null());
                    line.moves.push(AnnotatedMove::new(Move::NONE));
                }
                (Token::Comment(text), _) => last_comments(&mut line).push(text.clone()),
                (Token::Nag(glyph), Some((annotated, _))) => {
                    annotated.nags.push(glyph.nag(!position.turn()))
                }
                (Token::Nag(glyph), None) => line.nags.push(glyph.nag(position.turn())),
                (Token::Open, _) if depth == MAX_NESTING => return Err(syntax(TOO_DEEP)),
                (Token::Open, Some((annotated, undo))) => {
                    let mut before = position.clone();
                    match annotated.mv {
                        Move::NONE => before.unmake_null(undo),
                        mv => before.unmake(mv, undo),
                    }
                    annotated.variations.push(self.line(tokens, before, depth + 1, doubts)?);
                }
                (Token::Open, None) => return Err(syntax("a variation comes before any move")),
                (Token::Close, _) if depth == 0 => return Err(syntax("a ) closes no variation")),
                (Token::Close, _) => return Ok(line),
                _ => {}
            }
        }
        if depth > 0 {
            let last_line = self.tokens.last().map_or(self.first_line, |&(_, at)| at);
            return Err(self.error_at(last_line, Problem::Syntax("a variation is never closed")));
        }
        Ok(line)
    }
}

/// The comments at the end of a line.
fn last_comments(line: &mut Variation) -> &mut Vec<String> {
    let Some(annotated) = line.moves.last_mut() else { return &mut line.comments };
    match annotated.variations.last_mut() {
        Some(variation) => &mut variation.after,
        None => &mut annotated.comments,
    }
}

/// Keeps the end of a game that cannot be played, from its first word on.
fn keep_as_comments(line: &mut Variation, first: &str, rest: &mut slice::Iter<'_, (Token, usize)>) {
    let comments = last_comments(line);
    let mut words = vec![first.to_owned()];
    for (token, _) in rest {
        match token {
            Token::Word(text) => words.push(text.to_string()),
            Token::Pass => words.push("--".into()),
            Token::Nag(glyph) => words.push(format!("${}", glyph.nag(Color::White))),
            Token::Open => words.push("(".into()),
            Token::Close => words.push(")".into()),
            Token::Comment(text) => {
                comments.extend([std::mem::take(&mut words).join(" "), text.clone()]);
            }
            Token::Number(_) | Token::Result(_) | Token::Filler => {}
        }
    }
    comments.push(words.join(" "));
    comments.retain(|comment| !comment.is_empty());
}

/// Whether an illegal move puts a king in the centre, and at most the other king follows it.
fn is_result_signal(text: &str, rest: &[(Token, usize)]) -> bool {
    let is_centring = |text: &str| {
        let text = text.trim_end_matches(['+', '#']);
        text.starts_with('K')
            && ["d4", "d5", "e4", "e5"].iter().any(|square| text.ends_with(square))
    };
    let mut later = rest
        .iter()
        .filter_map(|(token, _)| if let Token::Word(text) = token { Some(text) } else { None });
    is_centring(text) && later.next().is_none_or(|text| is_centring(text)) && later.next().is_none()
}

/// Whether it would be a move with an English letter in place of its first or its last.
fn has_foreign_letter(text: &str) -> bool {
    let is_foreign = |c: char| c.is_uppercase() && !"KQRBNPO".contains(c);
    let piece =
        text.strip_prefix(is_foreign).map(|rest| format!("N{}", rest.trim_start_matches('р')));
    let promotion =
        text.trim_end_matches(['+', '#']).strip_suffix(is_foreign).map(|rest| format!("{rest}Q"));
    piece.into_iter().chain(promotion).any(|text| looks_like_move(&text))
}
