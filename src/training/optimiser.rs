//! Gradient descent for the trainers.

use std::{sync::Mutex, thread};

const MEAN_MEMORY: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
/// Keeps the moments of idle weights away from subnormal numbers, which are slow.
const FLOOR: f32 = 1e-15;
/// The weights that a thread updates at a time.
const CHUNK: usize = 1 << 14;

/// Adam with decoupled weight decay.
pub(super) struct Adam {
    pub mean: Vec<f32>,
    pub variance: Vec<f32>,
    pub steps: usize,
    decay: f32,
    epsilon: f32,
}

/// Some weights, with all that their update reads and writes.
struct Chunk<'a> {
    weights: &'a mut [f32],
    gradients: Vec<&'a mut [f32]>,
    mean: &'a mut [f32],
    variance: &'a mut [f32],
}

impl Adam {
    pub fn new(size: usize, decay: f32, epsilon: f32) -> Self {
        Self { mean: vec![0.0; size], variance: vec![0.0; size], steps: 0, decay, epsilon }
    }

    /// Takes one step against the sum of the gradients, and clears them. The weights and each
    /// gradient come in the same parts. It runs a thread for each gradient.
    pub fn step(
        &mut self,
        weights: Vec<&mut [f32]>,
        mut gradients: Vec<Vec<&mut [f32]>>,
        rate: f32,
    ) {
        self.steps += 1;
        let step = rate * (1.0 - VARIANCE_MEMORY.powi(self.steps as i32)).sqrt()
            / (1.0 - MEAN_MEMORY.powi(self.steps as i32));
        let (kept, epsilon) = (1.0 - rate * self.decay, self.epsilon);
        let (mut mean, mut variance) = (&mut self.mean[..], &mut self.variance[..]);
        let mut chunks = Vec::new();
        for (part, weights) in weights.into_iter().enumerate() {
            for weights in weights.chunks_mut(CHUNK) {
                let size = weights.len();
                chunks.push(Chunk {
                    weights,
                    gradients: gradients
                        .iter_mut()
                        .map(|parts| take(&mut parts[part], size))
                        .collect(),
                    mean: take(&mut mean, size),
                    variance: take(&mut variance, size),
                });
            }
        }
        let chunks = Mutex::new(chunks);
        let work = || {
            while let Some(chunk) = chunks.lock().ok().and_then(|mut chunks| chunks.pop()) {
                chunk.update(step, kept, epsilon);
            }
        };
        thread::scope(|scope| {
            for _ in 1..gradients.len() {
                scope.spawn(work);
            }
            work();
        });
    }
}

fn take<'a>(values: &mut &'a mut [f32], size: usize) -> &'a mut [f32] {
    values.split_off_mut(..size).expect("gradients and moments are as long as the weights")
}

impl Chunk<'_> {
    fn update(mut self, step: f32, kept: f32, epsilon: f32) {
        let Some((total, others)) = self.gradients.split_first_mut() else { return };
        for other in others {
            for (total, gradient) in total.iter_mut().zip(other.iter_mut()) {
                *total += std::mem::take(gradient);
            }
        }
        let moments = self.mean.iter_mut().zip(self.variance);
        for ((weight, gradient), (mean, variance)) in
            self.weights.iter_mut().zip(total.iter_mut()).zip(moments)
        {
            let gradient = std::mem::take(gradient) + FLOOR;
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * gradient;
            *variance = VARIANCE_MEMORY * *variance + (1.0 - VARIANCE_MEMORY) * gradient * gradient;
            *weight = kept * *weight - step * *mean / (variance.sqrt() + epsilon);
        }
    }
}

/// A learning rate that warms up briefly, then falls in a line as `progress` goes from 0 to 1.
pub(super) fn scheduled(peak: f32, progress: f32) -> f32 {
    peak * (100.0 * progress + 0.01).min(1.005 - progress)
}

/// Any struct of weights as one list.
pub(super) fn flat<T: bytemuck::Pod>(weights: &mut T) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}
