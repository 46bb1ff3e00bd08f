//! Recognises the token at the start of some text.

use arrayvec::ArrayString;

use super::{GameResult, symbols::Glyph};
use crate::chess::{
    board::Color,
    game::{is_dash, looks_like_move},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// What should be a move. Anything longer is cut short, and is no move either way.
    Word(ArrayString<24>),
    Pass,
    Nag(Glyph),
    Comment(String),
    Open,
    Close,
    Number(u32),
    Result(GameResult),
    /// Dots, and marks that add nothing to the move before them.
    Filler,
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{1a}' | '\u{200b}')
}

/// The name, value and length of the tag pair that starts the text.
pub(super) fn tag(text: &str) -> Option<(&str, String, usize)> {
    let line = text.split('\n').next()?;
    let inside = line.strip_prefix('[')?.trim_start();
    let name_length = inside.find(|c: char| !c.is_alphanumeric() && !"_-+#=:".contains(c))?;
    let (name, rest) = inside.split_at(name_length);
    let quoted = rest.trim_start().strip_prefix(['"', '“', '”', '„'])?;
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next() {
        // Programs forget to escape quotes, so only a quote before `]` ends the value.
        if (c == '"' || matches!(c, '“' | '”') && !chars.as_str().contains('"'))
            && let Some(after) = chars.as_str().trim_start().strip_prefix(']')
        {
            return (!name.is_empty()).then_some((name, value, line.len() - after.len()));
        }
        let rest = chars.as_str();
        let is_escape = c == '\\' && rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]";
        value.push(if is_escape { chars.next()? } else { c });
    }
    None
}

/// The length of a pair of brackets with nothing in them, if it starts the text.
pub(super) fn empty_tag(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('[')?.trim_start_matches([' ', '"']).strip_prefix(']')?;
    Some(text.len() - rest.len())
}

/// Whether a tag pair starts the text, sound or not.
pub(super) fn is_tag(text: &str) -> bool {
    opens_tag(text) || tag(text).is_some()
}

/// Whether the text starts as a tag pair does, even if it goes wrong later.
pub(super) fn opens_tag(text: &str) -> bool {
    let line = text.split('\n').next().unwrap_or_default();
    let name = line.strip_prefix('[').and_then(|rest| rest.split_whitespace().next());
    name.is_some_and(|name| {
        line.contains('"') || ["Event", "White", "Black", "FEN", "Variant"].contains(&name)
    })
}

/// The token that starts some movetext, and its length. Comments are the caller's business.
pub(super) fn token(text: &str) -> (Token, usize) {
    let first = text.chars().next().unwrap_or_default();
    let run = |of: fn(char) -> bool| text.find(|c| !of(c)).unwrap_or(text.len());
    if let Some((result, length)) = result(text) {
        return (Token::Result(result), length);
    }
    if matches!(first, 'O' | 'o' | '0')
        && let Some(length) = ["O-O-O", "O-O"].iter().find_map(|form| spelled(text, form))
    {
        let marks = text[length..].len() - text[length..].trim_start_matches(['+', '#']).len();
        return (word(&text[..length]), length + marks);
    }
    match first {
        '(' if text.starts_with("(=)") => (Token::Comment("(=)".into()), 3),
        '(' if text.starts_with("(e.p.)") => (Token::Filler, 6),
        '(' => (Token::Open, 1),
        ')' => (Token::Close, 1),
        '.' | '…' => (Token::Filler, first.len_utf8()),
        '!' | '?' => symbol(&text[..run(|c| matches!(c, '!' | '?'))]),
        '$' => {
            let end = text[1..].find(|c: char| !c.is_ascii_digit()).map_or(text.len(), |at| at + 1);
            let nag = text[1..end].parse().map(Glyph::Plain);
            (nag.map_or_else(|_| word(&text[..end]), Token::Nag), end)
        }
        '0'..='9' if first != '0' || text.starts_with("0.") => {
            let length = run(|c| c.is_ascii_digit());
            (Token::Number(text[..length].parse().unwrap_or(u32::MAX)), length)
        }
        _ => word_or_symbol(text),
    }
}

