//! A drill in progress, and the form in which it is kept.

use serde::{Deserialize, Serialize};

use super::{
    DrillCommand, Id, ProfileId, Refusal,
    game::{legal_moves, picture, squares},
    refusal::read_move,
    store::{Document, json},
    view::{DrillView, Squares},
};
use crate::{
    chess::{board::Position, game::Game},
    coach::{Drill, DrillPlace, Exercise},
};

pub(super) const KIND: &str = "drill";

pub(super) struct OpenDrill {
    pub id: Id,
    pub profile: ProfileId,
    pub revision: u32,
    pub drill: Drill,
    state: State,
}

#[derive(Default, Deserialize, Serialize)]
struct State {
    /// The game whose mistakes are retried.
    game: Option<Id>,
    place: DrillPlace,
    feedback: String,
    is_wrong: bool,
    arrow: Option<Squares>,
}

/// Its moves are in UCI notation.
#[derive(Deserialize, Serialize)]
pub(super) struct StoredExercise {
    start: String,
    chess960: bool,
    /// Those that lead to the position to solve.
    moves: Vec<String>,
    solution: Vec<String>,
    played: Option<String>,
    source: String,
}

impl StoredExercise {
    pub fn of(exercise: &Exercise) -> Self {
        Self {
            start: exercise.game.positions()[0].to_string(),
            chess960: exercise.chess960,
            moves: exercise.game.moves().iter().map(|mv| mv.uci(true)).collect(),
            solution: exercise.solution.iter().map(|mv| mv.uci(true)).collect(),
            played: exercise.played.map(|mv| mv.uci(true)),
            source: exercise.source.clone(),
        }
    }

    pub fn exercise(self) -> Option<Exercise> {
        let mut game = Game::new(Position::from_fen(&self.start, self.chess960).ok()?);
        for text in &self.moves {
            game.play(text).ok()?;
        }
        let (mut later, mut solution) = (game.clone(), Vec::new());
        for text in &self.solution {
            solution.push(later.play(text).ok()?);
        }
        let played = self.played.and_then(|text| game.position().parse_uci(&text));
        Some(Exercise { game, chess960: self.chess960, solution, played, source: self.source })
    }
}

impl OpenDrill {
    pub fn new(id: Id, profile: ProfileId, revision: u32, drill: Drill, game: Option<Id>) -> Self {
        Self { id, profile, revision, drill, state: State { game, ..State::default() } }
    }

    /// `None` if it is damaged.
    pub fn restore(document: Document, content: &[u8]) -> Option<Self> {
        let state: State = serde_json::from_str(&document.state).ok()?;
        let stored: Vec<StoredExercise> = serde_json::from_slice(content).ok()?;
        let exercises: Option<_> = stored.into_iter().map(StoredExercise::exercise).collect();
        let drill = Drill::resume(exercises?, &state.place)?;
        let Document { id, profile, revision, .. } = document;
        Some(Self { id, profile, revision, drill, state })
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

    pub fn apply(&mut self, command: DrillCommand) -> Result<(), Refusal> {
        let feedback = match command {
            DrillCommand::Move { text } => {
                self.drill.attempt(read_move(self.drill.position(), &text)?)
            }
            DrillCommand::Hint => self.drill.hint(),
            DrillCommand::Next => self.drill.advance(),
        };
        self.state = State {
            game: self.state.game.take(),
            place: self.drill.place(),
            feedback: feedback.text,
            is_wrong: feedback.is_wrong,
            arrow: feedback.arrow.map(squares),
        };
        Ok(())
    }

    /// `outlook` says when exercises come back.
    pub fn view(&self, outlook: Option<String>) -> DrillView {
        let (drill, exercise) = (&self.drill, self.drill.exercise());
        let summary = Vec::from_iter([drill.score_text()].into_iter().chain(outlook));
        DrillView {
            id: self.id.clone(),
            turn: self.revision,
            game: self.state.game.clone(),
            picture: picture(drill.game()),
            near: exercise.position().turn(),
            legal_moves: if drill.is_open() {
                legal_moves(drill.position(), exercise.chess960)
            } else {
                Vec::new()
            },
            is_finished: drill.is_finished(),
            progress: drill.progress(),
            task: exercise.task(),
            source: exercise.source.clone(),
            played: exercise
                .played
                .filter(|_| drill.position() == exercise.position())
                .map(squares),
            feedback: self.state.feedback.clone(),
            is_wrong: self.state.is_wrong,
            arrow: self.state.arrow.clone(),
            summary: summary.join(" "),
        }
    }
}
