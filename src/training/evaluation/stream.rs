//! Reads labels from disk in shuffled blocks, so that they need not fit in memory.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::PathBuf,
};

use bytemuck::Zeroable;
use rand::{RngExt, seq::SliceRandom};

use crate::training::{Outcome, sample::Sample};

/// The samples that are read at once.
const BLOCK: usize = 2048;
const BLOCK_BYTES: u64 = (BLOCK * size_of::<Sample>()) as u64;
/// The blocks that are shuffled together.
const POOL: usize = 2048;
/// The first blocks of the first file are not trained on.
const HELD_OUT: u64 = 128;

pub(super) struct Stream {
    files: Vec<File>,
    /// The file and the number of each block that this epoch has yet to read.
    unread: Vec<(usize, u64)>,
}

impl Stream {
    pub fn open(paths: &[PathBuf]) -> Outcome<Self> {
        let open = |path: &PathBuf| {
            File::open(path).map_err(|error| format!("{}: {error}", path.display()))
        };
        let files: Vec<File> = paths.iter().map(open).collect::<Result<_, _>>()?;
        if files[0].metadata()?.len() < 2 * HELD_OUT * BLOCK_BYTES {
            let least = 2 * HELD_OUT as usize * BLOCK;
            return Err(format!("{} has fewer than {least} labels", paths[0].display()).into());
        }
        Ok(Self { files, unread: Vec::new() })
    }

    pub fn held_out(&mut self) -> Outcome<Vec<Sample>> {
        let mut samples = vec![Sample::zeroed(); HELD_OUT as usize * BLOCK];
        self.read((0, 0), &mut samples)?;
        Ok(samples)
    }

    pub fn fill(&mut self, pool: &mut Vec<Sample>, rng: &mut impl RngExt) -> Outcome {
        pool.resize(POOL * BLOCK, Sample::zeroed());
        for samples in pool.chunks_mut(BLOCK) {
            if self.unread.is_empty() {
                self.begin_epoch(rng)?;
            }
            let block = self.unread.pop().ok_or("the labels have gone")?;
            self.read(block, samples)?;
        }
        Ok(())
    }

    /// The files are measured each time, so labelling may go on meanwhile.
    fn begin_epoch(&mut self, rng: &mut impl RngExt) -> Outcome {
        for (index, file) in self.files.iter().enumerate() {
            let first = if index == 0 { HELD_OUT } else { 0 };
            let blocks = first..file.metadata()?.len() / BLOCK_BYTES;
            self.unread.extend(blocks.map(|block| (index, block)));
        }
        self.unread.shuffle(rng);
        Ok(())
    }

    fn read(&mut self, (file, block): (usize, u64), samples: &mut [Sample]) -> Outcome {
        let file = &mut self.files[file];
        file.seek(SeekFrom::Start(block * BLOCK_BYTES))?;
        Ok(file.read_exact(bytemuck::cast_slice_mut(samples))?)
    }
}

/// Splits samples where a search's begin.
pub(super) fn runs(samples: &[Sample]) -> Vec<&[Sample]> {
    samples.chunk_by(|_, next| !next.starts_run()).collect()
}
