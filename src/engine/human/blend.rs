//! A small network that corrects the policy's odds by what the searches found. It is fitted to
//! people's moves by maximum likelihood, with each move's losses among its inputs, and so it gives
//! away as much as they do.

use std::sync::LazyLock;

use super::{blend_inputs::INPUTS, matrix::log_softmax, perceptron::Perceptron};

pub static BLEND: LazyLock<Perceptron> = LazyLock::new(|| {
    untrained().read(include_bytes!("blend.bin")).expect("a test reads the embedded blend")
});

pub fn untrained() -> Perceptron {
    Perceptron::zeros(INPUTS.map(|(name, _)| name), 1)
}

/// The log-probability of each move, from the network's outputs and the policy's.
pub fn corrected(mut outputs: Vec<f32>, policy: &[f32]) -> Vec<f32> {
    for (output, logit) in outputs.iter_mut().zip(policy) {
        *output += logit;
    }
    log_softmax(&mut outputs);
    outputs
}
