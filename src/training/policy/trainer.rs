//! The state of a training run: the weights, the optimiser and each thread's gradient.

use std::{sync::Mutex, thread};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{backward::Backward, lessons::Lesson};
use crate::{
    chess::board::Position,
    engine::{
        human::{
            inputs::LAYOUT,
            matrix::Dense,
            policy::{Block, Policy, Shape},
        },
        weights::{Header, WeightsError},
    },
    training::{Outcome, optimiser::Adam, rated::RatedGame},
};

/// The positions of one pass. Their activations fit the processor's second cache.
const PASS: usize = 24;
const DECAY: f32 = 0.03;
/// Far above the usual, so that a row that is seldom on does not leap when it is.
const EPSILON: f32 = 3e-3;

pub(super) struct Trainer {
    policy: Policy,
    adam: Adam,
    threads: Vec<Backward>,
}

impl Trainer {
    pub fn new(mut policy: Policy, threads: usize) -> Self {
        let size = policy.matrices().iter_mut().map(|matrix| matrix.values_mut().len()).sum();
        let threads = (0..threads).map(|_| Backward::new(policy.shape)).collect();
        Self { policy, adam: Adam::new(size, DECAY, EPSILON), threads }
    }

    pub fn steps(&self) -> usize {
        self.adam.steps
    }

    pub fn step(&mut self, games: &[RatedGame], batch: &[Lesson], rate: f32) {
        transpose(&mut self.policy);
        let (policy, start, step) = (&self.policy, &Position::default(), self.adam.steps);
        // Shared out as they are asked for, since a core may have other work too.
        let passes = &Mutex::new(batch.chunks(PASS).enumerate());
        let next = || passes.lock().ok()?.next();
        thread::scope(|scope| {
            for backward in &mut self.threads {
                scope.spawn(move || {
                    while let Some((index, lessons)) = next() {
                        let mut rng =
                            Xoshiro256PlusPlus::seed_from_u64((step << 16 | index) as u64);
                        let (seen, played): (Vec<_>, Vec<_>) = lessons
                            .iter()
                            .map(|lesson| lesson.observe(games, start, &mut rng))
                            .unzip();
                        backward.learn(policy, &seen, &played, &mut rng);
                    }
                });
            }
        });
        let gradients = self.threads.iter_mut().map(|thread| parts(&mut thread.gradient)).collect();
        self.adam.step(parts(&mut self.policy), gradients, rate);
    }

    fn header(&self) -> Header {
        let Shape { board, trunk, plan, outline, detail, stream, feed_forward, heads, blocks } =
            self.policy.shape;
        Header::new(
            LAYOUT.hash,
            &[board, trunk, plan, outline, detail, stream, feed_forward, heads, blocks],
        )
    }

    pub fn weight_file(&mut self) -> Vec<u8> {
        let mut file = bytemuck::bytes_of(&self.header()).to_vec();
        for matrix in self.policy.matrices() {
            matrix.write(&mut file);
        }
        file
    }

    /// All that a run of this many lessons needs to go on.
    pub fn checkpoint(&mut self, lessons: usize) -> Vec<u8> {
        let mut file = bytemuck::bytes_of(&self.header()).to_vec();
        file.extend(bytemuck::bytes_of(&[lessons as u64, self.adam.steps as u64]));
        for part in self.state() {
            file.extend(bytemuck::cast_slice::<f32, u8>(part));
        }
        file
    }

    pub fn restore(&mut self, checkpoint: &[u8], lessons: usize) -> Outcome {
        let (header, mut body) = Header::read(checkpoint, LAYOUT.hash)?;
        let counts = body.split_off(..size_of::<[u64; 2]>()).ok_or(WeightsError::Length)?;
        let [planned, steps]: [u64; 2] = bytemuck::pod_read_unaligned(counts);
        if header != self.header() || planned != lessons as u64 {
            return Err("it is from a run with other games, --shape, --passes or --seed".into());
        }
        self.adam.steps = steps as usize;
        for part in self.state() {
            let stored = body.split_off(..size_of_val(part)).ok_or(WeightsError::Length)?;
            bytemuck::cast_slice_mut(part).copy_from_slice(stored);
        }
        Ok(())
    }

    fn state(&mut self) -> Vec<&mut [f32]> {
        let mut state = parts(&mut self.policy);
        state.extend([&mut self.adam.mean[..], &mut self.adam.variance[..]]);
        state
    }
}

fn parts(policy: &mut Policy) -> Vec<&mut [f32]> {
    policy.matrices().into_iter().map(|matrix| matrix.values_mut()).collect()
}

/// Readies the dense layers for a backward pass.
pub(super) fn transpose(policy: &mut Policy) {
    let mut layers = vec![&mut policy.trunk, &mut policy.trunk_output, &mut policy.projection];
    for Block { query_key_value, merge, expand, contract, .. } in &mut policy.blocks {
        layers.extend([query_key_value, merge, expand, contract]);
    }
    layers.into_iter().for_each(Dense::transpose);
}

pub(super) fn random_policy(shape: Shape, rng: &mut impl Rng) -> Policy {
    let mut policy = Policy::zeros(shape);
    policy.board.randomise(0.08, rng);
    policy.trunk.randomise(1.4, rng);
    policy.trunk_output.randomise(0.7, rng);
    policy.plans.randomise(0.05, rng);
    policy.outline.randomise(0.15, rng);
    policy.outline_output.randomise(0.4, rng);
    policy.gates.randomise(0.2, rng);
    policy.detail.randomise(0.05, rng);
    policy.projection.randomise(1.4, rng);
    for block in &mut policy.blocks {
        block.query_key_value.randomise(1.0, rng);
        block.merge.randomise(0.5, rng);
        block.expand.randomise(1.4, rng);
        block.contract.randomise(0.7, rng);
    }
    policy.output.randomise(0.15, rng);
    policy
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chess::{game::Game, pgn::Record},
        training::policy::lessons::plan,
    };

    #[test]
    fn a_run_that_is_resumed_ends_as_one_that_was_not_stopped() {
        let games = [RatedGame::new(&Record::of(&Game::of("", "e4 e5 Nf3 Nc6 Bb5 a6"))).unwrap()];
        let rng = || Xoshiro256PlusPlus::seed_from_u64(1);
        let (lessons, shape) = (
            plan(&games, &[], 50.0, &mut rng()),
            Shape::new(&[16, 16, 16, 16, 16, 16, 16, 1, 1]).unwrap(),
        );
        let [mut whole, mut resumed] =
            [0; 2].map(|_| Trainer::new(random_policy(shape, &mut rng()), 1));
        whole.step(&games, &lessons, 0.01);
        let checkpoint = whole.checkpoint(lessons.len());
        assert!(
            resumed.restore(&checkpoint, 1).is_err()
                && resumed.weight_file() != whole.weight_file()
        );
        resumed.restore(&checkpoint, lessons.len()).unwrap();
        for trainer in [&mut whole, &mut resumed] {
            trainer.step(&games, &lessons, 0.01);
        }
        assert!(resumed.weight_file() == whole.weight_file());
    }
}
