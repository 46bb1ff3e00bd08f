//! Trains the evaluation network.

mod backward;
mod ledger;
mod stream;
mod weights;

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::Instant,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use self::{backward::Learner, stream::Stream, weights::Weights};
use super::{
    Outcome,
    optimiser::{Adam, flat, scheduled},
    sample::Sample,
};
use crate::{
    chess::board::Color,
    engine::{
        eval::nnue::{HEADER, Network, View},
        parallel::cores,
        weights::Header,
    },
    host::files,
};

const RUNS_PER_BATCH: usize = 4096;
const POOLS_PER_REPORT: usize = 8;
const WEIGHT_DECAY: f32 = 0.02;

/// Trains the evaluation network on labelled positions.
#[derive(clap::Args)]
pub(super) struct Train {
    /// Files written by `label` or `self-play`
    #[arg(required = true)]
    labels: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// Saved with each report. If it exists, training goes on from it
    #[arg(long)]
    checkpoint: PathBuf,
    /// A network to begin with, in place of random weights
    #[arg(long)]
    start: Option<PathBuf>,
    /// The percentage of that network in the last weights, which keeps what the labels leave out
    #[arg(long, requires = "start", value_parser = clap::value_parser!(u8).range(..=100))]
    keep: Option<u8>,
    /// Trains the narrow layers alone, which is all that a few million labels are enough for
    #[arg(long, requires = "start")]
    narrow: bool,
    /// How many positions to learn from, counting repeats
    #[arg(long, default_value_t = 1000)]
    millions: u64,
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// The percentage of a target that is the game's result, in positions from `self-play`
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=100))]
    results: u8,
}

struct Trainer {
    weights: Box<Weights>,
    network: Box<Network>,
    adam: Adam,
    learners: Vec<Learner>,
    seen: u64,
    is_narrow: bool,
}

impl Trainer {
    fn new(weights: Box<Weights>, result_share: f32) -> Self {
        Self {
            weights,
            network: bytemuck::zeroed_box(),
            adam: Adam::new(size_of::<Weights>() / 4, WEIGHT_DECAY, 1e-5),
            learners: (0..cores()).map(|_| Learner::new(result_share)).collect(),
            seen: 0,
            is_narrow: false,
        }
    }

    /// Gathers the gradient of these runs on every core, and returns their summed loss.
    fn learn(&mut self, runs: &mut [&[Sample]]) -> f64 {
        // Runs that use the same weights go together, which keeps those in the cache.
        runs.sort_by_cached_key(|run| {
            let [own, other] = Color::ALL.map(|side| View::new(side.index(), run[0].king(side)));
            (own.bucket().min(other.bucket()), own.bucket().max(other.bucket()), run[0].count())
        });
        let (weights, network) = (&*self.weights, &*self.network);
        let shares = runs.chunks(runs.len().div_ceil(self.learners.len()));
        let mut losses = vec![0.0; self.learners.len()];
        thread::scope(|scope| {
            for ((learner, loss), share) in self.learners.iter_mut().zip(&mut losses).zip(shares) {
                scope.spawn(move || *loss = learner.learn_runs(share, weights, network));
            }
        });
        losses.iter().sum()
    }

    fn step(&mut self, rate: f32) {
        let is_narrow = self.is_narrow;
        let gradients = self.learners.iter_mut().map(|learner| learner.gradient.parts(is_narrow));
        self.adam.step(self.weights.parts(is_narrow), gradients.collect(), rate);
        self.weights.quantise(&mut self.network);
    }

    fn mix_in(&mut self, other: &mut Weights, share: f32) {
        for (own, other) in flat(&mut *self.weights).iter_mut().zip(flat(other)) {
            *own += share * (*other - *own);
        }
        self.weights.quantise(&mut self.network);
    }

    fn mean_loss(&mut self, samples: &[Sample]) -> f64 {
        let loss = self.learn(&mut stream::runs(samples));
        for learner in &mut self.learners {
            flat(&mut *learner.gradient).fill(0.0);
        }
        loss / samples.len() as f64
    }

    /// After the header and two counts, a checkpoint holds these.
    fn state(&mut self) -> [&mut [f32]; 3] {
        [flat(&mut *self.weights), &mut self.adam.mean, &mut self.adam.variance]
    }

