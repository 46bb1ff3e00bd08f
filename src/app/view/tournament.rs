//! What is shown of tournaments, and the leaderboard.

use serde::Serialize;

use crate::app::{Id, ProfileId};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentsView {
    /// The profile's, the unfinished and then the latest first.
    pub rows: Vec<TournamentRow>,
    /// The profiles among the cast, the strongest first. Those with no rating come last.
    pub leaders: Vec<Leader>,
    /// The usual time controls.
    pub clocks: Vec<String>,
    /// The most players of a knockout, and of a round robin.
    pub most_entrants: [usize; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentRow {
    pub id: Id,
    /// Such as `Knockout of 8 players`.
    pub title: String,
    pub date: String,
    /// Such as `Semi-finals. You play Tal, as White.`
    pub status: String,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leader {
    /// A profile with no rating has none.
    pub place: Option<usize>,
    pub entrant: EntrantView,
    /// One of these two is given.
    pub profile: Option<ProfileId>,
    pub character: Option<String>,
    /// A profile's, or those that the profile in use has won from this character.
    pub crowns: usize,
    /// The tournaments that it has won.
    pub titles: usize,
    /// Whether a new tournament's form starts with it entered.
    pub is_near: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntrantView {
    pub name: String,
    pub emblem: String,
    /// Such as `1200`; empty if it is not known.
    pub rating: String,
    pub is_you: bool,
}

/// Players are places in `entrants`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentView {
    pub row: TournamentRow,
    pub rules: String,
    pub entrants: Vec<EntrantView>,
    pub rounds: Vec<RoundView>,
    /// The place in `rounds` of the one that is being played.
    pub round: Option<usize>,
    pub winners: Vec<usize>,
    /// One of these two is empty.
    pub bracket: Vec<BracketRound>,
    pub table: Vec<TableRow>,
    /// Whether characters have games of this round left to play.
    pub can_play_out: bool,
    pub is_playing_out: bool,
    pub can_remove: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundView {
    pub title: String,
    pub games: Vec<PairingView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PairingView {
    pub number: usize,
    /// White and Black.
    pub players: [usize; 2],
    /// Such as `1–0`.
    pub result: Option<String>,
    pub offer: Offer,
}

/// What can be done with a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Offer {
    Play,
    Resume,
    Watch,
    LookThrough,
    PlayingOut,
    /// It is another profile's to play.
    Switch {
        profile: ProfileId,
        name: String,
    },
    /// Its round has not come.
    Wait,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BracketRound {
    pub title: String,
    pub ties: Vec<TieView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TieView {
    pub players: [Option<usize>; 2],
    /// Empty until they have played.
    pub scores: [String; 2],
    pub winner: Option<usize>,
    pub is_bye: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableRow {
    pub place: usize,
    pub entrant: usize,
    /// Such as `+2 =1 −0`.
    pub record: String,
    pub points: String,
}
