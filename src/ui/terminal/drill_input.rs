//! What a person can type in a drill, on the screen or in line mode.

use super::{Connection, input::Input};
use crate::app::{Action, Command, DrillCommand, Refusal, view::DrillView};

pub(super) enum DrillInput {
    Command(DrillCommand),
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
            return Self::Command(DrillCommand::Next);
        }
        match Input::parse(line) {
            Input::Command(Command::Move { text }) => Self::Command(DrillCommand::Move { text }),
            Input::Command(Command::Hint) => Self::Command(DrillCommand::Hint),
            Input::Board => Self::Board,
            Input::Fen => Self::Fen,
            Input::Quit => Self::Quit,
            _ => Self::Help,
        }
    }
}

pub(super) fn send(
    connection: &mut Connection,
    drill: &DrillView,
    command: DrillCommand,
) -> Result<(), Refusal> {
    connection.act(Action::Drill { drill: drill.id.clone(), turn: drill.turn, command }).map(drop)
}
