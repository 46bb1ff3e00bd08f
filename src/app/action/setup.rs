//! How a new game is asked for.

use serde::Deserialize;

use crate::{
    app::{Player, Sides, TimeControl},
    chess::{
        board::{Color, Handicap},
        pgn::Record,
    },
};

/// A new game, as a form asks for it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    pub players: Sides<Seat>,
    /// Whether chance decides which of the two has White.
    pub draws_lots: bool,
    /// As minutes and seconds, such as `5+3`; or empty.
    pub clock: String,
    /// An opening's name, moves or a FEN; or empty.
    pub start: String,
    /// Whether chance picks one of Chess960's positions in place of an empty start.
    #[serde(default)]
    pub is_chess960: bool,
    /// What a character gives to the profile, in place of any other start.
    #[serde(default)]
    pub handicap: Option<Handicap>,
    pub has_tutor: bool,
    #[serde(default)]
    pub has_aid: bool,
    /// Otherwise characters play on until they are mated.
    pub characters_resign: bool,
}

impl Setup {
    /// The profile has this side, or else draws lots.
    pub(in crate::app) fn against(opponent: Seat, side: Option<Color>) -> Self {
        let players = Sides { white: Seat::You, black: opponent };
        Self {
            players: if side == Some(Color::Black) { players.swapped() } else { players },
            draws_lots: side.is_none(),
            clock: String::new(),
            start: String::new(),
            is_chess960: false,
            handicap: None,
            has_tutor: false,
            has_aid: false,
            characters_resign: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Seat {
    You,
    /// An empty name gives that of the colour.
    Guest {
        name: String,
    },
    /// Whoever joins from another device. The other seat must be `You`.
    Remote,
    /// By a card's id. Without a rating it plays at full strength.
    Character {
        id: String,
        rating: Option<u32>,
    },
}

/// A game as the command line asks for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The position and the moves to go on from.
    pub record: Record,
    /// Then all that the record holds is kept, and any move of it can be taken back.
    pub is_from_file: bool,
    /// Where they are given, even a game that was resigned is played on. Otherwise a saved game
    /// has its own, a finished one is only looked through, and any other is played against `Neutral`.
    pub players: Option<Sides<Player>>,
    /// The file's folder, where a personality that it names may lie.
    pub folder: Option<String>,
    pub clock: Option<TimeControl>,
    pub has_tutor: bool,
    pub characters_resign: bool,
}
