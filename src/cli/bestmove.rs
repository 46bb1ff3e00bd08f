//! `understudy bestmove`

use std::{
    io::{self, Write},
    time::Duration,
};

use serde_json::json;

use super::{
    Done, Failure,
    arguments::{LimitFlags, PlayerFlags, PositionFlags},
};
use crate::{
    engine::{Engine, Settings},
    game::{Game, move_label, move_words, san},
    search::Limits,
};

/// Print the engine's move in UCI notation
#[derive(clap::Args)]
#[command(after_help = "\
It thinks for 1 s unless a limit is given.

Examples:
  understudy bestmove --moves \"e4 e5 Nf3\"
  understudy bestmove --personality Tal --elo 1400 --seed 7
  understudy bestmove --fen \"7k/8/6K1/8/8/8/8/R7 w - -\" --depth 8 --json")]
pub(super) struct Bestmove {
    #[command(flatten)]
    position: PositionFlags,
    /// Moves to play first, in SAN or UCI notation
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print a JSON object with the score and the expected line too
    #[arg(long)]
    json: bool,
}

impl Bestmove {
    pub fn run(self) -> Done {
        let settings = Settings { move_overhead: Duration::ZERO, ..self.player.settings()? };
        let (start, chess960) = self.position.read()?;
        let mut game = Game::new(start);
        for word in move_words(&self.moves) {
            let label = move_label(game.position());
            game.play(word).map_err(|error| Failure::Data(format!("at move {label} {error}")))?;
        }
        let report = Engine::new(settings)
            .decide(&game, &self.limits.or(Limits::movetime(Duration::from_secs(1))))
            .report;
        let Some(line) = report.lines.first() else {
            let ending =
                game.outcome().map_or_else(String::new, |outcome| format!(": it is {outcome}"));
            return Err(Failure::Data(format!("there is no legal move{ending}")));
        };
        let best = line.moves[0].uci(chess960);
        if !self.json {
            return Ok(writeln!(io::stdout(), "{best}")?);
        }
        let answer = json!({
            "move": best,
            "san": san(game.position(), line.moves[0]),
            "score": line.score,
            "pv": line.moves.iter().map(|mv| mv.uci(chess960)).collect::<Vec<_>>(),
            "depth": line.depth,
            "nodes": report.nodes,
        });
        Ok(writeln!(io::stdout(), "{answer}")?)
    }
}
