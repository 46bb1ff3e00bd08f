//! The files of games that commands read.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use encoding_rs::Encoding;

use super::{Done, Failure, output::check_stdout};
use crate::{
    chess::text::{Decoder, TextError, excerpt},
    host::unpack::Format,
};

const START_BYTES: u64 = 1 << 16;

/// How a file of games is read.
#[derive(clap::Args)]
pub(super) struct InputFlags {
    /// The file's encoding, such as windows-1251 or gbk [default: guessed]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, String> {
    // People write `latin-1` and `utf_8`, where the standard has `latin1` and `utf-8`.
    let spellings = [label.into(), label.replace('_', "-"), label.replace(['-', '_'], "")];
    spellings
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or_else(|| {
            format!(
                "'{}' is no encoding: try utf-8, utf-16le, latin1, windows-1251 or gbk",
                excerpt(label)
            )
        })
}

/// A file, or stdin for `-`.
pub(super) struct Input {
    pub name: String,
    /// The first bytes that `reader` gives.
    pub start: Vec<u8>,
    pub reader: Box<dyn Read + Send>,
    /// Whether `reader` gives the file's own bytes.
    pub is_plain: bool,
}

impl InputFlags {
    pub fn open(&self, path: &Path) -> Done<Input> {
        check_stdout(path)?;
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        self.read(path, name.clone()).map_err(|error| Failure::Data(format!("{name}: {error}")))
    }

    fn read(&self, path: &Path, name: String) -> io::Result<Input> {
        let mut input =
            Input { name, start: Vec::new(), reader: Box::new(io::empty()), is_plain: true };
        if path == "-" {
            input.read_from(io::stdin())?;
        } else {
            input.read_from(File::open(path)?)?;
        }
        if let Some(format) = Format::of(&input.start) {
            let file = (path != "-" && path.is_file()).then(|| File::open(path)).transpose()?;
            let packed = input.take_reader();
            input.read_from(format.unpack_as(self.encoding, packed, file))?;
        } else {
            self.check_text(&input.start)?;
            if self.encoding.is_some() {
                let bytes = input.take_reader();
                input.read_from(Decoder::with_encoding(bytes, self.encoding))?;
            }
        }
        Ok(input)
    }

    /// A file that is not text at all gets one message, before any command counts its games.
    fn check_text(&self, start: &[u8]) -> io::Result<()> {
        let decoded = Decoder::with_encoding(start, self.encoding).read_into(&mut String::new());
        decoded.map(drop).map_err(|error| match error.downcast() {
            Ok(cause @ (TextError::Document(_) | TextError::Foreign(_) | TextError::Zeros)) => {
                io::Error::other(format!("this is not PGN or EPD: {cause}"))
            }
            Ok(cause) => io::Error::other(cause),
            Err(error) => error,
        })
    }
}

impl Input {
    fn read_from(&mut self, mut source: impl Read + Send + 'static) -> io::Result<()> {
        self.start.clear();
        let read = source.by_ref().take(START_BYTES).read_to_end(&mut self.start);
        // After some text the failure comes again, when the games before it have been read.
        if self.start.trim_ascii().is_empty() {
            read?;
        }
        self.reader = Box::new(Cursor::new(self.start.clone()).chain(source));
        Ok(())
    }

    fn take_reader(&mut self) -> Box<dyn Read + Send> {
        self.is_plain = false;
        std::mem::replace(&mut self.reader, Box::new(io::empty()))
    }
}
