//! The maintainers' tools, which rebuild the trained files.

mod calibrate;
mod evaluation;
mod label;
mod optimiser;
mod pauses;
mod policy;
mod rated;
mod sample;
mod styles;
mod wdl;

use std::{error::Error, fs::File, io::Read, path::Path, process::ExitCode};

use clap::Parser;

use crate::game::pgn::{Reader, Record};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Rebuilds Understudy's trained files. docs/training.md gives the order.
#[derive(Parser)]
enum Tool {
    Label(label::Label),
    Evaluation(evaluation::Train),
    Policy(policy::Train),
    Calibrate(calibrate::Calibrate),
    Baseline(styles::FitBaseline),
    TestStyles(styles::TestStyles),
    Wdl(wdl::FitChances),
}

/// Runs the tool that the command line names.
pub fn run() -> ExitCode {
    let outcome = match Tool::parse() {
        Tool::Label(tool) => tool.run(),
        Tool::Evaluation(tool) => tool.run(),
        Tool::Policy(tool) => tool.run(),
        Tool::Calibrate(tool) => tool.run(),
        Tool::Baseline(tool) => tool.run(),
        Tool::TestStyles(tool) => tool.run(),
        Tool::Wdl(tool) => tool.run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open(path: &Path) -> Outcome<impl Read + use<>> {
    File::open(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

/// Hands over each readable game of these PGN files.
fn for_each_game(paths: &[impl AsRef<Path>], mut visit: impl FnMut(Record)) -> Outcome {
    for path in paths {
        for raw in Reader::new(open(path.as_ref())?) {
            match raw?.parse() {
                Ok(record) => visit(record),
                Err(error) => eprintln!("skipped: {}: {error}", path.as_ref().display()),
            }
        }
    }
    Ok(())
}
