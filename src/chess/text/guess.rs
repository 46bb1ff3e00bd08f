//! Text whose encoding nobody has named: UTF-8, or the code page that `chardetng` takes it for.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::TextError;

/// The detector is slow, and learns nothing more after this many bytes.
const ENOUGH_TO_GUESS: usize = 1 << 18;

/// What the lines so far have shown. The first letter beyond ASCII may come at any time.
#[derive(Default)]
pub(super) struct Guess {
    detector: Option<Box<EncodingDetector>>,
    detected_bytes: usize,
    lines: usize,
    after_carriage_return: bool,
    utf8: Evidence,
    other: Evidence,
}

#[derive(Default)]
struct Evidence {
    lines: usize,
    first_line: usize,
}

impl Guess {
    /// The next whole lines of the stream.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<String, TextError> {
        for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            if !line.is_ascii() {
                self.weigh(line);
            }
            // The line feed of a CRLF comes by itself, and ends no further line.
            self.lines += usize::from(
                !(self.after_carriage_return && line == b"\n")
                    && matches!(line, [.., b'\n' | b'\r']),
            );
            self.after_carriage_return = line.ends_with(b"\r");
        }
        let Some(detector) = &self.detector else {
            return Ok(String::from_utf8_lossy(bytes).into_owned());
        };
        let encoding = detector.guess(None, Utf8Detection::Deny);
        // A short line of Chinese or Japanese may be valid UTF-8 by chance.
        let by_chance = if encoding.is_single_byte() { 0 } else { self.other.lines / 2 };
        match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
            // No choice of encoding would mend these.
            _ if bytes.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0) => Err(TextError::Zeros),
            _ if self.utf8.lines > by_chance => {
                Err(TextError::Mixed { utf8: self.utf8.first_line, other: self.other.first_line })
            }
            Some(text) => Ok(text.into_owned()),
            None => Err(TextError::NotAllIn(encoding.name())),
        }
    }

    fn weigh(&mut self, line: &[u8]) {
        let is_utf8 = str::from_utf8(line).is_ok();
        let evidence = if is_utf8 { &mut self.utf8 } else { &mut self.other };
        evidence.lines += 1;
        if evidence.lines == 1 {
            evidence.first_line = self.lines + 1;
        }
        if is_utf8 {
            return;
        }
        let detector = self
            .detector
            .get_or_insert_with(|| EncodingDetector::new(Iso2022JpDetection::Deny).into());
        // A `±` or `£` alone would be taken for a Polish letter.
        let has_letter = line.iter().any(|byte| matches!(byte, 0x80..0xa0 | 0xc0..));
        if has_letter && self.detected_bytes < ENOUGH_TO_GUESS {
            detector.feed(line, false);
            self.detected_bytes += line.len();
        }
    }
}
