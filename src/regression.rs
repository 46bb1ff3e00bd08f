//! Fitting weights by Newton's method.

use nalgebra::{DMatrix, DVector};

/// Less likely options add nothing worth their time to the curvature.
const NEGLIGIBLE: f64 = 1e-3;

/// The slope and curvature of a log-likelihood at the current weights.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    slope: DVector<f64>,
    curvature: DMatrix<f64>,
    pub observations: usize,
}

impl Evidence {
    pub fn new(weights: usize) -> Self {
        Self {
            slope: DVector::zeros(weights),
            curvature: DMatrix::zeros(weights, weights),
            observations: 0,
        }
    }

    /// Notes an outcome that was `error` above what these features predict, with this precision.
    pub fn observe(&mut self, features: &[f64], error: f64, precision: f64) {
        let features = DVector::from_column_slice(features);
        self.slope.axpy(error, &features, 1.0);
        self.curvature.ger(precision, &features, &features, 1.0);
        self.observations += 1;
    }

    /// Notes a choice among options with these features and logarithms of probabilities.
    pub fn observe_choice<const N: usize>(
        &mut self,
        options: &[[f32; N]],
        logits: &[f32],
        chosen: usize,
    ) {
        let vector = |features: &[f32; N]| DVector::from_iterator(N, features.map(f64::from));
        let options: Vec<_> = options
            .iter()
            .map(vector)
            .zip(logits.iter().map(|&logit| f64::from(logit).exp()))
            .collect();
        let mut mean = DVector::zeros(N);
        options.iter().for_each(|(features, chance)| mean.axpy(*chance, features, 1.0));
        self.slope += &options[chosen].0 - &mean;
        for (features, chance) in options.iter().filter(|(_, chance)| *chance > NEGLIGIBLE) {
            let deviation = features - &mean;
            self.curvature.ger(*chance, &deviation, &deviation, 1.0);
        }
        self.observations += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        self.slope += &other.slope;
        self.curvature += &other.curvature;
        self.observations += other.observations;
    }

    /// The evidence that is left once these weights are taken for granted.
    pub fn beyond(&self, weights: &[f64]) -> Self {
        Self {
            slope: &self.slope - &self.curvature * DVector::from_column_slice(weights),
            ..self.clone()
        }
    }

    /// The likeliest change in the weights, for a prior belief that each is within about `spread`
    /// of zero.
    pub fn step(&self, spread: f64) -> Vec<f64> {
        self.step_from(&vec![0.0; self.slope.len()], spread)
    }

    /// As [`Self::step`], when the weights are already these.
    pub fn step_from(&self, weights: &[f64], spread: f64) -> Vec<f64> {
        let pull = DVector::from_column_slice(weights) / spread.powi(2);
        (self.covariance(spread) * (&self.slope - pull)).data.into()
    }

    /// The weights that would change the features' totals by this much. Each is resisted by a
    /// share of its own curvature, so that features which go together do not pull far apart.
    pub fn weights_for(&self, change: &[f64], resistance: f64, spread: f64) -> Vec<f64> {
        let curvature =
            &self.curvature + DMatrix::from_diagonal(&self.curvature.diagonal()) * resistance;
        Self { slope: DVector::from_column_slice(change), curvature, ..*self }.step(spread)
    }

    /// How uncertain that change is.
    pub fn covariance(&self, spread: f64) -> DMatrix<f64> {
        let prior = DMatrix::identity(self.slope.len(), self.slope.len()) / spread.powi(2);
        (&self.curvature + prior).cholesky().expect("a prior makes it positive definite").inverse()
    }

    /// By how much these weights would shift one observation's logits, as a standard deviation.
    pub fn effect(&self, weights: &[f64]) -> f64 {
        let weights = DVector::from_column_slice(weights);
        (weights.dot(&(&self.curvature * &weights)) / self.observations.max(1) as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_recovered() {
        let mut evidence = Evidence::new(2);
        (0..10).map(f64::from).for_each(|x| evidence.observe(&[1.0, x], 3.0 - 2.0 * x, 1.0));
        let weights = evidence.step(1e4);
        assert!((weights[0] - 3.0).abs() < 1e-6 && (weights[1] + 2.0).abs() < 1e-6, "{weights:?}");
    }

    #[test]
    fn a_preference_is_found_and_shrunk_when_choices_are_few() {
        let weight = |choices: usize| {
            let mut evidence = Evidence::new(1);
            for index in 0..choices {
                evidence.observe_choice(
                    &[[0.0], [1.0]],
                    &[0.5f32.ln(); 2],
                    usize::from(index % 5 < 3),
                );
            }
            evidence.step(0.2)[0]
        };
        assert!((weight(50_000) - 1.5f64.ln()).abs() < 0.01);
        assert!((0.0..0.05).contains(&weight(10)));
    }
}
