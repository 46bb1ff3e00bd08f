//! Walks through an archive, and those inside it, to the files that hold games.

use std::io::{self, BufReader, Cursor, Read, Seek, Write};

use encoding_rs::Encoding;
use zip::{ZipArchive, result::ZipError};

use super::{
    Cause, Format, PIECE,
    platform::{Spool, spool},
    stream::Streams,
};
use crate::chess::text::{Decoder, TextError, check_kind, excerpt};

const MAX_DEPTH: usize = 3;
const MAX_INNER_ZIP_BYTES: u64 = 1 << 30;
/// The databases of ChessBase and Scid hold games too, so they are not passed over in silence.
const DATABASES: [&str; 5] = [".cbv", ".cbh", ".2cbh", ".si4", ".si5"];

pub(super) struct Unpacker<'a> {
    encoding: Option<&'static Encoding>,
    sink: &'a mut dyn Write,
    depth: usize,
    files: usize,
    /// The names of the members that could not be read, each with the cause.
    skipped: Vec<String>,
}

impl<'a> Unpacker<'a> {
    pub fn new(encoding: Option<&'static Encoding>, sink: &'a mut dyn Write) -> Self {
        Self { encoding, sink, depth: 0, files: 0, skipped: Vec::new() }
    }

    /// Writes all the text that can be read, and then fails if some could not.
    pub fn copy(
        mut self,
        format: Format,
        source: &mut dyn Read,
        file: Option<Spool>,
    ) -> io::Result<()> {
        self.archive(format, source, file, true)?;
        match &self.skipped[..] {
            [] if self.files == 0 => Err(format.error(Cause::NoGames)),
            [] => Ok(()),
            [only] => Err(io::Error::other(format!("skipped {only}"))),
            [first, rest @ ..] => {
                Err(io::Error::other(format!("skipped {first}; and {} more", rest.len())))
            }
        }
    }

    /// `is_wanted` says that its content is read even if it does not look like games.
    fn archive(
        &mut self,
        format: Format,
        source: &mut dyn Read,
        file: Option<Spool>,
        is_wanted: bool,
    ) -> io::Result<()> {
        if self.depth > MAX_DEPTH {
            return Err(format.error(Cause::TooDeep));
        }
        self.depth += 1;
        let copied = match format {
            Format::Zip => file
                .map_or_else(|| self.spool(source), Ok)
                .and_then(|file| self.zip(file, is_wanted)),
            _ => Streams::new(format, BufReader::with_capacity(PIECE, source))
                .and_then(|mut content| self.content(&mut content, is_wanted)),
        };
        self.depth -= 1;
        copied
    }

    fn content(&mut self, source: &mut dyn Read, is_wanted: bool) -> io::Result<()> {
        let mut start = Vec::new();
        source.take(PIECE as u64).read_to_end(&mut start)?;
        let mut whole = Cursor::new(&start).chain(source);
        if let Some(format) = Format::of(&start) {
            return self.archive(format, &mut whole, None, is_wanted);
        }
        let is_archive = matches!(check_kind(&start), Err(TextError::Archive(_)));
        if is_wanted || is_archive || has_tags(&start) {
            self.sink.write_all(if self.files == 0 { b"" } else { b"\n\n" })?;
            self.files += 1;
            // Each file has an encoding of its own.
            io::copy(&mut Decoder::with_encoding(whole, self.encoding), self.sink)?;
        }
        Ok(())
    }

    /// A zip file's index is at its end, so one that comes as a stream is kept in a file.
    fn spool(&self, source: &mut dyn Read) -> io::Result<Spool> {
        let limit = if self.depth > 1 { MAX_INNER_ZIP_BYTES } else { u64::MAX };
        let mut file = spool()?;
        if io::copy(&mut source.take(limit), &mut file)? == limit {
            return Err(Format::Zip.error(Cause::TooLarge));
        }
        file.rewind()?;
        Ok(file)
    }

    fn zip(&mut self, file: Spool, is_wanted: bool) -> io::Result<()> {
        let mut archive =
            ZipArchive::new(BufReader::new(file)).map_err(|_| Format::Zip.error(Cause::NoIndex))?;
        let mut members = Vec::new();
        for (index, name) in archive.file_names_raw().enumerate() {
            let name = String::from_utf8_lossy(name).into_owned();
            // macOS adds a file of attributes beside each real one.
            let is_attributes = name.rsplit('/').next().is_some_and(|last| last.starts_with("._"));
            if !name.ends_with('/') && !is_attributes {
                members.push((index, name));
            }
        }
        for (index, name) in &members {
            let is_wanted = is_wanted && members.len() == 1 || is_named_for_games(name);
            let copied = match archive.by_index(*index) {
                Ok(member) => self.content(&mut Member(member), is_wanted),
                Err(error) => Err(explain(error)),
            };
            match copied {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Err(error),
                Err(error) => self.skipped.push(format!("{}: {error}", excerpt(name))),
                Ok(()) => {}
            }
        }
        Ok(())
    }
}

struct Member<R>(R);

impl<R: Read> Read for Member<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| Format::Zip.explain(error))
    }
}

fn explain(error: ZipError) -> io::Error {
    Format::Zip.error(match error {
        ZipError::Io(error) => return Format::Zip.explain(error),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Cause::Password,
        ZipError::InvalidArchive(_) => Cause::Damaged,
        _ => Cause::Method,
    })
}

fn is_named_for_games(name: &str) -> bool {
    let name = name.to_lowercase();
    let inner =
        [".gz", ".zst", ".bz2", ".xz", ".txt"].iter().find_map(|ending| name.strip_suffix(ending));
    [".pgn", ".epd"].iter().chain(&DATABASES).any(|ending| inner.unwrap_or(&name).ends_with(ending))
}

/// Whether a file of another name, such as `round2.txt`, holds PGN.
fn has_tags(start: &[u8]) -> bool {
    let mut text = String::new();
    if Decoder::new(start).read_into(&mut text).is_err() {
        text = String::from_utf8_lossy(start).into_owned();
    }
    text.lines().any(|line| {
        ["[Event \"", "[White \"", "[FEN \""].iter().any(|tag| line.trim_start().starts_with(tag))
    })
}
