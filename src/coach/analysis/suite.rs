//! Test suites in EPD.

use std::io::Read;

use crate::chess::epd::Problem;
use crate::{
    chess::{
        game::Game,
        text::{Decoder, lines},
    },
    engine::{
        parallel::map_in_order,
        search::{Job, Limits, Line, Searcher, Signals},
    },
};

const TABLE_KB: usize = 8 << 10;

const MAX_LINE_BYTES: usize = 1 << 16;
/// A title may take up this many lines.
const TITLE_LINES: usize = 20;

pub struct Attempt {
    /// Of the line in the file.
    pub number: usize,
    pub problem: Problem,
    /// `None` if there is no legal move.
    pub found: Option<Line>,
}

impl Attempt {
    /// `None` if the position asks nothing.
    pub fn is_solved(&self) -> Option<bool> {
        let Problem { best, avoid, mate, .. } = &self.problem;
        let answers = |line: &Line| {
            let is_as_quick = |found: i32, wanted: i32| {
                found.signum() == wanted.signum() && found.abs() <= wanted.abs()
            };
            (best.is_empty() || best.contains(&line.moves[0]))
                && !avoid.contains(&line.moves[0])
                && mate.is_none_or(|wanted| {
                    line.score.mate().is_some_and(|found| is_as_quick(found, wanted))
                })
        };
        (!best.is_empty() || !avoid.is_empty() || mate.is_some())
            .then(|| self.found.as_ref().is_some_and(answers))
    }
}

fn starts_with_board(line: &str) -> bool {
    let is_board = |word: &str| {
        word.matches('/').count() >= 6
            && word.chars().all(|c| c == '/' || c.is_ascii_alphanumeric())
    };
    line.split_whitespace().next().is_some_and(is_board)
}

/// Whether a file that starts with these bytes is EPD and not PGN.
pub fn is_epd(start: &[u8]) -> bool {
    let mut text = String::new();
    Decoder::new(start).read_into(&mut text).ok();
    let is_above_pgn = |line: &&str| {
        !line.trim_start().starts_with(['[', '{']) && !line.trim_start().starts_with("1.")
    };
    text.lines()
        .filter(|line| !is_remark(line))
        .take(TITLE_LINES)
        .take_while(is_above_pgn)
        .any(starts_with_board)
}

fn is_remark(line: &str) -> bool {
    line.trim().is_empty()
        || line.trim_start().starts_with(['#', ';', '%'])
        || line.trim_start().starts_with("//")
}

/// Hands `receive` each position in order, searched, or why it cannot be read.
pub fn solve_suite<Failure>(
    source: impl Read + Send,
    limits: &Limits,
    receive: impl FnMut(Result<Attempt, String>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let entries = lines(source, MAX_LINE_BYTES)
        .zip(1..)
        .skip_while(|(line, _)| line.as_ref().is_ok_and(|line| !starts_with_board(line)))
        .filter(|(line, _)| !line.as_ref().is_ok_and(|line| is_remark(line)));
    let solve = |searcher: &mut Searcher, (line, number): (std::io::Result<String>, usize)| {
        let problem =
            line.map_err(|error| error.to_string()).and_then(|line| Problem::parse(&line));
        let problem = problem.map_err(|cause| format!("line {number}: {cause}"))?;
        searcher.clear();
        let game = Game::new(problem.position.clone());
        let report = searcher.search(&Job::plain(&game, limits, &Signals::default()), &mut |_| {});
        Ok(Attempt { number, problem, found: report.lines.into_iter().next() })
    };
    map_in_order(entries, || Searcher::new(2 * TABLE_KB), solve, receive)
}
