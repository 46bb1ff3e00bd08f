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
    quiet::{MAX_CAPTURES, is_quiet},
    sample::{self, Sample},
};
use crate::{
    chess::board::{Move, Position},
    engine::eval::Evaluator,
};

/// The first moves of games are all alike. After them, the share that is used rises to this.
const FIRST_PLY: usize = 5;
const POSITION_SHARE: f64 = 0.25;
const LINES: usize = 8;
/// A move that gives material away is this much less likely to be asked about than another.
const LOSING_MOVE_WEIGHT: f64 = 0.15;
/// Beyond this score a position has little to teach, and only some are kept.
const LOPSIDED: i32 = 450;
const LOPSIDED_SHARE: f64 = 0.3;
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
    /// Beyond 1, each search gives one line, and its score labels the quiet positions along it
    #[arg(long, default_value_t = 1)]
    depth: u32,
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
        if games.iter().all(|(_, moves)| moves.len() <= FIRST_PLY) {
            return Err("the games are too short".into());
        }
        games.shuffle(&mut rng);
        let mut games = games.iter().cycle();

        let mut stockfish = Stockfish::start(&self.stockfish, self.depth)?;
        let mut evaluator = Evaluator::new(MAX_CAPTURES);
        let (mut output, _) = sample::append_to(&self.output)?;
        let mut walks = Vec::new();
        let mut written = 0;
        while written < self.count {
            while walks.len() < BATCH {
                let (start, moves) = games.next().ok_or("there are no games")?;
                add_walks(&mut walks, start, moves, &mut evaluator, &mut rng);
            }
            let batch: Vec<Walk> = walks.drain(..BATCH).collect();
            stockfish.ask(&batch, &mut rng)?;
            for walk in batch {
                let lines = stockfish.answer(&walk.position)?;
                let mut run = Vec::new();
                for (position, score) in lines.iter().flat_map(|line| &line.labelled) {
                    // Stockfish cuts a line short where its table knows how the captures end.
                    if is_quiet(position, &mut evaluator) {
                        run.push(Sample::new(position, *score));
                    }
                }
                written += run.len();
                Sample::write_run(run, &mut output)?;
                walks.extend(walk.play_on(&lines, &mut rng));
            }
        }
        Ok(output.flush()?)
    }
}

/// Starts walks from some positions of a game. Stockfish is quicker when they come together.
fn add_walks(
    walks: &mut Vec<Walk>,
    start: &Position,
    moves: &[Move],
    evaluator: &mut Evaluator,
    rng: &mut impl RngExt,
) {
    let mut position = start.clone();
    for (ply, &mv) in moves.iter().enumerate() {
        position.make(mv);
        let share = POSITION_SHARE * (ply.saturating_sub(FIRST_PLY - 1) as f64 / 12.0).min(1.0);
        if rng.random_bool(share) {
            let walk = Walk::new(position.clone(), rng);
            evaluator.reset(&walk.position);
            let is_open = evaluator.evaluate(&walk.position).abs() < LOPSIDED;
            if walk.position.has_legal_move() && (is_open || rng.random_bool(LOPSIDED_SHARE)) {
                walks.push(walk);
            }
        }
    }
}

impl Walk {
    /// Most walks label a game's position as it is. The others leave the game by random moves,
    /// or play on from it into the lopsided endings that people resign before.
    fn new(position: Position, rng: &mut impl RngExt) -> Self {
        let (random_moves, moves_left) = match rng.random_range(0..100) {
            0..55 => (0, 0),
            55..94 => (rng.random_range(1..=6), 0),
            94..99 => (rng.random_range(1..=8), 4),
            _ => (rng.random_range(0..=2), 30),
        };
        Self { position: stray(position, random_moves, rng), moves_left }
    }

    /// Follows one of the good lines to its end.
    fn play_on(self, lines: &[Line], rng: &mut impl RngExt) -> Option<Self> {
        let moves_left = self.moves_left.checked_sub(1)?;
        let line = lines.iter().max_by_key(|line| line.score + rng.random_range(0..40))?;
        let is_alive = line.end.halfmove_clock() < 30
            && !line.end.has_insufficient_material()
            && line.end.has_legal_move();
        is_alive.then(|| Self { position: line.end.clone(), moves_left })
    }
}

/// The position after up to so many plausible moves.
pub(super) fn stray(mut position: Position, plies: usize, rng: &mut impl RngExt) -> Position {
    for _ in 0..plies {
        if let Some(&mv) = plausible_moves(&position, 1, rng).first() {
            position.make(mv);
        }
    }
    position
}

/// Random moves, of which few give material away.
fn plausible_moves(position: &Position, count: usize, rng: &mut impl RngExt) -> Vec<Move> {
    let mut moves = position.legal_move_list();
    moves.shuffle(rng);
    let mut chosen = Vec::new();
    for &mv in moves.iter() {
        if chosen.len() < count
            && (position.exchange_at_least(mv, 0) || rng.random_bool(LOSING_MOVE_WEIGHT))
        {
            chosen.push(mv);
        }
    }
    chosen
}

struct Line {
    score: i32,
    end: Position,
    labelled: Vec<(Position, i16)>,
}

impl Line {
    fn parse(info: &str, root: &Position, depth: u32) -> Option<Self> {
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
        Some(Self { score, end, labelled })
    }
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

    fn ask(&mut self, walks: &[Walk], rng: &mut impl RngExt) -> Outcome {
        let mut script = String::new();
        for Walk { position, moves_left } in walks {
            // Without counters: Stockfish damps its score by the clock, which the network cannot see.
            script += &format!("position fen {}\ngo depth {}", position.epd(), self.depth);
            // A walk that goes on needs the best moves.
            if self.depth == 1 && *moves_left == 0 {
                script += " searchmoves";
                for mv in plausible_moves(position, LINES, rng) {
                    script += &format!(" {}", mv.uci(false));
                }
            }
            script.push('\n');
        }
        Ok(self.input.write_all(script.as_bytes())?)
    }

    fn answer(&mut self, root: &Position) -> Outcome<Vec<Line>> {
        let mut lines = Vec::new();
        let mut text = String::new();
        while !text.starts_with("bestmove") {
            lines.extend(Line::parse(&text, root, self.depth));
            text.clear();
            if self.output.buffer().is_empty() {
                // Waking for every line would cost more than the search does.
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            if self.output.read_line(&mut text)? == 0 {
                return Err("Stockfish has stopped".into());
            }
        }
        Ok(lines)
    }
}
