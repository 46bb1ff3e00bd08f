//! `understudy bestmove`

use std::{
    io::{self, Write},
    time::Duration,
};

use serde_json::json;

use super::{
    Done, Failure,
    arguments::{LimitFlags, PlayerFlags, PositionFlags, Setup},
    json::{self, uci_moves},
};
use crate::{
    chess::game::san,
    engine::{
        controller::{Decision, Engine, Settings},
        search::Limits,
    },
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
    /// Print a JSON object with the score, the expected line and any remark too
    #[arg(long)]
    json: bool,
}

impl Bestmove {
    pub fn run(self) -> Done {
        let settings = Settings { move_overhead: Duration::ZERO, ..self.player.settings()? };
        let Setup { game, chess960 } = self.position.setup(&self.moves)?;
        let Decision { report, remark, .. } = Engine::new(settings)
            .decide(&game, &self.limits.or(Limits::movetime(Duration::from_secs(1))));
        let line = report.lines.first().ok_or_else(|| Failure::no_move(&game))?;
        let best = line.moves[0].uci(chess960);
        if !self.json {
            return Ok(writeln!(io::stdout(), "{best}")?);
        }
        let answer = json!({
            "move": best,
            "san": san(game.position(), line.moves[0]),
            "score": line.score,
            "pv": uci_moves(&line.moves, chess960),
            "depth": line.depth,
            "nodes": report.nodes,
            "remark": remark,
        });
        Ok(writeln!(io::stdout(), "{}", json::line(&answer))?)
    }
}
