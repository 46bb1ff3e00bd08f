//! The matrices and dense layers that the networks of human play are made of.

use bytemuck::{Pod, Zeroable};

use crate::{
    chess::cpu::{accelerated, fused},
    engine::weights::WeightsError,
};

/// Every width is a multiple of this.
pub const LANES: usize = 16;
/// Rows that are multiplied at once. With [`LANES`] columns their sums fill eight AVX registers.
const TILE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.add_product(other, &Self([factor; LANES]));
    }

    #[inline(always)]
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        for lane in 0..LANES {
            self.0[lane] = fused(left.0[lane], right.0[lane], self.0[lane]);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    /// In [`Lanes`].
    width: usize,
    /// Padded to whole tiles.
    data: Vec<Lanes>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let mut matrix = Self::default();
        matrix.reset(rows, columns);
        matrix
    }

    /// Makes it all zeros of this size, in the memory that it has.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        (self.rows, self.width) = (rows, columns / LANES);
        self.data.clear();
        self.data.resize(rows.next_multiple_of(TILE) * self.width, Lanes::default());
    }

    pub fn copy_from(&mut self, other: &Self) {
        (self.rows, self.width) = (other.rows, other.width);
        self.data.clone_from(&other.data);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.width * LANES
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Lanes] {
        &self.data[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Lanes] {
        &mut self.data[row * self.width..][..self.width]
    }

    #[cfg(any(test, feature = "training"))]
    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.data[..self.rows * self.width])
    }

    /// Adds these rows to `sum`.
    pub fn sum_rows(&self, rows: &[u16], sum: &mut [Lanes]) {
        accelerated(
            #[inline(always)]
            || {
                let done = self.sum_columns::<4>(rows, sum, 0);
                let done = self.sum_columns::<2>(rows, sum, done);
                self.sum_columns::<1>(rows, sum, done);
            },
        );
    }

    /// Sums `N` lanes at a time, which stay in registers. Returns the first lanes that are left.
    #[inline(always)]
    fn sum_columns<const N: usize>(&self, rows: &[u16], sum: &mut [Lanes], mut at: usize) -> usize {
        for chunk in sum[at..].as_chunks_mut::<N>().0 {
            let mut total = *chunk;
            for &row in rows {
                let row = &self.data[usize::from(row) * self.width + at..][..N];
                for (total, lanes) in total.iter_mut().zip(row) {
                    total.add_scaled(lanes, 1.0);
                }
            }
            *chunk = total;
            at += N;
        }
        at
    }

    /// Adds `left` times `right`.
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        accelerated(
            #[inline(always)]
            || {
                for top in (0..self.rows).step_by(TILE) {
                    let [a, b, c, d] = [0, 1, 2, 3].map(|row| values(left.row(top + row)));
                    let factors =
                        a.iter().zip(b).zip(c).zip(d).map(|(((a, b), c), d)| [*a, *b, *c, *d]);
                    self.add_tile(top, factors, right);
                }
            },
        );
    }

    /// Adds the transpose of `left` times `right`.
    #[cfg(feature = "training")]
    pub fn add_transposed_product(&mut self, left: &Self, right: &Self) {
        for top in (0..self.rows).step_by(TILE) {
            let rows = left.data[..left.rows * left.width].chunks_exact(left.width);
            self.add_tile(top, rows.map(|row| values(row).as_chunks().0[top / TILE]), right);
        }
    }

    #[inline(always)]
    fn add_tile(
        &mut self,
        top: usize,
        factors: impl Iterator<Item = [f32; TILE]> + Clone,
        right: &Self,
    ) {
        for column in 0..right.width {
            // Each sum has a name, as a loop over an array of them is not vectorised.
            let [mut first, mut second, mut third, mut fourth] = [Lanes::default(); TILE];
            for (factors, row) in factors.clone().zip(right.data.chunks_exact(right.width)) {
                let lanes = row[column];
                first.add_scaled(&lanes, factors[0]);
                second.add_scaled(&lanes, factors[1]);
                third.add_scaled(&lanes, factors[2]);
                fourth.add_scaled(&lanes, factors[3]);
            }
            for (row, sum) in [first, second, third, fourth].iter().enumerate() {
                self.row_mut(top + row)[column].add_scaled(sum, 1.0);
            }
        }
    }

    pub fn relu(&mut self) {
        relu(&mut self.data);
    }

    /// Fills it from the front of a weight file, where each row is a scale and a byte for each value.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Result<(), WeightsError> {
        let length = size_of::<f32>() + self.columns();
        for row in 0..self.rows {
            let stored = bytes.split_off(..length).and_then(<[u8]>::split_first_chunk);
            let (scale, stored) = stored.ok_or(WeightsError::Length)?;
            let scale = f32::from_le_bytes(*scale);
            for (value, &byte) in values_mut(self.row_mut(row)).iter_mut().zip(stored) {
                *value = scale * f32::from(byte as i8);
            }
        }
        Ok(())
    }

    #[cfg(feature = "training")]
    pub fn write(&self, bytes: &mut Vec<u8>) {
        // The rows of sparse inputs are most of a file and do with seven bits, which pack better.
        let largest = if self.rows > 256 { 63.0 } else { 127.0 };
        for row in 0..self.rows {
            let row = values(self.row(row));
            let scale = row.iter().fold(0.0, |most, value| value.abs().max(most)) / largest;
            bytes.extend(scale.to_le_bytes());
            bytes.extend(row.iter().map(|value| (value / scale).round() as i8 as u8));
        }
    }
}