fn word_or_symbol(text: &str) -> (Token, usize) {
    let ends_word = |c: char| is_space(c) || "{}()[];$!?*".contains(c);
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    let whole = &text[..end.map_or(text.len(), |(at, _)| at)];
    if !whole.starts_with(is_piece_or_file) {
        // A symbol may be written against the next one, or against a move, as in `⌓12.Nf3`.
        return match (symbol(whole), Glyph::starting(whole)) {
            ((Token::Word(_) | Token::Comment(_), _), Some((glyph, length))) => {
                (Token::Nag(glyph), length)
            }
            (token, _) => token,
        };
    }
    // So may one that follows the move, as in `Nf3+-` and `Nf3+→`.
    let mv = whole.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    for (at, _) in whole.char_indices().filter(|&(at, _)| !mv.is_empty() && at >= mv.len()) {
        if Glyph::starting(&whole[at..]).is_some() {
            return (symbol(&whole[..at]).0, at);
        }
    }
    if let Some(mv) = whole.strip_suffix('N').filter(|mv| is_before_novelty(mv)) {
        return (word(mv), mv.len());
    }
    let promotion =
        ["(Q)", "(R)", "(B)", "(N)", " =Q", " =R", " =B", " =N", " = Q", " = R", " = B", " = N"]
            .into_iter()
            .filter(|_| whole.ends_with(['1', '8']) && whole.starts_with(char::is_lowercase))
            .find(|form| {
                text[whole.len()..]
                    .strip_prefix(form)
                    .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            });
    symbol(&text[..whole.len() + promotion.map_or(0, str::len)])
}

fn is_piece_or_file(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, 'Δ' | 'ʘ') || ('♔'..='♟').contains(&c)
}

/// Whether an `N` after this text marks a novelty, and not a promotion.
fn is_before_novelty(text: &str) -> bool {
    text.ends_with(|c| matches!(c, '2'..='7' | '+')) && looks_like_move(text)
}

fn symbol(text: &str) -> (Token, usize) {
    let is_sign =
        |c: char| !c.is_ascii() && !c.is_alphanumeric() && !is_dash(c) && !is_piece_or_file(c);
    let token = match text {
        "--" | "––" | "<>" | "Z0" | "z0" | "0000" | "@@@@" | "null" | "pass" => Token::Pass,
        "+" | "++" | "#" | "†" | "‡" | "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" => {
            Token::Filler
        }
        _ if let Some(glyph) = Glyph::of(text) => Token::Nag(glyph),
        // Books have more signs than there are NAGs.
        _ if text.chars().all(is_sign) => Token::Comment(text.into()),
        _ => word(text),
    };
    (token, text.len())
}

fn word(text: &str) -> Token {
    Token::Word(ArrayString::from(&text[..text.floor_char_boundary(24)]).unwrap_or_default())
}

/// The result that starts the text, and its length.
fn result(text: &str) -> Option<(GameResult, usize)> {
    if !text.starts_with(['*', '0', '1', '½']) {
        return None;
    }
    let forms = [
        ("*", GameResult::Unknown),
        ("1-0", GameResult::Win(Color::White)),
        ("0-1", GameResult::Win(Color::Black)),
        ("1/2-1/2", GameResult::Draw),
        ("½-½", GameResult::Draw),
        ("0.5-0.5", GameResult::Draw),
        ("1/2", GameResult::Draw),
    ];
    forms.into_iter().find_map(|(form, result)| Some((result, spelled(text, form)?)))
}

/// The result in a tag's value, if that is one of PGN's, perhaps with a remark after it.
pub(super) fn tagged_result(text: &str) -> Option<GameResult> {
    let (result, length) = result(text)?;
    (!text[length..].starts_with(['-', '/'])).then_some(result)
}

/// The length of `form` at the start of the text, where `-` is any dash with any spaces round
/// it, and `O` is also a zero.
fn spelled(text: &str, form: &str) -> Option<usize> {
    let mut rest = text;
    for expected in form.chars() {
        rest = match expected {
            '-' => rest.trim_start_matches(' ').strip_prefix(is_dash)?.trim_start_matches(' '),
            'O' => rest.strip_prefix(['O', 'o', '0'])?,
            _ => rest.strip_prefix(expected)?,
        };
    }
    Some(text.len() - rest.len())
}

/// Whether a line outside any game is prose, such as a title, and not the start of movetext.
pub(super) fn is_prose(line: &str) -> bool {
    let (mut moves, mut others) = (0, 0);
    let (mut numbered, mut opens_with_move) = (false, false);
    let mut rest = line.split(['{', ';', '[']).next().unwrap_or_default().trim_matches(is_space);
    while !rest.is_empty() {
        let (token, length) = token(rest);
        match token {
            Token::Number(_) => numbered |= moves + others == 0,
            Token::Word(text) if looks_like_move(&text) => {
                opens_with_move |= moves + others == 0;
                moves += 1;
            }
            Token::Word(_) => others += 1,
            _ => {}
        }
        rest = rest[length..].trim_start_matches(is_space);
    }
    let is_lone_number = others == 0 && line.trim() == "1.";
    let is_movetext = moves >= 4
        || numbered && opens_with_move
        || (numbered || opens_with_move) && moves > 0 && moves >= others;
    !is_movetext && !is_lone_number
}
