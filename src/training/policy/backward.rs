//! The gradient of the policy network's loss.

use rand::{Rng, RngExt};

use crate::{
    engine::human::{
        inputs::{LAYOUT, Observation},
        matrix::{Matrix, add, add_gated, dot, log_softmax},
        policy::{
            Block, BlockPass, KEYS, PRIOR, Pass, Policy, SCORE_SCALE, Shape, TrunkOutputs, relation,
        },
    },
    training::layers::backward_relu,
};

/// A move that is no key is a candidate this many times as often as its prior expects it to be
/// played, and at least this often.
const OVERSAMPLING: f32 = 10.0;
const LEAST_SAMPLING: f32 = 0.015;
/// An outline with a smaller gradient is learned from only now and then, and counts for more.
const SMALL_GRADIENT: f32 = 0.02;

/// One thread's sum of gradients, and its room to work.
pub(super) struct Backward {
    pub gradient: Policy,
    pass: Pass,
    /// The gradients of activations.
    stream: Matrix,
    trunk_output: Matrix,
    inner: Matrix,
    outer: Matrix,
}

impl Backward {
    pub fn new(shape: Shape) -> Self {
        Self {
            gradient: Policy::zeros(shape),
            pass: Pass::default(),
            stream: Matrix::default(),
            trunk_output: Matrix::default(),
            inner: Matrix::default(),
            outer: Matrix::default(),
        }
    }

    /// Adds the gradient for these positions and the indices of the moves played in them, and
    /// returns the summed loss.
    ///
    /// The softmax is over a sample of the moves. Lowering each logit by the logarithm of its
    /// chance to be in the sample keeps the fit true to the softmax over them all.
    pub fn learn(
        &mut self,
        policy: &Policy,
        batch: &[Observation],
        played: &[usize],
        rng: &mut impl Rng,
    ) -> f32 {
        policy.forward(&mut self.pass, batch, |position, index, prior| {
            let chance = (OVERSAMPLING * prior.exp()).clamp(LEAST_SAMPLING, 1.0);
            (index == played[position] || rng.random::<f32>() < chance).then(|| -chance.ln())
        });
        let loss = self.output(policy, played);
        for block in (0..policy.blocks.len()).rev() {
            self.block(&policy.blocks[block], block);
        }
        self.trunk_output.reset(batch.len(), self.pass.trunk_output.columns());
        self.detail(policy, batch);
        self.outline(policy, batch, played, rng);
        self.trunk(policy, batch);
        loss
    }

    fn output(&mut self, policy: &Policy, played: &[usize]) -> f32 {
        let (pass, mut loss, mut logits) = (&self.pass, 0.0, Vec::new());
        self.stream.reset(pass.candidates.len(), policy.shape.stream);
        for (span, &played) in pass.spans.iter().zip(played) {
            logits.clear();
            logits.extend(span.candidates.clone().map(|row| pass.candidates[row].logit));
            log_softmax(&mut logits);
            for (row, &logit) in span.candidates.clone().zip(&logits) {
                let is_played = f32::from(pass.candidates[row].index == played);
                let error = logit.max(-20.0).exp() - is_played;
                loss -= is_played * logit;
                add(self.stream.row_mut(row), policy.output.row(0), error);
                add(self.gradient.output.row_mut(0), pass.stream.row(row), error);
            }
        }
        loss
    }

    fn block(&mut self, block: &Block, index: usize) {
        let (own, gradient) = (&self.pass.blocks[index], &mut self.gradient.blocks[index]);
        gradient.contract.accumulate(&own.expanded, &self.stream);
        block.contract.backward(&self.stream, &mut self.inner);
        self.inner.backward_relu(&own.expanded);
        gradient.expand.accumulate(&own.attended, &self.inner);
        self.stream.add_product(&self.inner, &block.expand.transposed);

        gradient.merge.accumulate(&own.mixed, &self.stream);
        block.merge.backward(&self.stream, &mut self.inner);
        attention(&self.pass, own, &self.inner, &mut self.outer, &mut gradient.relations);
        gradient.query_key_value.accumulate(&own.input, &self.outer);
        self.stream.add_product(&self.outer, &block.query_key_value.transposed);
    }

