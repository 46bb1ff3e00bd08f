//! A small network with two hidden layers, which the blend and the pauses each have one of.

use super::matrix::{Dense, Matrix, dot};
use crate::engine::weights::{Header, LayoutHash, WeightsError};

const HIDDEN: usize = 64;

#[derive(Clone)]
pub struct Perceptron {
    pub first: Dense,
    pub second: Dense,
    /// A row for each output.
    pub outputs: Matrix,
    layout: LayoutHash,
}

/// The hidden layers' activations, with a row for each row of inputs.
#[derive(Default)]
pub struct Pass {
    pub first: Matrix,
    pub second: Matrix,
}

impl Perceptron {
    /// The names stand for the inputs in the weight file's header: rename one that changes.
    pub fn zeros<'a>(inputs: impl IntoIterator<Item = &'a str>, outputs: usize) -> Self {
        let (mut layout, mut count) = (LayoutHash::EMPTY, 0);
        for name in inputs {
            name.bytes().chain([0]).for_each(|byte| layout.add(byte.into()));
            count += 1;
        }
        let (first, second) = (Dense::zeros(count, HIDDEN), Dense::zeros(HIDDEN, HIDDEN));
        Self { first, second, outputs: Matrix::zeros(outputs, HIDDEN), layout }
    }

    pub fn header(&self) -> Header {
        Header::new(self.layout, &[self.first.weights.rows(), HIDDEN, HIDDEN, self.outputs.rows()])
    }

    /// With the weights of a file.
    pub fn read(mut self, file: &[u8]) -> Result<Self, WeightsError> {
        let (header, mut body) = Header::read(file, self.layout)?;
        if header != self.header() {
            return Err(WeightsError::Shape);
        }
        for matrix in self.matrices() {
            matrix.read(&mut body)?;
        }
        if body.is_empty() { Ok(self) } else { Err(WeightsError::Length) }
    }

    /// All weights, in the order of the file.
    pub fn matrices(&mut self) -> [&mut Matrix; 5] {
        let Self { first, second, outputs, .. } = self;
        [&mut first.weights, &mut first.bias, &mut second.weights, &mut second.bias, outputs]
    }

    /// All outputs for the first row of inputs, then for the next.
    pub fn forward(&self, inputs: &Matrix, pass: &mut Pass) -> Vec<f32> {
        self.first.forward(inputs, &mut pass.first);
        pass.first.relu();
        self.second.forward(&pass.first, &mut pass.second);
        pass.second.relu();
        let mut values = Vec::new();
        for row in 0..inputs.rows() {
            for output in 0..self.outputs.rows() {
                values.push(dot(pass.second.row(row), self.outputs.row(output)));
            }
        }
        values
    }
}
