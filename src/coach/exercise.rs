//! A position to solve, and its forms as PGN and for serde.

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Effort,
    puzzles::PuzzleTheme,
    reasons::{Frame, Reason, Voice},
    tactics::{is_far_fetched, is_supported, leading_theme},
};
use crate::{
    chess::{
        board::{Move, Position},
        game::{Game, MoveError, move_label, parse_move, san},
        pgn::{Record, Tags, Variation},
        text::excerpt,
    },
    engine::{
        eval::winning_chance,
        search::Limits,
        tactics::{Combination, Theme},
    },
};

/// In points of winning chance: a threat is one that costs this much if it is ignored.
const REAL_THREAT: f32 = 8.5;
const PLAYED_TAG: &str = "Played";
/// The position before the opponent's last move, and that move.
const PREVIOUS_TAGS: [&str; 2] = ["PreviousFEN", "PreviousMove"];
const RATING_TAG: &str = "PuzzleRating";
const THEMES_TAG: &str = "PuzzleThemes";
const ANSWERS_TAG: [&str; 2] = ["Answers", "several"];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(into = "StoredExercise", try_from = "StoredExercise")]
pub struct Exercise {
    /// The solver is to move at its end. Its last move, if it has any, led to the exercise.
    pub game: Game,
    pub chess960: bool,
    /// The solver's moves and the replies. It starts and ends with the solver's.
    pub solution: Vec<Move>,
    /// What was played in the game.
    pub played: Option<Move>,
    /// Where it comes from, safe to show. It may be empty.
    pub source: String,
    pub kind: ExerciseKind,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ExerciseKind {
    #[default]
    Plain,
    /// A mistake to be avoided, where no one move is far better than all others.
    SeveralAnswers,
    /// The rating is on the scale of Lichess's puzzles.
    Puzzle { rating: u32, themes: Vec<PuzzleTheme> },
    /// A line of a repertoire, in which no other move will do. Beside it stand the repertoire's
    /// other choices, each with its place in the solution and in UCI notation.
    Line { alternatives: Vec<(usize, String)> },
}

impl ExerciseKind {
    fn of(tags: &Tags) -> Self {
        let rating = tags.get(RATING_TAG).and_then(|text| text.parse().ok());
        let themes = PuzzleTheme::among(tags.get(THEMES_TAG).unwrap_or_default());
        match rating.filter(|rating| (1..=4000).contains(rating)) {
            Some(rating) => Self::Puzzle { rating, themes },
            None if tags.get(ANSWERS_TAG[0]) == Some(ANSWERS_TAG[1]) => Self::SeveralAnswers,
            None => Self::Plain,
        }
    }

    pub fn tag(&self, tags: &mut Tags) {
        match self {
            Self::Plain | Self::Line { .. } => {}
            Self::SeveralAnswers => tags.set(ANSWERS_TAG[0], ANSWERS_TAG[1]),
            Self::Puzzle { rating, themes } => {
                tags.set(RATING_TAG, rating);
                tags.set(THEMES_TAG, PuzzleTheme::join(themes, " "));
            }
        }
    }
}

/// Its moves are in UCI notation.
#[derive(Deserialize, Serialize)]
struct StoredExercise {
    game: Game,
    chess960: bool,
    solution: Vec<String>,
    played: Option<String>,
    source: String,
    #[serde(default)]
    kind: ExerciseKind,
}

impl From<Exercise> for StoredExercise {
    fn from(Exercise { game, chess960, solution, played, source, kind }: Exercise) -> Self {
        let solution = solution.iter().map(|mv| mv.uci(true)).collect();
        Self { game, chess960, solution, played: played.map(|mv| mv.uci(true)), source, kind }
    }
}

impl TryFrom<StoredExercise> for Exercise {
    type Error = MoveError;

    fn try_from(stored: StoredExercise) -> Result<Self, MoveError> {
        let StoredExercise { game, chess960, solution, played, source, kind } = stored;
        let mut later = game.clone();
        let solution = solution.iter().map(|text| later.play(text)).collect::<Result<_, _>>()?;
        let played = played.map(|text| parse_move(game.position(), &text)).transpose()?;
        Ok(Self { game, chess960, solution, played, source, kind })
    }
}

impl Exercise {
    pub(super) fn new(game: Game, solution: Vec<Move>, kind: ExerciseKind) -> Self {
        let chess960 = game.position().needs_chess960();
        Self { game, chess960, solution, played: None, source: String::new(), kind }
    }

    /// A game whose start has the solver to move, and whose main line is the solution.
    pub fn read(record: &Record) -> Result<Self, &'static str> {
        let mut solution: Vec<Move> =
            record.line.moves.iter().map(|annotated| annotated.mv).collect();
        if record.tags.get("FEN").is_none() {
            return Err("it has no FEN tag, so it is a game and no exercise");
        } else if solution.is_empty() {
            return Err("it has no solution");
        }
        if solution.len().is_multiple_of(2) {
            solution.pop();
        }
        let played =
            record.tags.get(PLAYED_TAG).and_then(|text| parse_move(&record.start, text).ok());
        let source =
            excerpt(record.tags.get("Event").filter(|&event| event != "?").unwrap_or_default());
        Ok(Self {
            game: lead_in(record).unwrap_or_else(|| Game::new(record.start.clone())),
            chess960: record.chess960,
            solution,
            played,
            source,
            kind: ExerciseKind::of(&record.tags),
        })
    }

