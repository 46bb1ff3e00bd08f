//! Unpacks on a thread of its own, in bounded memory.

use std::{
    fs::File,
    io::{self, Cursor, Read, Write},
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use encoding_rs::Encoding;

use super::{Format, PIECE, members::Unpacker};

/// Unpacked pieces that may wait to be read.
const LEAD: usize = 16;

/// Where a zip file that comes as a stream is kept.
pub(super) type Spool = File;

pub(super) fn spool() -> io::Result<Spool> {
    tempfile::tempfile()
}

/// The content of a file that is in memory, compressed or not.
pub fn unpacked(bytes: Arc<[u8]>) -> Box<dyn Read> {
    match Format::of(&bytes) {
        Some(format) => Box::new(format.unpack_as(None, Cursor::new(bytes), None)),
        None => Box::new(Cursor::new(bytes)),
    }
}

impl Format {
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
