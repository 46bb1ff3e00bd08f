//! `understudy practice`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Done, Failure,
    failure::note,
    input::InputFlags,
    progress::ProgressDisplay,
    store::{self, ProfileFlag},
    terminal::{ScreenFlags, close},
};
use crate::{
    app::{
        Action, Config, Reply,
        view::{JobState, Page},
    },
    chess::{pgn::Reader, text::counted},
    coach::Exercise,
    ui::terminal::{Connection, Message},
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
    profile: ProfileFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    screen: ScreenFlags,
}

impl PracticeCommand {
    pub fn run(self) -> Done {
        let exercises = self.file.as_deref().map(|path| self.read(path)).transpose()?;
        let mut connection = Connection::new(store::open(&self.profile, Config::default())?);
        connection.catch_signals();
        let action = exercises.map_or(Action::Practise, Action::PractiseExercises);
        let done = self.practise(&mut connection, action);
        close(connection, done)
    }

    fn practise(&self, connection: &mut Connection, action: Action) -> Done {
        if let Reply::Text { text } = connection.act(action)? {
            return Ok(writeln!(io::stdout(), "{text}")?);
        }
        let mut progress = ProgressDisplay::new();
        while let Page::Job(job) = &connection.view().page {
            match &job.state {
                JobState::Running { stage, done, total } => {
                    progress.show(stage, *done, Some(*total));
                    if let Some(Message::Hangup) = connection.wait(None) {
                        return Ok(());
                    }
                }
                JobState::Ready { place } => connection.go(place.clone()),
                JobState::Failed { text } => {
                    drop(progress);
                    return Ok(writeln!(io::stdout(), "{text}")?);
                }
                _ => return Err(Failure::data("the search for mistakes was cut short")),
            }
        }
        drop(progress);
        self.screen.show(connection)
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
