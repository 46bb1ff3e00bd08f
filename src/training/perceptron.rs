//! Fits a small network to examples.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::optimiser::{Adam, scheduled};
use crate::engine::human::{
    matrix::{Matrix, add},
    perceptron::{Pass, Perceptron},
};

const BATCH: usize = 256;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.1;
/// The share of the examples that is kept to report on.
const HELD_OUT: f32 = 0.1;

pub(super) trait Example {
    fn inputs(&self) -> &Matrix;
    /// The gradient of its loss for each of these outputs.
    fn errors(&self, outputs: Vec<f32>) -> Vec<f32>;
}

/// Those to learn from, and those to report on. Whole games are held out, some from each stretch.
pub(super) fn split<E>(examples: &[E]) -> [Vec<&E>; 2] {
    let (mut learned, mut held_out) = (Vec::new(), Vec::new());
    for stretch in examples.chunks(2000) {
        let (held, rest) = stretch.split_at((HELD_OUT * stretch.len() as f32) as usize);
        held_out.extend(held);
        learned.extend(rest);
    }
    [learned, held_out]
}

/// The weight file of a network of this shape.
pub(super) fn fit(zeros: Perceptron, examples: &mut [&impl Example], epochs: usize) -> Vec<u8> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut network, mut gradient) = (zeros.clone(), zeros);
    network.first.randomise(1.0, &mut rng);
    network.second.randomise(1.0, &mut rng);
    network.outputs.randomise(0.05, &mut rng);
    let size = network.matrices().map(|matrix| matrix.values_mut().len()).iter().sum();
    let (mut adam, steps) = (Adam::new(size, DECAY, 1e-6), epochs * examples.len().div_ceil(BATCH));
    let mut pass = Pass::default();
    for _ in 0..epochs {
        examples.shuffle(&mut rng);
        for batch in examples.chunks(BATCH) {
            network.second.transpose();
            for &example in batch {
                learn(&network, example, &mut pass, &mut gradient);
            }
            let rate = scheduled(RATE, adam.steps as f32 / steps as f32);
            let [weights, gradient] = [&mut network, &mut gradient]
                .map(|network| network.matrices().map(Matrix::values_mut).into());
            adam.step(weights, vec![gradient], rate);
        }
    }
    let mut file = bytemuck::bytes_of(&network.header()).to_vec();
    for matrix in network.matrices() {
        matrix.write(&mut file);
    }
    file
}

fn learn(network: &Perceptron, example: &impl Example, pass: &mut Pass, gradient: &mut Perceptron) {
    let errors = example.errors(network.forward(example.inputs(), pass));
    let mut second = Matrix::zeros(pass.second.rows(), pass.second.columns());
    for (row, errors) in errors.chunks(network.outputs.rows()).enumerate() {
        for (output, &error) in errors.iter().enumerate() {
            add(second.row_mut(row), network.outputs.row(output), error);
            add(gradient.outputs.row_mut(output), pass.second.row(row), error);
        }
    }
    second.backward_relu(&pass.second);
    gradient.second.accumulate(&pass.first, &second);
    let mut first = Matrix::default();
    network.second.backward(&second, &mut first);
    first.backward_relu(&pass.first);
    gradient.first.accumulate(example.inputs(), &first);
}
