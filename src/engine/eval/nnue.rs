//! The NNUE's weights and inputs: pieces on squares for each king bucket, a hidden layer for each
//! side, and a stack of small layers for each output bucket.

use bytemuck::{Pod, Zeroable};

use crate::{
    chess::board::{Piece, Square},
    engine::weights::{Header, LayoutHash},
};

/// The inputs of one king bucket.
pub const INPUTS: usize = 768;
pub const KING_BUCKETS: usize = 8;
pub const HIDDEN: usize = 512;
/// The width of both layers of a stack.
pub const NARROW: usize = 16;
/// The stack is chosen by the number of pieces.
pub const STACKS: usize = 4;
/// The integer that stands for 1 in the hidden layer, and in the first weights of a stack.
pub const HIDDEN_ONE: i16 = 127;
pub const FIRST_ONE: f32 = 48.0;
/// No first weight is beyond this.
pub const FIRST_LIMIT: i8 = 64;
/// The centipawns that an output of 1 stands for.
pub const CENTIPAWNS: f32 = 300.0;

/// By rank and by file, for a king on the left half.
const KING_BUCKET: [[u8; 4]; 8] =
    [[0, 0, 1, 2], [3, 3, 4, 4], [5, 5, 6, 6], [5, 5, 6, 6], [7; 4], [7; 4], [7; 4], [7; 4]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// The layers after the hidden one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stack {
    pub first: [[i8; HIDDEN]; NARROW],
    pub tail: Tail,
}

/// The part of a stack that is small enough to keep in floating point.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tail {
    pub first_bias: [f32; NARROW],
    /// From each unit of the first layer, and from its square.
    pub second: [[[f32; NARROW]; 2]; NARROW],
    pub second_bias: [f32; NARROW],
    pub output: [f32; NARROW],
    /// From the first layer before it is clipped, which keeps large leads apart.
    pub skip: [f32; NARROW],
    /// Only the first counts. The rest fill a cache line.
    pub output_bias: [f32; NARROW],
}

/// The layout of `nnue.bin`, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub header: Header,
    pub inputs: [[[i8; HIDDEN]; INPUTS]; KING_BUCKETS],
    pub hidden_bias: Row,
    pub stacks: [Stack; STACKS],
}

pub const HEADER: Header = {
    let (mut layout, mut case) = (LayoutHash::EMPTY, 0);
    while case < 2 * 64 * 12 {
        let king = case / 2 % 64;
        let view = View::new(case % 2, king);
        layout.add(view.bucket());
        layout.add(view.input(case / 128, (7 * king + case / 128) % 64));
        layout.add(stack(2 + case % 31));
        case += 1;
    }
    let ones = [HIDDEN_ONE as usize, FIRST_ONE as usize];
    Header::new(layout, &[INPUTS, KING_BUCKETS, HIDDEN, NARROW, STACKS, ones[0], ones[1]])
};

pub(super) static NETWORK: Network = {
    let network: Network = bytemuck::must_cast(*include_bytes!("nnue.bin"));
    assert!(network.header.is(&HEADER), "nnue.bin was trained for other inputs or another shape");
    network
};

/// How one side sees the board: its own pieces are White's, the board is turned so that its king
/// is on the lower left, and the king's square chooses the weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: u8,
    flip: u8,
    bucket: u8,
}

impl View {
    pub const COUNT: usize = 2 * 2 * KING_BUCKETS;

    /// By the index of the side, and that of its king's square.
    #[inline(always)]
    pub const fn new(side: usize, king: usize) -> Self {
        let flip = (side * 56) | ((king >> 2 & 1) * 7);
        let seen = king ^ flip;
        Self { side: side as u8, flip: flip as u8, bucket: KING_BUCKET[seen / 8 % 8][seen % 4] }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        4 * self.bucket() + 2 * (self.flip as usize & 1) + self.side as usize
    }

    #[inline(always)]
    pub const fn bucket(self) -> usize {
        self.bucket as usize % KING_BUCKETS
    }

    /// The input for a piece, by its index and its square's.
    #[inline(always)]
    pub const fn input(self, piece: usize, square: usize) -> usize {
        (piece ^ (self.side as usize % 2)) * 64 + (square ^ (self.flip as usize % 64))
    }

    #[inline(always)]
    pub(super) fn weights(self, piece: Piece, square: Square) -> &'static [i8; HIDDEN] {
        &NETWORK.inputs[self.bucket()][self.input(piece.index(), square.index())]
    }
}

pub const fn stack(pieces: usize) -> usize {
    (pieces - 1) / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_weights_cannot_overflow() {
        for stack in &NETWORK.stacks {
            let weights = stack.first.as_flattened();
            assert!(weights.iter().all(|weight| (-FIRST_LIMIT..=FIRST_LIMIT).contains(weight)));
        }
    }
}
