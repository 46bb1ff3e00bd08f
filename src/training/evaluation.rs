//! Trains the evaluation network.
//!
//! Neighbours in a file of labels come from one search and differ by a few pieces. So samples
//! are shuffled in short runs, and within a run most hidden layers are computed as a difference
//! from an earlier one, forwards and backwards.

use std::{fs, path::PathBuf, time::Instant};

use bytemuck::{Pod, Zeroable};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Outcome,
    optimiser::{Adam, flat, scheduled},
    sample::Sample,
};
use crate::{
    board::Color,
    eval::nnue::{
        BUCKETS, CENTIPAWNS, HEADER, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, bucket, input,
    },
    files,
};

const RUN: usize = 24;
const RUNS_PER_BATCH: usize = 400;
const HELD_OUT_RUNS: usize = 10_000;
/// A view that differs in more inputs from every earlier one is computed from nothing.
const MAX_DIFFERENCE: u32 = 12;
/// The loss compares two sigmoids of these widths, with these weights. The wide one keeps won
/// positions apart.
const SIGMOIDS: [(f32, f32); 2] = [(130.0, 1.0), (600.0, 0.5)];

/// Trains the evaluation network on labelled positions.
#[derive(clap::Args)]
pub(super) struct Train {
    /// Files written by `label`
    #[arg(required = true)]
    labels: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; HIDDEN]);

impl Row {
    /// Folds the row in halves, which the compiler can do many units at a time.
    fn into_sum(mut self) -> f32 {
        let mut rest = &mut self.0[..];
        while rest.len() > 8 {
            let (low, high) = rest.split_at_mut(rest.len() / 2);
            low.iter_mut().zip(high).for_each(|(low, high)| *low += *high);
            rest = low;
        }
        rest.iter().sum()
    }

    fn add(&mut self, other: &Self, factor: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(value, other)| *value += factor * other);
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weights {
    inputs: [Row; INPUTS],
    hidden_bias: Row,
    outputs: [[Row; 2]; BUCKETS],
    output_bias: [f32; 16],
}

/// The inputs that are on for one side, one bit each.
#[derive(Clone, Copy, Default)]
struct View([u64; INPUTS / 64]);

impl View {
    fn both(sample: &Sample) -> [Self; 2] {
        let mut views = [Self::default(); 2];
        for (piece, square) in sample.pieces() {
            for side in Color::ALL {
                let input = input(side.index(), sample.king(side), piece, square);
                views[side.index()].0[input / 64] |= 1 << (input % 64);
            }
        }
        views
    }

    fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(own, other)| (own ^ other).count_ones()).sum()
    }

    /// Lists each input that differs from `base`, with 1 if it is on here and -1 if off.
    fn list_changes(&self, base: &Self, changes: &mut Vec<(usize, f32)>) {
        changes.clear();
        let mut differing = (0..self.0.len())
            .fold(0u32, |words, word| words | u32::from(self.0[word] != base.0[word]) << word);
        while differing != 0 {
            let word = differing.trailing_zeros() as usize;
            let mut rest = self.0[word] ^ base.0[word];
            while rest != 0 {
                let bit = rest.trailing_zeros() as usize;
                changes.push((word * 64 + bit, (self.0[word] >> bit & 1) as f32 * 2.0 - 1.0));
                rest &= rest - 1;
            }
            differing &= differing - 1;
        }
    }
}

/// A hidden layer that others in its run are computed from.
struct Base {
    view: View,
    hidden: Row,
    gradient: Row,
}

struct Trainer {
    weights: Box<Weights>,
    gradient: Box<Weights>,
    bases: Vec<Base>,
    changes: [Vec<(usize, f32)>; 2],
}

impl Trainer {
    fn new(rng: &mut impl RngExt) -> Self {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        flat(&mut weights.inputs).fill_with(|| rng.random_range(-0.06..0.06));
        weights.hidden_bias.0.fill(0.15);
        let own = Row(std::array::from_fn(|_| rng.random_range(-0.08..0.08)));
        weights.outputs = [[own, Row(own.0.map(|weight| -weight))]; BUCKETS];
        Self {
            weights,
            gradient: bytemuck::zeroed_box(),
            bases: Vec::new(),
            changes: Default::default(),
        }
    }

    /// The index of a base that is close to this view.
    fn base_for(&mut self, view: &View) -> usize {
        let mut recent = self.bases.iter().enumerate().rev().take(4);
        if let Some((index, _)) =
            recent.find(|(_, base)| base.view.distance(view) <= MAX_DIFFERENCE)
        {
            return index;
        }
        let mut hidden = self.weights.hidden_bias;
        view.list_changes(&View::default(), &mut self.changes[1]);
        self.changes[1].iter().for_each(|&(input, _)| hidden.add(&self.weights.inputs[input], 1.0));
        self.bases.push(Base { view: *view, hidden, gradient: Row::zeroed() });
        self.bases.len() - 1
    }

    /// Adds the gradient of a run, and returns its summed loss.
    fn learn_run(&mut self, run: &[Sample]) -> f32 {
        self.bases.clear();
        let loss = run.iter().map(|sample| self.learn(sample)).sum();
        for base in &self.bases {
            self.gradient.hidden_bias.add(&base.gradient, 1.0);
            base.view.list_changes(&View::default(), &mut self.changes[0]);
            for &(input, _) in &self.changes[0] {
                self.gradient.inputs[input].add(&base.gradient, 1.0);
            }
        }
        loss
    }