    fn detail(&mut self, policy: &Policy, batch: &[Observation]) {
        let (pass, gradient, parts) =
            (&self.pass, &mut self.gradient, TrunkOutputs::of(&policy.shape));
        gradient.projection.accumulate(&pass.detail, &self.stream);
        policy.projection.backward(&self.stream, &mut self.inner);
        self.inner.backward_relu(&pass.detail);
        for (position, (seen, span)) in batch.iter().zip(&pass.spans).enumerate() {
            let gate = &pass.trunk_output.row(position)[parts.gate.clone()];
            let trunk = self.trunk_output.row_mut(position);
            for row in span.candidates.clone() {
                let (candidate, hidden) = (&pass.candidates[row], self.inner.row(row));
                add(&mut trunk[parts.detail.clone()], hidden, 1.0);
                gradient.detail.add_to_rows(&candidate.rows.on, hidden);
                for placement in seen.placements(candidate.mv) {
                    add_gated(gradient.gates.row_mut(placement), hidden, gate);
                    add_gated(&mut trunk[parts.gate.clone()], hidden, policy.gates.row(placement));
                }
            }
        }
    }

    /// The outline has a loss of its own; the deeper layers take its priors as given.
    fn outline(
        &mut self,
        policy: &Policy,
        batch: &[Observation],
        played: &[usize],
        rng: &mut impl Rng,
    ) {
        let (pass, gradient, parts) =
            (&self.pass, &mut self.gradient, TrunkOutputs::of(&policy.shape));
        self.inner.reset(1, policy.shape.outline);
        let hidden = self.inner.row_mut(0);
        for (position, (seen, span)) in batch.iter().zip(&pass.spans).enumerate() {
            let plan = &pass.trunk_output.row(position)[parts.plan.clone()];
            let trunk = self.trunk_output.row_mut(position);
            for (index, row) in span.moves.clone().enumerate() {
                let error = pass.priors[row].exp() - f32::from(index == played[position]);
                if error.abs() <= SMALL_GRADIENT * rng.random::<f32>() {
                    continue;
                }
                let error = error.signum() * error.abs().max(SMALL_GRADIENT);
                for placement in seen.placements(seen.moves[index]) {
                    add(gradient.plans.row_mut(placement), plan, error);
                    add(&mut trunk[parts.plan.clone()], policy.plans.row(placement), error);
                }
                add(gradient.outline_output.row_mut(0), pass.outline.row(row), error);
                hidden.fill(Default::default());
                add(hidden, policy.outline_output.row(0), error);
                backward_relu(hidden, pass.outline.row(row));
                add(&mut trunk[parts.outline.clone()], hidden, 1.0);
                gradient.outline.add_to_rows(&pass.outline_rows[row].on, hidden);
            }
        }
    }

    fn trunk(&mut self, policy: &Policy, batch: &[Observation]) {
        let (pass, gradient) = (&self.pass, &mut self.gradient);
        gradient.trunk_output.accumulate(&pass.trunk, &self.trunk_output);
        policy.trunk_output.backward(&self.trunk_output, &mut self.inner);
        self.inner.backward_relu(&pass.trunk);
        gradient.trunk.accumulate(&pass.board, &self.inner);
        policy.trunk.backward(&self.inner, &mut self.outer);
        self.outer.backward_relu(&pass.board);
        for (position, (seen, span)) in batch.iter().zip(&pass.spans).enumerate() {
            let (board, output) = (self.outer.row(position), self.trunk_output.row(position));
            gradient.board.add_to_rows(&span.rows.on, board);
            gradient.context.add_to_rows(span.rows.below(LAYOUT.context), output);
            for (row, amount) in seen.mover.graded_rows() {
                add(gradient.board.row_mut(row), board, amount);
                add(gradient.context.row_mut(row), output, amount);
            }
        }
    }
}

