//! Fits how long people think, from the clocks in their games.

use std::{fs, path::PathBuf, time::Duration};

use super::{Outcome, for_each_game, rated::RatedGame, rounded};
use crate::{
    chess::{board::Position, pgn::Record},
    coach::regression::Evidence,
    engine::{
        human::{
            Hesitation, Mover, Observation,
            calibration::{Calibration, PAUSE_TERMS},
        },
        search::Clock,
    },
    host::files,
};

const MOVES: usize = 100_000;
/// One move in this many is taken, to draw on more games.
const STRIDE: usize = 5;
/// Clocks are written in whole seconds, so a move in no time took about this long.
const INSTANT: f64 = 0.4;

/// Refits the pauses. The rest of the calibration is kept.
#[derive(clap::Args)]
pub(super) struct FitPauses {
    /// Rated games with %clk comments
    games: PathBuf,
    /// The calibration to change
    #[arg(long)]
    file: PathBuf,
}

struct Pause {
    terms: [f64; PAUSE_TERMS],
    log_seconds: f64,
}

impl FitPauses {
    pub fn run(self) -> Outcome {
        let mut calibration: Calibration = toml::from_str(&fs::read_to_string(&self.file)?)?;
        let mut pauses = Vec::new();
        for_each_game(&[self.games], |record| {
            if pauses.len() < MOVES {
                collect(&record, &mut pauses);
            }
        })?;
        if pauses.is_empty() {
            return Err("no game has both a TimeControl tag and %clk comments".into());
        }
        let mut evidence = Evidence::new(PAUSE_TERMS);
        pauses.iter().for_each(|pause| evidence.observe(&pause.terms, pause.log_seconds, 1.0));
        let weights = evidence.step(100.0);
        let mean = pauses.iter().map(|pause| pause.log_seconds).sum::<f64>() / pauses.len() as f64;
        let explained = 1.0 - (spread(&pauses, &weights) / spread(&pauses, &[mean])).powi(2);
        eprintln!("{} moves, {:.0}% of the variance explained", pauses.len(), 100.0 * explained);
        calibration.pause = std::array::from_fn(|term| rounded(weights[term]));
        calibration.pause_spread = rounded(spread(&pauses, &weights));
        Ok(files::replace(&self.file, toml::to_string(&calibration)?.as_bytes())?)
    }
}

fn collect(record: &Record, pauses: &mut Vec<Pause>) {
    let control = record.tags.get("TimeControl").and_then(|control| control.split_once('+'));
    let increment = control.and_then(|(_, increment)| increment.parse::<u32>().ok());
    let (Some(increment), Some(game)) = (increment.map(f64::from), RatedGame::new(record)) else {
        return;
    };
    let moves = &record.line.moves;
    for ply in (2 + moves.len() % STRIDE..moves.len()).step_by(STRIDE) {
        let (Some(before), Some(after)) = (moves[ply - 2].clock(), moves[ply].clock()) else {
            continue;
        };
        let Ok(remaining) = Duration::try_from_secs_f64(before) else { continue };
        let clock =
            Clock { remaining, increment: Duration::from_secs_f64(increment), moves_to_go: None };
        let seen = Observation::new(
            &Position::default(),
            &game.moves[..ply],
            Mover::rated(game.rating(ply)),
        );
        let terms = Hesitation::new(&seen, game.moves[ply], Some(clock), false).terms();
        pauses.push(Pause { terms, log_seconds: (before + increment - after).max(INSTANT).ln() });
    }
}

/// The standard deviation of the error that these weights leave.
fn spread(pauses: &[Pause], weights: &[f64]) -> f64 {
    let mut squares = 0.0;
    for pause in pauses {
        let expected: f64 =
            pause.terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        squares += (pause.log_seconds - expected).powi(2);
    }
    (squares / pauses.len() as f64).sqrt()
}
