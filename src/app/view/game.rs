//! What is shown of a game.

use serde::{Deserialize, Serialize};

use super::{Crowns, Fate};
use crate::{
    app::{Id, Sides},
    chess::{
        board::{Color, Move, Position},
        pgn::Path,
    },
};

/// Where a move's piece starts and ends.
pub type Squares = [String; 2];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameView {
    pub id: Id,
    /// Each command names the one that it saw. It changes with the position and with offers.
    pub turn: u32,
    pub players: Sides<PlayerView>,
    /// The side that starts at the bottom of the board.
    pub near: Color,
    /// The side whose commands these are: the one to move, if two people play.
    pub actor: Option<Color>,
    /// Those that this client acts for.
    pub own_sides: Vec<Color>,
    /// The start, the position after each move that stands, and then those of the variations and
    /// of the coach's lines.
    pub nodes: Vec<Node>,
    /// The moves that stand. So `nodes[plies]` is the game's position.
    pub plies: usize,
    /// Empty unless a person may move.
    pub legal_moves: Vec<LegalMove>,
    /// While a character thinks, the person's moves that one of its replies would allow.
    pub premoves: Vec<Squares>,
    /// Such as `White: You. Black: Tal (2500).`
    pub pairing: String,
    /// Such as `Your move`, or the verdict.
    pub status: String,
    /// Such as `1-0: Tal wins by checkmate.`
    pub verdict: Option<String>,
    /// `None` until it has a result, which an aborted game never has.
    pub outcome: Option<OutcomeView>,
    /// Such as `Caro-Kann Defense (B10)`.
    pub opening: Option<String>,
    /// What there is to say on this turn: a hint, a warning, an offer or a claim. It may be empty.
    pub message: String,
    pub hint: Option<Squares>,
    /// The move that the tutor has held back.
    pub warned: Option<LegalMove>,
    /// The side whose offer waits for a person's answer.
    pub draw_offer: Option<Color>,
    pub is_over: bool,
    pub is_rated: bool,
    /// Whether a move has been made since the start that was set.
    pub has_begun: bool,
    pub has_tutor: bool,
    pub has_aid: bool,
    /// While that is on, and a person may move.
    pub aid: Option<AidView>,
    pub tournament: Option<Id>,
    /// Whether there may be hints, the tutor, a review before the end, and taking back.
    pub allows_help: bool,
    pub can_join: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_rematch: bool,
    /// The sides for which resigning would only abort the game.
    pub would_abort: Sides<bool>,
    /// What the game has done to the profile's rating.
    pub standing: Option<String>,
    pub is_reviewing: bool,
    pub review: Option<ReviewView>,
    /// The latest that were asked for.
    pub insights: Vec<InsightView>,
    /// The moves that were tried last.
    #[serde(skip)]
    pub trial: Option<Box<TrialView>>,
}

/// Moves that are tried in a review, and are no part of the game.
#[derive(Clone, Debug, PartialEq)]
pub struct TrialView {
    /// The game's half-moves before them.
    pub plies: usize,
    /// Such as `12. Nf3 Nc6`.
    pub line: String,
    pub picture: Picture,
    /// What the coach makes of the last of them, in a few paragraphs; none until it is there.
    pub notes: Vec<String>,
}

/// A game's result, in parts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutcomeView {
    /// Such as `You win`.
    pub headline: String,
    /// Such as `by checkmate`. It may be empty.
    pub how: String,
    pub winner: Option<Color>,
    /// For a client that has played one side.
    pub fate: Option<Fate>,
    /// The profile's rating before and after, if the game was rated.
    pub ratings: Option<[u32; 2]>,
    pub crowns: Option<Crowns>,
}

/// The squares of the pieces that can be taken: the mover's own, and the opponent's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AidView {
    pub at_risk: Vec<String>,
    pub to_take: Vec<String>,
    /// The same in words. It may be empty.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerView {
    pub name: String,
    /// The name, with a character's strength.
    pub title: String,
    /// A built-in character's id, the words of another's face, or `person`.
    pub emblem: String,
    pub is_person: bool,
    pub is_to_move: bool,
}

#[derive(Clone, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockView {
    /// Such as `4:59`.
    pub face: String,
    pub is_low: bool,
}

