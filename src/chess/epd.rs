//! Extended Position Description: a position with best moves (`bm`), moves to avoid (`am`) or a
//! mate (`dm`).

use crate::chess::{
    board::{Move, Position},
    game::{is_dash, move_words, parse_move},
    text::{excerpt, first_word},
};

#[derive(Debug, Default)]
pub struct Problem {
    pub id: Option<String>,
    pub position: Position,
    pub best: Vec<Move>,
    pub avoid: Vec<Move>,
    /// In moves; negative if the side to move is mated.
    pub mate: Option<i32>,
}

struct Operation {
    /// In lower case.
    code: String,
    /// Without quotes and escapes.
    operand: String,
}

impl Problem {
    pub fn parse(line: &str) -> Result<Self, String> {
        let line = plain(line);
        let (mut fields, mut rest) = (Vec::new(), line.trim());
        // A whole FEN has two counters after the four fields.
        while !rest.is_empty() && fields.len() < 6 {
            let field = rest.split([' ', ';']).next().unwrap_or_default();
            if field.is_empty() || fields.len() >= 4 && field.parse::<u32>().is_err() {
                break;
            }
            fields.push(field);
            rest = rest[field.len()..].trim_start();
        }
        let operations = operations(rest)?;
        let operand =
            |code: &str| operations.iter().find(|one| one.code == code).map(|one| &*one.operand);
        let counter = |code: &str, place: usize, usual| {
            operand(code).or(fields.get(place).copied()).unwrap_or(usual)
        };
        let counters = if fields.len() < 4 {
            vec![]
        } else {
            vec![counter("hmvc", 4, "0"), counter("fmvn", 5, "1")]
        };
        let fen = [&fields[..fields.len().min(4)], &counters].concat().join(" ");
        let position = fen.parse().map_err(|error| format!("bad FEN: {error}"))?;
        let mut problem = Self { position, ..Self::default() };
        operations.iter().try_for_each(|operation| problem.apply(operation))?;
        Ok(problem)
    }

    fn apply(&mut self, Operation { code, operand }: &Operation) -> Result<(), String> {
        let read =
            |word| parse_move(&self.position, word).map_err(|error| format!("{code}: {error}"));
        let moves = || move_words(operand).map(read).collect::<Result<Vec<Move>, String>>();
        match &**code {
            "id" => self.id = Some(operand.clone()),
            "dm" | "bm" if code == "dm" || operand.starts_with('#') => {
                let moves = operand.trim_start_matches('#').parse::<i16>();
                let moves = moves.map_err(|_| {
                    format!("'{}' is not a number of moves to mate", excerpt(operand))
                })?;
                self.mate = Some(moves.into());
            }
            "bm" => self.best = moves()?,
            "am" => self.avoid = moves()?,
            _ => {}
        }
        Ok(())
    }
}

/// Without the spaces, dashes and quotes of word processors and web pages, except in quoted text.
fn plain(line: &str) -> String {
    let mut text = String::new();
    let (mut opening, mut previous) = (None, ' ');
    for c in line.chars() {
        let is_quote = match c {
            '"' => previous != '\\',
            '“' | '”' | '„' => opening != Some('"'),
            _ => false,
        };
        match c {
            _ if is_quote => {
                opening = opening.xor(Some(c));
                text.push('"');
            }
            _ if opening.is_some() => text.push(c),
            '\u{200b}' => {}
            _ if c.is_whitespace() => text.push(' '),
            _ if is_dash(c) => text.push('-'),
            _ => text.push(c),
        }
        previous = if previous == '\\' { ' ' } else { c };
    }
    text
}

fn operations(text: &str) -> Result<Vec<Operation>, String> {
    let (mut texts, mut current, mut in_quotes) = (Vec::new(), String::new(), false);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if in_quotes => {
                current.push(chars.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(c))
            }
            '"' => in_quotes = !in_quotes,
            ';' if !in_quotes => texts.push(std::mem::take(&mut current)),
            _ => current.push(c),
        }
    }
    if in_quotes {
        return Err("a quote is never closed".into());
    }
    texts.push(current);
    let operation = |text: &String| {
        let (code, operand) = first_word(text.trim());
        Operation { code: code.to_ascii_lowercase(), operand: operand.into() }
    };
    Ok(texts.iter().map(operation).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(operations: &str) -> Result<Problem, String> {
        Problem::parse(&format!("7k/8/6K1/8/8/8/8/R7 w - - {operations}"))
    }

    #[test]
    fn a_line_from_a_web_page_is_read() {
        let line = "7k/8/6K1/8/8/8/8/R7 w – − bm Ra8#; id “a;b”;".replace(' ', "\u{a0}");
        let problem = Problem::parse(&line).unwrap();
        assert_eq!((problem.best.len(), problem.id.as_deref()), (1, Some("a;b")));
    }

    #[test]
    fn counters_empty_lists_and_quotes_are_read_as_the_standard_says() {
        assert!(read("hmvc 99; fmvn 90;").unwrap().position.to_string().ends_with(" 99 90"));
        assert!(read("7 8 bm Ra8").unwrap().position.to_string().ends_with(" 7 8"));
        for operations in
            [r#"am; bm Ra8#; id "a \"b\"";"#, r#"c0 "one \" ; two"; bm Ra8#; id "a \"b\"""#]
        {
            let problem = read(operations).unwrap();
            assert_eq!((problem.best.len(), problem.id.as_deref()), (1, Some("a \"b\"")));
        }
        assert!(read(r#"c0 "open; bm Ra8;"#).unwrap_err().contains("never closed"));
        assert!(read(r#"bm Ra8# id "x";"#).unwrap_err().contains("'id' is not a move"));
    }
}
