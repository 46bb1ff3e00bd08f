//! The formats that pack a single stream. A file may hold several, with padding after each.

use std::io::{self, BufRead, Read};

use super::Format;

/// The most that a format may ask for to unpack: 128 MB.
const MAX_WINDOW_LOG: u32 = 27;
const MAX_PADDING: u64 = 1 << 24;

enum Part<R: BufRead> {
    Zstd(zstd::Decoder<'static, R>),
    Gzip(flate2::bufread::GzDecoder<R>),
    Bzip2(bzip2::bufread::BzDecoder<R>),
    Xz(Box<lzma_rust2::XzReader<R>>),
}

pub(super) struct Streams<R: BufRead> {
    format: Format,
    part: Option<Part<R>>,
}

impl<R: BufRead> Streams<R> {
    pub fn new(format: Format, source: R) -> io::Result<Self> {
        Ok(Self { format, part: Some(Part::new(format, source)?) })
    }

    fn read_on(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(part) = &mut self.part {
            let length = part.reader().read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut source) = self.part.take().map(Part::into_source)
                && has_more_after_padding(&mut source)?
            {
                self.part = Some(Part::new(self.format, source)?);
            }
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Streams<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_on(buffer).map_err(|error| self.format.explain(error))
    }
}

impl<R: BufRead> Part<R> {
    fn new(format: Format, source: R) -> io::Result<Self> {
        Ok(match format {
            Format::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(source)?.single_frame();
                decoder.window_log_max(MAX_WINDOW_LOG)?;
                Self::Zstd(decoder)
            }
            Format::Gzip => Self::Gzip(flate2::bufread::GzDecoder::new(source)),
            Format::Bzip2 => Self::Bzip2(bzip2::bufread::BzDecoder::new(source)),
            Format::Xz => {
                let kilobytes = 1 << (MAX_WINDOW_LOG - 10);
                Self::Xz(lzma_rust2::XzReader::new_mem_limit(source, false, kilobytes).into())
            }
            Format::Zip => return Err(io::ErrorKind::Unsupported.into()),
        })
    }

    fn reader(&mut self) -> &mut dyn Read {
        match self {
            Self::Zstd(decoder) => decoder,
            Self::Gzip(decoder) => decoder,
            Self::Bzip2(decoder) => decoder,
            Self::Xz(decoder) => decoder,
        }
    }

    fn into_source(self) -> R {
        match self {
            Self::Zstd(decoder) => decoder.finish(),
            Self::Gzip(decoder) => decoder.into_inner(),
            Self::Bzip2(decoder) => decoder.into_inner(),
            Self::Xz(decoder) => decoder.into_inner(),
        }
    }
}

/// Tapes and transfers add zeros, a line ending or Ctrl-Z. No format starts with one of them.
fn has_more_after_padding(source: &mut impl BufRead) -> io::Result<bool> {
    for _ in 0..MAX_PADDING {
        match source.fill_buf()?.first() {
            None => return Ok(false),
            Some(0 | b'\n' | b'\r' | b' ' | 0x1a) => source.consume(1),
            Some(_) => break,
        }
    }
    Ok(true)
}
