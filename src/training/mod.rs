//! The maintainers' tools, which rebuild the trained files.

mod blend;
mod calibrate;
mod clock_games;
mod clones;
mod endgames;
mod evaluation;
mod label;
mod layers;
mod lines;
mod mistakes;
mod optimiser;
mod pauses;
mod peers;
mod perceptron;
mod policy;
mod portrait;
mod positions;
mod preparation;
mod priced;
mod puzzle_ratings;
mod puzzles;
mod quiet;
mod rated;
mod ratings;
mod resigning;
mod sample;
mod scores;
mod self_play;
mod steering;
mod styles;
mod technique;
mod volatility;
mod wdl;

use std::{error::Error, fs::File, io::Read, path::Path, process::ExitCode};

use clap::Parser;

use crate::{
    chess::pgn::{RawGame, Reader, Record},
    engine::parallel::map_in_order,
};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Rebuilds Understudy's trained files. docs/training.md gives the order.
#[derive(Parser)]
enum Tool {
    Label(label::Label),
    SelfPlay(self_play::SelfPlay),
    Evaluation(evaluation::Train),
    Volatility(volatility::FitVolatility),
    Policy(policy::Train),
    Blend(blend::Train),
    Calibrate(calibrate::Calibrate),
    Pauses(pauses::FitPauses),
    Baseline(styles::FitBaseline),
    Steer(steering::Steer),
    TestStyles(styles::TestStyles),
    TestClones(clones::TestClones),
    Peers(peers::CountPeers),
    Resigning(resigning::FitResigning),
    Wdl(wdl::FitChances),
    Lines(lines::CountLines),
    Mistakes(mistakes::CountMistakes),
    PuzzleRatings(puzzle_ratings::FitPuzzleRatings),
    Puzzles(puzzles::MakePuzzles),
    RatePuzzles(puzzles::RatePuzzles),
    TestPreparation(preparation::TestPreparation),
    SampleEndgames(endgames::SampleEndgames),
    Ratings(ratings::FitRatings),
    Technique(technique::FitTechnique),
    TestClock(clock_games::TestClock),
}

/// Runs the tool that the command line names.
pub fn run() -> ExitCode {
    let outcome = match Tool::parse() {
        Tool::Label(tool) => tool.run(),
        Tool::SelfPlay(tool) => tool.run(),
        Tool::Evaluation(tool) => tool.run(),
        Tool::Volatility(tool) => tool.run(),
        Tool::Policy(tool) => tool.run(),
        Tool::Blend(tool) => tool.run(),
        Tool::Calibrate(tool) => tool.run(),
        Tool::Pauses(tool) => tool.run(),
        Tool::Baseline(tool) => tool.run(),
        Tool::Steer(tool) => tool.run(),
        Tool::TestStyles(tool) => tool.run(),
        Tool::TestClones(tool) => tool.run(),
        Tool::Peers(tool) => tool.run(),
        Tool::Resigning(tool) => tool.run(),
        Tool::Wdl(tool) => tool.run(),
        Tool::Lines(tool) => tool.run(),
        Tool::Mistakes(tool) => tool.run(),
        Tool::PuzzleRatings(tool) => tool.run(),
        Tool::Puzzles(tool) => tool.run(),
        Tool::RatePuzzles(tool) => tool.run(),
        Tool::TestPreparation(tool) => tool.run(),
        Tool::SampleEndgames(tool) => tool.run(),
        Tool::Ratings(tool) => tool.run(),
        Tool::Technique(tool) => tool.run(),
        Tool::TestClock(tool) => tool.run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// To the three decimals that the fitted files keep.
fn rounded(value: f64) -> f64 {
    (1000.0 * value).round() / 1000.0
}

/// The mean and the standard deviation.
fn moments(values: impl ExactSizeIterator<Item = f32> + Clone) -> [f32; 2] {
    let count = values.len() as f32;
    let mean = values.clone().sum::<f32>() / count;
    [mean, (values.map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt()]
}

fn correlation(pairs: &[[f32; 2]]) -> f32 {
    let [[left, left_spread], [right, right_spread]] =
        [0, 1].map(|side| moments(pairs.iter().map(move |pair| pair[side])));
    let products = pairs.iter().map(|pair| (pair[0] - left) * (pair[1] - right));
    products.sum::<f32>() / pairs.len() as f32 / (left_spread * right_spread)
}

/// At most `count` of these, evenly spread.
fn evenly<T>(all: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(all.len());
    (0..count).map(move |place| &all[place * all.len() / count])
}

fn open(path: &Path) -> Outcome<impl Read + Send + use<>> {
    File::open(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

/// Hands over each readable game of these PGN files.
fn for_each_game(paths: &[impl AsRef<Path>], mut visit: impl FnMut(Record)) -> Outcome {
    for path in paths.iter().map(AsRef::as_ref) {
        let parse = |(): &mut (), raw: Result<RawGame, _>| raw.map(|raw| raw.parse());
        map_in_order(
            Reader::new(open(path)?),
            || (),
            parse,
            |parsed| {
                match parsed? {
                    Ok(record) => visit(record),
                    Err(error) => eprintln!("skipped: {}: {error}", path.display()),
                }
                Outcome::Ok(())
            },
        )?;
    }
    Ok(())
}