/// A position of a game's tree, with the move that leads to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameNode"))]
pub struct Node {
    pub path: Path,
    /// The move's number, such as `3...`. At the start it is empty, as is `san`.
    pub label: String,
    pub san: String,
    pub uci: String,
    pub picture: Picture,
    /// What a file says.
    pub comments: Vec<String>,
    /// What was said on this move.
    pub remarks: Vec<Remark>,
    /// What each side has lately said, which stays up for a few moves.
    pub speech: Sides<Option<String>>,
    pub moods: Sides<Mood>,
    pub verdict: Option<Verdict>,
    /// These are places in `nodes`.
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// The first move of each line that could have been played instead.
    pub variations: Vec<usize>,
    /// In one of the coach's lines, the move of the game that it is about.
    pub explains: Option<usize>,
    /// Both go round at the ends of the game.
    pub previous_mistake: Option<usize>,
    pub next_mistake: Option<usize>,
}

/// The look on a character's face.
#[derive(Clone, Copy, Default, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    #[default]
    Calm,
    Pleased,
    Worried,
    Surprised,
    Beaten,
}

#[derive(Clone, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    pub speaker: Color,
    pub text: String,
}

/// A position, for a front end that knows no rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    pub fen: String,
    pub turn: Color,
    /// The move that led here.
    pub last: Option<Squares>,
    /// The square of a king that is in check.
    pub check: Option<String>,
    /// The pieces that each side has taken, as their letters in FEN, the dearest first.
    pub captured: Sides<String>,
    /// In pawns; 0 for a side that has no more material than the other.
    pub lead: Sides<i32>,
    #[serde(skip)]
    pub position: Position,
    #[serde(skip)]
    pub last_move: Option<Move>,
}

/// One way to make a legal move by pointing. Castling has two.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LegalMove {
    pub from: String,
    pub to: String,
    pub uci: String,
    pub is_promotion: bool,
    pub is_castle: bool,
}

/// What a review says of a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    /// `??`, `?`, `?!`, `!`, `!!` or nothing.
    pub mark: String,
    pub is_error: bool,
    /// For White, after the move.
    pub score: String,
    /// Such as `18. Qh3??  6.70 to -1.36 for White`.
    pub headline: String,
    pub reason: Option<String>,
    /// How many people would do the same, and how many better.
    pub people: Option<String>,
    /// For an error, the line that was better, and the one that punishes it.
    pub better: Option<CoachLine>,
    pub refutation: Option<CoachLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CoachLine {
    /// Such as `18. Nf3 Qd7`.
    pub text: String,
    /// The place of its first move in `nodes`.
    pub first: usize,
    /// That move, if its piece is on the board after the game's.
    pub arrow: Option<Squares>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewView {
    /// White's winning chance at each position of the game, in percent.
    pub chances: Vec<f32>,
    pub sides: Sides<SideReview>,
    /// How the game was decided.
    pub story: String,
    /// Each side's key moments, as places in `nodes`.
    pub moments: Sides<Vec<usize>>,
    /// The number that Retry would pose.
    pub mistakes: usize,
    /// The review in a few paragraphs.
    pub recap: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideReview {
    /// In percent, if the side has moved.
    pub accuracy: Option<f64>,
    /// The one that its moves suggest, such as `1450 (1150 to 1750)`.
    pub rating: Option<String>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

/// What others would play in a position.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InsightView {
    pub path: Path,
    pub rating: u32,
    pub moves: Vec<InsightMove>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InsightMove {
    pub san: String,
    /// Of people of the rating, such as `40%` or `few`.
    pub share: String,
    /// The names of those who would play it.
    pub celebrities: Vec<String>,
}

/// Something that has just happened in a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameEvent"))]
pub struct Event {
    pub kind: EventKind,
    /// The side that has moved, spoken, offered or resigned.
    pub side: Option<Color>,
    /// In words. Those of a review have several lines.
    pub text: String,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Move,
    Capture,
    /// A move that gives check or mate.
    Check,
    Remark,
    /// Moves were taken back, or played again.
    Stepped,
    Hint,
    /// The tutor has held a move back.
    Warning,
    /// It waits for a person's answer.
    DrawOffered,
    /// An answer to an offer, a claim, a resignation, or a change to the tutor.
    Note,
    /// With the verdict.
    Ended,
    Reviewed,
    /// With what the coach makes of moves that were tried.
    Tried,
}
