//! Reads compressed downloads as they come, without unpacking them to the disk.

#[cfg(not(feature = "cli"))]
mod in_memory;
mod members;
mod stream;
#[cfg(feature = "cli")]
mod threaded;

use std::io;

#[cfg(not(feature = "cli"))]
use self::in_memory as platform;
pub use self::platform::unpacked;
#[cfg(feature = "cli")]
use self::threaded as platform;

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
