//! Terms of the gradient that are put off until there are many. Adding each at once would wait
//! for memory most of the time.

use super::weights::Row;
use crate::{
    chess::cpu::{self, fused},
    engine::eval::{
        layers::{ACTIVATION_ONE, Activations, PAIRS},
        nnue::{HIDDEN, INPUTS, NARROW},
    },
};

/// As many as the processor's second cache holds with ease.
const MAX_SLOPES: usize = 384;
const MAX_SAMPLES: usize = 32;
/// The sums of this many pairs stay in registers.
const LANES: usize = 128;

/// The upper halves of the floats for a unit and its partner, in one word.
#[derive(Clone)]
#[repr(align(64))]
struct PackedRow([u32; PAIRS]);

/// For the weights of one king bucket.
pub(super) struct InputLedger {
    slopes: Vec<PackedRow>,
    /// For each input, the slopes to add, with their signs.
    terms: Vec<Vec<(u32, f32)>>,
}

impl InputLedger {
    pub fn new() -> Self {
        Self { slopes: Vec::new(), terms: vec![Vec::new(); INPUTS] }
    }

    /// Notes the gradient at a hidden layer, for inputs that were added to it or taken from it.
    pub fn note(&mut self, slope: &Row, changes: &[(usize, bool)]) {
        if changes.is_empty() {
            return;
        }
        for &(input, is_on) in changes {
            self.terms[input].push((self.slopes.len() as u32, if is_on { 1.0 } else { -1.0 }));
        }
        let mut packed = PackedRow([0; PAIRS]);
        for (pair, word) in packed.0.iter_mut().enumerate() {
            let low = (slope.0[PAIRS + pair].to_bits() + 0x8000) >> 16;
            *word = slope.0[pair].to_bits() & 0xFFFF_0000 | low;
        }
        self.slopes.push(packed);
    }

    pub fn is_full(&self) -> bool {
        self.slopes.len() >= MAX_SLOPES
    }

    #[inline(never)]
    pub fn settle(&mut self, gradient: &mut [Row; INPUTS]) {
        let touched: Vec<usize> = (0..INPUTS).filter(|&row| !self.terms[row].is_empty()).collect();
        for (index, &row) in touched.iter().enumerate() {
            if let Some(&next) = touched.get(index + 1) {
                gradient[next].0.iter().step_by(16).for_each(cpu::prefetch);
            }
            let (units, partners) = gradient[row].0.split_at_mut(PAIRS);
            let blocks = units
                .as_chunks_mut::<LANES>()
                .0
                .iter_mut()
                .zip(partners.as_chunks_mut::<LANES>().0);
            for (block, (units, partners)) in blocks.enumerate() {
                let (mut unit_sums, mut partner_sums) = (*units, *partners);
                for &(slope, sign) in &self.terms[row] {
                    let words = &self.slopes[slope as usize].0.as_chunks::<LANES>().0[block];
                    for (lane, &word) in words.iter().enumerate() {
                        // The partner's bits are below the precision that matters.
                        unit_sums[lane] = fused(sign, f32::from_bits(word), unit_sums[lane]);
                        partner_sums[lane] =
                            fused(sign, f32::from_bits(word << 16), partner_sums[lane]);
                    }
                }
                (*units, *partners) = (unit_sums, partner_sums);
            }
            self.terms[row].clear();
        }
        self.slopes.clear();
    }
}

/// For the first weights of one stack.
#[derive(Default)]
pub(super) struct StackLedger(Vec<(Activations, [f32; NARROW])>);

impl StackLedger {
    pub fn note(&mut self, activations: Activations, at_first: [f32; NARROW]) {
        self.0.push((activations, at_first.map(|slope| slope * (1.0 / ACTIVATION_ONE))));
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_SAMPLES
    }

    #[inline(never)]
    pub fn settle(&mut self, gradient: &mut [Row; NARROW]) {
        let mut values = [[0.0; LANES]; MAX_SAMPLES];
        for block in 0..HIDDEN / LANES {
            for (values, (activations, _)) in values.iter_mut().zip(&self.0) {
                let bytes = &activations.0.as_chunks::<LANES>().0[block];
                for (value, &byte) in values.iter_mut().zip(bytes) {
                    *value = byte.into();
                }
            }
            for (unit, row) in gradient.iter_mut().enumerate() {
                let totals = &mut row.0.as_chunks_mut::<LANES>().0[block];
                let mut sums = *totals;
                for (values, (_, at_first)) in values.iter().zip(&self.0) {
                    for (sum, value) in sums.iter_mut().zip(values) {
                        *sum = fused(at_first[unit], *value, *sum);
                    }
                }
                *totals = sums;
            }
        }
        self.0.clear();
    }
}
