//! A study: a tree of moves that is kept as it changes.

mod inquiry;
mod lines;
mod nodes;
mod probe;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use self::{
    inquiry::{Finding, Inquiry, TREND_RATINGS},
    lines::{score_text, share_text},
    probe::{Audience, Probes},
};
use super::{
    Id, ProfileId, Refusal, StudyCommand,
    profile::checked_name,
    refusal::read_move,
    store::{Document, Write, json},
    view::{StudyNode, StudyRow},
};
use crate::chess::{
    board::{Color, Move, Position},
    game::{Game, move_words},
    openings::Opening,
    pgn::{GameResult, MAX_GAME_BYTES, MAX_NESTING, Reader, Record, Variation, set_prose},
    text::{counted, excerpt, printable},
};

pub(super) const MAX_MOVES: usize = 10_000;
pub(super) const MAX_COMMENT_CHARS: usize = 2000;
/// The kinds of its document: one that holds something of a person's, and one that was only opened.
pub(super) const KEPT: &str = "study";
pub(super) const GLANCED: &str = "glance";

pub(super) struct OpenStudy {
    pub study: Study,
    /// Its tree, as that is shown.
    pub nodes: Vec<StudyNode>,
    pub probes: Probes,
}

impl OpenStudy {
    pub fn new(study: Study) -> Self {
        Self { nodes: study.nodes(), study, probes: Probes::default() }
    }
}

#[derive(Clone)]
pub(super) struct Study {
    pub id: Id,
    pub profile: ProfileId,
    pub revision: u32,
    pub is_kept: bool,
    pub state: State,
    record: Record,
}

/// All but its tree, and enough of that for a list.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct State {
    /// Without one it goes by its opening.
    pub name: Option<String>,
    pub game: Option<Id>,
    pub near: Color,
    /// The moves to the position that was last worked on.
    pub line: String,
    /// As `2026-01-31 12:00:00`.
    pub changed: String,
    /// The game's moves, as they stood when they were last taken in.
    played: String,
    title: String,
    fen: String,
    moves: usize,
}

impl State {
    /// `None` for a document that is no study.
    pub fn of(document: &Document) -> Option<Self> {
        let is_study = [KEPT, GLANCED].contains(&&*document.kind);
        serde_json::from_str(&document.state).ok().filter(|_| is_study)
    }

    pub fn title(&self) -> String {
        printable(&self.title)
    }

    pub fn row(self, id: Id) -> StudyRow {
        let day = excerpt(self.changed.split(' ').next().unwrap_or_default());
        let details = format!("{} · {day}", counted(self.moves, "half-move"));
        // It may come from a backup.
        let fen = self.fen.parse::<Position>().unwrap_or_default().to_string();
        StudyRow { id, title: self.title(), details, fen }
    }
}

impl Study {
    /// It starts at the end of `line`.
    pub fn new(id: Id, profile: ProfileId, record: Record, line: &[Move]) -> Result<Self, Refusal> {
        let state = State {
            name: None,
            game: None,
            near: Color::White,
            line: line_text(line),
            changed: String::new(),
            played: String::new(),
            title: String::new(),
            fen: String::new(),
            moves: 0,
        };
        let empty = Record { line: Variation::default(), ..record.clone() };
        let mut study = Self { id, profile, revision: 0, is_kept: false, state, record: empty };
        study.merge(&record).map(|()| study)
    }