/// From the gradient of the mixed values, sets that of the queries, keys and values, and adds to
/// that of the relations.
fn attention(
    pass: &Pass,
    own: &BlockPass,
    mixed: &Matrix,
    parts: &mut Matrix,
    relations: &mut Matrix,
) {
    let heads = relations.rows();
    parts.reset(pass.candidates.len(), own.query_key_value.columns());
    let part = |row: usize, column: usize| &own.query_key_value.row(row)[column..=column];
    for span in &pass.spans {
        for query in span.candidates.clone() {
            for head in 0..heads {
                let (shares, mixed) =
                    (&own.attention[query * heads + head], &mixed.row(query)[head..=head]);
                let (mut by_share, mut mean) = ([0.0; KEYS], 0.0);
                for (slot, key) in span.keys.clone().enumerate() {
                    by_share[slot] = dot(mixed, part(key, 2 * heads + head));
                    mean += shares[slot] * by_share[slot];
                    parts.row_mut(key)[2 * heads + head].add_scaled(&mixed[0], shares[slot]);
                }
                let relations = &mut relations.row_mut(head)[0].0;
                for (slot, key) in span.keys.clone().enumerate() {
                    let score = shares[slot] * (by_share[slot] - mean);
                    relations[relation(pass.candidates[query].mv, pass.candidates[key].mv)] +=
                        score;
                    relations[PRIOR] += score * pass.candidates[key].prior;
                    let score = SCORE_SCALE * score;
                    parts.row_mut(query)[head].add_scaled(&part(key, heads + head)[0], score);
                    parts.row_mut(key)[heads + head].add_scaled(&part(query, head)[0], score);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{
        chess::game::Game,
        engine::human::Mover,
        training::policy::trainer::{random_policy, transpose},
    };

    #[test]
    fn the_deeper_layers_gradients_match_small_changes_in_the_loss() {
        let rng = || Xoshiro256PlusPlus::seed_from_u64(3);
        let shape = Shape::new(&[32, 16, 16, 16, 32, 32, 32, 2, 2]).unwrap();
        let mut policy = random_policy(shape, &mut rng());
        transpose(&mut policy);
        let batch = ["e4 d5", "d4 e5 c4"]
            .map(|moves| Observation::of(&Game::of("", moves), Mover::rated(1500)));
        let learn = |policy: &Policy| {
            let mut backward = Backward::new(shape);
            (backward.learn(policy, &batch, &[3, 7], &mut rng()), backward.gradient)
        };
        let mut gradient = learn(&policy).1;
        // The others also shape the priors, whose loss is apart.
        let deeper: [fn(&mut Policy) -> &mut Matrix; 7] = [
            |policy| &mut policy.gates,
            |policy| &mut policy.detail,
            |policy| &mut policy.projection.weights,
            |policy| &mut policy.blocks[0].query_key_value.weights,
            |policy| &mut policy.blocks[0].relations,
            |policy| &mut policy.blocks[1].merge.weights,
            |policy| &mut policy.blocks[1].expand.bias,
        ];
        for (layer, matrix) in deeper.into_iter().enumerate() {
            let values = matrix(&mut gradient).values_mut();
            let steepest = (0..values.len())
                .max_by(|&a, &b| values[a].abs().total_cmp(&values[b].abs()))
                .unwrap();
            let loss = |change: f32| {
                let mut changed = policy.clone();
                matrix(&mut changed).values_mut()[steepest] += change;
                learn(&changed).0
            };
            let measured = (loss(0.004) - loss(-0.004)) / 0.008;
            assert!(
                (measured / values[steepest] - 1.0).abs() < 0.1,
                "{layer}: {measured} {}",
                values[steepest]
            );
        }
    }
}
