//! Fits the masters' steering, so that their games differ from each other as the real ones do.
//!
//! A style is fitted to single moves, and misses the positions that a player seeks. So each master
//! plays `Neutral`, the games are compared with the real ones, and a Gauss-Newton step follows.

use std::{path::PathBuf, sync::Arc};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Outcome,
    portrait::{MEASURES, difference, mean, portraits},
    styles::{games_of, masters},
};
use crate::{
    chess::{board::Color, game::Game},
    coach::{
        learn::{PlayedGame, tastes::MIDDLEGAME},
        regression::{Evidence, add},
    },
    engine::{
        controller::{Engine, Settings},
        human::{CALIBRATION, Level},
        parallel::for_each_in_order,
        persona::{MAX_WEIGHT, Personality, TRAITS},
        search::{Job, Limits, Signals},
    },
    host::files,
};

const RATING: u32 = 2200;
/// Less than the level's, for speed. That shifts all masters' games alike.
const NODES: u64 = 250;

/// Fits the masters' steering by simulated games.
#[derive(clap::Args)]
pub(super) struct Steer {
    /// PGN files, each named after a learned personality
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where the personalities' files are read and replaced
    #[arg(long)]
    folder: PathBuf,
    /// The games that each master plays in each round
    #[arg(long, value_delimiter = ',', default_value = "500,400,400,500")]
    rounds: Vec<usize>,
    /// How far each should stand from the middle of the group, in standard deviations of one game
    #[arg(long, default_value_t = 3.8)]
    distance: f64,
    /// About how far from zero a steering weight may be, to mend one such deviation
    #[arg(long, default_value_t = 6.0)]
    spread: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One side of a simulated game.
struct Trial {
    portrait: Vec<f64>,
    /// The gradient of the log-probability of its moves, by each trait's weight.
    score: Vec<f64>,
}

impl Steer {
    pub fn run(self) -> Outcome {
        let file = |master: &Personality| self.folder.join(master.name.to_lowercase() + ".toml");
        let (mut roster, mut real) = (Vec::new(), Vec::new());
        for (master, path) in masters(&self.games)?.iter().zip(&self.games) {
            let mut own = Vec::new();
            let keep = |both: Option<[Vec<f64>; 2]>| own.extend(both.map(|[own, _]| own));
            for_each_in_order(
                games_of(master, path)?.iter(),
                || (),
                |(), game| portraits(game),
                keep,
            );
            real.push(own);
            roster.push(Personality::load(file(master))?);
        }
        let deviations = deviations(&real);
        let aims = self.aims(centres(&real, &deviations));
        let (mut slopes, mut seed) = (Slopes::default(), self.seed << 32);
        for (round, &games) in self.rounds.iter().enumerate() {
            let mut tried = Vec::new();
            for master in &roster {
                let [own, others] = simulate(master, seed..seed + games as u64);
                seed += games as u64;
                slopes.observe(&own);
                slopes.observe(&others);
                tried.push(own.into_iter().map(|trial| trial.portrait).collect());
            }
            let (columns, reached) = (slopes.columns(&deviations), centres(&tried, &deviations));
            for (index, master) in roster.iter_mut().enumerate() {
                let miss = difference(&aims[index], &reached[index]);
                println!("round {}: {} misses by {:.2}", round + 1, master.name, length(&miss));
                // Later steps are shorter, which averages the rounds' noise.
                self.step(master, &columns, &miss, 2.0 / (round as f64 + 2.0));
                files::replace(&file(master), master.to_toml().as_bytes())?;
            }
        }
        Ok(())
    }

    /// Each master keeps his direction and gets the same distance: a subtle style is enlarged, and
    /// a marked one is not made grotesque.
    fn aims(&self, mut centres: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
        for centre in &mut centres {
            let factor = self.distance / length(centre);
            centre.iter_mut().for_each(|measure| *measure *= factor);
        }
        centred(&centres)
    }

