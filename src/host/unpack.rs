//! Reads compressed downloads as they come, without unpacking them to the disk.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek, Write},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use zip::ZipArchive;

/// The most that a format may ask for to unpack: 128 MB.
const MAX_WINDOW_LOG: u32 = 27;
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
    /// One that is known only well enough to name it.
    Unread(&'static str),
}

impl Format {
    /// `None` for anything that may be text.
    pub fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            // Parallel zstd, which Lichess uses, starts with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [b'P', b'K', 3 | 5, 4 | 6, ..] => Self::Zip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unread("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Self::Unread("rar"),
            [0x04, 0x22, 0x4d, 0x18, ..] => Self::Unread("lz4"),
            _ if start
                .get(257..263)
                .is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ")
                && start.contains(&0) =>
            {
                Self::Unread("tar")
            }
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
            Self::Unread(name) => name,
        }
    }

    /// The content, unpacked on a thread of its own. `file` is the source once more, if it can seek.
    pub fn unpack(
        self,
        source: impl Read + Send + 'static,
        file: Option<File>,
    ) -> impl Read + Send {
        let (sender, pieces) = mpsc::sync_channel(LEAD);
        thread::spawn(move || {
            let mut sink = io::BufWriter::with_capacity(PIECE, Sink(sender.clone()));
            let copied = self.copy(source, file, &mut sink);
            if let Err(error) = copied.and(sink.flush()) {
                let problem = format!("this {} file cannot be unpacked: {error}", self.name());
                sender.send(Err(io::Error::other(problem))).ok();
            }
        });
        Unpacked { pieces, piece: Cursor::default() }
    }

    fn copy(self, source: impl Read, file: Option<File>, sink: &mut impl Write) -> io::Result<()> {
        let source = BufReader::with_capacity(PIECE, source);
        match self {
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(source)?;
                decoder.window_log_max(MAX_WINDOW_LOG)?;
                io::copy(&mut decoder, sink)?
            }
            Self::Gzip => io::copy(&mut flate2::bufread::MultiGzDecoder::new(source), sink)?,
            Self::Bzip2 => io::copy(&mut bzip2::bufread::MultiBzDecoder::new(source), sink)?,
            Self::Xz => {
                let kilobytes = 1 << (MAX_WINDOW_LOG - 10);
                io::copy(&mut lzma_rust2::XzReader::new_mem_limit(source, true, kilobytes), sink)?
            }
            Self::Zip => return copy_zip(file.map_or_else(|| spooled(source), Ok)?, sink),
            Self::Unread(_) => {
                return Err(io::Error::other(
                    "unpack it first, or use zip, gzip, bzip2, xz or zstd",
                ));
            }
        };
        Ok(())
    }
}

/// A zip file's index is at its end, so one that comes through a pipe is kept in a file.
fn spooled(mut source: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut source, &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// The PGN and EPD files in it, one after another; or its only file, whatever that is called.
fn copy_zip(file: File, sink: &mut impl Write) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    let (mut files, mut chess) = (Vec::new(), Vec::new());
    for (index, name) in archive.file_names_raw().enumerate() {
        let name = name.to_ascii_lowercase();
        // macOS adds a file of attributes beside each real one.
        if !name.ends_with(b"/") && !name.starts_with(b"__macosx/") {
            files.push(index);
            chess.extend((name.ends_with(b".pgn") || name.ends_with(b".epd")).then_some(index));
        }
    }
    let wanted = if files.len() == 1 { files } else { chess };
    if wanted.is_empty() {
        return Err(io::Error::other("it holds no .pgn or .epd file"));
    }
    for (place, index) in wanted.into_iter().enumerate() {
        sink.write_all(if place == 0 { b"" } else { b"\n\n" })?;
        io::copy(&mut archive.by_index(index)?, sink)?;
    }
    Ok(())
}

struct Sink(SyncSender<io::Result<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Unpacked {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.piece.position() == self.piece.get_ref().len() as u64 {
            let Ok(piece) = self.pieces.recv() else { return Ok(0) };
            self.piece = Cursor::new(piece?);
        }
        self.piece.read(buffer)
    }
}