    pub fn record(&self) -> Record {
        let mut record = Record::of(&Game::new(self.position().clone()));
        record.chess960 |= self.chess960;
        record.line = Variation::of(&self.solution);
        // The standard start would otherwise go unwritten.
        record.tags.set("SetUp", 1);
        record.tags.set("FEN", self.position());
        if !self.source.is_empty() {
            record.tags.set("Event", &self.source);
        }
        record.tags.set_or_remove(PLAYED_TAG, self.played.map(|mv| san(self.position(), mv)));
        self.kind.tag(&mut record.tags);
        if let Some((before, mv)) = self.game.recent_move(0) {
            record.tags.set(PREVIOUS_TAGS[0], before);
            record.tags.set(PREVIOUS_TAGS[1], san(before, mv));
        }
        record
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// A puzzle's rating and themes.
    pub fn rated(&self) -> Option<(u32, &[PuzzleTheme])> {
        match &self.kind {
            ExerciseKind::Puzzle { rating, themes } => Some((*rating, themes)),
            _ => None,
        }
    }

    pub fn is_line(&self) -> bool {
        matches!(self.kind, ExerciseKind::Line { .. })
    }

    /// What the solver is asked.
    pub fn task(&self) -> String {
        let (position, side) = (self.position(), self.position().turn());
        let told = |before: &Position, mv: Move| {
            format!("{} played {} {}", before.turn(), move_label(before), san(before, mv))
        };
        let aim = if self.is_line() { "Play your repertoire." } else { "Find the best move." };
        match (self.played, self.game.recent_move(0)) {
            (Some(mv), _) => format!("{} here. Find a better move.", told(position, mv)),
            (_, Some((before, mv))) => format!("{}. {side} to move. {aim}", told(before, mv)),
            _ => format!("{side} to move. {aim}"),
        }
    }
}

/// The opponent's last move, if the tags give one that leads to the start.
fn lead_in(record: &Record) -> Option<Game> {
    let [fen, mv] = PREVIOUS_TAGS.map(|tag| record.tags.get(tag));
    let mut game = Game::new(Position::from_fen(fen?, record.chess960).ok()?);
    game.play(mv?).ok()?;
    (*game.position() == record.start).then_some(game)
}

/// The line that starts with this move, if it wins something.
pub(super) fn combination(game: &Game, mv: Move, analyst: &mut Analyst) -> Option<Combination> {
    let line = analyst.best(game, &Limits { moves: vec![mv], ..Effort::default().check });
    let found = Combination::of(game.positions(), &line.moves, line.score)?;
    (found.mate.is_some() || is_supported(&found, line.score) && !is_far_fetched(&found))
        .then_some(found)
}

/// The thought behind a move, without the move.
pub fn idea(game: &Game, mv: Move, analyst: &mut Analyst) -> String {
    let position = game.position();
    if let Some(line) = combination(game, mv, analyst)
        && (line.mate.is_some() || !line.findings.is_empty() || position.is_noisy(mv))
    {
        return match (line.mate, leading_theme(&line)) {
            (Some(1), _) => "You can mate at once.".into(),
            (Some(moves), _) => format!("There is a mate in {moves}."),
            (_, Some(Theme::HangingPiece)) => "Look for a piece that is undefended.".into(),
            (_, Some(Theme::TrappedPiece)) => "Look for a piece that is short of squares.".into(),
            (_, Some(Theme::Promotion)) => "Think about promoting a pawn.".into(),
            (_, Some(theme)) => format!("Look for a {}.", theme.name()),
            (_, None) => "Look at the captures: you can win material.".into(),
        };
    }
    if !position.in_check() {
        let threat = analyst.reply(game, Move::NONE, &Effort::default().check);
        let answered = analyst.reply(game, mv, &Effort::default().scan);
        let is_real =
            winning_chance(threat.score.0) - winning_chance(answered.score.0) >= REAL_THREAT;
        if let Some(line) =
            Combination::of(&[position.after(Move::NONE)], &threat.moves, threat.score)
            && is_real
            && (line.mate.is_some() || !is_far_fetched(&line))
            && line.payoff <= 4
        {
            return Reason::of_combination(&line, None).sentence(Frame::Threatens, Voice::Plain);
        }
    }
    piece_hint(position, mv)
}

pub(super) fn piece_hint(position: &Position, mv: Move) -> String {
    match position.mover(mv).role() {
        _ if mv.is_castle() => "Think about your king's safety.".into(),
        role => format!("Look for a {} move.", role.name()),
    }
}
