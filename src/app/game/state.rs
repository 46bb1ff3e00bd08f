//! All that is kept of a game beside its tree of moves.

use std::time::Duration;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{
    Player,
    ending::{Cause, Ending},
};
use crate::{
    app::{
        Id, Sides, TimeControl, YOU,
        cast::Cast,
        standing::Standing,
        store::{Finished, ListedGame},
        view::{Fate, GameRow, Remark, Source},
    },
    chess::{
        board::Color,
        pgn::{GameResult, Path},
    },
    engine::persona::{Commentator, Occasion},
};

#[derive(Clone, Deserialize, Serialize)]
pub(in crate::app) struct State {
    pub players: Sides<Player>,
    pub(super) control: Option<TimeControl>,
    pub(super) source: Source,
    /// Then its tags, and the lines that are taken back, are the user's and must stay.
    pub(super) is_from_file: bool,
    /// In a game from a file, the side from which it is reviewed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pupil: Option<Color>,
    /// Whether it was imported, with the profile as its pupil.
    #[serde(default)]
    pub(super) is_own: bool,
    /// As `2026-01-31`, or empty.
    pub(super) date: String,
    /// When it ended here, or was opened here from a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<NaiveDateTime>,
    /// The game's position, which is on the main line. The moves beyond it can be redone.
    pub(super) cursor: Path,
    /// That of the game's position, so that a list need not replay the moves.
    pub(super) move_number: u32,
    /// The half-moves that were set before it began, which cannot be taken back.
    pub(super) opening_plies: usize,
    /// For each move of the main line.
    pub(super) notes: Vec<MoveNote>,
    pub(super) ending: Option<Ending>,
    pub(super) is_listed: bool,
    /// Cleared by help of any kind.
    pub(super) is_rated: bool,
    /// What a win would earn, after the help so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) crowns: Option<u8>,
    pub has_tutor: bool,
    #[serde(default)]
    pub(super) has_aid: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Id>,
    pub characters_resign: bool,
    /// As of each character's last move that was played, whatever it has thought since.
    pub(super) commentators: Sides<Commentator>,
    /// Drawn afresh whenever a command that was meant for the old state must not act.
    pub(super) turn: u32,
    pub(super) draw_offer: Option<Color>,
    pub(super) advice: Advice,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct MoveNote {
    /// What the mover had left after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Duration>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
    /// That of the mover's remark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occasion: Option<Occasion>,
}

/// What has been said on the turn at hand. Its moves are in UCI notation.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Advice {
    pub message: String,
    /// Once its idea has been told.
    pub hint: Option<String>,
    pub is_hint_shown: bool,
    /// A person's move that waits for the tutor.
    pub proposed: Option<String>,
    /// The moves that the tutor has warned of, and will now let stand.
    pub warned: Vec<String>,
}

impl State {
    pub fn result(&self) -> GameResult {
        self.ending.as_ref().map_or(GameResult::Unknown, Ending::result)
    }

    /// How far it has come: whether it has ended, and its half-moves.
    pub fn progress(&self) -> (bool, usize) {
        (self.ending.is_some(), self.notes.len())
    }

    /// The side that the profile has played here against a character.
    pub fn own_side(&self) -> Option<Color> {
        let is_own =
            |&side: &Color| self.players[side] == Player::You && !self.players[!side].is_person();
        Color::ALL.into_iter().find(is_own).filter(|_| self.source == Source::Played)
    }

    /// The side that the profile has played, here or elsewhere.
    pub fn library_side(&self) -> Option<Color> {
        self.own_side().or(self.pupil.filter(|_| self.is_own))
    }

    /// As the profile's own, which it has played elsewhere. `None` if it was played here.
    pub fn claimed(self, side: Color) -> Option<Self> {
        (self.source != Source::Played).then_some(Self {
            pupil: Some(side),
            is_own: true,
            ended: None,
            ..self
        })
    }

    fn fate(&self) -> Option<Fate> {
        Fate::of(self.result(), self.library_side()?)
    }

    /// What it counts as for the profile, once it has ended.
    pub(super) fn finished(&self, game: &Id) -> Option<Finished> {
        let (side, fate) = (self.own_side()?, self.fate()?);
        let Player::Character { id, name, rating } = &self.players[!side] else { return None };
        Some(Finished {
            game: game.clone(),
            date: self.date.clone(),
            opponent: id.to_string(),
            opponent_name: name.clone(),
            opponent_rating: *rating,
            side,
            fate,
            is_rated: self.is_rated,
            crowns: self.crowns,
        })
    }

    /// Such as `1-0: Tal wins by checkmate.`
    pub(super) fn verdict(&self, owner: &str) -> Option<String> {
        let ending = self.ending.as_ref()?;
        let who = match (&ending.cause, ending.winner.map(|side| self.players[side].name(owner))) {
            (Cause::Aborted, _) => return Some("The game is aborted, and does not count.".into()),
            (Cause::Unknown, _) => return Some("The game has no result.".into()),
            (_, None) => "Drawn".into(),
            (_, Some(name)) if name == YOU => "You win".into(),
            (_, Some(name)) => format!("{name} wins"),
        };
        Some(format!("{}: {who}{}.", ending.result().text(), ending.how()))
    }

    /// Such as `Won by checkmate`.
    fn summary(&self) -> String {
        let Some(ending) = &self.ending else { return format!("Move {}", self.move_number) };
        let what = match (ending.result(), self.fate()) {
            (GameResult::Unknown, _) => "No result".into(),
            (GameResult::Draw, _) => "Drawn".into(),
            (_, Some(Fate::Won)) => "Won".into(),
            (_, Some(_)) => "Lost".into(),
            (GameResult::Win(side), None) => format!("{side} won"),
        };
        what + &ending.how()
    }
}

/// A game whose state cannot be read is listed too, so that it can be exported or removed.
pub(in crate::app) fn row(
    game: ListedGame,
    owner: &str,
    standing: &Standing,
    cast: &mut Cast,
) -> GameRow {
    let step = standing.step(&game.id);
    let unknown = GameRow {
        id: game.id,
        white: "?".into(),
        black: "?".into(),
        result: GameResult::Unknown.text().into(),
        date: String::new(),
        source: Source::Played,
        finished: true,
        rated: step.is_some(),
        reviewed: game.is_reviewed,
        rating_change: step.map(|[before, after]| after as i32 - before as i32),
        accuracy: game.accuracy,
        at: game.plies.first().map(|&ply| Path::main(ply + usize::from(game.is_at_move))),
        title: "A damaged game".into(),
        state: "It cannot be read".into(),
        fate: None,
        can_remove: true,
        emblem: cast.emblem(&Player::You),
    };
    let Ok(state) = serde_json::from_str::<State>(&game.state) else { return unknown };
    let Sides { white, black } = &state.players;
    GameRow {
        // A flag falls after the last move.
        at: unknown.at.clone().filter(|at| at.main_plies() <= Some(state.notes.len())),
        white: white.name(owner),
        black: black.name(owner),
        result: state.result().text().into(),
        date: state.date.clone(),
        source: state.source,
        finished: state.ending.is_some(),
        rated: state.is_rated,
        title: format!("{} v {}", white.title(owner), black.title(owner)),
        state: state.summary(),
        fate: state.fate(),
        // It is the other player's game too.
        can_remove: !state.is_shared() || state.ending.is_some(),
        emblem: cast.emblem(if white.is_person() { black } else { white }),
        ..unknown
    }
}
