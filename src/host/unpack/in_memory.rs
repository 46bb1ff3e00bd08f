//! Unpacks all at once, for a browser's worker, which has neither threads nor files.

use std::{
    io::{self, Cursor, Read, Write},
    sync::Arc,
};

use super::{Format, members::Unpacker};

const MAX_TEXT_BYTES: usize = 100 << 20;

pub(super) type Spool = Cursor<Vec<u8>>;

pub(super) fn spool() -> io::Result<Spool> {
    Ok(Cursor::default())
}

/// The content of a file, compressed or not.
pub fn unpacked(bytes: Arc<[u8]>) -> Box<dyn Read> {
    let Some(format) = Format::of(&bytes) else { return Box::new(Cursor::new(bytes)) };
    let mut text = Text(Vec::new());
    let failure = Unpacker::new(None, &mut text).copy(format, &mut &*bytes, None).err();
    Box::new(Cursor::new(text.0).chain(Failure(failure.map(|error| error.to_string()))))
}

struct Text(Vec<u8>);

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_TEXT_BYTES {
            return Err(io::Error::new(
                io::ErrorKind::BrokenPipe,
                "unpacked, it is larger than the page's limit of 100 MB",
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It comes after the text that could be read.
struct Failure(Option<String>);

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.clone().map_or(Ok(0), |cause| Err(io::Error::other(cause)))
    }
}
