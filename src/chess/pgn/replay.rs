//! Checks a raw game move by move.

use std::slice;

use super::{
    AnnotatedMove, BadGame, GameResult, Problem, RawGame, Record, Variation,
    lexer::{self, Token},
};
use crate::chess::{
    board::{Move, Position},
    game::{MoveError, looks_like_move, move_label, parse_move},
    text::excerpt,
};

const MAX_NESTING: usize = 100;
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
        let result = self.settle_result(&mut doubts);
        let mut record =
            Record { tags: self.tags.clone(), start, chess960, line, result, warnings: Vec::new() };
        if self.is_cut_off && self.tags.get("Result").is_some() && record.game().outcome().is_none()
        {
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
        let plain: String = variant.to_lowercase().matches(char::is_alphanumeric).collect();
        let declared_960 = match plain.as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "odds"
            | "oddschess" | "handicap" | "standardchess" | "normalchess" | "orthodox" => false,
            "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom"
            | "fischerrandomchess" | "freestyle" => true,
            _ => return Err(Problem::Variant(excerpt(variant))),
        };
        let start = match self.tags.get("FEN").filter(|fen| !fen.is_empty()) {
            Some(fen) => fen.parse()?,
            None => Position::default(),
        };
        let chess960 = declared_960 || start.needs_chess960();
        Ok((start, chess960))
    }

    fn settle_result(&self, doubts: &mut Vec<String>) -> GameResult {
        let known = |result: &GameResult| *result != GameResult::Unknown;
        let tagged =
            self.tags.get("Result").filter(|tag| lexer::is_result(tag)).and_then(lexer::result);
        let (tagged, written) =
            (tagged.map(|(result, _)| result).filter(known), self.result.filter(known));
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
                            doubts.push(format!("{} {text} is illegal and is left out: a sensor board signals the result with the kings", label()));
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
                (Token::Pass, _) if depth == 0 => {
                    doubts.push(format!(
                        "move {} is a null move, so the game is read only that far",
                        move_label(&position)
                    ));
                    return Ok(line);
                }
                (Token::Pass, _) if position.in_check() => {
                    return Err(self.error_at(at, Problem::NullMove(move_label(&position))));
                }
                (Token::Pass, _) => {
                    undo = Some(position.make_null());
                    line.moves.push(AnnotatedMove::new(Move::NONE));
                }
                (Token::Comment(text), Some((annotated, _))) => {
                    annotated.comments.push(text.clone())
                }
                (Token::Comment(text), None) => line.comments.push(text.clone()),
                (Token::Nag(nag), Some((annotated, _))) => annotated.nags.push(*nag),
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
