//! Gradient descent for the trainers.

/// Adam with decoupled weight decay.
pub(super) struct Adam {
    mean: Vec<f32>,
    variance: Vec<f32>,
    steps: i32,
    decay: f32,
}

impl Adam {
    pub fn new(size: usize, decay: f32) -> Self {
        Self { mean: vec![0.0; size], variance: vec![0.0; size], steps: 0, decay }
    }

    /// Takes one step against the gradient, and clears it.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        const MEAN_MEMORY: f32 = 0.9;
        const VARIANCE_MEMORY: f32 = 0.999;
        // Keeps the moments of idle weights away from subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-15;
        self.steps += 1;
        let step = rate * (1.0 - VARIANCE_MEMORY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_MEMORY.powi(self.steps));
        let kept = 1.0 - rate * self.decay;
        let moments = self.mean.iter_mut().zip(&mut self.variance);
        for ((weight, slope), (mean, variance)) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = std::mem::take(slope) + FLOOR;
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope;
            *variance = VARIANCE_MEMORY * *variance + (1.0 - VARIANCE_MEMORY) * slope * slope;
            *weight = kept * *weight - step * *mean / (variance.sqrt() + 1e-6);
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
