//! A small network that corrects the policy's odds by what the searches found. It is fitted to
//! people's moves by maximum likelihood, with each move's losses among its inputs, and so it gives
//! away as much as they do.

use std::sync::LazyLock;

use super::{
    blend_inputs::INPUTS,
    matrix::{Dense, Matrix, dot, log_softmax},
};
use crate::engine::weights::{Header, LayoutHash, WeightsError};

const HIDDEN: usize = 48;

pub static BLEND: LazyLock<Blend> = LazyLock::new(|| {
    Blend::read(include_bytes!("blend.bin")).expect("a test reads the embedded blend")
});

#[derive(Clone)]
pub struct Blend {
    pub first: Dense,
    pub second: Dense,
    pub output: Matrix,
}

/// The hidden layers' activations.
#[derive(Default)]
pub struct Pass {
    pub first: Matrix,
    pub second: Matrix,
}

impl Blend {
    pub fn zeros() -> Self {
        let (first, second) = (Dense::zeros(INPUTS.len(), HIDDEN), Dense::zeros(HIDDEN, HIDDEN));
        Self { first, second, output: Matrix::zeros(1, HIDDEN) }
    }

    pub fn header() -> Header {
        Header::new(layout(), &[INPUTS.len(), HIDDEN, HIDDEN])
    }

    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let (header, mut body) = Header::read(file, layout())?;
        if header != Self::header() {
            return Err(WeightsError::Shape);
        }
        let mut blend = Self::zeros();
        for matrix in blend.matrices() {
            matrix.read(&mut body)?;
        }
        if body.is_empty() { Ok(blend) } else { Err(WeightsError::Length) }
    }

    /// All weights, in the order of the file.
    pub fn matrices(&mut self) -> [&mut Matrix; 5] {
        let Self { first, second, output } = self;
        [&mut first.weights, &mut first.bias, &mut second.weights, &mut second.bias, output]
    }

    /// The log-probability of each move, from its inputs and the policy's.
    pub fn forward(&self, inputs: &Matrix, policy: &[f32], pass: &mut Pass) -> Vec<f32> {
        self.first.forward(inputs, &mut pass.first);
        pass.first.relu();
        self.second.forward(&pass.first, &mut pass.second);
        pass.second.relu();
        let mut logits = policy.to_vec();
        for (row, logit) in logits.iter_mut().enumerate() {
            *logit += dot(pass.second.row(row), self.output.row(0));
        }
        log_softmax(&mut logits);
        logits
    }
}

fn layout() -> LayoutHash {
    let mut hash = LayoutHash::EMPTY;
    for (name, _) in INPUTS {
        name.bytes().chain([0]).for_each(|byte| hash.add(byte.into()));
    }
    hash
}
