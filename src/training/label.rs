//! Labels positions with Stockfish.
//!
//! Starting a search costs Stockfish more than a shallow one does, so each search asks for many
//! lines. The end of each line is a quiet position, and the line's score is its label.

use std::{
    fs::{File, OpenOptions},
    io::{BufRead, BufReader, BufWriter, Write},
    path::PathBuf,
    process::{ChildStdin, ChildStdout, Command, Stdio},
};

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Outcome, for_each_game, sample::Sample};
use crate::board::{Move, Position};

const LINES: usize = 12;
/// Searches sent at once; few enough to fit in a pipe.
const BATCH: usize = 256;
const MAX_SCORE: i32 = 3000;

/// Appends labelled positions to a file. Stop it at any time, and go on with another seed.
#[derive(clap::Args)]
pub(super) struct Label {
    /// PGN files whose positions start the walks
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// How many positions to add
    #[arg(long)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "stockfish")]
    stockfish: PathBuf,
}

/// A position to search, and for how many more moves to play on from it.
struct Walk {
    position: Position,
    moves_left: u32,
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
        // The first few moves of games are all alike.
        let mut starts: Vec<(u32, u16)> = (games.iter().zip(0..))
            .flat_map(|((_, moves), game)| (6..moves.len() as u16).map(move |ply| (game, ply)))
            .collect();
        starts.shuffle(&mut rng);
        let mut starts = starts.iter().cycle();

        let mut stockfish = Stockfish::start(&self.stockfish)?;
        let mut output = self.open_output()?;
        let mut walks = Vec::new();
        let mut written = 0;
        while written < self.count {
            while walks.len() < BATCH {
                let &(game, ply) = starts.next().ok_or("the games hold no positions")?;
                let (start, moves) = &games[game as usize];
                walks.push(Walk::new(start, &moves[..ply.into()], &mut rng));
            }
            stockfish.ask(&walks)?;
            for walk in std::mem::take(&mut walks) {
                let lines = stockfish.answer(&walk.position)?;
                for sample in lines.iter().filter_map(|line| line.sample) {
                    output.write_all(bytemuck::bytes_of(&sample))?;
                    written += 1;
                }
                walks.extend(walk.play_on(&lines, &mut rng));
            }
        }
        Ok(output.flush()?)
    }

    fn open_output(&self) -> Outcome<BufWriter<File>> {
        let file = OpenOptions::new().create(true).append(true).open(&self.output)?;
        let length = file.metadata()?.len();
        file.set_len(length - length % size_of::<Sample>() as u64)?;
        Ok(BufWriter::with_capacity(1 << 20, file))
    }
}

impl Walk {
    /// Most walks label a game's position as it is. The others leave the game by random moves,
    /// or play on from it into the lopsided endings that people resign before.
    fn new(start: &Position, moves: &[Move], rng: &mut impl RngExt) -> Self {
        let mut position = start.clone();
        for &mv in moves {
            position.make(mv);
        }
        let (random_moves, moves_left) = match rng.random_range(0..100) {
            0..70 => (0, 0),
            70..92 => (rng.random_range(1..=4), 0),
            92..99 => (rng.random_range(1..=8), 4),
            _ => (rng.random_range(0..=2), 30),
        };
        for _ in 0..random_moves {
            if let Some(&mv) = position.legal_move_list().choose(rng) {
                position.make(mv);
            }
        }
        Self { position, moves_left }
    }

    /// Follows one of the good lines to its end.
    fn play_on(self, lines: &[Line], rng: &mut impl RngExt) -> Option<Self> {
        let moves_left = self.moves_left.checked_sub(1)?;
        let line = lines.iter().max_by_key(|line| line.score + rng.random_range(0..40))?;
        let is_alive = line.end.halfmove_clock() < 30 && !line.end.has_insufficient_material();
        is_alive.then(|| Self { position: line.end.clone(), moves_left })
    }
}

struct Line {
    score: i32,
    end: Position,
    sample: Option<Sample>,
}

impl Line {
    fn parse(info: &str, root: &Position) -> Option<Self> {
        let (_, rest) = info.split_once(" score cp ")?;
        let score: i32 = rest.split(' ').next()?.parse().ok()?;
        let mut end = root.clone();
        for text in rest.split_once(" pv ")?.1.split_whitespace() {
            end.make(end.parse_uci(text)?);
        }
        let for_mover = if end.turn() == root.turn() { score } else { -score };
        let sample = (!end.in_check())
            .then(|| Sample::new(&end, for_mover.clamp(-MAX_SCORE, MAX_SCORE) as i16));
        Some(Self { score, end, sample })
    }
}

struct Stockfish {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Stockfish {
    fn start(path: &PathBuf) -> Outcome<Self> {
        let mut child = (Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        writeln!(input, "setoption name MultiPV value {LINES}\nsetoption name Hash value 1")?;
        Ok(Self { input, output: BufReader::new(output) })
    }

    fn ask(&mut self, walks: &[Walk]) -> Outcome {
        // Without counters: Stockfish damps its score by the clock, which the network cannot see.
        let script: String = (walks.iter())
            .map(|walk| format!("position fen {}\ngo depth 1\n", walk.position.epd()))
            .collect();
        Ok(self.input.write_all(script.as_bytes())?)
    }

    fn answer(&mut self, root: &Position) -> Outcome<Vec<Line>> {
        let mut lines = Vec::new();
        let mut text = String::new();
        while !text.starts_with("bestmove") {
            lines.extend(Line::parse(&text, root));
            text.clear();
            if self.output.buffer().is_empty() {
                // Waking for every line would cost more than the search does.
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            if self.output.read_line(&mut text)? == 0 {
                return Err("Stockfish has stopped".into());
            }
        }
        Ok(lines)
    }
}
