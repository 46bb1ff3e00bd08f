//! Changes a personality file's text. All else in it stays as it is, since people edit these.

use toml::de::DeTable;

use super::{
    NEWEST_FORMAT, PersonalityError, parse,
    reader::{line_at, normalised},
};
use crate::engine::persona::{Face, Personality, occasion::Mentions};

/// The text with this face, and with the format that a face needs.
pub fn with_face(text: &str, face: Face) -> Result<String, PersonalityError> {
    let wanted = Personality { face: Some(face), ..parse(text)? };
    // The placeholders of later formats were plain text in the first, and must stay so.
    [text.into(), Mentions::from_format_1(text)]
        .iter()
        .filter_map(|text| edited(text, face))
        .find(|text| parse(text).is_ok_and(|read| read == wanted))
        .ok_or(PersonalityError(format!("give it 'format = {NEWEST_FORMAT}' in an editor first")))
}

fn edited(text: &str, face: Face) -> Option<String> {
    let plain = normalised(text);
    let table = DeTable::parse(&plain).ok()?;
    let ending = ["\r\n", "\r"].into_iter().find(|&ending| text.contains(ending)).unwrap_or("\n");
    // Both texts have the same lines and columns.
    let ends = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    let starts = Vec::from_iter([0].into_iter().chain(ends.map(|(at, _)| at + 1)));
    let in_text = |offset: usize| {
        let start = starts[line_at(&plain, offset).0 - 1];
        let column = plain[..offset].chars().rev().take_while(|&c| c != '\n').count();
        start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    let span_of = |wanted: &str| {
        let mut fields = table.get_ref().iter();
        let (_, value) = fields.find(|(key, _)| key.get_ref().eq_ignore_ascii_case(wanted))?;
        Some(in_text(value.span().start)..in_text(value.span().end))
    };
    let mut text = text.to_owned();
    if let Some(old) = span_of("face") {
        text.replace_range(old, &format!("\"{face}\""));
    } else {
        let format = span_of("format")?;
        let end =
            text[format.end..].find(['\r', '\n']).map_or(text.len(), |rest| format.end + rest);
        text.insert_str(end, &format!("{ending}face = \"{face}\""));
        text.replace_range(format, &NEWEST_FORMAT.to_string());
    }
    Some(text)
}
