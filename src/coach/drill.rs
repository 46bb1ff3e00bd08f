//! Takes a solver through exercises.

mod saved;

pub(crate) use self::saved::DrillPlace;
use super::{
    Analyst, Exercise,
    answer::{Answer, judge},
    exercise::{combination, idea},
    wording::described,
};
use crate::chess::{
    board::{Move, Position},
    game::{Game, numbered_line, san},
    text::counted,
};

/// Its methods search for up to about a second.
pub(crate) struct Drill {
    exercises: Vec<Exercise>,
    /// Of the exercise at hand; their count, once all are done.
    place: usize,
    attempt: Attempt,
    solved: usize,
    results: Vec<(Exercise, bool)>,
    analyst: Analyst,
}

/// How far the solver has come with one exercise.
#[derive(Default)]
struct Attempt {
    game: Game,
    /// The moves of the solution that have been made.
    made: usize,
    hints: usize,
    is_spoiled: bool,
    is_over: bool,
}

/// What the drill says, and what to point at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feedback {
    pub text: String,
    pub is_wrong: bool,
    pub arrow: Option<Move>,
}

impl Feedback {
    fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Drill {
    /// `None` without exercises.
    pub fn new(exercises: Vec<Exercise>) -> Option<Self> {
        let attempt = Attempt { game: exercises.first()?.game.clone(), ..Attempt::default() };
        Some(Self {
            exercises,
            place: 0,
            attempt,
            solved: 0,
            results: Vec::new(),
            analyst: Analyst::default(),
        })
    }

    /// The exercise at hand, or the last.
    pub fn exercise(&self) -> &Exercise {
        &self.exercises[self.place.min(self.exercises.len() - 1)]
    }

    /// The exercise's game, with the moves that have been found.
    pub fn game(&self) -> &Game {
        &self.attempt.game
    }

    pub fn position(&self) -> &Position {
        self.attempt.game.position()
    }

    /// Whether a move is wanted.
    pub fn is_open(&self) -> bool {
        !self.attempt.is_over
    }

    pub fn is_finished(&self) -> bool {
        self.place == self.exercises.len()
    }

    /// Such as `2 of 5`.
    pub fn progress(&self) -> String {
        format!("{} of {}", self.exercises.len().min(self.place + 1), self.exercises.len())
    }

    pub fn score_text(&self) -> String {
        let tried = self.exercises.len().min(self.place + usize::from(self.attempt.is_over));
        format!("You solved {} of {} at the first try.", self.solved, counted(tried, "position"))
    }

    /// The exercises that were decided since the last call, with whether they were solved unaided.
    /// Each comes once: a failed one at its first wrong move or hint.
    pub fn take_results(&mut self) -> Vec<(Exercise, bool)> {
        std::mem::take(&mut self.results)
    }

    /// Tries a legal move. A wrong one is taken back.
    pub fn attempt(&mut self, mv: Move) -> Feedback {
        let Some(wanted) = self.wanted() else { return self.closed() };
        let game = self.attempt.game.clone();
        let text = san(game.position(), mv);
        if mv == wanted {
            return self.accept(mv);
        } else if self.attempt.made == 0 && Some(mv) == self.exercise().played {
            self.fail();
            return Feedback {
                text: format!("{text} is the move of the game. Try another."),
                is_wrong: true,
                arrow: None,
            };
        }
        match judge(&game, wanted, mv, &mut self.analyst) {
            Answer::Right(how) => {
                self.attempt.game.push(mv);
                self.end();
                Feedback::plain(format!("Right: {how}"))
            }
            Answer::Wrong(why) => {
                self.fail();
                Feedback {
                    text: format!("Not {text}. {why} Try again."),
                    is_wrong: true,
                    arrow: None,
                }
            }
        }
    }

    /// The idea first, and then the move.
    pub fn hint(&mut self) -> Feedback {
        let Some(wanted) = self.wanted() else { return self.closed() };
        self.fail();
        self.attempt.hints += 1;
        if self.attempt.hints == 1 {
            return Feedback::plain(format!(
                "Hint: {}",
                idea(&self.attempt.game, wanted, &mut self.analyst)
            ));
        }
        Feedback {
            text: format!("Hint: {}", san(self.position(), wanted)),
            is_wrong: false,
            arrow: Some(wanted),
        }
    }

    /// Shows the solution if a move is wanted, and otherwise goes on to the next exercise.
    pub fn advance(&mut self) -> Feedback {
        if let Some(wanted) = self.wanted() {
            let rest = &self.exercise().solution[self.attempt.made..];
            let text = format!(
                "The solution is {}.{}",
                numbered_line(self.position(), rest),
                self.point()
            );
            self.fail();
            self.end();
            return Feedback { text, is_wrong: false, arrow: Some(wanted) };
        }
        self.place = self.exercises.len().min(self.place + 1);
        if self.is_finished() {
            return Feedback::plain(self.score_text());
        }
        self.attempt = Attempt { game: self.exercise().game.clone(), ..Attempt::default() };
        Feedback::default()
    }

    fn wanted(&self) -> Option<Move> {
        self.is_open().then(|| self.exercise().solution[self.attempt.made])
    }

    fn closed(&self) -> Feedback {
        Feedback::plain(if self.is_finished() {
            self.score_text()
        } else {
            "This one is done.".into()
        })
    }

    fn accept(&mut self, mv: Move) -> Feedback {
        let text = san(self.position(), mv);
        self.attempt.game.push(mv);
        let Some(&reply) = self.exercise().solution.get(self.attempt.made + 1) else {
            self.end();
            return Feedback::plain(format!("Right: {text}.{}", self.point()));
        };
        let answer = format!("{} answers {}", self.position().turn(), san(self.position(), reply));
        self.attempt.game.push(reply);
        self.attempt.made += 2;
        self.attempt.hints = 0;
        Feedback::plain(format!("Right: {text}. {answer}. What now?"))
    }

    /// A sentence on what the solution wins, after a space; or nothing.
    fn point(&mut self) -> String {
        let exercise = self.exercise().clone();
        match combination(&exercise.game, exercise.solution[0], &mut self.analyst) {
            Some(line) if line.mate != Some(1) => format!(" The point is {}.", described(&line)),
            _ => String::new(),
        }
    }

    fn fail(&mut self) {
        if !self.attempt.is_spoiled {
            self.attempt.is_spoiled = true;
            self.results.push((self.exercise().clone(), false));
        }
    }

    fn end(&mut self) {
        self.attempt.is_over = true;
        if !self.attempt.is_spoiled {
            self.solved += 1;
            self.results.push((self.exercise().clone(), true));
        }
    }
}
