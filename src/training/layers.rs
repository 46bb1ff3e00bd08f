//! The backward passes and first weights of the layers in `human::matrix`.

use rand::{Rng, RngExt};

use crate::engine::human::matrix::{Dense, Lanes, Matrix, add, values, values_mut};

impl Dense {
    /// Makes `transposed` agree with the weights.
    pub(super) fn transpose(&mut self) {
        self.transposed.reset(self.weights.columns(), self.weights.rows());
        for input in 0..self.weights.rows() {
            for (output, &weight) in values(self.weights.row(input)).iter().enumerate() {
                values_mut(self.transposed.row_mut(output))[input] = weight;
            }
        }
    }

    /// Adds to the layer's own gradient, given that of its output.
    pub(super) fn accumulate(&mut self, input: &Matrix, output_gradient: &Matrix) {
        self.weights.add_transposed_product(input, output_gradient);
        for row in 0..output_gradient.rows() {
            add(self.bias.row_mut(0), output_gradient.row(row), 1.0);
        }
    }

    /// Sets the gradient of the layer's input, given that of its output.
    pub(super) fn backward(&self, output_gradient: &Matrix, input_gradient: &mut Matrix) {
        input_gradient.reset(output_gradient.rows(), self.weights.rows());
        input_gradient.add_product(output_gradient, &self.transposed);
    }

    /// Random weights that multiply the size of the activations by about `gain`.
    pub(super) fn randomise(&mut self, gain: f32, rng: &mut impl Rng) {
        self.weights.randomise(gain * (3.0 / self.weights.rows().max(1) as f32).sqrt(), rng);
    }
}

impl Matrix {
    pub(super) fn randomise(&mut self, limit: f32, rng: &mut impl Rng) {
        self.values_mut().fill_with(|| rng.random_range(-limit..limit));
    }

    /// Takes a gradient back through the ReLU that gave these activations.
    pub(super) fn backward_relu(&mut self, activations: &Self) {
        for row in 0..self.rows() {
            backward_relu(self.row_mut(row), activations.row(row));
        }
    }

    /// Adds a gradient to each of these rows.
    #[inline(always)]
    pub(super) fn add_to_rows(&mut self, rows: &[u16], gradient: &[Lanes]) {
        for &row in rows {
            add(self.row_mut(row.into()), gradient, 1.0);
        }
    }
}

#[inline(always)]
pub(super) fn backward_relu(gradient: &mut [Lanes], activations: &[Lanes]) {
    for (gradient, &active) in values_mut(gradient).iter_mut().zip(values(activations)) {
        *gradient = if active > 0.0 { *gradient } else { 0.0 };
    }
}