    fn save(&mut self, path: &Path) -> Outcome {
        let mut bytes = bytemuck::bytes_of(&HEADER).to_vec();
        bytes.extend(bytemuck::bytes_of(&[self.seen, self.adam.steps as u64]));
        for part in self.state() {
            bytes.extend(bytemuck::cast_slice::<_, u8>(part));
        }
        Ok(files::replace(path, &bytes)?)
    }

    fn resume(&mut self, path: &Path) -> Outcome {
        let bytes = read(path, size_of::<Header>() + 16 + 3 * size_of::<Weights>())?;
        let (counts, state) = bytes[size_of::<Header>()..].split_at(16);
        let [seen, steps]: [u64; 2] = bytemuck::pod_read_unaligned(counts);
        (self.seen, self.adam.steps) = (seen, steps as usize);
        for (part, bytes) in self.state().into_iter().zip(state.chunks(size_of::<Weights>())) {
            bytemuck::cast_slice_mut(part).copy_from_slice(bytes);
        }
        Ok(())
    }
}

/// A file of this length that starts with the network's header.
fn read(path: &Path, length: usize) -> Outcome<Vec<u8>> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    if bytes.len() != length || !bytes.starts_with(bytemuck::bytes_of(&HEADER)) {
        return Err(format!("{}: it was not written for this network", path.display()).into());
    }
    Ok(bytes)
}

fn read_weights(path: &Path) -> Outcome<Box<Weights>> {
    let mut network: Box<Network> = bytemuck::zeroed_box();
    bytemuck::bytes_of_mut(&mut *network).copy_from_slice(&read(path, size_of::<Network>())?);
    Ok(Weights::of(&network))
}

impl Train {
    pub fn run(self) -> Outcome {
        let mut stream = Stream::open(&self.labels)?;
        let (held_out, mut pool) = (stream.held_out()?, Vec::new());
        let mut trainer = self.trainer()?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(trainer.seen);
        let (began, total) = (Instant::now(), self.millions.saturating_mul(1_000_000));
        eprintln!("held out {:.6}", trainer.mean_loss(&held_out));
        while trainer.seen < total {
            let (mut loss, before) = (0.0, trainer.seen);
            for _ in 0..POOLS_PER_REPORT {
                stream.fill(&mut pool, &mut rng)?;
                let mut runs = stream::runs(&pool);
                runs.shuffle(&mut rng);
                for batch in runs.chunks_exact_mut(RUNS_PER_BATCH) {
                    if trainer.seen < total {
                        loss += trainer.learn(batch);
                        trainer.step(scheduled(self.rate, trainer.seen as f32 / total as f32));
                        trainer.seen += batch.iter().map(|run| run.len() as u64).sum::<u64>();
                    }
                }
            }
            if trainer.seen == before {
                return Err("these files were not written by `label` or `self-play`".into());
            }
            eprintln!(
                "{} million: loss {:.6}, held out {:.6}, {:.0?}",
                trainer.seen / 1_000_000,
                loss / (trainer.seen - before) as f64,
                trainer.mean_loss(&held_out),
                began.elapsed()
            );
            files::replace(&self.output, bytemuck::bytes_of(&*trainer.network))?;
            trainer.save(&self.checkpoint)?;
        }
        if let Some((path, percent)) = self.start.as_ref().zip(self.keep) {
            trainer.mix_in(&mut *read_weights(path)?, f32::from(percent) / 100.0);
            eprintln!("mixed: held out {:.6}", trainer.mean_loss(&held_out));
            files::replace(&self.output, bytemuck::bytes_of(&*trainer.network))?;
        }
        Ok(())
    }

    fn trainer(&self) -> Outcome<Trainer> {
        let weights = Weights::random(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let mut trainer = Trainer::new(weights, f32::from(self.results) / 100.0);
        trainer.is_narrow = self.narrow;
        if self.checkpoint.exists() {
            trainer.resume(&self.checkpoint)?;
        } else if let Some(path) = &self.start {
            trainer.weights = read_weights(path)?;
        }
        trainer.weights.quantise(&mut trainer.network);
        Ok(trainer)
    }
}

#[cfg(test)]
mod tests;
