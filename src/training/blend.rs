//! Fits the network that blends the policy with the searches.

use std::{collections::HashSet, path::PathBuf};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Outcome, evenly,
    perceptron::{self, fit, split},
    rated::{RatedGame, searched},
    scores::Scores,
};
use crate::{
    engine::{
        human::{
            Mover, TABLE_KB,
            blend::{corrected, untrained},
            blend_inputs::blend_inputs,
            matrix::Matrix,
            odds::FITTED_NODES,
            perceptron::{Pass, Perceptron},
        },
        parallel::for_each_in_order,
        search::Searcher,
    },
    host::files,
};

const EPOCHS: usize = 7;
/// `learn` and a short clock allow less search, so one move in this many gets this few nodes.
const GLANCED_SHARE: usize = 12;
const GLANCED_NODES: u64 = 250;

/// Fits the blend to the moves that the policy has not seen.
#[derive(clap::Args)]
pub(super) struct Train {
    /// The policy's files of recent online games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The most moves to learn from: of the validation games, in time trouble, and of bullet
    #[arg(long, value_delimiter = ',', default_value = "290000,45000,15000")]
    counts: Vec<usize>,
}

struct Example {
    inputs: Matrix,
    policy: Vec<f32>,
    played: usize,
    is_hurried: bool,
}

impl perceptron::Example for Example {
    fn inputs(&self) -> &Matrix {
        &self.inputs
    }

    fn errors(&self, outputs: Vec<f32>) -> Vec<f32> {
        let mut errors = corrected(outputs, &self.policy);
        for (index, error) in errors.iter_mut().enumerate() {
            *error = error.max(-20.0).exp() - f32::from(index == self.played);
        }
        errors
    }
}

impl Train {
    pub fn run(&self) -> Outcome {
        let games = RatedGame::read_all(&self.games)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut kinds, mut known) = ([const { Vec::new() }; 3], HashSet::new());
        for game in &games {
            for ply in (0..game.moves.len()).filter(|&ply| game.is_held_out(ply)) {
                // An opening that many games share would be learned by heart.
                if known.insert(&game.moves[..ply]) && rng.random::<f32>() < game.shares[ply % 2] {
                    let kind =
                        if game.is_hurried(ply) { 1 } else { 2 * usize::from(!game.is_imitated()) };
                    kinds[kind].push((game, ply, game.mover_as_told(ply, &mut rng)));
                }
            }
        }
        eprintln!("{:?} moves to choose from", kinds.each_ref().map(Vec::len));
        let sample =
            kinds.iter().zip(&self.counts).flat_map(|(moves, &count)| evenly(moves, count));
        let mut examples = Vec::new();
        for_each_in_order(
            sample.enumerate(),
            || Searcher::new(TABLE_KB),
            |searcher, (place, &(game, ply, mover))| {
                let nodes = if place % GLANCED_SHARE == 0 { GLANCED_NODES } else { FITTED_NODES };
                example(game, ply, mover, nodes, searcher)
            },
            |example| examples.extend(example),
        );

        let [mut learned, held_out] = split(&examples);
        let file = fit(untrained(), &mut learned, EPOCHS);
        for (name, blend) in [("policy", untrained()), ("blend", untrained().read(&file)?)] {
            let [calm, hurried] = judge(&blend, &held_out);
            eprintln!("{name}, held out: {calm}; in time trouble {hurried}");
        }
        Ok(files::replace(&self.output, &file)?)
    }
}

fn example(
    rated: &RatedGame,
    ply: usize,
    mover: Mover,
    most_nodes: u64,
    searcher: &mut Searcher,
) -> Option<Example> {
    let odds = searched(&rated.game(ply), mover, most_nodes, searcher);
    let played = odds.seen.index_of(rated.moves[ply]).filter(|_| odds.lookahead.depth > 0)?;
    Some(Example {
        inputs: blend_inputs(&odds.seen, &odds.policy, &odds.lookahead),
        policy: odds.policy,
        played,
        is_hurried: rated.is_hurried(ply),
    })
}

/// With time to think, and without.
fn judge(blend: &Perceptron, examples: &[&Example]) -> [Scores; 2] {
    let mut scores = [Scores::default(), Scores::default()];
    for example in examples {
        let outputs = blend.forward(&example.inputs, &mut Pass::default());
        scores[usize::from(example.is_hurried)]
            .add(&corrected(outputs, &example.policy), example.played);
    }
    scores
}
