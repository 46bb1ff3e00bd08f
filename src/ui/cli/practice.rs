//! `understudy practice`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Done, Failure, failure::note, input::InputFlags, play::ScreenFlags, progress::ProgressDisplay,
};
use crate::{
    app::play::{Config, Practice, Store},
    chess::{pgn::Reader, text::counted},
    coach::Exercise,
    engine::search::Signals,
    ui::terminal::{line_drill, screen},
};

const MAX_EXERCISES: usize = 20_000;
const PROBLEMS_SHOWN: usize = 5;

/// Drill exercises, or the mistakes from your own games
#[derive(clap::Args)]
#[command(after_help = "\
Positions that you fail come back on later days. Your progress is kept in your data folder, or in
UNDERSTUDY_DATA_DIR if that is set.

Examples:
  understudy practice
  understudy report my-games.pgn --player my_account --puzzles mistakes.pgn
  understudy practice mistakes.pgn")]
pub(super) struct PracticeCommand {
    /// PGN exercises: each FEN has you to move, and the main line is the solution
    file: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    screen: ScreenFlags,
}

impl PracticeCommand {
    pub fn run(self) -> Done {
        let mut store = Store::locate().ok_or(Failure::data(
            "there is no data folder for your progress: set UNDERSTUDY_DATA_DIR",
        ))?;
        let exercises = self.file.as_deref().map(|path| self.read(path)).transpose()?;
        let mut progress = ProgressDisplay::new();
        let practice = match exercises {
            Some(exercises) => Practice::of_file(exercises, &mut store),
            None => Practice::of_own_games(
                &mut store,
                &Signals::default(),
                &mut |stage, done, total| progress.show(stage, done, Some(total)),
            ),
        };
        drop(progress);
        store.take_notices().iter().for_each(|notice| note(notice));
        let mut drill = match practice.map_err(Failure::Data)? {
            Practice::Due(drill) => *drill,
            Practice::Nothing(reason) => return Ok(writeln!(io::stdout(), "{reason}")?),
        };
        let mut store = Some(store);
        if self.screen.is_full() {
            Ok(screen::run(
                screen::Start::Drill(Box::new(drill)),
                Vec::new(),
                store,
                Config::default(),
                self.screen.look(),
            )?)
        } else {
            line_drill::run(&mut drill, &mut store, &mut io::stdin().lock(), &mut io::stdout())?;
            Ok(())
        }
    }

    fn read(&self, path: &Path) -> Done<Vec<Exercise>> {
        if path == "-" {
            return Err(Failure::Usage(
                "stdin is for your moves: give the exercises as a file".into(),
            ));
        }
        let input = self.input.open(path)?;
        let (mut exercises, mut skipped, name) = (Vec::new(), 0, input.name);
        for raw in Reader::new(input.reader) {
            let raw = raw.map_err(|error| Failure::Data(format!("{name}: {error}")))?;
            let read = raw.parse().map_err(|error| error.to_string()).and_then(|record| {
                Exercise::read(&record).map_err(|problem| format!("game {}: {problem}", raw.number))
            });
            match read {
                Ok(exercise) => exercises.push(exercise),
                Err(problem) if skipped < PROBLEMS_SHOWN => {
                    note(&format!("skipped: {name}: {problem}"))
                }
                Err(_) => {}
            }
            skipped = raw.number - exercises.len();
            if raw.number > MAX_EXERCISES {
                return Err(Failure::Data(format!(
                    "{name} holds more than 20,000 games, which is the limit"
                )));
            }
        }
        if exercises.is_empty() {
            let advice = "'understudy report --puzzles' makes them from games";
            return Err(Failure::Data(format!("{name} holds no exercises; {advice}")));
        } else if skipped > 0 {
            note(&format!("warning: {name}: {} skipped", counted(skipped, "game")));
        }
        Ok(exercises)
    }
}
