//! How a command fails.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::chess::{game::Game, text::printable};

pub(super) type Done<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    Data(String),
    Usage(String),
    /// Whoever read the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn data(problem: impl Display) -> Self {
        Self::Data(problem.to_string())
    }

    pub fn no_move(game: &Game) -> Self {
        let ending =
            game.outcome().map_or_else(String::new, |outcome| format!(": it is {outcome}"));
        Self::Data(format!("there is no legal move{ending}"))
    }

    pub fn report(self) -> ExitCode {
        let (problem, status) = match self {
            Self::Data(problem) => (problem, 1),
            Self::Usage(problem) => (problem, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(&format!("error: {problem}"));
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::data(error) }
    }
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub(super) fn note(text: &str) {
    writeln!(io::stderr(), "{}", printable(text)).ok();
}
