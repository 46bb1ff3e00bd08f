//! Fitting weights by Newton's method.

/// Less likely options add nothing worth their time to the Hessian.
const NEGLIGIBLE: f64 = 1e-3;

/// The gradient of a log-likelihood at the current weights, and the Hessian of its negative.
#[derive(Clone, Debug)]
pub struct Evidence {
    gradient: Vec<f64>,
    /// By rows.
    hessian: Vec<Vec<f64>>,
    pub observations: usize,
}

impl Evidence {
    pub fn new(weights: usize) -> Self {
        Self {
            gradient: vec![0.0; weights],
            hessian: vec![vec![0.0; weights]; weights],
            observations: 0,
        }
    }

    /// Notes an outcome that was `error` above what these features predict, with this precision.
    pub fn observe(&mut self, features: &[f64], error: f64, precision: f64) {
        add(&mut self.gradient, features, error);
        self.add_outer_product(features, precision);
        self.observations += 1;
    }

    /// Notes a choice among options with these features and logarithms of probabilities.
    pub fn observe_choice<const N: usize>(
        &mut self,
        options: &[[f32; N]],
        logits: &[f32],
        chosen: usize,
    ) {
        let mut mean = [0.0; N];
        for (features, &logit) in options.iter().zip(logits) {
            add(&mut mean, &features.map(f64::from), f64::from(logit).exp());
        }
        for (option, (features, &logit)) in options.iter().zip(logits).enumerate() {
            let (mut deviation, chance) = (features.map(f64::from), f64::from(logit).exp());
            add(&mut deviation, &mean, -1.0);
            if option == chosen {
                add(&mut self.gradient, &deviation, 1.0);
            }
            if chance > NEGLIGIBLE {
                self.add_outer_product(&deviation, chance);
            }
        }
        self.observations += 1;
    }

    fn add_outer_product(&mut self, vector: &[f64], factor: f64) {
        for (row, value) in self.hessian.iter_mut().zip(vector) {
            add(row, vector, factor * value);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        add(&mut self.gradient, &other.gradient, 1.0);
        for (row, more) in self.hessian.iter_mut().zip(&other.hessian) {
            add(row, more, 1.0);
        }
        self.observations += other.observations;
    }

    /// The evidence that is left once these weights are taken for granted.
    pub fn beyond(&self, weights: &[f64]) -> Self {
        let mut rest = self.clone();
        add(&mut rest.gradient, &times(&self.hessian, weights), -1.0);
        rest
    }

    /// The likeliest change in the weights, for a prior belief that each is within about `spread`
    /// of zero.
    pub fn step(&self, spread: f64) -> Vec<f64> {
        self.step_from(&vec![0.0; self.gradient.len()], spread)
    }

    /// As [`Self::step`], when the weights are already these.
    pub fn step_from(&self, weights: &[f64], spread: f64) -> Vec<f64> {
        let mut gradient = self.gradient.clone();
        add(&mut gradient, weights, -spread.powi(-2));
        solve(&self.cholesky(spread), gradient)
    }

    /// How uncertain this combination of the weights is.
    pub fn variance(&self, combination: &[f64], spread: f64) -> f64 {
        dot(combination, &solve(&self.cholesky(spread), combination.to_vec()))
    }

    /// By how much these weights would shift one observation's logits, as a standard deviation.
    pub fn effect(&self, weights: &[f64]) -> f64 {
        (dot(weights, &times(&self.hessian, weights)) / self.observations.max(1) as f64).sqrt()
    }

    /// The lower triangle of the factor of the Hessian, which the prior makes positive definite.
    fn cholesky(&self, spread: f64) -> Vec<Vec<f64>> {
        let mut lower: Vec<Vec<f64>> = Vec::new();
        for (index, hessian) in self.hessian.iter().enumerate() {
            let mut row = Vec::new();
            for (column, above) in lower.iter().enumerate() {
                row.push((hessian[column] - dot(&row, above)) / above[column]);
            }
            row.push((hessian[index] + spread.powi(-2) - dot(&row, &row)).sqrt());
            lower.push(row);
        }
        lower
    }
}

/// Divides a vector by the matrix that has this Cholesky factor.
fn solve(lower: &[Vec<f64>], mut vector: Vec<f64>) -> Vec<f64> {
    for (index, row) in lower.iter().enumerate() {
        vector[index] = (vector[index] - dot(&row[..index], &vector)) / row[index];
    }
    for (index, row) in lower.iter().enumerate().rev() {
        let solved = vector[index] / row[index];
        vector[index] = solved;
        add(&mut vector, &row[..index], -solved);
    }
    vector
}

pub fn add(sum: &mut [f64], vector: &[f64], factor: f64) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn times(matrix: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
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
