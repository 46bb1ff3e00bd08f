//! `understudy practice`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Done, Failure,
    arguments::color,
    failure::note,
    input::InputFlags,
    progress::ProgressDisplay,
    store::{self, ProfileFlag},
    terminal::{ScreenFlags, close},
};
use crate::{
    app::{
        Action, Config, Reply, Subject,
        view::{JobState, Page},
    },
    chess::{board::Color, pgn::Reader, text::counted},
    coach::{
        Exercise,
        repertoire::{Repertoire, likeliest_lines},
    },
    engine::search::Signals,
    host::runtime::Runtime,
    ui::terminal::{Connection, Message},
};

const MAX_EXERCISES: usize = 20_000;
const PROBLEMS_SHOWN: usize = 5;

/// Drill your own mistakes, puzzles, endgames, a repertoire or a file of exercises
#[derive(clap::Args)]
#[command(after_help = "\
Positions that you fail come back on later days. Your progress is kept in your data folder, or in
UNDERSTUDY_DATA_DIR if that is set.

Examples:
  understudy practice
  understudy practice --today
  understudy practice --tactics fork
  understudy practice --endgames lucena
  understudy practice --repertoire my-white-lines.pgn
  understudy report my-games.pgn --player my_account --puzzles mistakes.pgn
  understudy practice mistakes.pgn")]
pub(super) struct PracticeCommand {
    /// PGN exercises: each FEN has you to move, and the main line is the solution
    #[arg(group = "subject")]
    file: Option<PathBuf>,
    /// About ten minutes of what is due, and of what your report says matters most
    #[arg(long, group = "subject")]
    today: bool,
    /// Puzzles at your puzzle rating, of any theme or of this one
    #[arg(long, value_name = "THEME", group = "subject")]
    tactics: Option<Option<String>>,
    /// First add to them from Lichess's file of puzzles, as it is downloaded
    #[arg(long, value_name = "FILE", requires = "tactics")]
    from: Option<PathBuf>,
    /// Standard endgames, from the one with this in its name on
    #[arg(long, value_name = "NAME", group = "subject")]
    endgames: Option<Option<String>>,
    /// Your own games that were winning and not won, to win them after all
    #[arg(long, group = "subject")]
    spoiled: bool,
    /// The lines of a PGN file with variations, or else of your stored repertoire
    #[arg(long, value_name = "FILE", group = "subject")]
    repertoire: Option<Option<PathBuf>>,
    /// Your side in that repertoire [default: as the file shows]
    #[arg(long, value_name = "white|black", value_parser = color, requires = "repertoire")]
    color: Option<Color>,
    #[command(flatten)]
    profile: ProfileFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    screen: ScreenFlags,
}

impl PracticeCommand {
    pub fn run(self) -> Done {
        let files = [&self.file, &self.from].into_iter().chain(&self.repertoire).flatten();
        if files.into_iter().any(|path| path == "-") {
            return Err(Failure::Usage(
                "stdin is for your moves: give the exercises as a file".into(),
            ));
        }
        let exercises = self.file.as_deref().map(|path| self.read(path)).transpose()?;
        let mut runtime = store::open(&self.profile, Config::default())?;
        let action = match (exercises, self.subject()) {
            (Some(exercises), _) => Action::PractiseExercises(exercises),
            (_, _) if let Some(Some(path)) = &self.repertoire => {
                Action::PractiseExercises(self.lines(path, &mut runtime)?)
            }
            (_, subject) => subject.map_or(Action::Practise, |subject| Action::Train { subject }),
        };
        if let (Some(path), Some(theme)) = (&self.from, &self.tactics) {
            let (input, session) = (self.input.open(path)?, runtime.session());
            note(&session.import_puzzles(session.profile(), input.reader, theme.as_deref())?);
        }
        let mut connection = Connection::new(runtime);
        connection.catch_signals();
        let done = self.practise(&mut connection, action);
        close(connection, done)
    }

    fn subject(&self) -> Option<Subject> {
        let subjects = [
            self.today.then_some(Subject::Today),
            self.tactics.clone().map(|theme| Subject::Puzzles { theme }),
            self.endgames.clone().map(|first| Subject::Endgames { first }),
            self.spoiled.then_some(Subject::Spoiled),
            self.repertoire.as_ref().map(|_| Subject::Repertoire { side: self.color }),
        ];
        subjects.into_iter().flatten().next()
    }

    /// The likeliest first.
    fn lines(&self, path: &Path, runtime: &mut Runtime<Message>) -> Done<Vec<Exercise>> {
        let (input, session) = (self.input.open(path)?, runtime.session());
        let repertoires = Repertoire::read(input.reader, self.color);
        let repertoires =
            repertoires.map_err(|error| Failure::Data(format!("{}: {error}", input.name)))?;
        Ok(likeliest_lines(&repertoires, session.level(session.profile())?, &Signals::default()))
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
        while connection.view().is_busy {
            if let Some(Message::Hangup) = connection.wait(None) {
                return Ok(());
            }
        }
        if let Page::Drill(drill) = &connection.view().page
            && !drill.has_exercise
        {
            return Ok(writeln!(io::stdout(), "{}", drill.summary)?);
        }
        self.screen.show(connection)
    }

    fn read(&self, path: &Path) -> Done<Vec<Exercise>> {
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
