//! Fits the chances of a win, a draw and a loss to the engine's own games.

use std::path::PathBuf;

use super::{Outcome, for_each_game};
use crate::engine::eval::chances::win_rate;

/// Prints the `WDL_MODEL` that fits games between two copies of the engine.
#[derive(clap::Args)]
pub(super) struct FitChances {
    /// PGN files with each move's score in a comment, as fastchess and cutechess-cli write it
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

impl FitChances {
    pub fn run(self) -> Outcome {
        let mut samples = Vec::new();
        for_each_game(&self.games, |record| {
            let game = record.game();
            for (annotated, position) in record.line.moves.iter().zip(game.positions()) {
                let pawns = annotated
                    .comments
                    .first()
                    .and_then(|comment| comment.split_once('/')?.0.parse::<f64>().ok());
                if let (Some(pawns), Some(points)) =
                    (pawns.filter(|pawns| pawns.abs() < 6.0), record.result.points(position.turn()))
                {
                    samples.push((
                        (100.0 * pawns) as i32,
                        position.phase(),
                        (2.0 * points) as usize,
                    ));
                }
            }
        })?;
        let surprise = |model: &[f64; 4]| -> f64 {
            let of = |&(score, phase, result): &(i32, i32, usize)| {
                let (win, loss) = (win_rate(model, score, phase), win_rate(model, -score, phase));
                -[loss, 1.0 - win - loss, win][result].max(1e-9).ln()
            };
            samples.iter().map(of).sum()
        };
        // With four numbers, trying ever smaller steps in each is quick enough.
        let mut model = [100f64; 4];
        for step in [32.0, 16.0, 8.0, 4.0, 2.0, 1.0].into_iter().flat_map(|step| [step; 3]) {
            for (index, step) in (0..4).flat_map(|index| [(index, step), (index, -step)]) {
                let mut nearby = model;
                nearby[index] = (model[index] + step).max(1.0);
                if surprise(&nearby) < surprise(&model) {
                    model = nearby;
                }
            }
        }
        println!("{model:?} from {} positions", samples.len());
        Ok(())
    }
}
