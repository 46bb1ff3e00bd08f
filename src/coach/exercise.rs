//! A position to solve: made from a mistake, or read from PGN.

use serde::{Deserialize, Serialize};

use super::{
    Analyst, Effort, Review,
    reasons::{Frame, Reason, Voice},
    tactics::{is_far_fetched, is_supported, leading_theme},
};
use crate::{
    chess::{
        board::{Move, Position},
        game::{Game, MoveError, move_label, parse_move, san},
        pgn::{Record, Variation},
        text::excerpt,
    },
    engine::{
        eval::winning_chance,
        search::{Limits, Line},
        tactics::{Combination, Judgement, Theme},
    },
};

/// A puzzle's move is better than any other by this many points of winning chance.
const CLEAR_MARGIN: f32 = 17.0;
/// The solver must not stay lost.
const LEAST_CHANCE: f32 = 35.0;
const PUZZLE_NODES: u64 = 150_000;
const LONGEST_SOLUTION: usize = 5;
const PLAYED_TAG: &str = "Played";

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(into = "StoredExercise", try_from = "StoredExercise")]
pub struct Exercise {
    /// The solver is to move at its end.
    pub game: Game,
    pub chess960: bool,
    /// The solver's moves and the replies. It starts and ends with the solver's.
    pub solution: Vec<Move>,
    /// What was played in the game.
    pub played: Option<Move>,
    /// Where it comes from, safe to show. It may be empty.
    pub source: String,
}

/// Its moves are in UCI notation.
#[derive(Deserialize, Serialize)]
struct StoredExercise {
    game: Game,
    chess960: bool,
    solution: Vec<String>,
    played: Option<String>,
    source: String,
}

impl From<Exercise> for StoredExercise {
    fn from(Exercise { game, chess960, solution, played, source }: Exercise) -> Self {
        let solution = solution.iter().map(|mv| mv.uci(true)).collect();
        Self { game, chess960, solution, played: played.map(|mv| mv.uci(true)), source }
    }
}

impl TryFrom<StoredExercise> for Exercise {
    type Error = MoveError;

    fn try_from(stored: StoredExercise) -> Result<Self, MoveError> {
        let StoredExercise { game, chess960, solution, played, source } = stored;
        let mut later = game.clone();
        let solution = solution.iter().map(|text| later.play(text)).collect::<Result<_, _>>()?;
        let played = played.map(|text| parse_move(game.position(), &text)).transpose()?;
        Ok(Self { game, chess960, solution, played, source })
    }
}

impl Exercise {
    /// A second try at one move of a reviewed game.
    pub fn retry(review: &Review, ply: usize, chess960: bool) -> Option<Self> {
        let (one, mut game) = (review.moves.get(ply)?, review.game.clone());
        game.go_to(ply);
        let solution = vec![*one.best.first()?];
        Some(Self { game, chess960, solution, played: Some(one.mv), source: String::new() })
    }

    /// A mistake or blunder, if one move is clearly best and leaves the solver a game.
    pub fn puzzle(review: &Review, ply: usize, analyst: &mut Analyst) -> Option<Self> {
        let one = &review.moves[ply];
        if one.judgement < Some(Judgement::Mistake) || one.chances()[0] < LEAST_CHANCE {
            return None;
        }
        // A puzzle is read without its history, so it is judged without.
        let (game, effort) = (Game::new(one.before.clone()), Effort::brisk());
        let second = analyst.best_except(&game, *one.best.first()?, &effort.scan)?;
        if one.chances()[0] - winning_chance(second.score.0) < CLEAR_MARGIN / 2.0 {
            return None;
        }
        let best = clear_line(&game, &Limits::nodes(PUZZLE_NODES), analyst)?;
        if best.moves[0] == one.mv || winning_chance(best.score.0) < LEAST_CHANCE {
            return None;
        }
        let payoff = Combination::of(game.positions(), &best.moves, best.score)
            .map_or(0, |line| line.payoff);
        let (mut solution, mut later) = (vec![best.moves[0]], game.clone());
        while solution.len() < LONGEST_SOLUTION.min(payoff + 1) {
            let pair = &best.moves[solution.len()..solution.len() + 2];
            later.push(solution[solution.len() - 1]);
            later.push(pair[0]);
            match clear_line(&later, &effort.check, analyst) {
                Some(line) if line.moves[0] == pair[1] => solution.extend(pair),
                _ => break,
            }
        }
        let chess960 = one.before.needs_chess960();
        Some(Self { game, chess960, solution, played: Some(one.mv), source: String::new() })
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
            game: Game::new(record.start.clone()),
            chess960: record.chess960,
            solution,
            played,
            source,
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
        record
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// What the solver is asked.
    pub fn task(&self) -> String {
        let (position, side) = (self.position(), self.position().turn());
        match self.played {
            Some(mv) => format!(
                "{side} played {} {} here. Find a better move.",
                move_label(position),
                san(position, mv)
            ),
            None => format!("{side} to move. Find the best move."),
        }
    }
}

/// The best line, if no other comes near it.
fn clear_line(game: &Game, limits: &Limits, analyst: &mut Analyst) -> Option<Line> {
    let best = analyst.best(game, limits);
    let second = analyst.best_except(game, *best.moves.first()?, limits)?;
    (winning_chance(best.score.0) - winning_chance(second.score.0) >= CLEAR_MARGIN).then_some(best)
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
            winning_chance(threat.score.0) - winning_chance(answered.score.0) >= CLEAR_MARGIN / 2.0;
        if let Some(line) =
            Combination::of(&[position.after(Move::NONE)], &threat.moves, threat.score)
            && is_real
            && (line.mate.is_some() || !is_far_fetched(&line))
            && line.payoff <= 4
        {
            return Reason::of_combination(&line, None).sentence(Frame::Threatens, Voice::Plain);
        }
    }
    match position.mover(mv).role() {
        _ if mv.is_castle() => "Think about your king's safety.".into(),
        role => format!("Look for a {} move.", role.name()),
    }
}
