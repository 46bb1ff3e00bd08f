//! `understudy bench`

use std::io::{self, Write};

use serde_json::json;

use super::Done;
use crate::engine::controller::bench;

/// Search fixed positions, and print the node count and the speed
#[derive(clap::Args)]
#[command(after_help = "\
The count is the same on every run and machine.

Example:
  understudy bench")]
pub(super) struct Bench {
    /// Search this many half-moves deep
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Done {
        let done = bench(self.depth);
        let nodes = done.nodes;
        let nps = (nodes as f64 / done.time.as_secs_f64()) as u64;
        let answer = if self.json {
            json!({ "nodes": nodes, "nps": nps }).to_string()
        } else {
            format!("{nodes} nodes {nps} nps")
        };
        Ok(writeln!(io::stdout(), "{answer}")?)
    }
}
