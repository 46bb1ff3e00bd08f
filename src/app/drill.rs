//! A drill in progress, and the form in which it is kept.

use serde::{Deserialize, Serialize};

use super::{
    DrillCommand, Id, ProfileId, Refusal,
    game::{legal_moves, picture, squares},
    refusal::read_move,
    store::{Document, json},
    task::Running,
    view::{DrillView, Squares},
};
use crate::{
    chess::{
        board::Move,
        pgn::{Path, Record},
        text::counted,
    },
    coach::{Attempt, Exercise},
};

pub(super) const KIND: &str = "drill";

pub(super) struct OpenDrill {
    pub id: Id,
    pub profile: ProfileId,
    pub revision: u32,
    /// The step that is being judged.
    pub running: Option<Running>,
    /// Never empty.
    exercises: Vec<Exercise>,
    state: State,
}

#[derive(Deserialize, Serialize)]
struct State {
    /// The game whose mistakes are retried.
    game: Option<Id>,
    /// Of the exercise at hand.
    place: usize,
    is_finished: bool,
    solved: usize,
    last: Judged,
}

/// A step that takes a search.
#[derive(Deserialize, Serialize)]
pub(super) struct Step {
    exercise: Exercise,
    attempt: Attempt,
    command: DrillCommand,
}

/// An attempt, and what was said of its last step.
#[derive(Deserialize, Serialize)]
pub(super) struct Judged {
    attempt: Attempt,
    feedback: String,
    is_wrong: bool,
    arrow: Option<Squares>,
}

impl Judged {
    fn start(exercise: &Exercise) -> Self {
        Self {
            attempt: Attempt::new(exercise),
            feedback: String::new(),
            is_wrong: false,
            arrow: None,
        }
    }
}

impl Step {
    pub fn judge(self) -> Judged {
        let Self { exercise, mut attempt, command } = self;
        let feedback = match command {
            DrillCommand::Move { text } => read_move(attempt.game.position(), &text)
                .map(|mv| attempt.try_move(&exercise, mv))
                .unwrap_or_default(),
            DrillCommand::Hint => attempt.hint(&exercise),
            DrillCommand::Next => attempt.give_up(&exercise),
        };
        let arrow = feedback.arrow.map(squares);
        Judged { attempt, feedback: feedback.text, is_wrong: feedback.is_wrong, arrow }
    }
}

impl OpenDrill {
    /// `None` without exercises.
    pub fn new(
        id: Id,
        profile: ProfileId,
        revision: u32,
        exercises: Vec<Exercise>,
        game: Option<Id>,
    ) -> Option<Self> {
        let last = Judged::start(exercises.first()?);
        let state = State { game, place: 0, is_finished: false, solved: 0, last };
        Some(Self { id, profile, revision, running: None, exercises, state })
    }

    /// `None` if it is damaged.
    pub fn restore(document: Document, content: &[u8]) -> Option<Self> {
        let state: State = serde_json::from_str(&document.state).ok()?;
        let exercises: Vec<Exercise> = serde_json::from_slice(content).ok()?;
        exercises.get(state.place)?;
        let Document { id, profile, revision, .. } = document;
        Some(Self { id, profile, revision, running: None, exercises, state })
    }

    pub fn document(&self) -> Document {
        Document {
            id: self.id.clone(),
            profile: self.profile,
            kind: KIND.into(),
            revision: self.revision,
            state: json(&self.state),
        }
    }

    /// Only the results of practice are kept.
    pub fn is_practice(&self) -> bool {
        self.state.game.is_none()
    }

    /// Whether an exercise has been begun and not brought to its end.
    pub fn is_midway(&self) -> bool {
        let attempt = &self.state.last.attempt;
        attempt.is_open() && attempt.is_solved().is_some()
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercises[self.state.place]
    }

    /// The exercise with its solution, and the moves to its position; `None` while it is open.
    pub fn for_study(&self) -> Option<(Record, Vec<Move>)> {
        let (exercise, attempt) = (self.exercise(), &self.state.last.attempt);
        let (before, chess960) = (exercise.game.moves(), exercise.chess960);
        let mut record = Record { chess960, ..Record::of(&exercise.game) };
        record.line.add(&[before, &exercise.solution].concat());
        record.line.add(attempt.game.moves());
        record.line.add(&[before, exercise.played.as_slice()].concat());
        (!attempt.is_open()).then(|| (record, before.to_vec()))
    }

    /// The step that a command asks for; or `None`, once it has gone on to the next exercise.
    pub fn apply(&mut self, command: DrillCommand) -> Result<Option<Step>, Refusal> {
        let attempt = self.state.last.attempt.clone();
        match &command {
            DrillCommand::Next if !attempt.is_open() && !self.state.is_finished => {
                self.go_on();
                return Ok(None);
            }
            _ if !attempt.is_open() => return Err(Refusal::Stale),
            DrillCommand::Move { text } => _ = read_move(attempt.game.position(), text)?,
            _ => {}
        }
        Ok(Some(Step { exercise: self.exercise().clone(), attempt, command }))
    }

    fn go_on(&mut self) {
        if let Some(next) = self.exercises.get(self.state.place + 1) {
            self.state.place += 1;
            self.state.last = Judged::start(next);
        } else {
            self.state.is_finished = true;
            (self.state.last.feedback, self.state.last.arrow) = (self.score(), None);
        }
    }

    /// Returns whether the exercise was solved, if this step has decided that.
    pub fn accept(&mut self, judged: Judged) -> Option<bool> {
        let was_decided = self.state.last.attempt.is_solved().is_some();
        let result = judged.attempt.is_solved().filter(|_| !was_decided);
        self.state.solved += usize::from(result == Some(true));
        (self.state.last, self.running) = (judged, None);
        result
    }

    fn score(&self) -> String {
        let State { place, solved, last, .. } = &self.state;
        let tried = counted(place + usize::from(last.attempt.is_solved().is_some()), "position");
        format!("You solved {solved} of {tried} at the first try.")
    }

    /// `outlook` says when exercises come back.
    pub fn view(&self, outlook: Option<String>) -> DrillView {
        let (Judged { attempt, feedback, is_wrong, arrow }, exercise) =
            (&self.state.last, self.exercise());
        let position = attempt.game.position();
        DrillView {
            id: self.id.clone(),
            turn: self.revision,
            game: self.state.game.clone(),
            path: Path::main(exercise.game.moves().len() + 1),
            picture: picture(&attempt.game),
            near: exercise.position().turn(),
            legal_moves: if attempt.is_open() {
                legal_moves(position, exercise.chess960)
            } else {
                Vec::new()
            },
            is_finished: self.state.is_finished,
            progress: format!("{} of {}", self.state.place + 1, self.exercises.len()),
            task: exercise.task(),
            source: exercise.source.clone(),
            played: exercise.played.filter(|_| position == exercise.position()).map(squares),
            feedback: feedback.clone(),
            is_wrong: *is_wrong,
            arrow: arrow.clone(),
            summary: Vec::from_iter([self.score()].into_iter().chain(outlook)).join(" "),
        }
    }
}
