//! Turns bytes into text. `encoding_rs` decodes, and `chardetng` guesses what is not Unicode.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

const CHUNK: usize = 1 << 16;
/// The detector is slow, and learns nothing more after this many bytes.
const ENOUGH_TO_GUESS: usize = 1 << 18;
const JOINED: &str = "it is partly UTF-16 and partly in another encoding, as when two files are \
                      joined: save both as UTF-8 first";

/// A stream of text. Every line ending comes out as `\n`, and byte order marks are dropped, also
/// those of files that were joined together. What cannot be decoded comes out as U+FFFD.
pub(crate) struct Decoder<R> {
    reader: R,
    pending: Vec<u8>,
    has_started: bool,
    utf16: Option<encoding_rs::Decoder>,
    detector: Option<Box<EncodingDetector>>,
    detected_bytes: usize,
    is_joined: bool,
    after_carriage_return: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            pending: Vec::new(),
            has_started: false,
            utf16: None,
            detector: None,
            detected_bytes: 0,
            is_joined: false,
            after_carriage_return: false,
        }
    }

    /// Appends the next piece of text. Returns false once the input has ended.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        if self.is_joined {
            return Err(io::Error::other(JOINED));
        }
        let more = self.reader.by_ref().take(CHUNK as u64).read_to_end(&mut self.pending)? == CHUNK;
        if !std::mem::replace(&mut self.has_started, true) {
            self.utf16 = utf16(&self.pending).map(Encoding::new_decoder);
        }
        if let Some(seam) = self.seam() {
            self.pending.truncate(seam);
            self.is_joined = true;
        }
        let decoded = self.decode_pending(more);
        self.push_with_newlines(&decoded, text);
        Ok(more || self.is_joined)
    }

    /// All the text, or `None` if it is longer than `limit` bytes.
    pub fn read_all(mut self, limit: usize) -> io::Result<Option<String>> {
        let mut text = String::new();
        while self.read_into(&mut text)? && text.len() <= limit {}
        Ok((text.len() <= limit).then_some(text))
    }

    /// Where UTF-16 gives way to bytes, or bytes to UTF-16. Either would decode without an error,
    /// to text that a reader passes over as a title.
    fn seam(&self) -> Option<usize> {
        if self.utf16.is_none() {
            let is_wide = |bytes: &[u8]| {
                bytes.chunks(2).all(|unit| unit[0].is_ascii_graphic() && unit[1] == 0)
            };
            return self.pending.contains(&0).then(|| self.pending.windows(8).position(is_wide))?;
        }
        let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let mut start = 0;
        for run in self.pending.split(|byte| !is_plain(byte)) {
            if run.len() >= 8 && run.iter().filter(|byte| byte.is_ascii_whitespace()).count() >= 3 {
                return Some(start & !1);
            }
            start += run.len() + 1;
        }
        None
    }

    fn decode_pending(&mut self, more: bool) -> String {
        let mut text = String::with_capacity(2 * self.pending.len() + 16);
        if let Some(utf16) = &mut self.utf16 {
            let (_, used, _) = utf16.decode_to_string(&self.pending, &mut text, !more);
            self.pending.drain(..used);
            return text;
        }
        // A character may go on in the next piece, but never past an ASCII byte.
        let cut = self.pending.iter().rposition(u8::is_ascii).filter(|_| more);
        let rest = self.pending.split_off(cut.map_or(self.pending.len(), |last| last + 1));
        let bytes = match String::from_utf8(std::mem::replace(&mut self.pending, rest)) {
            Ok(text) => return text,
            Err(error) => error.into_bytes(),
        };
        // Collections are joined from files in several encodings, so UTF-8 is judged line by line.
        let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        let detector = self
            .detector
            .get_or_insert_with(|| EncodingDetector::new(Iso2022JpDetection::Deny).into());
        for line in lines().filter(|line| str::from_utf8(line).is_err()) {
            // A `±` or `£` alone would be taken for a Polish letter.
            let has_letter = line.iter().any(|byte| matches!(byte, 0x80..0xa0 | 0xc0..));
            if has_letter && self.detected_bytes < ENOUGH_TO_GUESS {
                detector.feed(line, false);
                self.detected_bytes += line.len();
            }
        }
        let guess = detector.guess(None, Utf8Detection::Deny);
        for line in lines() {
            match str::from_utf8(line) {
                Ok(line) => text.push_str(line),
                Err(_) => text.push_str(
                    &guess
                        .decode_without_bom_handling(
                            line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line),
                        )
                        .0,
                ),
            }
        }
        text
    }

    fn push_with_newlines(&mut self, decoded: &str, text: &mut String) {
        if !self.after_carriage_return && !decoded.contains('\r') && !decoded.contains('\u{feff}') {
            return text.push_str(decoded);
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
    }
}

/// Neither crate knows UTF-16 without its mark, which some Windows programs write.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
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
    fn joined_files_are_read_unless_only_one_is_utf16() {
        let late =
            ["é\n".as_bytes(), &[b'\n'; 2 * CHUNK], b"Jos\xe9\n", "Пётр".as_bytes()].concat();
        assert!(read(&late).ends_with("\nJosé\nПётр"));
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
    fn endless_input_is_refused() {
        assert_eq!(Decoder::new(io::repeat(b'a')).read_all(1000).unwrap(), None);
    }
}
