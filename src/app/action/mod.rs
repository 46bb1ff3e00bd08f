//! What a front end can ask of a [`Session`](super::Session).

mod focus;
mod reply;
mod setup;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[cfg(test)]
pub use self::focus::Cursor;
pub use self::{
    focus::{Actor, Client, Focus, Place},
    reply::Reply,
    setup::{Seat, Setup, Start},
};
use super::{Id, Preferences, ProfileId, Subject, import::Site, tournament::Entries};
use crate::{
    chess::{board::Color, pgn::Path},
    coach::{Exercise, library::Filter},
};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "do")]
pub enum Action {
    NewGame {
        setup: Setup,
    },
    /// What a text would start from, and the openings whose names it may be part of.
    FindStarts {
        text: String,
    },
    FindMoves {
        fen: String,
    },
    /// Says why a piece that was put down cannot go there.
    ExplainMove {
        fen: String,
        from: String,
        to: String,
    },
    /// A newcomer says how well they play.
    DeclareLevel {
        rating: u32,
    },
    /// `turn` is that of the view which the person saw, and `side` is the one that acts.
    Play {
        game: Id,
        turn: u32,
        side: Color,
        command: Command,
    },
    /// Takes the free side of a game that another device has begun.
    Join {
        game: Id,
    },
    /// A new game with the same players and start.
    Rematch {
        game: Id,
    },
    /// Reviews the game so far. One that has ended is reviewed unasked.
    Review {
        game: Id,
    },
    /// Works out what others would play in a position of a reviewed game.
    Insight {
        game: Id,
        path: Path,
    },
    /// A second try at the move that leads to `path`, or else at each mistake of a review.
    Retry {
        game: Id,
        path: Option<Path>,
    },
    /// Asks what the coach makes of some moves in a reviewed game. Unless they start with a
    /// number, they follow `plies` of its moves; or without those, the moves that were tried last.
    Try {
        game: Id,
        plies: Option<usize>,
        moves: String,
    },
    ExportGames {
        games: Vec<Id>,
    },
    RemoveGames {
        games: Vec<Id>,
    },

    NewTournament {
        entries: Entries,
    },
    /// Plays, watches or looks through one of a tournament's games.
    OpenPairing {
        tournament: Id,
        number: usize,
    },
    /// The characters play their games of this round unseen.
    PlayOutRound {
        tournament: Id,
        round: usize,
    },
    RemoveTournament {
        tournament: Id,
    },

    /// Adds the games of one of an upload's players to the library.
    Import {
        upload: Id,
        player: String,
    },
    /// Adds those of an account's games that are new.
    Download {
        site: Site,
        name: String,
    },
    ForgetAccount {
        site: Site,
        name: String,
    },
    PauseReviews {
        is_paused: bool,
    },
    /// The report that is in view, as one web page.
    ExportSelection {
        filter: Box<Filter>,
    },

    OpenStudy {
        source: StudySource,
    },
    /// `line` is as in a cursor.
    EditStudy {
        study: Id,
        line: String,
        command: StudyCommand,
    },
    RenameStudy {
        study: Id,
        name: String,
    },
    ExportStudy {
        study: Id,
    },
    RemoveStudy {
        study: Id,
    },

    Drill {
        drill: Id,
        turn: u32,
        command: DrillCommand,
    },
    Train {
        subject: Subject,
    },
    /// A game from the end of the repertoire's line that has just been drilled.
    PlayOn {
        drill: Id,
    },
    ChangeRepertoire {
        side: Color,
        change: RepertoireChange,
    },
    ExportRepertoire {
        side: Color,
    },
    /// Adds an upload's lines to the repertoire.
    ImportRepertoire {
        upload: Id,
        side: Color,
    },
    /// Keeps the games of one of an upload's players, or an account's, to look into and to prepare against.
    Scout {
        upload: Id,
        player: String,
    },
    ScoutAccount {
        site: Site,
        name: String,
    },
    /// `side` is the profile's.
    Prepare {
        against: Against,
        side: Color,
    },
    ExportPlan {
        job: Id,
    },
    Rehearse {
        job: Id,
    },
    /// Drills what is due, after looking for mistakes in the games that are new.
    Practise,
    /// With `board`, each diagram leads to that address, followed by its FEN.
    ExportReport {
        job: Id,
        board: Option<String>,
    },
    PractiseReport {
        job: Id,
    },

