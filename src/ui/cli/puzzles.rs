//! `understudy puzzles`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::value_parser;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Done, Failure, arguments::rating, failure::note, input::InputFlags, progress::ProgressDisplay,
};
use crate::{
    chess::{
        pgn::{RawGame, Reader},
        text::counted,
    },
    coach::{
        Analyst, Exercise,
        puzzles::{NEAR, PuzzleTheme, Wanted, maker::make, rating::rated, read_lichess, stock},
    },
    engine::{parallel::map_in_order, search::Signals},
};

const MAX_COUNT: i64 = 20_000;
const PROBLEMS_SHOWN: usize = 5;

/// Print puzzles as PGN, or rate a file of them
#[derive(clap::Args)]
#[command(after_help = "\
Themes: mate, mateIn1, mateIn2, mateIn3, backRankMate, hangingPiece, trappedPiece, fork, pin,
skewer, discoveredAttack, promotion and material.

Examples:
  understudy puzzles --elo 1400 --tactics fork --count 20 > forks.pgn
  understudy puzzles --from lichess_db_puzzle.csv.zst --elo 1800 --count 500 > lichess.pgn
  understudy puzzles --rate mistakes.pgn
  understudy practice forks.pgn")]
pub(super) struct Puzzles {
    /// Their rating on the scale of Lichess's puzzles, from 100 to 2800 [default: any]
    #[arg(long, value_name = "RATING", value_parser = rating())]
    elo: Option<u32>,
    /// Their theme [default: any]
    #[arg(long, value_name = "THEME")]
    tactics: Option<PuzzleTheme>,
    /// How many, up to 20000 [default: 10; with --from, 20000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_COUNT))]
    count: Option<u32>,
    /// Any number but 0 gives the same puzzles each time
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    seed: u64,
    /// Take the first that fit from Lichess's CSV file of puzzles, compressed or not
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    from: Option<PathBuf>,
    /// Give each exercise of this PGN file a rating and themes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["elo", "tactics", "count", "seed", "from"])]
    rate: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

/// Prints what can be read of a file, and tells of the rest.
struct Printer {
    name: String,
    printed: usize,
    problems: Vec<String>,
    skipped: usize,
}

impl Printer {
    fn new(name: String) -> Self {
        Self { name, printed: 0, problems: Vec::new(), skipped: 0 }
    }

    fn print(&mut self, pgn: Result<String, String>) -> Done {
        match pgn {
            Ok(pgn) => {
                io::stdout().write_all(pgn.as_bytes())?;
                self.printed += 1;
            }
            Err(problem) => {
                self.problems.extend((self.skipped < PROBLEMS_SHOWN).then_some(problem));
                self.skipped += 1;
            }
        }
        Ok(())
    }

    /// `lack` is the error if there was nothing at all.
    fn finish(self, lack: &str) -> Done {
        let Self { name, printed, problems, skipped } = self;
        let problem = match (printed, &problems[..]) {
            (1.., []) => return Ok(()),
            (0, []) => lack.into(),
            (0, [problem]) => problem.clone(),
            _ => {
                problems.iter().for_each(|problem| note(&format!("skipped: {name}: {problem}")));
                format!("{} could not be read", counted(skipped, "puzzle"))
            }
        };
        Err(Failure::Data(format!("{name}: {problem}")))
    }
}

impl Puzzles {
    pub fn run(self) -> Done {
        let wanted = Wanted { rating: self.elo, theme: self.tactics };
        match (&self.rate, &self.from) {
            (Some(path), _) => self.rate(path),
            (_, Some(path)) => self.convert(path, wanted),
            _ => self.pose(wanted),
        }
    }

    fn pose(&self, wanted: Wanted) -> Done {
        let seed = if self.seed == 0 { rand::random() } else { self.seed };
        let (mut rng, count) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), self.count.unwrap_or(10) as usize);
        let (mut printed, mut distant) = (0, 0);
        let mut print = |puzzle: Exercise| {
            printed += 1;
            distant += usize::from(puzzle.rated().is_some_and(|rated| wanted.miss(rated.0) > 0));
            io::stdout().write_all(puzzle.record().to_string().as_bytes())?;
            Done::Ok(printed)
        };
        let mut done = 0;
        for puzzle in stock::puzzles(wanted, &[], &mut rng).take(count) {
            done = print(puzzle)?;
        }
        if done < count {
            // Some themes hardly occur at some ratings, so to wait for both might never end.
            let (wanted, mut progress) =
                (Wanted { rating: None, ..wanted }, ProgressDisplay::new());
            let make = |(): &mut (), seed| make(seed, wanted, &Signals::default());
            let ending: Result<(), Option<Failure>> = map_in_order(
                std::iter::repeat_with(|| rng.random()),
                || (),
                make,
                |made| {
                    for puzzle in made.into_iter().take(count - done) {
                        done = progress.aside(|| print(puzzle)).map_err(Some)?;
                    }
                    progress.show("Making puzzles", done, Some(count));
                    if done < count { Ok(()) } else { Err(None) }
                },
            );
            if let Err(Some(failure)) = ending {
                return Err(failure);
            }
        }
        if distant > 0 {
            note(&format!(
                "warning: too few fit, so {distant} of {count} are more than {NEAR} points from that rating"
            ));
        }
        Ok(())
    }

    fn convert(&self, path: &Path, wanted: Wanted) -> Done {
        let input = self.input.open(path)?;
        let (mut printer, count) =
            (Printer::new(input.name), self.count.unwrap_or(MAX_COUNT as u32));
        for puzzle in read_lichess(input.reader, wanted) {
            let pgn = puzzle.map(|puzzle| puzzle.record().to_string());
            printer.print(pgn.map_err(|error| error.to_string()))?;
            if printer.printed == count as usize {
                if self.count.is_none() {
                    note("Stopped at 20,000 puzzles, which is the most that practice takes.");
                }
                break;
            }
        }
        printer.finish("it holds no puzzle that fits")
    }

    fn rate(&self, path: &Path) -> Done {
        let input = self.input.open(path)?;
        let rate = |analyst: &mut Analyst, raw: io::Result<RawGame>| {
            let raw = raw.map_err(|error| error.to_string())?;
            let mut record = raw.parse().map_err(|error| error.to_string())?;
            let exercise = Exercise::read(&record)
                .map_err(|problem| format!("game {}: {problem}", raw.number))?;
            rated(exercise, analyst).kind.tag(&mut record.tags);
            Ok(record.to_string())
        };
        let mut printer = Printer::new(input.name);
        map_in_order(Reader::new(input.reader), Analyst::default, rate, |pgn| printer.print(pgn))?;
        printer.finish("it holds no exercises")
    }
}
