//! The NNUE: 768 inputs, a hidden layer for each side, and one output.

use bytemuck::{Pod, Zeroable};

use crate::weights::{Header, LayoutHash};

pub(crate) const INPUTS: usize = 768;
pub(crate) const HIDDEN: usize = 512;
/// The output layer is chosen by the number of pieces.
pub(crate) const BUCKETS: usize = 8;
/// The integer that stands for 1 in the hidden layer, and in the output weights.
pub(crate) const HIDDEN_ONE: i32 = 255;
pub(crate) const OUTPUT_ONE: i32 = 128;
/// The centipawns that an output of 1 stands for.
pub(crate) const CENTIPAWNS: i32 = 300;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; HIDDEN]);

/// The layout of `nnue.bin`, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Network {
    pub header: Header,
    pub inputs: [Row; INPUTS],
    pub hidden_bias: Row,
    /// For the side to move, then the other. None is beyond 128, so that its product with an
    /// activation fits 16 bits.
    pub outputs: [[Row; 2]; BUCKETS],
    /// Padded to a cache line.
    pub output_bias: [i32; 16],
}

pub(crate) const HEADER: Header = {
    let (mut layout, mut case) = (LayoutHash::EMPTY, 0);
    while case < 2 * 64 * 12 {
        let king = case / 2 % 64;
        layout.add(input(case % 2, king, case / 128, (7 * king + case / 128) % 64));
        layout.add(bucket(2 + case % 31));
        case += 1;
    }
    Header::new(layout, &[INPUTS, HIDDEN, BUCKETS, HIDDEN_ONE as usize, OUTPUT_ONE as usize])
};

pub(super) static NETWORK: Network = {
    let network: Network = bytemuck::must_cast(*include_bytes!("nnue.bin"));
    assert!(network.header.is(&HEADER), "nnue.bin was trained for other inputs or another shape");
    network
};

/// The input for a piece, by its index and its square's, as one side sees it: its own pieces
/// are White's, and the board is turned so that its king is on the lower left.
#[inline(always)]
pub(crate) const fn input(side: usize, king: usize, piece: usize, square: usize) -> usize {
    let flip = (side * 56) | ((king >> 2 & 1) * 7);
    (piece ^ side) * 64 + (square ^ flip)
}

pub(crate) const fn bucket(pieces: usize) -> usize {
    (pieces - 1) / 4
}

impl Network {
    #[inline(always)]
    pub(super) fn output(&self, hidden: [&Row; 2], pieces: usize) -> i32 {
        let bucket = bucket(pieces);
        let mut sum = 0i32;
        for (row, weights) in hidden.into_iter().zip(&self.outputs[bucket]) {
            for (&value, &weight) in row.0.iter().zip(&weights.0) {
                // The activation is squared; in this order the compiler finds `pmaddwd`.
                let active = value.clamp(0, HIDDEN_ONE as i16);
                sum = sum.wrapping_add(i32::from(active.wrapping_mul(weight)) * i32::from(active));
            }
        }
        (sum / HIDDEN_ONE + self.output_bias[bucket]) * (CENTIPAWNS / 4)
            / (HIDDEN_ONE * OUTPUT_ONE / 4)
    }
}
