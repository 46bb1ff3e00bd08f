//! Lines of limited length from a stream in any common encoding.

use std::io::{self, BufRead, Read};

use encoding_rs::WINDOWS_1252;

use super::Decoder;

/// A reader passes over this much that it cannot use before it gives the stream up.
pub const MAX_SKIPPED_BYTES: usize = 8 << 20;

pub enum TypedLine {
    Whole(String),
    /// Its start. The rest has been skipped.
    TooLong(String),
}

/// The next line of a dialogue, without waiting for any later one. `None` at the end of input.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<TypedLine>> {
    let mut bytes = Vec::new();
    if input.take(limit as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    // One line is too little to guess from, and clients that do not send UTF-8 send Latin-1.
    let text = str::from_utf8(&bytes).map_or_else(|_| WINDOWS_1252.decode(&bytes).0, Into::into);
    let text = text.trim_start_matches('\u{feff}').into();
    if bytes.len() <= limit || bytes.ends_with(b"\n") {
        return Ok(Some(TypedLine::Whole(text)));
    }
    input.skip_until(b'\n')?;
    Ok(Some(TypedLine::TooLong(text)))
}

/// A line longer than `limit` bytes is an error, and the lines after it still come.
pub fn lines(source: impl Read, limit: usize) -> impl Iterator<Item = io::Result<String>> {
    let (mut decoder, mut text, mut start) = (Some(Decoder::new(source)), String::new(), 0);
    std::iter::from_fn(move || {
        let (mut is_too_long, mut skipped) = (false, 0);
        loop {
            let end = text[start..].find('\n').map(|length| start + length);
            let Some(reader) = decoder.as_mut().filter(|_| end.is_none()) else {
                let end = end.or((start < text.len() || is_too_long).then_some(text.len()))?;
                let line = &text[std::mem::replace(&mut start, text.len().min(end + 1))..end];
                return Some(match is_too_long || line.len() > limit {
                    true => Err(io::Error::other(format!(
                        "the line is longer than the limit of {} KB",
                        limit >> 10
                    ))),
                    false => Ok(line.into()),
                });
            };
            is_too_long |= text.len() - start > limit;
            skipped += if is_too_long { text.len() - start } else { 0 };
            if skipped > MAX_SKIPPED_BYTES {
                (decoder, text, start) = (None, String::new(), 0);
                return Some(Err(io::Error::other(
                    "a line goes on for more than 8 MB; the rest is not read",
                )));
            }
            text.drain(..if is_too_long { text.len() } else { start });
            start = 0;
            match reader.read_into(&mut text) {
                Ok(true) => {}
                Ok(false) => decoder = None,
                Err(error) => {
                    (decoder, text) = (None, String::new());
                    return Some(Err(error));
                }
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_ends_the_stream() {
        let read: Vec<_> = lines(io::repeat(b'a'), 1024).collect();
        assert!(matches!(&read[..], [Err(error)] if error.to_string().contains("8 MB")));
    }

    #[test]
    fn a_long_line_is_refused_and_its_neighbours_are_whole() {
        let text = format!("a\r\n\n{}\nb", "x".repeat(300_000));
        let read: Vec<_> = lines(text.as_bytes(), 1024).map(Result::ok).collect();
        assert_eq!(read, [Some("a".into()), Some(String::new()), None, Some("b".into())]);
    }
}