    pub fn restore(document: Document, content: &[u8]) -> Result<Self, Refusal> {
        let state = State::of(&document).ok_or(Refusal::Gone)?;
        let record =
            Reader::of(&*String::from_utf8_lossy(content)).record(1).map_err(Refusal::BadPgn)?;
        let Document { id, profile, revision, kind, .. } = document;
        Ok(Self { revision, is_kept: kind == KEPT, state, ..Self::new(id, profile, record, &[])? })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Adds all that it lacks of a tree from the same position.
    pub fn merge(&mut self, other: &Record) -> Result<(), Refusal> {
        if other.line.count_moves() > MAX_MOVES {
            return Err(Refusal::StudyFull);
        } else if other.start == self.record.start {
            self.record.line.merge(&other.line);
        }
        Ok(())
    }

    /// The write that gives it a new revision, unless it has outgrown what can be read again.
    pub fn save(&mut self, revision: u32, is_new: bool, changed: String) -> Result<Write, Refusal> {
        let (pgn, moves) = (self.record.to_string(), self.record.line.count_moves());
        if moves > MAX_MOVES
            || pgn.len() as u64 >= MAX_GAME_BYTES
            || self.record.line.nesting() >= MAX_NESTING
        {
            return Err(Refusal::StudyFull);
        }
        let fen = self.game_after(&self.moves_in(None)).position().to_string();
        self.state = State { changed, title: self.title(), fen, moves, ..self.state.clone() };
        let replaces = Some(std::mem::replace(&mut self.revision, revision)).filter(|_| !is_new);
        let kind = if self.is_kept { KEPT } else { GLANCED }.into();
        let (id, profile, state) = (self.id.clone(), self.profile, json(&self.state));
        let document = Document { id, profile, kind, revision, state };
        Ok(Write::Document { document, replaces, content: Some(Arc::from(pgn.as_bytes())) })
    }

    fn title(&self) -> String {
        let opening = || Opening::of(&self.record.game()).map(|opening| opening.name.to_owned());
        let is_usual = self.record.start == Position::default();
        let plain = if is_usual { "From the start" } else { "From a position" };
        self.state.name.clone().or_else(opening).unwrap_or(plain.into())
    }

    pub fn pgn(&self) -> String {
        let mut record = self.record.clone();
        if record.tags.get("Event").is_none_or(|event| event == "?") {
            record.tags.set("Event", self.title());
        }
        record.to_string()
    }

    pub fn rename(&mut self, name: &str) -> Result<(), Refusal> {
        self.state.name = Some(checked_name(name)?.into());
        Ok(())
    }

    /// The moves of a line, as far as they are legal. A null move is one too.
    pub fn read_line(&self, line: &str) -> Vec<Move> {
        let (mut position, mut moves) = (self.record.start.clone(), Vec::new());
        for word in line.split_whitespace() {
            let pass =
                (word == Move::NONE.uci(false) && !position.in_check()).then_some(Move::NONE);
            let Some(mv) = position.parse_uci(word).or(pass) else { break };
            position = position.after(mv);
            moves.push(mv);
        }
        moves
    }

    /// As many of a cursor's moves as the tree has.
    pub fn moves_in(&self, line: Option<&str>) -> Vec<Move> {
        let mut moves = self.read_line(line.unwrap_or(&self.state.line));
        moves.truncate(self.record.line.known_plies(&moves));
        moves
    }

    /// After a null move it starts afresh.
    pub fn game_after(&self, moves: &[Move]) -> Game {
        let mut game = Game::new(self.record.start.clone());
        for &mv in moves {
            match mv {
                Move::NONE => game = Game::new(game.position().after(mv)),
                _ => game.push(mv),
            }
        }
        game
    }

    /// Goes to the end of these moves, and adds those that are new.
    pub fn go_to(&mut self, moves: &[Move]) {
        self.record.line.add(moves);
        self.state.line = line_text(moves);
    }

    /// If its game has gone on, that becomes the main line again. Comments may have been rewritten
    /// here, so only the moves are taken.
    pub fn follow(&mut self, game: &Record) {
        let moves = game.game().moves().to_vec();
        if std::mem::replace(&mut self.state.played, line_text(&moves)) != self.state.played {
            self.record.line.add(&moves);
            while self.record.line.promote(&moves) {}
        }
        if self.record.game().moves() == moves {
            self.record.result = game.result;
        }
    }

    /// On a refusal it may be left half changed.
    pub fn apply(&mut self, line: &str, command: StudyCommand) -> Result<(), Refusal> {
        let (mut moves, before) = (self.moves_in(Some(line)), self.record.game());
        if moves.len() != line.split_whitespace().count() {
            return Err(Refusal::Stale);
        }
        let mut position = self.game_after(&moves).position().clone();
        let tree = &mut self.record.line;
        match command {
            StudyCommand::Add { moves: text } => {
                for word in move_words(&text) {
                    let mv = read_move(&position, word)?;
                    position = position.after(mv);
                    moves.push(mv);
                }
            }
            StudyCommand::Comment { text } if text.chars().count() > MAX_COMMENT_CHARS => {
                return Err(Refusal::LongComment);
            }
            StudyCommand::Comment { text } => {
                let text = printable(&Vec::from_iter(text.split_whitespace()).join(" "));
                match tree.move_mut(&moves) {
                    Some(annotated) => set_prose(&mut annotated.comments, &text),
                    None => set_prose(&mut tree.comments, &text),
                }
            }
            StudyCommand::Promote => _ = tree.promote(&moves),
            StudyCommand::MakeMainLine => while tree.promote(&moves) {},
            StudyCommand::Remove => {
                tree.remove(&moves);
                moves.pop();
            }
        }
        self.go_to(&moves);
        if self.record.line.moves.iter().any(|annotated| annotated.mv == Move::NONE) {
            return Err(Refusal::NullMove);
        }
        // The result was that of the old main line.
        let after = self.record.game();
        if after != before
            && (!after.moves().starts_with(before.moves()) || after.outcome().is_some())
        {
            let former = std::mem::take(&mut self.record.result);
            if former != GameResult::Unknown {
                self.record.tags.set("UnderstudyFormerResult", former.text());
            }
        }
        Ok(())
    }
}

fn line_text(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|mv| mv.uci(false))).join(" ")
}
