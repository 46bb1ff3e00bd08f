//! Fits the network that blends the policy with the searches.

use std::{collections::HashSet, path::PathBuf};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Outcome,
    optimiser::{Adam, scheduled},
    rated::RatedGame,
    scores::Scores,
};
use crate::{
    chess::game::Game,
    engine::{
        human::{
            CALIBRATION, Mover, Observation, Odds, TABLE_KB,
            blend::{Blend, Pass},
            blend_inputs::blend_inputs,
            matrix::{Matrix, add},
            odds::FITTED_NODES,
        },
        parallel::for_each_in_order,
        search::{Job, Limits, Searcher, Signals},
    },
    host::files,
};

const EPOCHS: usize = 8;
const BATCH: usize = 256;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.1;
/// The share of the moves that is kept to report on.
const HELD_OUT: f32 = 0.1;
/// `learn` and a short clock allow less search, so one move in this many gets this few nodes.
const HURRIED_SHARE: usize = 8;
const HURRIED_NODES: u64 = 250;

/// Fits the blend to the validation games, which the policy has not seen.
#[derive(clap::Args)]
pub(super) struct Train {
    /// The policy's files of recent Lichess games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The most moves to search and learn from
    #[arg(long, default_value_t = 180_000)]
    count: usize,
}

struct Example {
    inputs: Matrix,
    policy: Vec<f32>,
    played: usize,
}

impl Train {
    pub fn run(&self) -> Outcome {
        let games = RatedGame::read_all(&self.games)?;
        let (mut moves, mut known) = (Vec::new(), HashSet::new());
        for game in games.iter().filter(|game| game.is_for_validation()) {
            // An opening that many games share would be learned by heart.
            let is_new = |&ply: &usize| known.insert(&game.moves[..ply]);
            moves.extend(game.unhurried_plies().filter(is_new).map(|ply| (game, ply)));
        }
        let count = self.count.min(moves.len());
        let sample = (0..count).map(|place| (place, moves[place * moves.len() / count]));
        let mut examples = Vec::new();
        let study = |searcher: &mut Searcher,
                     (place, (game, ply)): (usize, (&RatedGame, usize))| {
            example(game, ply, place % HURRIED_SHARE == 0, searcher)
        };
        for_each_in_order(
            sample,
            || Searcher::new(TABLE_KB),
            study,
            |example| examples.extend(example),
        );

        // Whole games are held out, some from each stretch of the files.
        let (mut learned, mut held_out) = (Vec::new(), Vec::new());
        for stretch in examples.chunks(2000) {
            let (held, rest) = stretch.split_at((HELD_OUT * stretch.len() as f32) as usize);
            held_out.extend(held);
            learned.extend(rest);
        }
        let mut file = bytemuck::bytes_of(&Blend::header()).to_vec();
        for matrix in fit(&mut learned).matrices() {
            matrix.write(&mut file);
        }
        for (name, blend) in [("policy", Blend::zeros()), ("blend", Blend::read(&file)?)] {
            eprintln!(
                "{name}: learned {}; held out {}",
                judge(&blend, &learned),
                judge(&blend, &held_out)
            );
        }
        Ok(files::replace(&self.output, &file)?)
    }
}

fn example(
    rated: &RatedGame,
    ply: usize,
    is_hurried: bool,
    searcher: &mut Searcher,
) -> Option<Example> {
    let mut game = Game::default();
    rated.moves[..ply].iter().for_each(|&mv| game.push(mv));
    let mut level = CALIBRATION.level(rated.rating(ply));
    level.nodes = level.nodes.min(if is_hurried { HURRIED_NODES } else { FITTED_NODES });
    let (seen, signals) = (Observation::of(&game, Mover::rated(level.rating)), Signals::default());
    let odds =
        Odds::searched(seen, &level, &[], &Job::plain(&game, &Limits::NONE, &signals), searcher);
    let played = odds.seen.index_of(rated.moves[ply]).filter(|_| odds.lookahead.depth > 0)?;
    Some(Example {
        inputs: blend_inputs(&odds.seen, &odds.policy, &odds.lookahead),
        policy: odds.policy,
        played,
    })
}

fn fit(examples: &mut [&Example]) -> Blend {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut blend, mut gradient) = (Blend::zeros(), Blend::zeros());
    blend.first.randomise(1.0, &mut rng);
    blend.second.randomise(1.0, &mut rng);
    blend.output.randomise(0.05, &mut rng);
    let size = blend.matrices().map(|matrix| matrix.values_mut().len()).iter().sum();
    let (mut adam, steps) = (Adam::new(size, DECAY, 1e-6), EPOCHS * examples.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        examples.shuffle(&mut rng);
        for batch in examples.chunks(BATCH) {
            blend.second.transpose();
            batch.iter().for_each(|example| learn(&blend, example, &mut gradient));
            let rate = scheduled(RATE, adam.steps as f32 / steps as f32);
            let [weights, gradient] = [&mut blend, &mut gradient]
                .map(|blend| blend.matrices().map(Matrix::values_mut).into());
            adam.step(weights, vec![gradient], rate);
        }
    }
    blend
}

fn learn(blend: &Blend, example: &Example, gradient: &mut Blend) {
    let mut pass = Pass::default();
    let logits = blend.forward(&example.inputs, &example.policy, &mut pass);
    let (mut first, mut second) =
        (Matrix::default(), Matrix::zeros(logits.len(), pass.second.columns()));
    for (row, logit) in logits.iter().enumerate() {
        let error = logit.max(-20.0).exp() - f32::from(row == example.played);
        add(second.row_mut(row), blend.output.row(0), error);
        add(gradient.output.row_mut(0), pass.second.row(row), error);
    }
    second.backward_relu(&pass.second);
    gradient.second.accumulate(&pass.first, &second);
    blend.second.backward(&second, &mut first);
    first.backward_relu(&pass.first);
    gradient.first.accumulate(&example.inputs, &first);
}

fn judge(blend: &Blend, examples: &[&Example]) -> Scores {
    let mut scores = Scores::default();
    for example in examples {
        scores.add(
            &blend.forward(&example.inputs, &example.policy, &mut Pass::default()),
            example.played,
        );
    }
    scores
}
