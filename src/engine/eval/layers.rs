//! The NNUE from the hidden layers to the output. Every processor gives the same result: sums of
//! integers are exact, and those of floats are in a fixed order.

use super::nnue::{FIRST_LIMIT, FIRST_ONE, HIDDEN, HIDDEN_ONE, NARROW, Row, Stack};
use crate::chess::cpu::Instructions;

/// The products in each side's hidden layer.
pub const PAIRS: usize = HIDDEN / 2;
/// What stands for 1 in an activation.
pub const ACTIVATION_ONE: f32 = HIDDEN_ONE as f32 * HIDDEN_ONE as f32 / 128.0;

// With AVX2, four products of an activation and a weight are summed in 16 bits.
const _: () = assert!(4 * ACTIVATION_ONE as i32 * FIRST_LIMIT as i32 <= i16::MAX as i32);

/// For the side to move, then the other. None is beyond 126.
#[repr(align(64))]
pub struct Activations(pub [u8; HIDDEN]);

impl Activations {
    /// Multiplies each unit in the first half of a hidden layer by its partner in the second.
    #[inline(always)]
    pub fn new(hidden: [&Row; 2], instructions: Instructions) -> Self {
        match instructions {
            // SAFETY: these instructions have been detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => unsafe { x86::avx2_activations(hidden) },
            _ => Self::portable(hidden),
        }
    }

    #[inline(always)]
    fn portable(hidden: [&Row; 2]) -> Self {
        let mut products = [0; HIDDEN];
        for (side, row) in hidden.into_iter().enumerate() {
            for pair in 0..PAIRS {
                let first = row.0[pair].clamp(0, HIDDEN_ONE);
                let second = row.0[PAIRS + pair].clamp(0, HIDDEN_ONE);
                products[side * PAIRS + pair] = ((first * second + 64) >> 7) as u8;
            }
        }
        Self(products)
    }
}

/// What each layer of a stack came to, before it was clipped.
pub struct Pass {
    pub first: [f32; NARROW],
    pub second: [f32; NARROW],
    pub output: f32,
}

impl Stack {
    #[inline(always)]
    pub fn forward(&self, activations: &Activations, instructions: Instructions) -> Pass {
        let (tail, sums) = (&self.tail, self.sums(activations, instructions));
        let (mut first, mut clipped, mut squared) = ([0.0; NARROW], [0.0; NARROW], [0.0; NARROW]);
        for unit in 0..NARROW {
            first[unit] =
                sums[unit] as f32 * (1.0 / (ACTIVATION_ONE * FIRST_ONE)) + tail.first_bias[unit];
            clipped[unit] = clip(first[unit]);
            squared[unit] = clip(first[unit] * first[unit]);
        }
        // Two sums, so that neither waits for the other.
        let (mut second, mut of_squares) = (tail.second_bias, [0.0; NARROW]);
        for (from, [weights, square_weights]) in tail.second.iter().enumerate() {
            for unit in 0..NARROW {
                second[unit] += clipped[from] * weights[unit];
                of_squares[unit] += squared[from] * square_weights[unit];
            }
        }
        let mut terms = [0.0; NARROW];
        for unit in 0..NARROW {
            second[unit] += of_squares[unit];
            terms[unit] = clip(second[unit]) * tail.output[unit] + first[unit] * tail.skip[unit];
        }
        Pass { first, second, output: total(terms) + tail.output_bias[0] }
    }

    #[inline(always)]
    fn sums(&self, activations: &Activations, instructions: Instructions) -> [i32; NARROW] {
        match instructions {
            #[cfg(target_feature = "simd128")]
            Instructions::Portable => wasm::sums(&self.first, activations),
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => self.portable_sums(activations),
            // SAFETY: these instructions have been detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => unsafe { x86::avx2_sums(&self.first, activations) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => unsafe { x86::avx512_sums(&self.first, activations) },
        }
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn portable_sums(&self, activations: &Activations) -> [i32; NARROW] {
        let mut sums = [0; NARROW];
        for (sum, weights) in sums.iter_mut().zip(&self.first) {
            for (&activation, &weight) in activations.0.iter().zip(weights) {
                *sum += i32::from(activation as i8) * i32::from(weight);
            }
        }
        sums
    }
}

/// To between 0 and 1. Unlike `clamp`, it is two instructions.
#[inline(always)]
pub fn clip(value: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < 1.0 { value } else { 1.0 }
}

/// Folds the terms in halves, which the compiler can do many at a time.
#[inline(always)]
pub(super) fn total(mut terms: [f32; NARROW]) -> f32 {
    for half in [8, 4, 2, 1] {
        for index in 0..half {
            terms[index] += terms[half + index];
        }
    }
    terms[0]
}

/// The compiler does not find the instruction that multiplies bytes, which is twice as fast.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::{Activations, HIDDEN, HIDDEN_ONE, NARROW, PAIRS, Row};