/// A fully connected layer.
#[derive(Clone, Debug, Default)]
pub struct Dense {
    pub weights: Matrix,
    pub bias: Matrix,
    /// The weights, for the backward pass.
    #[cfg(feature = "training")]
    pub transposed: Matrix,
}

impl Dense {
    pub fn zeros(inputs: usize, outputs: usize) -> Self {
        let mut layer = Self::default();
        layer.weights.reset(inputs, outputs);
        layer.bias.reset(1, outputs);
        layer
    }

    pub fn forward(&self, input: &Matrix, output: &mut Matrix) {
        output.reset(input.rows(), self.weights.columns());
        self.add_output(input, output);
    }

    pub fn add_output(&self, input: &Matrix, output: &mut Matrix) {
        for row in 0..output.rows() {
            add(output.row_mut(row), self.bias.row(0), 1.0);
        }
        output.add_product(input, &self.weights);
    }
}

#[inline(always)]
pub fn values(row: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(row)
}

#[inline(always)]
pub fn values_mut(row: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(row)
}

/// It goes by values, as with AVX-512 a loop over [`Lanes`] is compiled to slow gathers.
#[inline(always)]
pub fn add(sum: &mut [Lanes], row: &[Lanes], factor: f32) {
    for (sum, &value) in values_mut(sum).iter_mut().zip(values(row)) {
        *sum = fused(value, factor, *sum);
    }
}

/// Adds the product of two rows, column by column.
#[inline(always)]
pub fn add_gated(sum: &mut [Lanes], left: &[Lanes], right: &[Lanes]) {
    for ((sum, &left), &right) in values_mut(sum).iter_mut().zip(values(left)).zip(values(right)) {
        *sum = fused(left, right, *sum);
    }
}

#[inline(always)]
pub fn dot(left: &[Lanes], right: &[Lanes]) -> f32 {
    let mut sum = Lanes::default();
    for (left, right) in left.iter().zip(right) {
        sum.add_product(left, right);
    }
    let halves: [f32; 8] = std::array::from_fn(|lane| sum.0[lane] + sum.0[lane + 8]);
    let quarters: [f32; 4] = std::array::from_fn(|lane| halves[lane] + halves[lane + 4]);
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

#[inline(always)]
pub fn relu(row: &mut [Lanes]) {
    for value in values_mut(row) {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

/// Shifts logits so that they are log-probabilities.
pub fn log_softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total = highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f32>().ln();
    for logit in logits {
        *logit -= total;
    }
}

/// Of some log-probabilities.
pub fn entropy(logits: &[f32]) -> f32 {
    logits.iter().filter(|logit| logit.is_finite()).map(|logit| -logit * logit.exp()).sum()
}

/// A product like the policy's commonest, with a row for each move, for the benchmarks.
pub fn matrix_product(moves: usize) -> impl FnMut() -> f32 {
    let (left, right) = (Matrix::zeros(moves, 64), Matrix::zeros(64, 128));
    let mut product = Matrix::zeros(moves, 128);
    move || {
        product.add_product(std::hint::black_box(&left), &right);
        product.data.first().map_or(0.0, |lanes| lanes.0[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting(rows: usize, columns: usize) -> Matrix {
        let mut matrix = Matrix::zeros(rows, columns);
        for (index, value) in matrix.values_mut().iter_mut().enumerate() {
            *value = (index % 7) as f32 - 3.0;
        }
        matrix
    }

    #[test]
    fn tiled_products_and_sums_equal_the_plain_ones() {
        let (left, right) = (counting(5, 32), counting(32, 112));
        let mut product = Matrix::zeros(5, 112);
        product.add_product(&left, &right);
        let mut sum = Matrix::zeros(1, 112);
        right.sum_rows(&[3, 30], sum.row_mut(0));
        let at = |matrix: &Matrix, row, column: usize| values(matrix.row(row))[column];
        for column in 0..112 {
            assert_eq!(at(&sum, 0, column), at(&right, 3, column) + at(&right, 30, column));
            for row in 0..5 {
                let plain: f32 = (0..32).map(|k| at(&left, row, k) * at(&right, k, column)).sum();
                assert_eq!(at(&product, row, column), plain);
            }
        }
    }
}
