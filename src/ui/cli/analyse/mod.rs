//! `understudy analyse`

mod games;
mod position;
mod suite;

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{
    Done, Failure,
    arguments::{LimitFlags, PositionFlags, Setup, personality, rating},
    input::InputFlags,
    output::Output,
};
use crate::{
    chess::text::counted,
    coach::{Effort, analysis::is_epd},
    engine::search::Limits,
};

const SUITE_NODES: u64 = 100_000;

/// Annotate games, look into a position, or score a test suite
#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "\
Unless a limit is given, games are scanned and their errors searched again more deeply, each
position of a suite gets 100,000 nodes, and --fen gets 1 s.

Examples:
  understudy analyse games.pgn > annotated.pgn
  understudy analyse game.pgn --depth 12 --svg graph.svg
  understudy analyse --fen \"r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq -\" --elo 1200
  understudy analyse suite.epd --movetime 1000 --json"
)]
pub(super) struct Analyse {
    /// A PGN or EPD file, compressed or not, or - for stdin
    #[arg(conflicts_with_all = ["fen", "moves", "chess960", "elo", "lines", "personality"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// For a position: the rating of the people whose moves are predicted
    #[arg(long, value_name = "RATING", default_value_t = 1500, value_parser = rating())]
    elo: u32,
    /// For a position: also give this personality's odds for each move, at that rating
    #[arg(long, value_name = "NAME|FILE")]
    personality: Option<PathBuf>,
    /// For a position: how many of the best lines to give
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,
    /// For a position: moves to play first, in SAN or UCI notation
    #[arg(long)]
    moves: Option<String>,
    /// For games: draw their evaluation graphs, to this file or else in place of the PGN
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", conflicts_with_all = ["fen", "moves"])]
    svg: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "svg")]
    force: bool,
    /// Print JSON Lines: one object for each game or position
    #[arg(long)]
    json: bool,
}

/// What is printed for each game.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Pgn,
    Json,
    Svg,
}

impl Analyse {
    pub fn run(self) -> Done {
        if self.position.fen.is_some() || self.moves.is_some() {
            let Setup { game, chess960 } =
                self.position.setup(self.moves.as_deref().unwrap_or_default())?;
            let limits = self.limits.or(Limits::movetime(Duration::from_secs(1)));
            let personality =
                self.personality.as_deref().map(personality).transpose()?.map(Arc::new);
            let (rating, lines) = (self.elo, self.lines.into());
            let request = position::Request { game, chess960, rating, lines, personality };
            return request.answer(&limits, self.json);
        }
        let usage = |problem: &str| Err(Failure::Usage(problem.into()));
        let (path, svg) = match (&self.file, &self.svg) {
            (Some(path), svg) => (path, svg.clone()),
            // In `--svg game.pgn` the file can only be the input.
            (None, Some(path)) if path.is_file() => (path, Some("-".into())),
            (None, _) => return usage("give a PGN or EPD file, - for stdin, or --fen"),
        };
        let format = match (svg.as_ref().is_some_and(|svg| svg == "-"), self.json) {
            (true, true) => return usage("with --json, --svg needs a file to write"),
            (true, false) => Format::Svg,
            (false, true) => Format::Json,
            (false, false) => Format::Pgn,
        };
        let graph = svg
            .as_ref()
            .filter(|_| format != Format::Svg)
            .map(|svg| Output::check(svg, self.force, &[path]))
            .transpose()?;
        let (input, limits) = (self.input.open(path)?, self.limits.or(Limits::nodes(SUITE_NODES)));
        match is_epd(&input.start) {
            true if svg.is_some() => usage("--svg draws games, and the input is EPD"),
            true => suite::score(input, &limits, self.json),
            false => {
                let given = Some(self.limits.or(Limits::NONE)).filter(Limits::is_finite);
                games::annotate(
                    input,
                    &given.map_or_else(Effort::default, Effort::even),
                    format,
                    graph,
                )
            }
        }
    }
}

/// The ending of a run that went on past what it could not read.
fn verdict(name: &str, noun: &str, good: usize, bad: usize) -> Done {
    match (good, bad) {
        (0, 0) => Err(Failure::Data(format!("{name} holds no PGN games or EPD positions"))),
        (_, 0) => Ok(()),
        _ => {
            Err(Failure::Data(format!("{bad} of {} could not be read", counted(good + bad, noun))))
        }
    }
}
