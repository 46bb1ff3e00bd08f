//! The files that commands read and write.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use super::{Done, Failure};
use crate::files;

const ARCHIVES: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh9", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
];

/// A file, or stdin for `-`.
pub(super) struct Input {
    pub name: String,
    pub reader: BufReader<Box<dyn Read + Send>>,
}

impl Input {
    pub fn open(path: &Path) -> Done<Self> {
        let is_stdin = path == "-";
        let name = if is_stdin { "stdin".into() } else { path.display().to_string() };
        let failure = |error: io::Error| Failure::Data(format!("{name}: {error}"));
        let source: Box<dyn Read + Send> = if is_stdin {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(failure)?)
        };
        let mut reader = BufReader::with_capacity(1 << 16, source);
        let start = reader.fill_buf().map_err(failure)?;
        match ARCHIVES.iter().find(|(magic, _)| start.starts_with(magic)) {
            Some((_, kind)) => {
                Err(Failure::Data(format!("{name} is compressed with {kind}: unpack it first")))
            }
            None => Ok(Self { name, reader }),
        }
    }
}

/// A file to be written, checked before the work is done.
pub(super) struct Output<'a> {
    path: &'a Path,
    replaces: bool,
}

impl<'a> Output<'a> {
    pub fn check(path: &'a Path, force: bool) -> Done<Self> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        let problem = match folder {
            Some(folder) => format!("there is no folder {}", folder.display()),
            None if path.is_dir() => format!("{} is a folder", path.display()),
            None if path.exists() && !force => {
                format!("{} exists: choose another name, or add --force", path.display())
            }
            None => return Ok(Self { path, replaces: force }),
        };
        Err(Failure::Data(problem))
    }

    pub fn write(&self, content: &str) -> Done {
        let write = if self.replaces { files::replace } else { files::create };
        write(self.path, content.as_bytes()).map_err(|error| self.failure(&error))
    }

    /// Starts the file empty, to be added to.
    pub fn start(&self) -> Done<File> {
        self.write("")?;
        File::options().append(true).open(self.path).map_err(|error| self.failure(&error))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::Data(format!("{}: {error}", self.path.display()))
    }
}
