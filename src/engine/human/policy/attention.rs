//! Lets each candidate move see the likeliest ones.

use super::{
    Block, KEYS,
    forward::{BlockPass, Candidate, Span},
};
use crate::{
    chess::board::Move,
    engine::human::matrix::{LANES, dot},
};

/// One over the square root of a head's width.
pub const SCORE_SCALE: f32 = 0.25;
/// The column of [`Block::relations`] that weighs a key's prior.
pub const PRIOR: usize = 4;

/// The column of [`Block::relations`] for two moves: whether they share a piece or a target.
pub fn relation(query: Move, key: Move) -> usize {
    usize::from(query.from() == key.from()) + 2 * usize::from(query.to() == key.to())
}

impl Block {
    /// Fills the pass as far as `mixed`, from its `input`.
    pub(super) fn attend(&self, pass: &mut BlockPass, spans: &[Span], candidates: &[Candidate]) {
        let heads = self.relations.rows();
        self.query_key_value.forward(&pass.input, &mut pass.query_key_value);
        pass.mixed.reset(candidates.len(), heads * LANES);
        pass.attention.clear();
        let part = |row: usize, column: usize| &pass.query_key_value.row(row)[column..=column];
        for span in spans {
            for query in span.candidates.clone() {
                for head in 0..heads {
                    let relations = &self.relations.row(head)[0].0;
                    let mut shares = [f32::MIN; KEYS];
                    for (score, key) in shares.iter_mut().zip(span.keys.clone()) {
                        *score = SCORE_SCALE * dot(part(query, head), part(key, heads + head))
                            + relations[relation(candidates[query].mv, candidates[key].mv)]
                            + relations[PRIOR] * candidates[key].prior;
                    }
                    softmax(&mut shares[..span.keys.len()]);
                    let mixed = &mut pass.mixed.row_mut(query)[head];
                    for (&share, key) in shares.iter().zip(span.keys.clone()) {
                        mixed.add_scaled(&part(key, 2 * heads + head)[0], share);
                    }
                    pass.attention.push(shares);
                }
            }
        }
    }
}

fn softmax(scores: &mut [f32]) {
    // Keeps the shares away from subnormal numbers, which are slow.
    const LOWEST: f32 = -20.0;
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for score in scores.iter_mut() {
        *score = (*score - highest).max(LOWEST).exp();
        total += *score;
    }
    for score in scores {
        *score /= total;
    }
}
