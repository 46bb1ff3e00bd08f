//! Reads a personality file, and says exactly where it is wrong.

use std::{collections::HashSet, io::Read, ops::RangeInclusive};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{FORMAT, NEWEST_FORMAT, PersonalityError};
use crate::{
    chess::{
        board::{Color, Position},
        game::{is_dash, move_words, parse_move},
        text::{Decoder, TextError, excerpt, printable},
    },
    engine::persona::{
        Favourite, HABITS, Habit, MAX_RATING, MAX_WEIGHT, MIN_RATING, Occasion, Origin,
        Personality, Style, TRAITS, occasion::Mentions,
    },
};

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_NAME: usize = 60;
const MAX_TEXT: usize = 500;
const MAX_OPENING_PLIES: usize = 80;

type Parsed<T = ()> = Result<T, PersonalityError>;

pub fn read(source: impl Read) -> Parsed<Personality> {
    let text = Decoder::new(source).read_all(MAX_BYTES).map_err(|error| {
        PersonalityError(match error.downcast() {
            // No flag names a personality's encoding.
            Ok(TextError::Mixed { .. } | TextError::NotAllIn(_)) => {
                "it mixes encodings: save all of it as UTF-8".into()
            }
            Ok(cause) => cause.to_string(),
            Err(error) => error.to_string(),
        })
    })?;
    parse(&text.ok_or(PersonalityError("a personality file is at most 1 MB".into()))?)
}

pub fn parse(text: &str) -> Parsed<Personality> {
    let text = normalised(text);
    let table = DeTable::parse(&text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let (number, line) = line_at(&text, start);
        let cause = typographic_cause(line).unwrap_or_else(|| error.message().into());
        PersonalityError(printable(&format!(
            "line {number}: {cause} in '{}'",
            excerpt(line.trim())
        )))
    })?;
    let fields = fields(&text, "", table.get_ref())?;
    let required = |key| {
        fields
            .iter()
            .find(|field| field.key == key)
            .ok_or_else(|| PersonalityError(format!("the key '{key}' is missing")))
    };
    let format = required("format")
        .map_err(|error| PersonalityError(format!("{error}: begin with 'format = {FORMAT}'")))?;
    let version = format.whole(1..=i64::MAX)?;
    if version > NEWEST_FORMAT {
        return Err(format.error(format!(
            "this version of Understudy reads format {NEWEST_FORMAT}; the file needs a newer one"
        )));
    }
    if let Some(face) = required("face").ok().filter(|_| version < NEWEST_FORMAT) {
        return Err(face.error(format!("a face needs 'format = {NEWEST_FORMAT}'")));
    }
    let mut personality = Personality { description: String::new(), ..Personality::default() };
    fields.iter().try_for_each(|field| field.read_into(&mut personality))?;
    required("name")?;
    for line in personality.lines.values_mut().flatten().filter(|_| version == 1) {
        *line = Mentions::from_format_1(line);
    }
    Ok(personality)
}

