//! Checks a raw game move by move.

use std::slice;

use super::{
    AnnotatedMove, BadGame, GameResult, Problem, RawGame, Record, Variation,
    lexer::{self, Token},
};
use crate::{
    board::{Move, Position},
    game::{parse_move, san::move_label},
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
        let line = self.line(&mut self.tokens.iter(), start.clone(), 0)?;
        let (result, warning) = self.settle_result();
        Ok(Record { tags: self.tags.clone(), start, chess960, line, result, warning })
    }

    fn start(&self) -> Result<(Position, bool), Problem> {
        let variant = self.tags.get("Variant").unwrap_or_default();
        let plain: String = variant.to_lowercase().matches(char::is_alphanumeric).collect();
        let declared_960 = match plain.as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "odds" => false,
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

    fn settle_result(&self) -> (GameResult, Option<String>) {
        let known = |result: &GameResult| *result != GameResult::Unknown;
        let tagged = self.tags.get("Result").and_then(lexer::result).map(|(result, _)| result);
        match (tagged.filter(known), self.result.filter(known)) {
            (Some(tagged), Some(written)) if tagged != written => {
                let (game, line) = (self.number, self.first_line);
                let (tag, end) = (tagged.text(), written.text());
                let warning = format!(
                    "game {game}, line {line}: the Result tag says {tag} but the moves end with \
                     {end}; the tag is kept"
                );
                (tagged, Some(warning))
            }
            (tagged, written) => (tagged.or(written).unwrap_or_default(), None),
        }
    }

    fn line(
        &self,
        tokens: &mut slice::Iter<'_, (Token, usize)>,
        mut position: Position,
        depth: usize,
    ) -> Result<Variation, BadGame> {
        let mut line = Variation::default();
        let mut undo = None;
        while let Some(&(ref token, at)) = tokens.next() {
            let syntax = |problem| self.error_at(at, Problem::Syntax(problem));
            match (token, line.moves.last_mut().zip(undo)) {
                (Token::Word(text), _) => {
                    let mv = parse_move(&position, text).map_err(|error| {
                        self.error_at(at, Problem::Move(move_label(&position), error))
                    })?;
                    undo = Some(position.make(mv));
                    line.moves.push(AnnotatedMove::new(mv));
                }
                (Token::Pass, _) if depth == 0 || position.in_check() => {
                    return Err(self.error_at(at, Problem::NullMove(move_label(&position))));
                }
                (Token::Pass, _) => {
                    undo = Some(position.make_null());
                    line.moves.push(AnnotatedMove::new(Move::NONE));
                }
                (Token::Comment(text), Some((node, _))) => node.comments.push(text.clone()),
                (Token::Comment(text), None) => line.comments.push(text.clone()),
                (Token::Nag(nag), Some((node, _))) => node.nags.push(*nag),
                (Token::Open, _) if depth == MAX_NESTING => return Err(syntax(TOO_DEEP)),
                (Token::Open, Some((node, undo))) => {
                    let mut before = position.clone();
                    match node.mv {
                        Move::NONE => before.unmake_null(undo),
                        mv => before.unmake(mv, undo),
                    }
                    node.variations.push(self.line(tokens, before, depth + 1)?);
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
