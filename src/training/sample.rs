//! A labelled position in 32 bytes.

use std::io::{self, Write};

use bytemuck::{Pod, Zeroable};

use crate::chess::board::{Color, Piece, Position, SquareSet};

/// A position turned so that White is to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sample {
    occupied: u64,
    /// The index of each piece in the order of the squares, two to a byte.
    pieces: [u8; 16],
    /// In the labelling engine's centipawns.
    pub score: i16,
    kings: [u8; 2],
    /// 1 in the first of a run of samples that differ by a few moves.
    starts_run: u8,
    padding: [u8; 3],
}

impl Sample {
    pub fn new(position: &Position, score: i16) -> Self {
        let us = position.turn();
        let squares: SquareSet = position.occupied().map(|square| square.relative(us)).collect();
        let kings = [us, !us].map(|color| position.king(color).relative(us).index() as u8);
        let mut sample = Self { score, kings, ..Self::zeroed() };
        for (slot, square) in squares.enumerate() {
            let Some(piece) = position.piece_at(square.relative(us)) else { continue };
            let color = if piece.color() == us { Color::White } else { Color::Black };
            sample.occupied |= 1 << square.index();
            sample.pieces[slot / 2] |=
                (Piece::new(color, piece.role()).index() as u8) << (slot % 2 * 4);
        }
        sample
    }

    pub fn write_run(mut run: Vec<Self>, output: &mut impl Write) -> io::Result<()> {
        if let Some(first) = run.first_mut() {
            first.starts_run = 1;
        }
        output.write_all(bytemuck::cast_slice(&run))
    }

    pub fn starts_run(&self) -> bool {
        self.starts_run != 0
    }

    pub fn count(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    pub fn king(&self, color: Color) -> usize {
        self.kings[color.index()].into()
    }

    /// The index of each piece, with that of its square.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, usize)> {
        bits(self.occupied).enumerate().map(|(slot, square)| {
            (usize::from(self.pieces[slot / 2] >> (slot % 2 * 4) & 15), square)
        })
    }
}

/// The places of the bits that are set, lowest first.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
