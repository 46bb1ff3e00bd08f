//! A labelled position in 32 bytes.

use std::{
    cmp::Ordering,
    fs::{File, OpenOptions},
    io::{self, BufWriter, Write},
    path::Path,
};

use bytemuck::{Pod, Zeroable};

use super::Outcome;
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
    /// 1 for a game that was lost, 2 for a draw and 3 for a win; 0 if there was no game.
    result: u8,
    padding: [u8; 2],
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

    /// `Greater` if the side to move went on to win.
    pub fn with_result(self, result: Ordering) -> Self {
        Self { result: (result as i8 + 2) as u8, ..self }
    }

    /// What the side to move got from the game.
    pub fn points(&self) -> Option<f32> {
        self.result.checked_sub(1).map(|halves| f32::from(halves) / 2.0)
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

/// Opens a file of samples, and tells how many it holds. One that was cut short is dropped.
pub(super) fn append_to(path: &Path) -> Outcome<(BufWriter<File>, u64)> {
    let file = (OpenOptions::new().create(true).append(true).open(path))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    let held = file.metadata()?.len() / size_of::<Sample>() as u64;
    file.set_len(held * size_of::<Sample>() as u64)?;
    Ok((BufWriter::with_capacity(1 << 20, file), held))
}

/// The places of the bits that are set, lowest first.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
