//! Why an action changed nothing. Each is a sentence for the person.

use super::{
    StoreError,
    cast::MAX_OWN,
    profile::{MAX_NAME_CHARS, MAX_PROFILES},
    study::{MAX_COMMENT_CHARS, MAX_MOVES},
    tournament::FEWEST_ENTRANTS,
};
use crate::chess::{
    board::{FenError, Move, Position},
    game::{MoveError, parse_move, why_illegal},
    pgn::MAX_NESTING,
};
use crate::coach::repertoire::RepertoireError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("Things had moved on, so nothing was done.")]
    Stale,
    #[error("The game is over.")]
    GameOver,
    #[error("It is {name}'s move.")]
    OutOfTurn { name: String },
    #[error("You are only watching this game.")]
    Watching,
    #[error("That side is not yours to play.")]
    WrongSide,
    #[error("Nobody has joined the game yet.")]
    NoOpponent,
    #[error("Someone else has joined that game, or it has ended.")]
    SeatTaken,
    #[error("In a game between two devices there is no help, and no move is taken back.")]
    NoHelp,
    #[error("To play between two devices, start Understudy with 'understudy web --lan'.")]
    NotShared,
    #[error("That can be done only on the computer that runs Understudy.")]
    OnlyLocal,
    #[error("There is no move of yours to undo.")]
    NothingToUndo,
    #[error("There is no move to redo.")]
    NothingToRedo,
    #[error("The tutor is looking at your move.")]
    TutorBusy,
    #[error("Your offer of a draw still stands.")]
    AlreadyOffered,
    #[error("No draw has been offered.")]
    NoOffer,
    #[error("There is no move to review.")]
    NothingToReview,
    #[error("The review is not ready yet.")]
    NotReviewed,
    #[error("The review has found no mistake to retry.")]
    NothingToRetry,
    #[error("{text} is illegal: {reason}.")]
    Illegal { text: String, reason: String },
    #[error("{0}.")]
    Unreadable(MoveError),

    #[error("That FEN cannot be used: {0}.")]
    BadFen(FenError),
    /// With the sentence.
    #[error("{0}")]
    BadOpening(String),
    #[error("A clock is minutes+seconds such as 5+3, each up to a day.")]
    BadClock,
    #[error("These settings are too long to keep.")]
    LongPreferences,
    #[error("It is saved in format {0}, and this version of Understudy reads format 1.")]
    NewerGame(String),
    #[error("There is no game '{0}'. It may have been removed.")]
    NoGame(String),
    #[error("That game belongs to another profile, called {0}.")]
    OthersGame(String),
    #[error("That is no longer there. It may have been removed.")]
    Gone,
    #[error("Four long jobs are under way, which is the limit. Wait for one, or cancel it.")]
    TooManyJobs,
    /// With the cause.
    #[error("That game cannot be read: {0}.")]
    DamagedGame(String),
    #[error("Give the name of one of the file's players.")]
    NoPlayer,
    #[error("There is no such game of yours. Finish one here, or import some.")]
    NoGames,
    #[error("'{name}' cannot be a name on {site}, which has only letters, digits, _ and -.")]
    BadAccount { name: String, site: &'static str },
    #[error("'{text}' is no {what}: give {choices}.")]
    BadFilter { text: String, what: &'static str, choices: &'static str },

    #[error("Finish this exercise first, or ask for its solution.")]
    ExerciseOpen,
    /// With the sentence.
    #[error("{0}")]
    Training(String),
    #[error("{0}")]
    NoTheme(String),
    #[error("'{name}' is not one endgame: choose from {known}.")]
    NoEndgame { name: String, known: String },
    /// With the cause.
    #[error("That PGN cannot be read: {0}.")]
    BadPgn(String),
    #[error(
        "A study may have {MAX_MOVES} half-moves and 1 MB of text, with variations {MAX_NESTING} deep."
    )]
    StudyFull,
    #[error("A comment may have {MAX_COMMENT_CHARS} characters.")]
    LongComment,
    #[error("A link cannot be opened here. Paste the game's PGN, or the position's FEN.")]
    Link,
    #[error("The main line cannot hold a null move.")]
    NullMove,
    #[error("The game has not reached move {0}.")]
    NoSuchMove(String),
    #[error("Give the moves to try, as in 12. Nf3 Nc6.")]
    NothingToTry,

    #[error("A {0} needs from {FEWEST_ENTRANTS} to {1} players, each entered once.")]
    BadField(&'static str, usize),
    #[error("That game is for {0} to play. Change to that profile first.")]
    OthersPairing(String),
    #[error("Only {0}, who began this tournament, can remove it.")]
    OthersTournament(String),
    #[error("That game is being played out. Its result comes in a moment.")]
    PlayingOut,

    #[error("That opponent is no longer there.")]
    NoCharacter,
    #[error("Only a personality of your own can be changed.")]
    BuiltIn,
    #[error("You have {MAX_OWN} personalities of your own, which is the limit. Remove one first.")]
    CastFull,
    /// With the cause.
    #[error("The personality's file cannot be changed: {0}.")]
    PersonalityFile(String),

    #[error("A name needs 1 to {MAX_NAME_CHARS} characters, all of them printable.")]
    BadName,
    #[error("There is a profile called {0} already.")]
    NameTaken(String),
    #[error("There is no profile '{name}': choose from {known}.")]
    NoProfile { name: String, known: String },
    #[error("There are {MAX_PROFILES} profiles, which is the limit.")]
    TooManyProfiles,
    #[error("The only profile cannot be removed. Reset it instead.")]
    LastProfile,

    #[error("That file is no backup of a profile.")]
    NoBackup,
    /// With the cause.
    #[error("That backup is damaged or cut off: {0}.")]
    BadBackup(String),
    #[error("That backup needs a newer version of Understudy.")]
    NewerBackup,
    #[error("Understudy does not understand this page. Reload it.")]
    UnknownMessage,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<RepertoireError> for Refusal {
    fn from(error: RepertoireError) -> Self {
        Self::Training(sentence(error))
    }
}

/// The move that a person means by SAN or UCI notation.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    parse_move(position, text).map_err(|error| match (error, why_illegal(position, text)) {
        (MoveError::Illegal(text), Some(reason)) => Refusal::Illegal { text, reason },
        (error, _) => Refusal::Unreadable(error),
    })
}

/// Why the piece on one square cannot go to another, as a sentence.
pub(super) fn why_not(position: &Position, from: &str, to: &str) -> Option<String> {
    let text = format!("{from}{to}");
    why_illegal(position, &text).filter(|_| parse_move(position, &text).is_err()).map(sentence)
}

/// A message of the command line's, as a sentence.
pub(super) fn sentence(problem: impl ToString) -> String {
    let problem = problem.to_string();
    let mut letters = problem.trim_end_matches('.').chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let stop = if problem.ends_with('?') { "" } else { "." };
    format!("{first}{}{stop}", letters.as_str())
}
