//! How well some odds predict people's moves.

use std::fmt;

/// Sums over positions.
#[derive(Clone, Default)]
pub(super) struct Scores {
    count: f64,
    surprise: f64,
    matches: f64,
    hits: f64,
    repeats: f64,
}

impl Scores {
    /// Notes the log-probabilities of a position's moves, and which was played.
    pub fn add(&mut self, logits: &[f32], played: usize) {
        self.count += 1.0;
        self.surprise -= f64::from(logits[played]);
        self.matches += f64::from(logits.iter().all(|&logit| logit <= logits[played]));
        self.hits += f64::from(logits[played].exp());
        self.repeats += logits.iter().map(|logit| f64::from(2.0 * logit).exp()).sum::<f64>();
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [matches, hit, repeat] =
            [self.matches, self.hits, self.repeats].map(|sum| 100.0 * sum / self.count);
        let (loss, fidelity) = (self.surprise / self.count, 2.0 * hit - repeat);
        write!(
            f,
            "cross-entropy {loss:.4}, match {matches:.2}%, hit {hit:.1}%, repeat {repeat:.1}%, fidelity {fidelity:.2}"
        )
    }
}
