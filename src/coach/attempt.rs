//! Takes a solver through one exercise.

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Exercise, ExerciseKind,
    answer::{Answer, judge},
    exercise::{combination, idea, piece_hint},
    explain,
    reasons::Voice,
};
use crate::{
    chess::{
        board::Move,
        game::{Game, numbered_line, san},
    },
    engine::tactics::Combination,
};

/// How far the solver has come. Its steps search for up to about a second.
#[derive(Clone, Deserialize, Serialize)]
pub struct Attempt {
    /// The exercise's, with the moves that have been found.
    pub game: Game,
    /// The moves of the solution that have been made.
    made: usize,
    hints: usize,
    is_failed: bool,
    is_over: bool,
}

/// What the solver is told, and what to point at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Feedback {
    pub text: String,
    pub is_wrong: bool,
    pub arrow: Option<Move>,
}

impl Feedback {
    pub(super) fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub(super) fn done() -> Self {
        Self::plain("This one is done.".into())
    }
}

impl Attempt {
    pub fn new(exercise: &Exercise) -> Self {
        Self { game: exercise.game.clone(), made: 0, hints: 0, is_failed: false, is_over: false }
    }

    /// Whether a move is wanted.
    pub fn is_open(&self) -> bool {
        !self.is_over
    }

    /// Whether it was solved unaided, once that is decided: a first wrong move or hint fails it.
    pub fn is_solved(&self) -> Option<bool> {
        (self.is_failed || self.is_over).then_some(!self.is_failed)
    }

    /// Tries a legal move. A wrong one is taken back.
    pub fn try_move(&mut self, exercise: &Exercise, mv: Move) -> Feedback {
        let Some(wanted) = self.wanted(exercise) else { return Feedback::done() };
        let text = san(self.game.position(), mv);
        let text = if mv == wanted {
            return self.accept(exercise, mv);
        } else if self.made == 0 && Some(mv) == exercise.played {
            format!("{text} is the move of the game. Try another.")
        } else if let ExerciseKind::Line { alternatives } = &exercise.kind {
            if alternatives.contains(&(self.made, mv.uci(true))) {
                return Feedback::plain(format!(
                    "{text} is in your repertoire too, but this line has another move."
                ));
            }
            format!("{text} is not your repertoire's move. Try again.")
        } else {
            match judge(&self.game, wanted, mv, &mut Analyst::default()) {
                Answer::Wrong(why) => format!("Not {text}. {why} Try again."),
                Answer::Right(how) => {
                    self.game.push(mv);
                    self.is_over = true;
                    return Feedback::plain(format!("Right: {how}"));
                }
            }
        };
        self.is_failed = true;
        Feedback { text, is_wrong: true, arrow: None }
    }

    /// The idea first, and then the move.
    pub fn hint(&mut self, exercise: &Exercise) -> Feedback {
        let Some(wanted) = self.wanted(exercise) else { return Feedback::done() };
        self.is_failed = true;
        self.hints += 1;
        if self.hints == 1 {
            let idea = match exercise.is_line() {
                true => piece_hint(self.game.position(), wanted),
                false => idea(&self.game, wanted, &mut Analyst::default()),
            };
            return Feedback::plain(format!("Hint: {idea}"));
        }
        let text = format!("Hint: {}", san(self.game.position(), wanted));
        Feedback { text, is_wrong: false, arrow: Some(wanted) }
    }

    /// Shows the solution.
    pub fn give_up(&mut self, exercise: &Exercise) -> Feedback {
        let Some(wanted) = self.wanted(exercise) else { return Feedback::done() };
        (self.is_failed, self.is_over) = (true, true);
        let rest = numbered_line(self.game.position(), &exercise.solution[self.made..]);
        let text = format!("The solution is {rest}.{}", point(exercise));
        Feedback { text, is_wrong: false, arrow: Some(wanted) }
    }

    fn wanted(&self, exercise: &Exercise) -> Option<Move> {
        exercise.solution.get(self.made).copied().filter(|_| self.is_open())
    }

    fn accept(&mut self, exercise: &Exercise, mv: Move) -> Feedback {
        let text = san(self.game.position(), mv);
        self.game.push(mv);
        let Some(&reply) = exercise.solution.get(self.made + 1) else {
            self.is_over = true;
            return Feedback::plain(format!("Right: {text}.{}", point(exercise)));
        };
        let position = self.game.position();
        let answer = format!("{} answers {}", position.turn(), san(position, reply));
        self.game.push(reply);
        self.made += 2;
        self.hints = 0;
        Feedback::plain(format!("Right: {text}. {answer}. What now?"))
    }
}

/// A sentence on what the solution wins, after a space; or nothing.
fn point(exercise: &Exercise) -> String {
    if exercise.is_line() {
        return " The line ends there.".into();
    }
    let (mut game, mut analyst) = (exercise.game.clone(), Analyst::default());
    let mut found = combination(&game, exercise.solution[0], &mut analyst);
    // The search may prefer another defence than the solution's, whose last move then makes the point.
    if let Some(Combination { line, shown, .. }) = &found
        && line.moves.iter().take(*shown).zip(&exercise.solution).any(|(its, own)| its != own)
    {
        let last = (exercise.solution.len() - 1) / 2 * 2;
        exercise.solution[..last].iter().for_each(|&mv| game.push(mv));
        found = combination(&game, exercise.solution[last], &mut analyst);
    }
    match found {
        Some(line) if line.mate != Some(1) => {
            format!(" {}", explain::point(&game, &line, Voice::Plain))
        }
        _ => String::new(),
    }
}