    fn learn(&mut self, sample: &Sample) -> f32 {
        let views = View::both(sample);
        let bases = [self.base_for(&views[0]), self.base_for(&views[1])];
        let bucket = bucket(sample.pieces().count());
        let mut active = [self.bases[bases[0]].hidden, self.bases[bases[1]].hidden];
        let mut terms = Row::zeroed();
        for side in 0..2 {
            views[side].list_changes(&self.bases[bases[side]].view, &mut self.changes[side]);
            for &(input, sign) in &self.changes[side] {
                active[side].add(&self.weights.inputs[input], sign);
            }
            active[side].0.iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
            let weights = &self.weights.outputs[bucket][side].0;
            for (term, (value, weight)) in
                terms.0.iter_mut().zip(active[side].0.iter().zip(weights))
            {
                *term += value * value * weight;
            }
        }
        let output = terms.into_sum() + self.weights.output_bias[bucket];
        let (loss, slope) = loss_and_slope(output, sample.score.into());

        self.gradient.output_bias[bucket] += slope;
        for (side, row) in active.iter_mut().enumerate() {
            let outputs = self.weights.outputs[bucket][side]
                .0
                .iter()
                .zip(&mut self.gradient.outputs[bucket][side].0);
            for (value, (weight, gradient)) in row.0.iter_mut().zip(outputs) {
                *gradient += slope * *value * *value;
                *value = if *value < 1.0 { 2.0 * slope * weight * *value } else { 0.0 };
            }
            self.bases[bases[side]].gradient.add(row, 1.0);
            for &(input, sign) in &self.changes[side] {
                self.gradient.inputs[input].add(row, sign);
            }
        }
        loss
    }

    fn quantised(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        network.header = HEADER;
        let round = |row: &Row, one: i32| row.0.map(|weight| (weight * one as f32).round() as i16);
        for (to, from) in network.inputs.iter_mut().zip(&self.weights.inputs) {
            to.0 = round(from, HIDDEN_ONE);
        }
        network.hidden_bias.0 = round(&self.weights.hidden_bias, HIDDEN_ONE);
        for (to, from) in
            network.outputs.as_flattened_mut().iter_mut().zip(self.weights.outputs.as_flattened())
        {
            to.0 = round(from, OUTPUT_ONE);
        }
        network.output_bias = self
            .weights
            .output_bias
            .map(|bias| (bias * (HIDDEN_ONE * OUTPUT_ONE) as f32).round() as i32);
        network
    }
}

fn loss_and_slope(output: f32, label: f32) -> (f32, f32) {
    SIGMOIDS.iter().fold((0.0, 0.0), |(loss, slope), &(width, weight)| {
        let sigmoid = |score: f32| 1.0 / (1.0 + (-score / width).exp());
        let predicted = sigmoid(output * CENTIPAWNS as f32);
        let error = predicted - sigmoid(label);
        let steepness = predicted * (1.0 - predicted) * CENTIPAWNS as f32 / width;
        (loss + weight * error * error, slope + 2.0 * weight * error * steepness)
    })
}

impl Train {
    pub fn run(self) -> Outcome {
        let files: Vec<Vec<u8>> = self.labels.iter().map(fs::read).collect::<Result<_, _>>()?;
        let mut runs: Vec<&[u8]> =
            files.iter().flat_map(|file| file.chunks_exact(RUN * size_of::<Sample>())).collect();
        let held_out = HELD_OUT_RUNS.min(runs.len() / 10);
        let (held_out, runs) = runs.split_at_mut(held_out);
        let samples = |run: &[u8]| bytemuck::pod_read_unaligned::<[Sample; RUN]>(run);
        eprintln!("{} positions", runs.len() * RUN);

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut trainer = Trainer::new(&mut rng);
        let mut adam = Adam::new(size_of::<Weights>() / 4, 0.02, 1e-6);
        let (began, batches) = (Instant::now(), runs.len().div_ceil(RUNS_PER_BATCH));
        for epoch in 0..self.epochs {
            runs.shuffle(&mut rng);
            let mut loss = 0.0;
            for (index, batch) in runs.chunks(RUNS_PER_BATCH).enumerate() {
                loss += f64::from(
                    batch.iter().map(|run| trainer.learn_run(&samples(run))).sum::<f32>(),
                );
                let progress = (epoch * batches + index) as f32 / (self.epochs * batches) as f32;
                adam.step(
                    vec![flat(&mut *trainer.weights)],
                    vec![vec![flat(&mut *trainer.gradient)]],
                    scheduled(self.rate, progress),
                );
                flat(&mut trainer.weights.outputs)
                    .iter_mut()
                    .for_each(|weight| *weight = weight.clamp(-1.0, 1.0));
            }
            let unseen: f32 = held_out.iter().map(|run| trainer.learn_run(&samples(run))).sum();
            flat(&mut *trainer.gradient).fill(0.0);
            eprintln!(
                "epoch {}: loss {:.6}, held out {:.6}, {:.0?}",
                epoch + 1,
                loss / (runs.len() * RUN) as f64,
                unseen / (held_out.len() * RUN) as f32,
                began.elapsed()
            );
            files::replace(&self.output, bytemuck::bytes_of(&*trainer.quantised()))?;
        }
        Ok(())
    }
}
