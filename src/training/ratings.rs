//! Fits the rating that a player's moves suggest.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Outcome, for_each_game, rated::RatedGame, rounded};
use crate::{
    chess::{board::Color, game::Game},
    coach::{
        library::Speed,
        rating::{Clues, FEATURES, Fit, place_of},
        regression::Evidence,
    },
    engine::parallel::for_each_in_order,
    host::files,
};

/// Single games show how far a rating can be told; runs of one player's, how far habits mislead.
const RUN: usize = 30;
const SHORTEST_RUN: usize = 20;
const SHORT_RUN: usize = 5;
/// How often a run counts, as there are far fewer of them.
const RUN_WEIGHT: usize = 8;
/// Of one account's single games, this many are used.
const GAMES_PER_ACCOUNT: usize = 5;
const BAND: u32 = 200;
const ROUNDS: usize = 10;
const SPREAD: f64 = 3.0;

/// Fits `rating.toml` to recent Lichess blitz and rapid games, and prints how well it fits them.
#[derive(clap::Args)]
pub(super) struct FitRatings {
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// The most players whose runs of games are used, for each speed and band of rating
    #[arg(long, default_value_t = 14)]
    players: usize,
}

/// One side of a game.
struct Side {
    game: RatedGame,
    side: Color,
    speed: Speed,
}

impl Side {
    fn sample(&self) -> Sample {
        let mut game = Game::default();
        for &mv in &self.game.moves {
            game.push(mv);
        }
        let rating = self.game.rating(self.side.index()) as f32;
        Sample { clues: Clues::of_game(&game, self.side, self.speed), rating, games: 1 }
    }
}

#[derive(Clone, Copy)]
struct Sample {
    clues: Clues,
    rating: f32,
    games: usize,
}

impl Sample {
    fn joined(games: &[Self]) -> Self {
        let rating = games.iter().map(|game| game.rating).sum::<f32>() / games.len() as f32;
        Self { clues: Clues::sum(games.iter().map(|game| game.clues)), rating, games: games.len() }
    }
}

impl FitRatings {
    pub fn run(&self) -> Outcome {
        let samples = self.samples()?;
        let mut fit = Fit { weights: [0.0; FEATURES] };
        for round in 1..=ROUNDS {
            let mut evidence = Evidence::new(FEATURES);
            for sample in &samples {
                // Each phase is also asked about by itself.
                let parts = [0, 1, 2].map(|phase| sample.clues.in_phase(phase));
                for clues in parts.into_iter().chain([sample.clues; 3]).filter(Clues::are_enough) {
                    let features = clues.features();
                    let belief = fit.belief(&features);
                    for _ in 0..if sample.games > SHORT_RUN { RUN_WEIGHT } else { 1 } {
                        evidence.observe_choice(&features, &belief, place_of(sample.rating));
                    }
                }
            }
            // Full steps overshoot at first.
            let share = (round as f64 / 4.0).min(1.0);
            let step = evidence.step_from(&fit.weights.map(f64::from), SPREAD);
            for (weight, step) in fit.weights.iter_mut().zip(step) {
                *weight = rounded(f64::from(*weight) + share * step) as f32;
            }
        }
        for sizes in [1..=1, SHORT_RUN..=SHORT_RUN, SHORTEST_RUN..=RUN] {
            let (mut count, mut error, mut held) = (0.0, 0.0, 0.0);
            for sample in samples.iter().filter(|sample| sizes.contains(&sample.games)) {
                let Some(estimated) = fit.estimate(&sample.clues) else { continue };
                count += 1.0;
                error += (estimated.rating as f32 - sample.rating).abs();
                held +=
                    f32::from((estimated.low..=estimated.high).contains(&(sample.rating as u32)));
            }
            println!(
                "{sizes:?} games, {count} times: out by {:.0}, in range {:.0}%",
                error / count,
                100.0 * held / count
            );
        }
        Ok(files::replace(&self.output, toml::to_string(&fit)?.as_bytes())?)
    }

    fn samples(&self) -> Outcome<Vec<Sample>> {
        // The policy has not seen the single games. Too few players have a run of such games.
        let (mut singles, mut runs) =
            (BTreeMap::<_, Vec<Side>>::new(), BTreeMap::<_, Vec<Side>>::new());
        let mut count = 0;
        for_each_game(&self.games, |record| {
            for side in Color::ALL {
                let Some(game) = RatedGame::new(&record).filter(RatedGame::is_imitated) else {
                    return;
                };
                let is_bot = record.tags.get(&format!("{side}Title")) == Some("BOT");
                count += 1;
                let name = record.tags.player(side).map_or(count.to_string(), String::from);
                let (shelf, most) = if game.is_for_validation() {
                    (&mut singles, GAMES_PER_ACCOUNT)
                } else {
                    (&mut runs, RUN)
                };
                let own = shelf.entry(name).or_default();
                if own.len() < most && !is_bot && game.rating(side.index()) > 0 {
                    own.push(Side { game, side, speed: Speed::of(&record.tags) });
                }
            }
        })?;
        // Nearly all runs are of middling players at rapid, who must not stand for everyone.
        let mut taken = BTreeMap::new();
        let runs = runs.values().filter(|run| run.len() >= SHORTEST_RUN).filter(|run| {
            let Side { game, side, speed } = &run[0];
            let taken = taken.entry((*speed, game.rating(side.index()) / BAND)).or_insert(0);
            *taken += 1;
            *taken <= self.players
        });
        let mut samples = Vec::new();
        let work = |(): &mut (), sides: &Vec<Side>| Vec::from_iter(sides.iter().map(Side::sample));
        for_each_in_order(
            singles.values().chain(runs),
            || (),
            work,
            |games| {
                if games.len() < SHORTEST_RUN {
                    samples.extend(games);
                } else {
                    samples.push(Sample::joined(&games));
                    samples.extend(games.chunks_exact(SHORT_RUN).map(Sample::joined));
                }
            },
        );
        Ok(samples)
    }
}