    /// Packing into bytes clips for free: the first units from above, and the products from below.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn avx2_activations(hidden: [&Row; 2]) -> Activations {
        const _: () = assert!(HIDDEN_ONE == i8::MAX as i16);
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
        let mut products = [[zero; PAIRS / 32]; 2];
        for (products, row) in products.iter_mut().zip(hidden) {
            let [first, second]: &[[[__m256i; 2]; PAIRS / 32]; 2] = bytemuck::must_cast_ref(row);
            for (product, (first, second)) in products.iter_mut().zip(first.iter().zip(second)) {
                let first = _mm256_max_epi8(_mm256_packs_epi16(first[0], first[1]), zero);
                let times =
                    |first, second| _mm256_mulhrs_epi16(first, _mm256_min_epi16(second, one));
                let low = times(_mm256_unpacklo_epi8(zero, first), second[0]);
                let high = times(_mm256_unpackhi_epi8(zero, first), second[1]);
                *product =
                    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
            }
        }
        Activations(must_cast(products))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn avx2_sums(weights: &[[i8; HIDDEN]; NARROW], activations: &Activations) -> [i32; NARROW] {
        let (zero, ones) = (_mm256_setzero_si256(), _mm256_set1_epi16(1));
        let mut totals = [zero; NARROW / 8];
        for (total, rows) in totals.iter_mut().zip(weights.as_chunks::<8>().0) {
            let mut sums = [zero; 8];
            for (block, &inputs) in activations.0.as_chunks::<64>().0.iter().enumerate() {
                let inputs: [__m256i; 2] = must_cast(inputs);
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let weights: [__m256i; 2] = must_cast(row.as_chunks::<64>().0[block]);
                    let low = _mm256_maddubs_epi16(inputs[0], weights[0]);
                    let high = _mm256_maddubs_epi16(inputs[1], weights[1]);
                    let widened = _mm256_madd_epi16(_mm256_add_epi16(low, high), ones);
                    *sum = _mm256_add_epi32(*sum, widened);
                }
            }
            let fold = |[a, b, c, d]: [__m256i; 4]| {
                _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d))
            };
            let [low, high]: [[__m256i; 4]; 2] = must_cast(sums);
            let (low, high) = (fold(low), fold(high));
            *total = _mm256_add_epi32(
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            );
        }
        must_cast(totals)
    }

    #[target_feature(enable = "avx512vnni")]
    #[inline]
    pub fn avx512_sums(
        weights: &[[i8; HIDDEN]; NARROW],
        activations: &Activations,
    ) -> [i32; NARROW] {
        let mut sums = [_mm512_setzero_si512(); NARROW];
        for (block, &inputs) in activations.0.as_chunks::<64>().0.iter().enumerate() {
            for (sum, row) in sums.iter_mut().zip(weights) {
                let weights = must_cast(row.as_chunks::<64>().0[block]);
                *sum = _mm512_dpbusd_epi32(*sum, must_cast(inputs), weights);
            }
        }
        // Each round adds neighbouring lanes, and so packs two vectors into one.
        let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
        for count in [8, 4, 2, 1] {
            for index in 0..count {
                let (low, high) = (sums[2 * index], sums[2 * index + 1]);
                sums[index] = _mm512_add_epi32(
                    _mm512_permutex2var_epi32(low, even, high),
                    _mm512_permutex2var_epi32(low, odd, high),
                );
            }
        }
        must_cast(sums[0])
    }
}

/// The compiler does not find the instruction that multiplies and adds pairs.
#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::*;

    use bytemuck::must_cast;

    use super::{Activations, HIDDEN, NARROW};

    #[inline]
    pub fn sums(weights: &[[i8; HIDDEN]; NARROW], activations: &Activations) -> [i32; NARROW] {
        let mut totals = [0; NARROW];
        for (totals, rows) in
            totals.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0)
        {
            let mut sums = [i32x4_splat(0); 8];
            for (block, &inputs) in activations.0.as_chunks::<16>().0.iter().enumerate() {
                let inputs: v128 = must_cast(inputs);
                let (low, high) = (u16x8_extend_low_u8x16(inputs), u16x8_extend_high_u8x16(inputs));
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let half = row.as_chunks::<16>().0[block].as_ptr();
                    // SAFETY: each load reads one half of those 16 bytes, and needs no alignment.
                    let (first, second) = unsafe {
                        (i16x8_load_extend_i8x8(half), i16x8_load_extend_i8x8(half.add(8)))
                    };
                    *sum = i32x4_add(
                        *sum,
                        i32x4_add(i32x4_dot_i16x8(low, first), i32x4_dot_i16x8(high, second)),
                    );
                }
            }
            *totals = sums.map(|sum| must_cast::<v128, [i32; 4]>(sum).iter().sum());
        }
        totals
    }
}
