//! Reads compressed downloads as they come, without unpacking them to the disk.

mod members;
mod stream;

use std::{
    fs::File,
    io::{self, Cursor, Read, Write},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use encoding_rs::Encoding;

use members::Unpacker;

/// Unpacked pieces that may wait to be read.
const LEAD: usize = 16;
const PIECE: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Zstd,
    Gzip,
    Bzip2,
    Xz,
    Zip,
}

#[derive(Debug, thiserror::Error)]
#[error("this {} file cannot be unpacked: {cause}", format)]
struct UnpackError {
    format: &'static str,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("it is cut off, as when a download has not finished")]
    CutOff,
    #[error("it is damaged")]
    Damaged,
    #[error("its index is missing, so it is cut off or damaged")]
    NoIndex,
    #[error("that needs more memory than the limit of 128 MB; unpack it first")]
    Memory,
    #[error("it needs a password; unpack it first")]
    Password,
    #[error("it is packed by a rare method; unpack it first")]
    Method,
    #[error("it holds no .pgn or .epd file")]
    NoGames,
    #[error("it lies in more archives than the limit of 3")]
    TooDeep,
    #[error("inside another archive it may have at most 1 GB")]
    TooLarge,
}

/// The content of a file that is in memory, compressed or not.
pub(crate) fn unpacked(bytes: std::sync::Arc<[u8]>) -> Box<dyn Read> {
    match Format::of(&bytes) {
        Some(format) => Box::new(format.unpack_as(None, Cursor::new(bytes), None)),
        None => Box::new(Cursor::new(bytes)),
    }
}

impl Format {
    /// `None` for anything that is not unpacked here.
    pub fn of(start: &[u8]) -> Option<Self> {
        Some(match infer::get(start)?.extension() {
            "zst" => Self::Zstd,
            "gz" => Self::Gzip,
            "bz2" => Self::Bzip2,
            "xz" => Self::Xz,
            "zip" => Self::Zip,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Xz => "xz",
            Self::Zip => "zip",
        }
    }

    /// The text in it as UTF-8, unpacked on a thread of its own. `file` is the source once more,
    /// if it can seek.
    pub fn unpack_as(
        self,
        encoding: Option<&'static Encoding>,
        mut source: impl Read + Send + 'static,
        file: Option<File>,
    ) -> impl Read + Send {
        let (sender, pieces) = mpsc::sync_channel(LEAD);
        thread::spawn(move || {
            let mut sink = io::BufWriter::with_capacity(PIECE, Sink(sender.clone()));
            let copied = Unpacker::new(encoding, &mut sink).copy(self, &mut source, file);
            if let Err(error) = copied.and(sink.flush()) {
                sender.send(Err(error.to_string())).ok();
            }
        });
        Unpacked { pieces, piece: Ok(Cursor::default()) }
    }

    fn error(self, cause: Cause) -> io::Error {
        io::Error::other(UnpackError { format: self.name(), cause })
    }

    /// A decoder's error in plain words. That of the disk or of an outer archive is left as it is.
    fn explain(self, error: io::Error) -> io::Error {
        if error.raw_os_error().is_some()
            || error.get_ref().is_some_and(|inner| inner.is::<UnpackError>())
        {
            return error;
        }
        self.error(match error.kind() {
            io::ErrorKind::UnexpectedEof => Cause::CutOff,
            io::ErrorKind::OutOfMemory => Cause::Memory,
            // zstd tells its errors apart by their words alone.
            _ if error.to_string().contains("too much memory") => Cause::Memory,
            _ => Cause::Damaged,
        })
    }
}

struct Sink(SyncSender<Result<Vec<u8>, String>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Once it has failed, every read fails in the same words.
struct Unpacked {
    pieces: Receiver<Result<Vec<u8>, String>>,
    piece: Result<Cursor<Vec<u8>>, String>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let piece = self.piece.as_mut().map_err(|problem| io::Error::other(problem.clone()))?;
            if piece.position() < piece.get_ref().len() as u64 {
                return piece.read(buffer);
            }
            let Ok(next) = self.pieces.recv() else { return Ok(0) };
            self.piece = next.map(Cursor::new);
        }
    }
}
