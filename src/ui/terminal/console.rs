//! What the full screen and line mode share: a game, the view of it, and what each input does.

use std::{io, path::PathBuf};

use super::input::Input;
use crate::{
    app::play::{Command, Event, LiveGame, Refusal},
    chess::{
        board::{Color, Position},
        game::{MoveError, numbered_line},
        text::printable,
    },
    coach::{Drill, ReviewedMove},
    host::files,
};

pub(crate) struct Console {
    pub live: LiveGame,
    /// The side at the bottom of the board.
    pub near: Color,
    /// The half-moves before an earlier position that is being looked at.
    pub viewing: Option<usize>,
    /// Files that hold this game and no other, and so may be saved to again.
    pub saved_to: Vec<PathBuf>,
}

/// What is left for the mode to do.
pub(super) enum Reply {
    /// The game's events tell what came of it.
    Done,
    Text(String),
    Problem(String),
    ShowBoard,
    Retry(Box<Drill>),
    Help,
    Quit,
}

impl Console {
    pub fn new(live: LiveGame) -> Self {
        Self { near: live.near_side(), live, viewing: None, saved_to: Vec::new() }
    }

    pub fn plies(&self) -> usize {
        self.live.game().moves().len()
    }

    /// The half-moves before the position in view.
    pub fn shown(&self) -> usize {
        self.viewing.unwrap_or(self.plies())
    }

    pub fn position(&self) -> &Position {
        &self.live.game().positions()[self.shown()]
    }

    /// The verdict on the move that led to the position in view.
    pub fn reviewed(&self) -> Option<&ReviewedMove> {
        self.live.review()?.moves.get(self.shown().checked_sub(1)?)
    }

    pub fn view(&mut self, ply: usize) {
        self.viewing = Some(ply).filter(|&ply| ply < self.plies());
    }

    pub(super) fn obey(&mut self, input: Input) -> Reply {
        self.live.tick();
        match input {
            Input::Move(_) if self.viewing.take().is_some() => Reply::Problem(
                "That was an earlier position. Here is the game as it stands.".into(),
            ),
            Input::Move(text) => match self.live.read_move(&text) {
                Ok(mv) => self.apply(Command::Move(mv)),
                Err(refusal) => Reply::Problem(advise(&refusal)),
            },
            Input::Command(command) => self.apply(command),
            Input::Save(path) => self.save(path.unwrap_or_else(|| self.default_file().into())),
            Input::Fen => Reply::Text(self.position().to_string()),
            Input::Moves if self.plies() == 0 => Reply::Text("No move has been made.".into()),
            Input::Moves => {
                let game = self.live.game();
                Reply::Text(numbered_line(&game.positions()[0], game.moves()))
            }
            Input::Board => {
                self.viewing = None;
                Reply::ShowBoard
            }
            Input::Show(number) => self.show(number),
            Input::Flip => {
                self.near = !self.near;
                Reply::ShowBoard
            }
            Input::Retry => match (self.live.retry(), self.live.review()) {
                (Some(drill), _) => Reply::Retry(drill.into()),
                (None, Some(_)) => Reply::Text("The review has found no mistake to retry.".into()),
                (None, None) if self.live.is_over() => {
                    Reply::Problem("The review is not ready yet.".into())
                }
                (None, None) => Reply::Problem("Type 'review' first, to find the mistakes.".into()),
            },
            Input::Help => Reply::Help,
            Input::Quit => Reply::Quit,
        }
    }

    /// An event in words, with what can be typed about it.
    pub fn tell(&self, event: &Event) -> String {
        let told = self.live.describe(event);
        match *event {
            Event::DrawOffered(side) if self.live.is_person(!side) => {
                format!("{told} {} accepts by choosing draw too.", !side)
            }
            // An engine's answer follows at once.
            Event::DrawOffered(_) => String::new(),
            _ => told,
        }
    }

    pub fn default_file(&self) -> String {
        format!("understudy-{}.pgn", self.live.id())
    }

    fn apply(&mut self, command: Command) -> Reply {
        if let Err(refusal) = self.live.apply(command) {
            return Reply::Problem(advise(&refusal));
        }
        self.viewing = None;
        if command == Command::Restart {
            self.saved_to.clear();
        }
        Reply::Done
    }

    /// Looks at the position after White's move of this number.
    fn show(&mut self, number: u32) -> Reply {
        let first = u64::from(self.live.game().positions()[0].ply());
        let ply = (2 * u64::from(number)).saturating_sub(1 + first) as usize;
        if ply > self.plies() {
            return Reply::Problem(format!("The game has not reached move {number}."));
        }
        self.view(ply);
        Reply::ShowBoard
    }

    /// It replaces no file but one that holds this game alone.
    fn save(&mut self, path: PathBuf) -> Reply {
        let is_own =
            |own: &PathBuf| path.is_file() && same_file::is_same_file(own, &path).unwrap_or(false);
        let write = if self.saved_to.iter().any(is_own) { files::replace } else { files::create };
        let name = printable(&path.display().to_string());
        match write(&path, self.live.pgn().as_bytes()) {
            Ok(()) => {
                self.saved_to.push(path);
                Reply::Text(format!("Saved as {name}"))
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Reply::Problem(format!("{name} exists already. Choose another name."))
            }
            Err(error) => Reply::Problem(format!("{name} cannot be written: {}.", error.kind())),
        }
    }
}

/// A refusal, with what to type instead.
pub(super) fn advise(refusal: &Refusal) -> String {
    match refusal {
        Refusal::GameOver => format!("{refusal} Type 'new' for another, or 'undo' to go back."),
        Refusal::Unreadable(error @ MoveError::Malformed(_)) => {
            format!("{error} or a command. Type a move such as e4 or Nf3, or 'help'.")
        }
        _ => refusal.to_string(),
    }
}
