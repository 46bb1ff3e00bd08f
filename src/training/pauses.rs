//! Fits how long people think, from the clocks in their games.

use std::path::PathBuf;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Outcome, correlation, evenly,
    perceptron::{self, fit, split},
    rated::{RatedGame, searched},
};
use crate::{
    engine::{
        human::{
            Hesitation, Mover, TABLE_KB,
            matrix::Matrix,
            odds::FITTED_NODES,
            perceptron::Pass,
            scales::Site,
            timing::{pause_inputs, untrained},
        },
        parallel::for_each_in_order,
        search::Searcher,
    },
    host::files,
};

const EPOCHS: usize = 20;
/// Lichess's clocks are written in whole seconds, so a move in no time took about this long.
pub(super) const INSTANT: f32 = 0.4;
/// How often a move is taken: with time to think, and on Chess.com, beside one of Lichess's scrambles.
const CALM_SHARE: f32 = 0.35;
const OTHER_SITE_SHARE: f32 = 0.3;
/// How often a move is shown without the time that the game began with.
const NO_START: f64 = 0.05;

/// Fits the network of pauses.
#[derive(clap::Args)]
pub(super) struct FitPauses {
    /// Rated games with %clk comments
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The most moves to learn from
    #[arg(long, default_value_t = 80_000)]
    count: usize,
}

struct Pause {
    inputs: Matrix,
    /// The seconds that it took lie between these. A turn on which the flag fell has no end.
    bounds: [f32; 2],
}

impl perceptron::Example for Pause {
    fn inputs(&self) -> &Matrix {
        &self.inputs
    }

    fn errors(&self, outputs: Vec<f32>) -> Vec<f32> {
        let Hesitation { median, spread } = Hesitation::of(&outputs);
        let places =
            self.bounds.map(|seconds| ((seconds.ln() - median) / spread).clamp(-14.0, 14.0));
        let [low, high] = places.map(f64::from);
        let [below, above] = [low, high].map(|place| 1.0 / (1.0 + (-place).exp()));
        let [low_slope, high_slope] = [below, above].map(|share| share * (1.0 - share));
        let likelihood = above - below + 1e-6;
        let by_median = (high_slope - low_slope) / f64::from(spread) / likelihood;
        let by_spread = (high * high_slope - low * low_slope) / likelihood;
        vec![by_median as f32, by_spread as f32]
    }
}

impl FitPauses {
    pub fn run(self) -> Outcome {
        let games = RatedGame::read_all(&self.games)?;
        let (mut turns, mut rng) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
        for game in
            games.iter().filter(|game| game.timing.as_ref().is_some_and(|one| one.is_whole()))
        {
            for ply in 0..game.moves.len() + usize::from(game.is_flagged) {
                let mut mover = game.mover(ply);
                let share = game.shares[ply % 2]
                    * if mover.haste()[0] > 0.3 { 1.0 } else { CALM_SHARE }
                    * if mover.site == Site::Lichess { 1.0 } else { OTHER_SITE_SHARE };
                if let Some(clocks) = mover.clocks.as_mut().filter(|_| rng.random_bool(NO_START)) {
                    clocks.start = None;
                }
                if rng.random::<f32>() < share {
                    turns.push((game, ply, mover));
                }
            }
        }
        let mut pauses = Vec::new();
        for_each_in_order(
            evenly(&turns, self.count),
            || Searcher::new(TABLE_KB),
            |searcher, &(game, ply, mover)| pause(game, ply, mover, searcher),
            |pause| pauses.extend(pause),
        );
        if pauses.is_empty() {
            return Err("no game has both a TimeControl tag and %clk comments".into());
        }
        let [mut learned, held_out] = split(&pauses);
        let file = fit(untrained(), &mut learned, EPOCHS);
        let network = untrained().read(&file)?;
        let mut pairs = Vec::new();
        for pause in held_out.iter().filter(|pause| pause.bounds[1].is_finite()) {
            let median =
                Hesitation::of(&network.forward(&pause.inputs, &mut Pass::default())).median;
            pairs.push([median, pause.bounds[0].midpoint(pause.bounds[1]).max(INSTANT).ln()]);
        }
        eprintln!(
            "{} moves; held out, the correlation is {:.3}",
            pauses.len(),
            correlation(&pairs)
        );
        Ok(files::replace(&self.output, &file)?)
    }
}

fn pause(rated: &RatedGame, ply: usize, mover: Mover, searcher: &mut Searcher) -> Option<Pause> {
    let (game, timing) = (rated.game(ply), rated.timing.as_ref()?);
    let odds = searched(&game, mover, FITTED_NODES, searcher).blended();
    let (index, bounds) = match rated.moves.get(ply) {
        Some(&mv) => {
            let precision = if mover.site == Site::Lichess { 0.5 } else { 0.05 };
            // Lichess's clocks start with the second move, and an opponent may be given time.
            let spent = if ply < 2 { 1.0 } else { timing.spent(ply) };
            let bounds = [(spent - precision).max(0.0), spent.max(0.05) + precision];
            (odds.seen.index_of(mv).filter(|_| spent > -1.5)?, bounds)
        }
        None => {
            let drawn =
                odds.draw(1.0, &mut Xoshiro256PlusPlus::seed_from_u64(game.position().hash()));
            (*drawn.first()?, [timing.clocks(ply).own.max(0.3), f32::INFINITY])
        }
    };
    Some(Pause { inputs: pause_inputs(&game, &odds, index), bounds })
}
