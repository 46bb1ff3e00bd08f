//! What a person can ask for, on the screen or in line mode.

use std::{io, path::PathBuf};

use super::{Table, table::Ending};
use crate::{
    engine::wants_draw,
    files,
    game::{move_words, numbered_line},
    text::{first_word, printable},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Move(String),
    Undo,
    Redo,
    Hint,
    Draw,
    Resign,
    New,
    Save(Option<PathBuf>),
    Fen,
    Board,
    Moves,
    /// Look at the position after White's move of this number.
    Show(u32),
    Flip,
    Help,
    Quit,
}

impl Order {
    pub const HELP: [(&str, &str); 13] = [
        ("e4, Nf3, e2e4", "make a move; O-O castles, e8=Q promotes"),
        ("undo, redo", "take back a turn, or play it again"),
        ("hint", "suggest a move"),
        ("draw", "offer, accept or claim a draw"),
        ("resign", "give the game up"),
        ("new", "start again with the same players"),
        ("save FILE", "write the game as PGN, with the commentary"),
        ("board, flip", "show the board, or turn it round"),
        ("moves", "list the moves"),
        ("show 12", "look at the position after move 12"),
        ("fen", "give the position as FEN"),
        ("help", "explain all this"),
        ("quit", "leave"),
    ];

    /// Whatever is no command is taken for a move.
    pub fn parse(line: &str) -> Self {
        let line = line.trim();
        let (word, rest) = first_word(line);
        match (&*word.to_lowercase(), rest) {
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("hint", "") => Self::Hint,
            ("draw", "") => Self::Draw,
            ("resign", "") => Self::Resign,
            ("new", "") => Self::New,
            ("save", file) => Self::Save((!file.is_empty()).then(|| path(file))),
            ("fen", "") => Self::Fen,
            ("board", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("show", number) if let Ok(number) = number.parse() => Self::Show(number),
            ("flip", "") => Self::Flip,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => match move_words(line).collect::<Vec<_>>()[..] {
                [alone] => Self::Move(alone.into()),
                _ => Self::Move(line.into()),
            },
        }
    }
}

/// No shell has seen this text, so quotes and `~` are still in it.
fn path(text: &str) -> PathBuf {
    let text = text.trim_matches('"');
    text.strip_prefix("~/")
        .zip(dirs::home_dir())
        .map_or(text.into(), |(rest, home)| home.join(rest))
}

/// What to tell the person, whether it was done or not.
pub(super) type Reply = Result<String, String>;

impl Table {
    pub(super) fn undo(&mut self) -> Reply {
        if self.retrace(true) {
            Ok(format!("Taken back. {} to move.", self.turn()))
        } else {
            Err("There is no move of yours to undo.".into())
        }
    }

    pub(super) fn redo(&mut self) -> Reply {
        if self.retrace(false) {
            Ok("Played again.".into())
        } else {
            Err("There is no move to redo.".into())
        }
    }

    pub(super) fn list_moves(&self) -> Reply {
        if self.nodes().is_empty() {
            Ok("No move has been made.".into())
        } else {
            Ok(numbered_line(&self.record.start, self.game.moves()))
        }
    }

    /// The side that may resign or ask for a draw.
    pub(super) fn petitioner(&self) -> Result<crate::board::Color, String> {
        let side = self.person().ok_or("You are only watching this game.")?;
        if self.ending.is_some() { self.check_turn().map(|()| side) } else { Ok(side) }
    }

    pub(super) fn resign(&mut self) -> Reply {
        let side = self.petitioner()?;
        self.end(Ending { winner: Some(!side), reason: "resignation".into() });
        Ok(format!("{side} resigns."))
    }

    pub(super) fn draw(&mut self) -> Reply {
        let other = !self.petitioner()?;
        if let Some(outcome) = self.game.outcome_with_claims() {
            self.end(outcome.into());
            return Ok("The draw is claimed.".into());
        } else if self.is_person(other) && !std::mem::replace(&mut self.has_draw_offer, true) {
            return Ok(format!("{} offers a draw. {other} accepts by choosing draw too.", !other));
        } else if !self.is_person(other) && !wants_draw(&self.game, other) {
            return Ok(format!("{} declines the draw and plays on.", self.seat(other).name()));
        }
        self.end(Ending { winner: None, reason: "agreement".into() });
        Ok(format!("{} accepts the draw.", self.seat(other).name()))
    }

    /// It replaces no file but an earlier save of this game.
    pub(super) fn save(&mut self, path: Option<PathBuf>) -> Reply {
        let path = path.unwrap_or_else(|| format!("understudy-{}.pgn", self.id).into());
        let write = if self.saved_to.contains(&path) { files::replace } else { files::create };
        let name = printable(&path.display().to_string());
        match write(&path, self.pgn().as_bytes()) {
            Ok(()) => self.saved_to.push(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                return Err(format!("{name} exists already. Choose another name."));
            }
            Err(error) => return Err(format!("{name} cannot be written: {}.", error.kind())),
        }
        Ok(format!("Saved as {name}"))
    }

    /// The half-moves that stand after White's move of this number.
    pub(super) fn ply_of(&self, number: u32) -> Result<usize, String> {
        let ply =
            (2 * u64::from(number)).saturating_sub(1 + u64::from(self.record.start.ply())) as usize;
        if ply <= self.nodes().len() {
            Ok(ply)
        } else {
            Err(format!("The game has not reached move {number}."))
        }
    }
}
