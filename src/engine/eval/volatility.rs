//! How far a short search is likely to move an evaluation, told from the NNUE's last layers.

use bytemuck::{Pod, Zeroable};

use super::{
    layers::{Pass, clip, total},
    nnue::{NARROW, STACKS},
};
use crate::engine::weights::{Header, LayoutHash};

/// Two grades, each of a margin that few searches exceed. From one grade to the next the margin
/// grows by a fixed factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volatility {
    /// Of the score of the side to move.
    pub fall: u8,
    /// By a move that is no capture.
    pub rise: u8,
}

impl Volatility {
    pub const GRADES: usize = 8;
    /// That of the median position.
    pub const USUAL: Self = Self { fall: 3, rise: 3 };
}

/// What a grade is a weighted sum of, and likewise its weights.
pub type Signs = [[f32; NARROW]; 4];

/// The sign and the start of each ramp over the output: a score moves more, the further from level it is.
const RAMPS: [(f32, f32); NARROW] = {
    const STARTS: [f32; 7] = [0.0, 0.1, 0.25, 0.45, 0.7, 1.1, 1.8];
    let (mut ramps, mut place) = ([(0.0, -1.0); NARROW], 0);
    while place < STARTS.len() {
        (ramps[2 + place], ramps[9 + place]) = ((1.0, STARTS[place]), (-1.0, STARTS[place]));
        place += 1;
    }
    ramps
};

/// The layout of `volatility.bin`, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Heads {
    pub header: Header,
    /// For each of the NNUE's stacks, the fall's and the rise's.
    pub weights: [[Signs; 2]; STACKS],
}

pub const HEADER: Header = Header::new(LayoutHash::EMPTY, &[STACKS, NARROW, Volatility::GRADES]);

pub(super) static HEADS: Heads = {
    let heads: Heads = bytemuck::must_cast(*include_bytes!("volatility.bin"));
    assert!(heads.header.is(&HEADER), "volatility.bin was trained for another shape");
    heads
};

#[inline(always)]
pub fn signs(pass: &Pass, pieces: usize) -> Signs {
    let mut signs = [pass.first; 4];
    for unit in 0..NARROW {
        signs[1][unit] = clip(pass.first[unit] * pass.first[unit]);
        signs[2][unit] = clip(pass.second[unit]);
        signs[3][unit] = clip(RAMPS[unit].0 * pass.output - RAMPS[unit].1);
    }
    // The first ramp is flat at 1, and serves as the bias.
    signs[3][1] = ((pieces - 1) % 8) as f32 / 8.0;
    signs
}

#[inline(always)]
pub fn weighted_sum(weights: &Signs, signs: &Signs) -> f32 {
    let mut terms = [0.0; NARROW];
    for (unit, term) in terms.iter_mut().enumerate() {
        let product = |row: usize| weights[row][unit] * signs[row][unit];
        *term = (product(0) + product(1)) + (product(2) + product(3));
    }
    total(terms)
}

impl Heads {
    #[inline(always)]
    pub fn grade(&self, stack: usize, signs: &Signs) -> Volatility {
        let [fall, rise] = &self.weights[stack];
        let grade = |sum: f32| (sum as u8).min(Volatility::GRADES as u8 - 1);
        Volatility {
            fall: grade(weighted_sum(fall, signs)),
            rise: grade(weighted_sum(rise, signs)),
        }
    }
}
