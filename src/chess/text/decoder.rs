//! Turns bytes into text. `encoding_rs` decodes, and `chardetng` guesses what is not Unicode.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{TextError, check_kind, guess::Guess};

const CHUNK: usize = 1 << 16;

enum Method {
    /// Named by the user, or by the first bytes.
    Known(encoding_rs::Decoder),
    Guessed(Guess),
}

/// A stream of text in one encoding. Every line ending comes out as `\n`, and byte order marks are
/// dropped, also those of files that were joined together. As a [`Read`] it gives UTF-8.
pub struct Decoder<R> {
    reader: R,
    named: Option<&'static Encoding>,
    /// Chosen when the first bytes have come.
    method: Option<Method>,
    pending: Vec<u8>,
    /// It waits until the text before it has been handed out.
    failure: Option<io::Error>,
    /// Once the text is refused, every read says so.
    refusal: Option<TextError>,
    after_carriage_return: bool,
    unread: Cursor<String>,
    has_more: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self::with_encoding(reader, None)
    }

    /// What a named encoding cannot decode comes out as U+FFFD.
    pub fn with_encoding(reader: R, named: Option<&'static Encoding>) -> Self {
        Self {
            reader,
            named,
            method: None,
            pending: Vec::new(),
            failure: None,
            refusal: None,
            after_carriage_return: false,
            unread: Cursor::default(),
            has_more: true,
        }
    }

    /// Appends the next piece of text. Returns false once the input has ended.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        if let Some(refusal) = self.refusal {
            return Err(io::Error::other(refusal));
        }
        match self.reader.by_ref().take(CHUNK as u64).read_to_end(&mut self.pending) {
            Ok(length) => self.has_more = length == CHUNK,
            Err(failure) => self.failure = Some(failure),
        }
        let decoded = self.decode_pending().map_err(|refusal| {
            (self.refusal, self.has_more) = (Some(refusal), true);
            io::Error::other(refusal)
        })?;
        self.push_with_newlines(&decoded, text);
        Ok(self.has_more)
    }

    /// All the text, or `None` if it is longer than `limit` bytes.
    pub fn read_all(mut self, limit: usize) -> io::Result<Option<String>> {
        let mut text = String::new();
        while self.read_into(&mut text)? && text.len() <= limit {}
        Ok((text.len() <= limit).then_some(text))
    }

    fn decode_pending(&mut self) -> Result<String, TextError> {
        let method = match &mut self.method {
            Some(method) => method,
            None => {
                check_kind(&self.pending)?;
                let known = self.named.or(utf16(&self.pending)).map(Encoding::new_decoder);
                self.method.insert(known.map_or(Method::Guessed(Guess::default()), Method::Known))
            }
        };
        let text = match method {
            Method::Known(_) if self.named.is_none() && holds_ascii_words(&self.pending) => {
                return Err(TextError::PartlyUtf16);
            }
            Method::Known(decoder) => {
                let mut text = String::with_capacity(3 * self.pending.len() + 16);
                let (_, used, _) =
                    decoder.decode_to_string(&self.pending, &mut text, !self.has_more);
                self.pending.drain(..used);
                text
            }
            Method::Guessed(guess) => {
                // A character may go on in the next piece, but never past an ASCII byte.
                let last = |of: fn(&u8) -> bool| self.pending.iter().rposition(of);
                let cut = last(|byte| matches!(byte, b'\n' | b'\r')).or_else(|| last(u8::is_ascii));
                let end = cut.filter(|_| self.has_more).map_or(self.pending.len(), |cut| cut + 1);
                let text = guess.decode(&self.pending[..end])?;
                self.pending.drain(..end);
                text
            }
        };
        // Zeros at the end are padding.
        if text.trim_end_matches('\0').contains('\0') { Err(TextError::Zeros) } else { Ok(text) }
    }

    fn push_with_newlines(&mut self, decoded: &str, text: &mut String) {
        let is_plain = ['\r', '\0', '\u{feff}'].iter().all(|&c| !decoded.contains(c));
        if is_plain && !self.after_carriage_return {
            return text.push_str(decoded);
        }
        for c in decoded.chars() {
            match c {
                '\n' if self.after_carriage_return => {}
                '\r' => text.push('\n'),
                '\0' => text.push(' '),
                '\u{feff}' => {}
                _ => text.push(c),
            }
            self.after_carriage_return = c == '\r';
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.has_more && self.unread.position() == self.unread.get_ref().len() as u64 {
            let mut text = String::new();
            self.read_into(&mut text)?;
            self.unread = Cursor::new(text);
        }
        self.unread.read(buffer)
    }
}

