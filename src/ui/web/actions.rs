//! What a page can ask for.

use serde::Deserialize;

use super::{
    session::{OpenDrill, Session},
    setup::Setup,
};
use crate::{
    app::play::{Command, read_move},
    coach::{Drill, Feedback},
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", tag = "do")]
pub(super) enum Action {
    New(Setup),
    /// `turn` is the one that the page shows.
    Move {
        turn: u64,
        text: String,
    },
    Command {
        turn: u64,
        name: Name,
    },
    /// A finished game of the player's, by its id in the record.
    Open {
        id: String,
    },
    Retry,
    Practise,
    PractiseReport,
    /// `fen` is the position that the page shows.
    Attempt {
        fen: String,
        text: String,
    },
    DrillHint,
    DrillNext {
        fen: String,
    },
    Learn {
        player: String,
    },
    /// On a player of the upload, or else on the player's own games.
    Report {
        player: Option<String>,
    },
    /// A game of the upload, by its number.
    Review {
        number: usize,
    },
    /// Ends the job at hand, or forgets its result.
    Cancel,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Name {
    Undo,
    Redo,
    Hint,
    Tutor,
    Draw,
    Resign,
    Restart,
}

const BEHIND: &str = "The game had moved on, so nothing was done.";

impl Session {
    /// The error is a sentence for the person.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::New(setup) => self.sit(setup.game(&self.config)?),
            Action::Move { turn, .. } | Action::Command { turn, .. } if turn != self.turn => {
                return Err(BEHIND.into());
            }
            Action::Move { text, .. } => {
                let live = self.live.as_mut().ok_or(BEHIND)?;
                live.read_move(&text)
                    .and_then(|mv| live.apply(Command::Move(mv)))
                    .map_err(|refusal| refusal.to_string())?;
            }
            Action::Command { name, .. } => {
                let command = match name {
                    Name::Undo => Command::Undo,
                    Name::Redo => Command::Redo,
                    Name::Hint => Command::Hint,
                    Name::Tutor => Command::Tutor,
                    Name::Draw => Command::Draw,
                    Name::Resign => Command::Resign,
                    Name::Restart => Command::Restart,
                };
                self.live
                    .as_mut()
                    .ok_or(BEHIND)?
                    .apply(command)
                    .map_err(|refusal| refusal.to_string())?;
            }
            Action::Open { id } => {
                let live = self
                    .store
                    .finished(&id, &self.config)
                    .ok_or("That game's file is missing or cannot be read.")?;
                self.sit(live);
            }
            Action::Retry => {
                let drill = self.live.as_ref().and_then(|live| live.retry());
                self.open_drill(drill.ok_or("There is no mistake to retry.")?, true);
            }
            Action::PractiseReport => self.practise_report()?,
            Action::Attempt { fen, text } => {
                let open = self.drill_at(&fen)?;
                let mv = read_move(open.drill.position(), &text)
                    .map_err(|refusal| refusal.to_string())?;
                open.feedback = open.drill.attempt(mv);
            }
            Action::DrillHint => {
                let open = self.drill.as_mut().ok_or(BEHIND)?;
                open.feedback = open.drill.hint();
            }
            Action::DrillNext { fen } => {
                let open = self.drill_at(&fen)?;
                open.feedback = open.drill.advance();
            }
            Action::Practise => self.start_practice(),
            Action::Learn { player } => self.start_learning(player)?,
            Action::Report { player } => self.start_report(player)?,
            Action::Review { number } => self.start_review(number)?,
            Action::Cancel => self.job = None,
        }
        Ok(())
    }

    pub fn open_drill(&mut self, drill: Drill, is_retry: bool) {
        self.drill = Some(OpenDrill { drill, is_retry, feedback: Feedback::default() });
    }

    fn drill_at(&mut self, fen: &str) -> Result<&mut OpenDrill, &'static str> {
        self.drill.as_mut().filter(|open| open.drill.position().to_string() == fen).ok_or(BEHIND)
    }
}
