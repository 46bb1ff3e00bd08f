//! Fits when people resign.

use std::{fs, path::PathBuf};

use super::{Outcome, for_each_game, rated::RatedGame, rounded};
use crate::{
    chess::pgn::GameResult,
    coach::regression::Evidence,
    engine::{
        human::{
            calibration::{Calibration, RESIGN_TERMS},
            resigning::Plight,
        },
        parallel::for_each_in_order,
    },
    host::files,
};

/// Games are taken evenly from bands of rating this wide.
const BAND: u32 = 300;
const ROUNDS: usize = 8;
const SPREAD: f64 = 10.0;

/// Refits resigning. The rest of the calibration is kept.
#[derive(clap::Args)]
pub(super) struct FitResigning {
    /// Recent Lichess games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The calibration to change
    #[arg(long)]
    file: PathBuf,
    /// The most games from each band of rating, with clocks and without
    #[arg(long, default_value_t = 300)]
    count: usize,
}

impl FitResigning {
    pub fn run(self) -> Outcome {
        let mut calibration: Calibration = toml::from_str(&fs::read_to_string(&self.file)?)?;
        let (mut games, mut taken) = (Vec::new(), [[0; 2]; 16]);
        for_each_game(&self.games, |record| {
            let Some(game) = RatedGame::new(&record).filter(RatedGame::is_imitated) else { return };
            let band = (game.rating(0) / BAND).min(15) as usize;
            let taken = &mut taken[band][usize::from(game.timing.is_some())];
            if *taken < self.count {
                *taken += 1;
                games.push((game, record.result));
            }
        })?;
        let mut turns = Vec::new();
        for_each_in_order(
            games.iter(),
            || (),
            |(), (game, result)| lost_turns(game, *result),
            |more| turns.extend(more),
        );
        let mut weights = vec![0.0; RESIGN_TERMS];
        for _ in 0..ROUNDS {
            let mut evidence = Evidence::new(RESIGN_TERMS);
            for (plight, has_resigned) in &turns {
                let chance = plight.chance(&weights);
                evidence.observe(
                    &plight.0,
                    f64::from(*has_resigned) - chance,
                    chance * (1.0 - chance),
                );
            }
            for (term, step) in evidence.step_from(&weights, SPREAD).into_iter().enumerate() {
                weights[term] += step;
            }
        }
        let resigned = turns.iter().filter(|turn| turn.1).count();
        eprintln!("{} games, {} lost turns, {resigned} given up", games.len(), turns.len());
        calibration.resign = std::array::from_fn(|term| rounded(weights[term]));
        Ok(files::replace(&self.file, toml::to_string(&calibration)?.as_bytes())?)
    }
}

/// Each with whether it was the loser's last. Without clocks, to lose on time there is to give up too.
fn lost_turns(rated: &RatedGame, result: GameResult) -> Vec<(Plight, bool)> {
    let mut game = rated.game(rated.moves.len());
    let has_run_out = rated.is_flagged && rated.timing.is_some();
    let is_given_up = game.outcome().is_none() && !has_run_out;
    let mut turns = Vec::new();
    for ply in 0..=rated.moves.len() {
        game.go_to(ply);
        let is_last =
            ply + 2 > rated.moves.len() && result == GameResult::Win(!game.position().turn());
        turns.extend(
            Plight::of(&game, rated.mover(ply)).map(|plight| (plight, is_given_up && is_last)),
        );
    }
    turns
}
