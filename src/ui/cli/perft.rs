//! `understudy perft`

use std::io::{self, Write};

use serde_json::{Map, json};

use super::{
    Done,
    arguments::{PositionFlags, Setup},
};
use crate::chess::board::Position;

/// Count the move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  understudy perft 6
  understudy perft 3 --divide --fen \"4k3/8/8/8/8/8/8/R3K2R w KQ -\"")]
pub(super) struct Perft {
    /// In half-moves, at most 20
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Position::MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionFlags,
    /// Give the count below each move first
    #[arg(long)]
    divide: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self) -> Done {
        let Setup { game, chess960 } = self.position.setup("")?;
        let position = game.position();
        let (mut output, mut by_move) = (io::stdout(), Map::new());
        let mut total = u64::from(self.depth == 0);
        for (mv, count) in
            position.perft_by_move(self.depth, || false).take_while(|_| self.depth > 0)
        {
            total += count;
            by_move.insert(mv.uci(chess960), count.into());
            if self.divide && !self.json {
                writeln!(output, "{}: {count}", mv.uci(chess960))?;
            }
        }
        let mut answer = json!({ "depth": self.depth, "nodes": total });
        if self.divide {
            answer["moves"] = by_move.into();
        }
        Ok(writeln!(output, "{}", if self.json { &answer } else { &answer["nodes"] })?)
    }
}