    /// Makes a personality of one of an upload's players.
    Learn {
        upload: Id,
        player: String,
    },
    Report {
        upload: Id,
        player: String,
    },
    /// Makes a personality from the profile's own games, or from an account's.
    CloneOwn,
    CloneAccount {
        site: Site,
        name: String,
    },
    /// Opens one of an upload's games, counted from 1, for review; from this player's side, if it has one.
    OpenUploaded {
        upload: Id,
        number: usize,
        player: String,
    },
    /// Starts a job again that was cut short.
    RestartJob {
        job: Id,
    },
    /// Cancels it, or discards its result.
    RemoveJob {
        job: Id,
    },

    RenameCharacter {
        character: String,
        name: String,
    },
    /// The face is given by its words.
    SetFace {
        character: String,
        face: String,
    },
    RemoveCharacter {
        character: String,
    },

    AddProfile {
        name: String,
    },
    RenameProfile {
        profile: ProfileId,
        name: String,
    },
    /// Removes its games, rating, reports and practice. Personalities stay.
    ResetProfile {
        profile: ProfileId,
    },
    RemoveProfile {
        profile: ProfileId,
    },
    /// All that it holds, as one file. Uploading that file restores it.
    BackUp {
        profile: ProfileId,
    },
    SetPreferences {
        preferences: Preferences,
    },
    DismissNotices,

    // The rest carry what a host has read from files, so no page can send them.
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    Upload {
        name: String,
        bytes: Arc<[u8]>,
    },
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    Start(Box<Start>),
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    Restore(Vec<u8>),
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    PractiseExercises(Vec<Exercise>),
}

#[derive(Clone, Eq, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "name")]
pub enum Command {
    /// In SAN or UCI notation.
    Move {
        text: String,
    },
    Undo,
    Redo,
    /// Gives the idea, and when asked again the move.
    Hint,
    Tutor {
        is_on: bool,
    },
    /// Shows which pieces can be taken.
    Aid {
        is_on: bool,
    },
    /// Claims a draw, accepts the other side's offer, or else offers one.
    Draw,
    DeclineDraw,
    Resign,
}

#[derive(Clone, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "name")]
pub enum DrillCommand {
    Move {
        text: String,
    },
    Hint,
    /// Shows the solution, or goes on to the next exercise.
    Next,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum StudySource {
    /// A game has one study, to which this line is added.
    Game {
        id: Id,
        line: String,
    },
    /// The exercise at hand, once it is over.
    Drill {
        id: Id,
    },
    /// All of a repertoire or of a plan, at the end of this line.
    Repertoire {
        side: Color,
        line: String,
    },
    Plan {
        job: Id,
        line: String,
    },
    /// PGN, a FEN or an opening's name; or nothing.
    Text {
        text: String,
    },
}

/// Lines are moves from the usual start.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "name")]
pub enum RepertoireChange {
    Add {
        line: String,
    },
    /// Its last move, and all that follows.
    Remove {
        line: String,
    },
    /// What the profile's own games repeat, as its page has just found it.
    AddPlayed,
    AddPlan {
        job: Id,
    },
    Clear,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Against {
    /// Of the profile's own rating.
    People,
    /// By a card's id.
    Character { id: String },
    /// The player whose games this job has kept.
    Scouted { job: Id },
}

/// Each acts at the end of a line. Given twice, all but `Promote` do no more than once.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "name")]
pub enum StudyCommand {
    /// In SAN or UCI notation.
    Add {
        moves: String,
    },
    Comment {
        text: String,
    },
    /// By one step.
    Promote,
    MakeMainLine,
    /// The last move, and all that follows it.
    Remove,
}
