//! Labels positions with Stockfish.
//!
//! Starting a search costs Stockfish more than a shallow one does, so each search asks for the
//! lines after several moves. The end of each line is a quiet position, and the line's score is
//! its label.

use std::{
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{ChildStdin, ChildStdout, Command, Stdio},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Outcome, for_each_game,
    positions::{Sampler, plausible_moves},
    quiet::{MAX_CAPTURES, is_quiet},
    sample::{self, Sample},
};
use crate::{
    chess::board::{Move, Position},
    engine::eval::Evaluator,
};

const LINES: usize = 8;
/// Searches sent at once; few enough to fit in a pipe.
const BATCH: usize = 256;
const MAX_SCORE: i32 = 3000;

/// Appends labelled positions to a file. Stop it at any time, and go on with another seed.
#[derive(clap::Args)]
pub(super) struct Label {
    /// PGN files whose games the engine plays on from
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// How many positions to add
    #[arg(long)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Beyond 1, each search gives one line, and its score labels the quiet positions along it
    #[arg(long, default_value_t = 1)]
    depth: u32,
    #[arg(long, default_value = "stockfish")]
    stockfish: PathBuf,
}

impl Label {
    pub fn run(self) -> Outcome {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut games: Vec<(Position, Vec<Move>)> = Vec::new();
        for_each_game(&self.games, |record| {
            games.push((
                record.start,
                record.line.moves.iter().map(|annotated| annotated.mv).collect(),
            ));
        })?;
        if games.iter().all(|(_, moves)| moves.is_empty()) {
            return Err("the games have no moves".into());
        }
        games.shuffle(&mut rng);
        let mut games = games.iter().cycle();

        let mut stockfish = Stockfish::start(&self.stockfish, self.depth)?;
        let mut evaluator = Evaluator::new(MAX_CAPTURES);
        let (mut output, _) = sample::append_to(&self.output)?;
        let (mut sampler, mut positions) = (Sampler::new(), Vec::new());
        let mut written = 0;
        while written < self.count {
            while positions.len() < BATCH {
                let (start, moves) = games.next().ok_or("there are no games")?;
                sampler.add_game(start, moves, &mut positions, &mut rng);
            }
            let batch: Vec<Position> = positions.drain(..BATCH).collect();
            stockfish.ask(&batch, &mut rng)?;
            for root in batch {
                let mut run = Vec::new();
                for (position, score) in &stockfish.answer(&root)? {
                    // Stockfish cuts a line short where its table knows how the captures end.
                    if is_quiet(position, &mut evaluator) {
                        run.push(Sample::new(position, *score));
                    }
                }
                written += run.len();
                Sample::write_run(run, &mut output)?;
            }
        }
        Ok(output.flush()?)
    }
}

/// The positions that one of Stockfish's lines gives a score to, each for its side to move.
fn read_line(info: &str, root: &Position, depth: u32) -> Option<Vec<(Position, i16)>> {
    let (searched, _) = info.strip_prefix("info depth ")?.split_once(' ')?;
    let (_, rest) = info.split_once(" score cp ").filter(|_| searched.parse() == Ok(depth))?;
    let score: i32 = rest.split(' ').next()?.parse().ok()?;
    let label = |position: &Position| {
        let for_mover = if position.turn() == root.turn() { score } else { -score };
        (position.clone(), for_mover.clamp(-MAX_SCORE, MAX_SCORE) as i16)
    };
    let (mut end, mut labelled) = (root.clone(), Vec::new());
    for text in rest.split_once(" pv ")?.1.split_whitespace() {
        let mv = end.parse_uci(text)?;
        if depth > 1 && !end.is_noisy(mv) {
            labelled.push(label(&end));
        }
        end.make(mv);
    }
    labelled.push(label(&end));
    Some(labelled)
}

struct Stockfish {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    depth: u32,
}

impl Stockfish {
    fn start(path: &PathBuf, depth: u32) -> Outcome<Self> {
        let mut child = (Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let lines = if depth == 1 { LINES } else { 1 };
        writeln!(input, "setoption name MultiPV value {lines}\nsetoption name Hash value 1")?;
        Ok(Self { input, output: BufReader::with_capacity(1 << 16, output), depth })
    }

    fn ask(&mut self, positions: &[Position], rng: &mut impl RngExt) -> Outcome {
        let mut script = String::new();
        for position in positions {
            // Without counters: Stockfish damps its score by the clock, which the network cannot see.
            script += &format!("position fen {}\ngo depth {}", position.epd(), self.depth);
            if self.depth == 1 {
                script += " searchmoves";
                for mv in plausible_moves(position, LINES, rng) {
                    script += &format!(" {}", mv.uci(false));
                }
            }
            script.push('\n');
        }
        Ok(self.input.write_all(script.as_bytes())?)
    }

    fn answer(&mut self, root: &Position) -> Outcome<Vec<(Position, i16)>> {
        let mut labelled = Vec::new();
        let mut text = String::new();
        while !text.starts_with("bestmove") {
            labelled.extend(read_line(&text, root, self.depth).unwrap_or_default());
            text.clear();
            if self.output.buffer().is_empty() {
                // Waking for every line would cost more than the search does.
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            if self.output.read_line(&mut text)? == 0 {
                return Err("Stockfish has stopped".into());
            }
        }
        Ok(labelled)
    }
}
