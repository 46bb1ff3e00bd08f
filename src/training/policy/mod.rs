//! Trains the policy network.

mod backward;
mod lessons;
mod trainer;

use std::{fs, path::PathBuf, time::Instant};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::trainer::{Trainer, random_policy};
use super::{Outcome, optimiser::scheduled, priced::Priced, rated::RatedGame, scores::Scores};
use crate::{
    chess::board::Position,
    engine::{
        human::{
            inputs::{Mover, OPENING_PLIES, Observation},
            policy::{Policy, Shape},
        },
        parallel::{cores, for_each_in_order},
    },
    host::files,
};

const BATCH: usize = 1536;
const VALIDATION_MOVES: usize = 30_000;

/// Trains the policy network on people's games. Run it again to go on from its checkpoint.
#[derive(clap::Args)]
pub(super) struct Train {
    /// PGN files with a RatingPool tag; games without that tag count as masters'
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Priced positions, as JSON Lines. They are held out
    #[arg(long)]
    positions: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    #[arg(long)]
    checkpoint: PathBuf,
    /// Weights to start from, whose shape then stands [default: random ones]
    #[arg(long, conflicts_with = "shape")]
    start: Option<PathBuf>,
    /// Multiplies how often each move is seen
    #[arg(long, default_value_t = 1.0)]
    passes: f32,
    /// The widths of the board, trunk, plan, outline, detail, stream and feed-forward layers,
    /// then the heads and the blocks
    #[arg(long, value_delimiter = ',', default_value = "256,128,64,32,128,64,128,2,2")]
    shape: Vec<usize>,
    /// Decides the order, and which moves are seen how often
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// How many times to validate and save
    #[arg(long, default_value_t = 20)]
    reports: usize,
}

impl Train {
    pub fn run(&self) -> Outcome {
        let shape =
            Shape::new(&self.shape).map_err(|_| "--shape needs 7 multiples of 16 and 2 counts")?;
        let games = RatedGame::read_all(&self.games)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let lessons =
            lessons::plan(&games, &Priced::read_all(&self.positions)?, self.passes, &mut rng);
        let policy = match &self.start {
            Some(path) => Policy::read(&fs::read(path)?)
                .map_err(|error| format!("{}: {error}", path.display()))?,
            None => random_policy(shape, &mut rng),
        };
        let mut trainer = Trainer::new(policy, cores());
        if self.checkpoint.exists() {
            trainer
                .restore(&fs::read(&self.checkpoint)?, lessons.len())
                .map_err(|error| format!("{}: {error}", self.checkpoint.display()))?;
        }
        eprintln!("{} games, {} moves to learn", games.len(), lessons.len());

        let (began, batches) = (Instant::now(), lessons.len().div_ceil(BATCH));
        for (index, batch) in lessons.chunks(BATCH).enumerate().skip(trainer.steps()) {
            trainer.step(&games, batch, scheduled(self.rate, index as f32 / batches as f32));
            if (batches - 1 - index) % batches.div_ceil(self.reports.max(1)) == 0 {
                let file = trainer.weight_file();
                files::replace(&self.output, &file)?;
                files::replace(&self.checkpoint, &trainer.checkpoint(lessons.len()))?;
                let percent = 100 * (index + 1) / batches;
                eprintln!(
                    "{percent}%: {}, {:.0?}",
                    validate(&Policy::read(&file)?, &games),
                    began.elapsed()
                );
            }
        }
        Ok(())
    }
}

/// How well the policy predicts the validation games after their openings, and the hurried moves
/// that are held out.
fn validate(policy: &Policy, games: &[RatedGame]) -> String {
    let (mut calm, mut hurried) = (Vec::new(), Vec::new());
    for game in games {
        for ply in (OPENING_PLIES..game.moves.len()).filter(|&ply| game.is_held_out(ply)) {
            if game.is_hurried(ply) {
                hurried.push((game, ply));
            } else if game.is_for_validation() {
                calm.push((game, ply));
            }
        }
    }
    let by_rating = |game: &RatedGame, ply: usize| Mover::rated(game.rating(ply));
    format!(
        "{}; in time trouble {}",
        scores(policy, &calm, by_rating),
        scores(policy, &hurried, RatedGame::mover),
    )
}

fn scores(
    policy: &Policy,
    moves: &[(&RatedGame, usize)],
    mover: impl Fn(&RatedGame, usize) -> Mover + Sync,
) -> Scores {
    let predict = |start: &mut Position, &(game, ply): &(&RatedGame, usize)| {
        let seen = Observation::new(start, &game.moves[..ply], mover(game, ply));
        (policy.log_probabilities(&seen), seen.index_of(game.moves[ply]).unwrap_or_default())
    };
    let mut scores = Scores::default();
    let sample = moves.iter().step_by((moves.len() / VALIDATION_MOVES) | 1);
    for_each_in_order(sample, Position::default, predict, |(logits, played)| {
        scores.add(&logits, played)
    });
    scores
}
