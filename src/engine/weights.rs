//! The header of every weight file. It ties the weights to the shape and the inputs that they
//! were trained for.

use bytemuck::{Pod, Zeroable};

const MAGIC: [u8; 4] = *b"UNDW";
const FORMAT: u32 = 1;
const DIMENSIONS: usize = 12;

const _: () = assert!(cfg!(target_endian = "little"), "weights are stored little-endian");

/// One cache line, so that the weights after it stay aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    magic: [u8; 4],
    format: u32,
    layout: u64,
    /// The sizes of the layers, then zeros.
    pub shape: [u32; DIMENSIONS],
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a weight file of format {FORMAT}")]
    Format,
    #[error("it was trained on other inputs than this program gives it; train it again")]
    Layout,
    #[error("its layers do not have the shape that this program needs")]
    Shape,
    #[error("its length does not fit the shape in its header")]
    Length,
}

impl Header {
    pub const fn new(layout: LayoutHash, sizes: &[usize]) -> Self {
        let mut shape = [0; DIMENSIONS];
        let mut index = 0;
        while index < sizes.len() {
            shape[index] = sizes[index] as u32;
            index += 1;
        }
        Self { magic: MAGIC, format: FORMAT, layout: layout.0, shape }
    }

    /// Equality, for a check at compile time.
    pub const fn is(&self, other: &Self) -> bool {
        let [own, other]: [[u64; 8]; 2] = bytemuck::must_cast([*self, *other]);
        let mut word = 0;
        while word < own.len() && own[word] == other[word] {
            word += 1;
        }
        word == own.len()
    }

    /// The header of a file that was trained on these inputs, and the bytes after it.
    pub fn read(file: &[u8], layout: LayoutHash) -> Result<(Self, &[u8]), WeightsError> {
        let (header, body) =
            file.split_at_checked(size_of::<Self>()).ok_or(WeightsError::Format)?;
        let header: Self = bytemuck::pod_read_unaligned(header);
        if header.magic != MAGIC || header.format != FORMAT {
            return Err(WeightsError::Format);
        }
        if header.layout != layout.0 {
            return Err(WeightsError::Layout);
        }
        Ok((header, body))
    }
}

/// FNV-1a over the inputs that a network gets in some fixed positions. It is written out because
/// it must never change, and must run at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutHash(u64);

impl LayoutHash {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub const fn add(&mut self, input: usize) {
        self.0 = (self.0 ^ input as u64).wrapping_mul(0x100_0000_01b3);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_for_other_inputs_or_without_a_header_is_refused() {
        let mut other = LayoutHash::EMPTY;
        other.add(1);
        let header = Header::new(LayoutHash::EMPTY, &[3, 4]);
        let file = [bytemuck::bytes_of(&header), b"body"].concat();
        assert_eq!(Header::read(&file, LayoutHash::EMPTY), Ok((header, &b"body"[..])));
        assert_eq!(Header::read(&file, other), Err(WeightsError::Layout));
        assert_eq!(Header::read(&file[1..], other), Err(WeightsError::Format));
        assert_eq!(Header::read(&file[..9], other), Err(WeightsError::Format));
    }
}
