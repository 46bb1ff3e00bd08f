//! What a person can type in a drill, on the screen or in line mode.

use super::{console::advise, input::Input};
use crate::{
    app::play::{Command, read_move},
    coach::{Drill, Feedback},
};

pub(super) enum DrillInput {
    Move(String),
    Hint,
    /// Shows the solution, or goes on.
    Next,
    Board,
    Fen,
    Help,
    Quit,
}

impl DrillInput {
    pub const HELP: &str =
        "Type a move, or 'hint', 'skip' (shows the solution), 'board', 'fen' or 'quit'.";

    pub fn parse(line: &str) -> Self {
        if ["next", "skip", "solution"].contains(&&*line.trim().to_lowercase()) {
            return Self::Next;
        }
        match Input::parse(line) {
            Input::Move(text) => Self::Move(text),
            Input::Command(Command::Hint) => Self::Hint,
            Input::Board => Self::Board,
            Input::Fen => Self::Fen,
            Input::Quit => Self::Quit,
            _ => Self::Help,
        }
    }

    /// What is not the drill's own business gets the help.
    pub fn apply(self, drill: &mut Drill) -> Feedback {
        match self {
            Self::Move(text) => match read_move(drill.position(), &text) {
                Ok(mv) => drill.attempt(mv),
                Err(refusal) => Feedback { text: advise(&refusal), is_wrong: true, arrow: None },
            },
            Self::Hint => drill.hint(),
            Self::Next => drill.advance(),
            Self::Fen => Feedback { text: drill.position().to_string(), ..Feedback::default() },
            _ => Feedback { text: Self::HELP.into(), ..Feedback::default() },
        }
    }
}
