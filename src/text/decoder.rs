//! Turns bytes into text, whichever common encoding and line ending they have.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 1 << 16;

/// Decodes UTF-8, reading any byte that does not fit as Latin-1 (in its Windows form).
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// A stream of text in UTF-8, Latin-1 or UTF-16. Every line ending comes out as `\n`, and byte
/// order marks are dropped, also those of files that were joined together.
pub(crate) struct Decoder<R> {
    reader: R,
    pending: Vec<u8>,
    started: bool,
    utf16: Option<encoding_rs::Decoder>,
    after_carriage_return: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            pending: Vec::new(),
            started: false,
            utf16: None,
            after_carriage_return: false,
        }
    }

    /// Appends the next piece of text. Returns false once the input has ended.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        let more = self.reader.by_ref().take(CHUNK as u64).read_to_end(&mut self.pending)? == CHUNK;
        if !std::mem::replace(&mut self.started, true) {
            self.utf16 = sniff_utf16(&self.pending).map(Encoding::new_decoder);
        }
        let decoded = self.decode_pending(more);
        if !self.after_carriage_return && !decoded.contains(['\r', '\u{feff}']) {
            text.push_str(&decoded);
            return Ok(more);
        }
        for c in decoded.chars() {
            match c {
                '\n' if self.after_carriage_return => {}
                '\r' => text.push('\n'),
                '\u{feff}' => {}
                _ => text.push(c),
            }
            self.after_carriage_return = c == '\r';
        }
        Ok(more)
    }

    /// All the text, or `None` if it is longer than `limit` bytes.
    pub fn read_all(mut self, limit: usize) -> io::Result<Option<String>> {
        let mut text = String::new();
        while self.read_into(&mut text)? && text.len() <= limit {}
        Ok((text.len() <= limit).then_some(text))
    }

    fn decode_pending(&mut self, more: bool) -> String {
        if let Some(utf16) = &mut self.utf16 {
            let mut text = String::with_capacity(2 * self.pending.len() + 16);
            let (_, used, _) = utf16.decode_to_string(&self.pending, &mut text, !more);
            self.pending.drain(..used);
            return text;
        }
        // Hold back what may be the start of a character that the next piece completes.
        let length = self.pending.len();
        let last_lead = (length.saturating_sub(3)..length).rfind(|&at| self.pending[at] >= 0xc0);
        let end = last_lead.filter(|_| more).unwrap_or(length);
        let text = decode(&self.pending[..end]);
        self.pending.drain(..end);
        text
    }
}

fn sniff_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> String {
        Decoder::new(bytes).read_all(1 << 20).unwrap().unwrap()
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |order: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "José – x\n".as_bytes().to_vec(),
            "\u{feff}José – x\r\n".as_bytes().to_vec(),
            b"Jos\xe9 \x96 x\r".to_vec(),
            utf16(u16::to_le_bytes, "\u{feff}José – x\r\n"),
            utf16(u16::to_be_bytes, "\u{feff}José – x\n"),
            utf16(u16::to_le_bytes, "José – x\n"),
        ] {
            assert_eq!(read(&bytes), "José – x\n");
        }
    }

    #[test]
    fn characters_and_line_endings_survive_a_chunk_boundary() {
        for padding in CHUNK - 6..=CHUNK {
            let start = "a".repeat(padding);
            assert_eq!(read(format!("{start}♞\r\nb").as_bytes()), format!("{start}♞\nb"));
        }
    }

    #[test]
    fn endless_input_is_refused() {
        assert_eq!(Decoder::new(io::repeat(b'a')).read_all(1000).unwrap(), None);
    }
}