/// With one kind of line ending and of space, and without a title or a web page's code fence.
pub(super) fn normalised(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let mut is_above = true;
    let lines = text.split('\n').map(|line| {
        let is_setting = ["format", "name", "description", "skill", "rating"]
            .iter()
            .any(|key| line.trim().to_lowercase().split([' ', ':']).next() == Some(key));
        is_above &= !is_setting && !line.contains('=') && !line.trim().starts_with('[')
            || line.trim().starts_with('#');
        if is_above || line.starts_with("```") { "" } else { line }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// What a word processor has done to a line that is not TOML, if that is why.
fn typographic_cause(line: &str) -> Option<String> {
    let is_curly = |c| matches!(c, '“' | '”' | '„' | '‘' | '’' | '«' | '»');
    let mut open_quote = None;
    let mut last = ' ';
    for c in line.chars() {
        match open_quote {
            Some(quote) if c == quote && last != '\\' => open_quote = None,
            Some(_) => {}
            None if c == '#' => break,
            None if matches!(c, '"' | '\'') => open_quote = Some(c),
            None if is_curly(c) => {
                return Some(format!("write a straight quote (\") for the curly {c}"));
            }
            None if c != '-' && is_dash(c) => {
                return Some(format!("write a plain minus (-) for the {c}"));
            }
            None if c.is_whitespace() && !c.is_ascii() || c == '\u{200b}' => {
                return Some(format!(
                    "write a plain space for the character U+{:04X}",
                    u32::from(c)
                ));
            }
            None => {}
        }
        last = c;
    }
    let closing = line.trim_end_matches([',', ']', ' ']).chars().last().filter(|&c| is_curly(c));
    open_quote.and(closing).map(|c| format!("write a straight quote (\") for the curly {c}"))
}

pub(super) fn line_at(text: &str, offset: usize) -> (usize, &str) {
    let index =
        text.as_bytes()[..offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count();
    (index + 1, text.split('\n').nth(index).unwrap_or_default())
}

struct Field<'a> {
    text: &'a str,
    /// As written.
    spelling: &'a str,
    /// In lower case.
    key: String,
    path: String,
    value: &'a Spanned<DeValue<'a>>,
}

/// The keys of a table, in the order of the file.
fn fields<'a>(text: &'a str, parent: &str, table: &'a DeTable<'a>) -> Parsed<Vec<Field<'a>>> {
    let field = |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| {
        let spelling: &str = key.get_ref();
        Field {
            text,
            spelling,
            key: spelling.to_lowercase(),
            path: format!("{parent}{}", excerpt(spelling)),
            value,
        }
    };
    let mut fields: Vec<Field> = table.iter().map(field).collect();
    fields.sort_by_key(|field| field.value.span().start);
    let mut seen = HashSet::new();
    // In a line of moves case matters: `bxc3` is not `Bxc3`.
    match fields.iter().find(|field| !field.key.contains(' ') && !seen.insert(&field.key)) {
        Some(field) => Err(field.error("this key is given twice")),
        None => Ok(fields),
    }
}

impl<'a> Field<'a> {
    fn error(&self, problem: impl std::fmt::Display) -> PersonalityError {
        PersonalityError(format!(
            "line {}, key '{}': {problem}",
            line_at(self.text, self.value.span().start).0,
            self.path
        ))
    }

    fn unknown<'k>(&self, known: impl IntoIterator<Item = &'k str>) -> PersonalityError {
        self.error(format!(
            "unknown key; choose from {}",
            known.into_iter().collect::<Vec<_>>().join(", ")
        ))
    }

    fn table(&self) -> Parsed<Vec<Self>> {
        let table =
            self.value.get_ref().as_table().ok_or_else(|| self.error("expected a table"))?;
        fields(self.text, &format!("{}.", self.path), table)
    }

    fn integer(&self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn whole(&self, range: RangeInclusive<i64>) -> Parsed<i64> {
        let end =
            if *range.end() == i64::MAX { "up".into() } else { format!("to {}", range.end()) };
        self.integer().filter(|value| range.contains(value)).ok_or_else(|| {
            self.error(format!("expected a whole number from {} {end}", range.start()))
        })
    }

    fn number(&self, range: RangeInclusive<f32>) -> Parsed<f32> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        let number = self.integer().map(|value| value as f32).or_else(float);
        number.filter(|value| range.contains(value)).ok_or_else(|| {
            self.error(format!("expected a number from {} to {}", range.start(), range.end()))
        })
    }

    /// On one line, and printable.
    fn string(&self, longest: usize) -> Parsed<String> {
        let text =
            self.value.get_ref().as_str().ok_or_else(|| self.error("expected text in quotes"))?;
        let text = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.chars().count() > longest {
            Err(self.error(format!("the text is longer than {longest} characters")))
        } else {
            Ok(text)
        }
    }

    fn phrase(&self, longest: usize) -> Parsed<String> {
        Some(self.string(longest)?)
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.error("the text is empty"))
    }

    fn read_into(&self, personality: &mut Personality) -> Parsed {
        match &*self.key {
            "format" => {}
            "name" => personality.name = self.phrase(MAX_NAME)?,
            "description" => personality.description = self.string(MAX_TEXT)?,
            "plays" => personality.plays = self.string(MAX_TEXT)?,
            "how_to_beat" => personality.how_to_beat = self.string(MAX_TEXT)?,
            "face" => {
                let face = self.string(MAX_TEXT)?.parse();
                personality.face = Some(face.map_err(|error| self.error(error))?);
            }
            "skill" => personality.skill = self.whole(1..=10)? as u8,
            "rating" => {
                personality.rating = Some(self.whole(MIN_RATING.into()..=MAX_RATING.into())? as u32)
            }
            "habits" => {
                personality.habits = self.table()?.iter().map(Self::habit).collect::<Parsed<_>>()?
            }
            "favourites" => {
                self.table()?.iter().try_for_each(|field| field.read_favourites(personality))?
            }
            "learned" => personality.origin = Some(self.origin()?),
            "style" => personality.style = self.weights()?,
            "steering" => personality.steering = self.weights()?,
            "openings" => {
                self.table()?.iter().try_for_each(|field| field.read_openings(personality))?
            }
            "lines" => self.table()?.iter().try_for_each(|field| field.read_lines(personality))?,
            _ => {
                return Err(self.unknown([
                    "format",
                    "name",
                    "description",
                    "plays",
                    "how_to_beat",
                    "face",
                    "skill",
                    "rating",
                    "learned",
                    "habits",
                    "style",
                    "steering",
                    "favourites",
                    "openings",
                    "lines",
                ]));
            }
        }
        Ok(())
    }

    fn origin(&self) -> Parsed<Origin> {
        let mut origin = Origin { games: 0, games_by_side: [0; 2], rating: 0, amplified: 1.0 };
        for field in self.table()? {
            match &*field.key {
                "games" => origin.games = field.whole(0..=u32::MAX.into())? as u32,
                "white_games" => origin.games_by_side[0] = field.whole(0..=u32::MAX.into())? as u32,
                "black_games" => origin.games_by_side[1] = field.whole(0..=u32::MAX.into())? as u32,
                "rating" => origin.rating = field.whole(0..=4000)? as u32,
                "amplified" => origin.amplified = field.number(0.1..=100.0)?,
                _ => {
                    return Err(field.unknown([
                        "games",
                        "white_games",
                        "black_games",
                        "rating",
                        "amplified",
                    ]));
                }
            }
        }
        Ok(origin)
    }

    fn weights(&self) -> Parsed<Style> {
        let mut style = Style::PLAIN;
        for field in self.table()? {
            let index = TRAITS.iter().position(|named| named.key == field.key);
            let index = index.ok_or_else(|| field.unknown(TRAITS.iter().map(|named| named.key)))?;
            style.0[index] = field.number(-MAX_WEIGHT..=MAX_WEIGHT)?;
        }
        Ok(style)
    }

    fn habit(&self) -> Parsed<Habit> {
        let index = HABITS.iter().position(|&(key, _)| key == self.key);
        let index = index.ok_or_else(|| self.unknown(HABITS.map(|(key, _)| key)))?;
        Ok(Habit { index, ratio: self.number(0.01..=100.0)? })
    }

    fn side(&self) -> Parsed<Color> {
        match &*self.key {
            "white" => Ok(Color::White),
            "black" => Ok(Color::Black),
            _ => Err(self.unknown(["white", "black"])),
        }
    }

    fn read_favourites(&self, personality: &mut Personality) -> Parsed {
        let side = self.side()?;
        for field in self.table()? {
            let favourite = Favourite::parse(side, field.spelling).ok_or_else(|| {
                field.error(
                    "expected a move such as Nd2, Nb1d2 or Pe4xd5, alone or followed by \
                     such as 'after g2g3' or 'with pawns d4 e3 f2'",
                )
            })?;
            personality.favourites.0.insert(favourite, field.number(-MAX_WEIGHT..=MAX_WEIGHT)?);
        }
        Ok(())
    }

    fn read_openings(&self, personality: &mut Personality) -> Parsed {
        let side = self.side()?;
        let start = Position::default();
        for field in self.table()? {
            let (mut position, mut line) = (start.clone(), Vec::new());
            for word in move_words(field.spelling) {
                if line.len() == MAX_OPENING_PLIES {
                    return Err(
                        field.error(format!("a line has at most {MAX_OPENING_PLIES} half-moves"))
                    );
                }
                let mv = parse_move(&position, word).map_err(|error| field.error(error))?;
                position.make(mv);
                line.push(mv);
            }
            if line.len() <= side.index() {
                return Err(field.error(format!("the line has no move for {side}")));
            }
            personality.repertoire.add(side, line, field.whole(1..=1_000_000)? as u32);
        }
        Ok(())
    }

    fn read_lines(&self, personality: &mut Personality) -> Parsed {
        let occasion = Occasion::ALL
            .into_iter()
            .find(|occasion| occasion.key() == self.key)
            .ok_or_else(|| self.unknown(Occasion::ALL.map(Occasion::key)))?;
        let values =
            self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |array| array);
        let line = |value| {
            Field { value, key: String::new(), path: self.path.clone(), ..*self }.phrase(MAX_TEXT)
        };
        personality.lines.insert(occasion, values.iter().map(line).collect::<Parsed<_>>()?);
        Ok(())
    }
}