    fn step(&self, master: &mut Personality, columns: &[Vec<f64>], miss: &[f64], share: f64) {
        let mut evidence = Evidence::new(TRAITS.len());
        for (measure, &error) in miss.iter().enumerate() {
            let slopes: Vec<f64> = columns.iter().map(|column| column[measure]).collect();
            evidence.observe(&slopes, error, 1.0);
        }
        let changes = evidence.step_from(&master.steering.0.map(f64::from), self.spread);
        for (weight, change) in master.steering.0.iter_mut().zip(changes) {
            let moved = *weight + (share * change) as f32;
            *weight = ((100.0 * moved).round() / 100.0).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

/// Each player's mean portrait, less the mean of them all, in these deviations.
fn centres(players: &[Vec<Vec<f64>>], deviations: &[f64]) -> Vec<Vec<f64>> {
    let centre = |games: &Vec<Vec<f64>>| standardised(&mean(games.iter()), deviations);
    centred(&players.iter().map(centre).collect::<Vec<_>>())
}

fn centred(portraits: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let middle = mean(portraits.iter());
    portraits.iter().map(|own| difference(own, &middle)).collect()
}

/// How much each measure varies from game to game of one player.
fn deviations(players: &[Vec<Vec<f64>>]) -> Vec<f64> {
    let mut squares = Vec::new();
    for games in players {
        let own = mean(games.iter());
        for portrait in games {
            squares.push(difference(portrait, &own).iter().map(|stray| stray * stray).collect());
        }
    }
    mean(squares.iter()).iter().map(|variance| variance.sqrt().max(1e-9)).collect()
}

fn standardised(portrait: &[f64], deviations: &[f64]) -> Vec<f64> {
    portrait.iter().zip(deviations).map(|(measure, deviation)| measure / deviation).collect()
}

fn length(vector: &[f64]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// How each measure moves with each weight, which is its covariance with that weight's score.
struct Slopes {
    /// For each weight.
    totals: Vec<Vec<f64>>,
    trials: usize,
}

impl Default for Slopes {
    fn default() -> Self {
        Self { totals: vec![vec![0.0; MEASURES]; TRAITS.len()], trials: 0 }
    }
}

impl Slopes {
    fn observe(&mut self, trials: &[Trial]) {
        let usual = mean(trials.iter().map(|trial| &trial.portrait));
        for trial in trials {
            let stray = difference(&trial.portrait, &usual);
            for (total, &score) in self.totals.iter_mut().zip(&trial.score) {
                add(total, &stray, score);
            }
        }
        self.trials += trials.len();
    }

    fn columns(&self, deviations: &[f64]) -> Vec<Vec<f64>> {
        let units: Vec<f64> = deviations.iter().map(|one| one * self.trials as f64).collect();
        self.totals.iter().map(|totals| standardised(totals, &units)).collect()
    }
}

/// The master's and `Neutral`'s sides of a game for each seed.
fn simulate(master: &Personality, seeds: std::ops::Range<u64>) -> [Vec<Trial>; 2] {
    let players = [Arc::new(master.clone()), Arc::default()];
    let engines = || {
        players.clone().map(|personality| {
            Engine::new(Settings { personality, rating: Some(RATING), ..Settings::default() })
        })
    };
    let mut sides = [Vec::new(), Vec::new()];
    for_each_in_order(seeds, engines, play, |trials| {
        for (side, trial) in sides.iter_mut().zip(trials.into_iter().flatten()) {
            side.push(trial);
        }
    });
    sides
}

fn play(engines: &mut [Engine; 2], seed: u64) -> Option<[Trial; 2]> {
    let (side, mut rng) = (Color::ALL[seed as usize % 2], Xoshiro256PlusPlus::seed_from_u64(seed));
    let level = Level { nodes: NODES, ..CALIBRATION.level(RATING) };
    let (mut game, mut scores) = (Game::default(), [(); 2].map(|()| vec![0.0; TRAITS.len()]));
    while game.moves().len() < MIDDLEGAME.end && game.outcome_with_claims().is_none() {
        let player = usize::from(game.position().turn() != side);
        if let Ok(Some(mv)) = engines[player].book_move(&game, &Limits::NONE, &mut rng) {
            game.push(mv);
            continue;
        }
        let odds =
            engines[player].odds(&Job::plain(&game, &Limits::NONE, &Signals::default()), &level);
        let chosen = odds.draw(1.0, &mut rng)[0];
        for (index, (&mv, logit)) in odds.seen.moves.iter().zip(&odds.logits).enumerate() {
            let surprise = f64::from(index == chosen) - f64::from(logit.exp());
            if surprise.abs() > 1e-3 {
                add(&mut scores[player], &odds.seen.features.traits(mv).map(f64::from), surprise);
            }
        }
        game.push(odds.seen.moves[chosen]);
    }
    let [own, other] = portraits(&PlayedGame { side, moves: game.moves().to_vec(), rating: None })?;
    let [own_score, other_score] = scores;
    Some([Trial { portrait: own, score: own_score }, Trial { portrait: other, score: other_score }])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subtle_master_is_aimed_as_far_out_as_a_marked_one() {
        let steer = Steer {
            games: Vec::new(),
            folder: PathBuf::new(),
            rounds: Vec::new(),
            distance: 3.0,
            spread: 1.0,
            seed: 1,
        };
        let along = |measure: usize, size: f64| {
            let mut centre = vec![0.0; MEASURES];
            centre[measure] = size;
            centre
        };
        let aims = steer.aims(vec![along(0, 9.0), along(0, -9.0), along(1, 0.5), along(1, -0.5)]);
        assert_eq!(aims, [along(0, 3.0), along(0, -3.0), along(1, 3.0), along(1, -3.0)]);
    }
}
