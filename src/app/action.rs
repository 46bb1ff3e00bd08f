//! What a front end can ask of a [`Session`](super::Session).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Id, Player, Preferences, ProfileId, Sides, Subject, TimeControl,
    import::Site,
    tournament::Entries,
    view::{LegalMove, StartsView},
};
use crate::{
    chess::{
        board::{Color, Handicap},
        pgn::{Path, Record},
    },
    coach::{Exercise, library::Filter},
};

/// One tab, or one terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Client(pub u32);

/// A profile at a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Actor {
    pub device: u32,
    pub profile: ProfileId,
}

impl Actor {
    /// The one that runs the program. Those that join it count from 1.
    pub const THIS_DEVICE: u32 = 0;

    pub fn is_local(self) -> bool {
        self.device == Self::THIS_DEVICE
    }
}

/// What a client shows.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Focus {
    /// Without one, the profile that the program was started with.
    pub profile: Option<ProfileId>,
    pub place: Place,
    /// A game runs only while its board can be seen.
    pub is_visible: bool,
    /// In a study.
    #[serde(default)]
    pub cursor: Cursor,
}

impl Focus {
    pub fn new(profile: Option<ProfileId>, place: Place, is_visible: bool) -> Self {
        Self { profile, place, is_visible, cursor: Cursor::default() }
    }
}

/// The position of a study that a client looks at, and whose odds it wants there.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cursor {
    /// The moves from the start, in UCI notation with spaces between. Without them, those that
    /// were last worked on.
    pub line: Option<String>,
    /// Without one, the profile's.
    pub rating: Option<u32>,
    /// By a card's id. Without one, people at large.
    pub character: Option<String>,
    /// Whose games the opening tree shows, by an id of the study's `trees`.
    #[serde(default)]
    pub tree: Option<String>,
}

/// An address within the application.
#[derive(Clone, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "at")]
pub enum Place {
    Home,
    Cast,
    Game {
        id: Id,
    },
    /// The first page is 1.
    Games {
        page: usize,
        filter: Box<Filter>,
    },
    Report {
        filter: Box<Filter>,
    },
    Studies,
    Study {
        id: Id,
    },
    Train,
    Repertoire {
        side: Color,
    },
    Progress,
    Tournaments,
    Tournament {
        id: Id,
    },
    Drill {
        id: Id,
    },
    Job {
        id: Id,
    },
}

impl Place {
    /// A page of the whole list.
    pub fn games(page: usize) -> Self {
        Self::Games { page, filter: Box::default() }
    }
}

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
    pub(super) fn against(opponent: Seat, side: Option<Color>) -> Self {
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

/// What came of an action, beyond the change in the views.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Reply {
    Done,
    /// What was asked for is there.
    Go {
        place: Place,
    },
    Pgn {
        text: String,
    },
    /// A sentence, such as why there is nothing to practise.
    Text {
        text: String,
    },
    Html {
        text: String,
    },
    /// With a name for its file.
    Backup {
        name: String,
        text: String,
    },
    Restored {
        profile: ProfileId,
        text: String,
    },
    ProfileAdded {
        profile: ProfileId,
    },
    Starts(Box<StartsView>),
    Moves {
        moves: Vec<LegalMove>,
    },
    /// Where to look now, as in a cursor.
    Study {
        id: Id,
        line: String,
    },
}