/// By its mark, or by the zeros of its first letters where a Windows program wrote none.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Plain text is also valid UTF-16, of Chinese characters, so decoding it would not fail.
fn holds_ascii_words(bytes: &[u8]) -> bool {
    let mut runs = bytes.split(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace());
    runs.any(|run| {
        run.len() >= 8 && run.iter().filter(|byte| byte.is_ascii_whitespace()).count() >= 3
    })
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
    fn code_pages_are_told_apart_and_western_names_stay_western() {
        use encoding_rs::{GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
        let western = "Muñoz Ståhlberg Hübner Réti Björn Þórsson Gonçalves Sørensen Niño Façade Ølgaard João à ½-½ ± £5";
        let others = [
            (WINDOWS_1251, "Иванов, Пётр"),
            (KOI8_R, "Иванов, Сергей"),
            (WINDOWS_1250, "Wiśniewski, Łukasz, najważniejsze posunięcie"),
            (GBK, "丁立人，中国国际象棋特级大师"),
            (SHIFT_JIS, "これは良い手です"),
        ];
        for (encoding, name) in western.split(' ').map(|name| (WINDOWS_1252, name)).chain(others) {
            let text = format!("[White \"{name}\"]\n");
            assert_eq!(read(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn the_first_letter_beyond_ascii_may_come_late() {
        for (name, bytes) in [("José", &b"Jos\xe9"[..]), ("Пётр", "Пётр".as_bytes())] {
            assert!(read(&[&[b'\n'; 3 * CHUNK], bytes].concat()).ends_with(name));
        }
    }

    #[test]
    fn mixed_encodings_are_refused_unless_one_is_named() {
        let (utf8, latin1) = ("é\n".as_bytes(), &b"Jos\xe9\n"[..]);
        for gap in [&[][..], &[b'\n'; 2 * CHUNK]] {
            for joined in [[utf8, gap, latin1].concat(), [latin1, gap, utf8].concat()] {
                let error = Decoder::new(&joined[..]).read_all(1 << 20).unwrap_err();
                assert!(error.to_string().contains("mixes encodings"), "{error}");
                let named = Decoder::with_encoding(&joined[..], Some(encoding_rs::WINDOWS_1252));
                assert!(io::read_to_string(named).unwrap().contains("José"));
            }
        }
        for ending in [&b"\r"[..], b"\r\n"] {
            let joined = [&b"a"[..], "é".as_bytes(), b"Jos\xe9", b""].join(ending);
            let error = Decoder::new(&joined[..]).read_all(100).unwrap_err();
            assert_eq!(error.downcast().ok(), Some(TextError::Mixed { utf8: 2, other: 3 }));
        }
        let narrow = "[Event \"A\"]\n\n1. e4 e5 *\n";
        let wide: Vec<u8> =
            format!("\u{feff}{narrow}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for joined in [[&wide, narrow.as_bytes()], [narrow.as_bytes(), &wide]] {
            let error = Decoder::new(&joined.concat()[..]).read_all(1000).unwrap_err();
            assert!(error.to_string().contains("UTF-16"));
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
    fn zeros_are_padding_only_at_the_end() {
        assert_eq!(read(b"Jos\xe9\n\0").trim_end(), "José");
        let error = Decoder::new(&b"Jos\xe9\0\0 e4"[..]).read_all(100).unwrap_err();
        assert_eq!(error.downcast().ok(), Some(TextError::Zeros));
    }

    #[test]
    fn endless_input_is_refused() {
        assert_eq!(Decoder::new(io::repeat(b'a')).read_all(1000).unwrap(), None);
    }
}
