//! Reads Lichess's file of puzzles, a line at a time.

use std::io::{self, Read};

use super::{PuzzleTheme, Wanted};
use crate::{
    chess::{
        board::FenError,
        game::{Game, MoveError},
        text::{excerpt, lines},
    },
    coach::{Exercise, ExerciseKind},
};

const MAX_LINE_BYTES: usize = 4 << 10;
const MAX_PLIES: usize = 100;
/// After this many lines in a row without a puzzle, the rest is not read.
const MAX_BAD_LINES: usize = 50;
/// The places of the id, the FEN, the moves, the rating and the themes, where no header gives them.
const USUAL_COLUMNS: Columns = [Some(0), Some(1), Some(2), Some(3), Some(7)];
const HEADINGS: [&str; 5] = ["PuzzleId", "FEN", "Moves", "Rating", "Themes"];

type Columns = [Option<usize>; 5];

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct BadLine {
    pub line: usize,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("this is not Lichess's file of puzzles, whose lines start PuzzleId,FEN,Moves,Rating")]
    NotPuzzles,
    #[error("this is the 50th line in a row without a puzzle, so the rest is not read")]
    TooManyBad,
    #[error("the column {0} is missing")]
    Missing(&'static str),
    #[error("'{0}' is not a rating")]
    Rating(String),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("in the moves, {0}")]
    Move(#[from] MoveError),
    #[error("the moves must be the opponent's and the solver's in pairs, 100 at most")]
    Length,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// The wanted puzzles in the file's order, with Lichess's ratings and those of its themes that the
/// coach knows. The lines after a bad one still come. Only wanted lines have their moves checked.
pub fn read_lichess(
    source: impl Read,
    wanted: Wanted,
) -> impl Iterator<Item = Result<Exercise, BadLine>> {
    let (mut lines, mut line) = (lines(source, MAX_LINE_BYTES), 0);
    let (mut columns, mut bad_lines, mut is_over) = (None, 0, false);
    std::iter::from_fn(move || {
        while !is_over {
            let Some(text) = lines.next() else {
                is_over = true;
                let problem = Problem::NotPuzzles;
                return columns.is_none().then_some(Err(BadLine { line: 1, problem }));
            };
            line += 1;
            let problem = match text.map_err(Problem::from) {
                Ok(text) if text.trim().is_empty() && columns.is_some() => continue,
                Ok(text) => match read_line(&text, &mut columns, wanted).transpose() {
                    None => {
                        bad_lines = 0;
                        continue;
                    }
                    Some(Ok(puzzle)) => {
                        bad_lines = 0;
                        return Some(Ok(puzzle));
                    }
                    Some(Err(problem)) => problem,
                },
                Err(problem) => problem,
            };
            bad_lines += 1;
            is_over = bad_lines == MAX_BAD_LINES;
            match problem {
                Problem::NotPuzzles if is_over => return Some(Err(BadLine { line: 1, problem })),
                // A title may stand above the table.
                Problem::NotPuzzles => {}
                _ if is_over => return Some(Err(BadLine { line, problem: Problem::TooManyBad })),
                _ => {
                    is_over = columns.is_none();
                    return Some(Err(BadLine { line, problem }));
                }
            }
        }
        None
    })
}

/// `None` for a header, and for a puzzle that is not wanted.
fn read_line(
    text: &str,
    columns: &mut Option<Columns>,
    wanted: Wanted,
) -> Result<Option<Exercise>, Problem> {
    // No field holds a separator. A spreadsheet may have changed them, and added quotes.
    let fields =
        Vec::from_iter(text.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])));
    let place = |heading: &str| fields.iter().position(|field| field.eq_ignore_ascii_case(heading));
    if place("FEN").is_some() {
        *columns = Some(HEADINGS.map(place));
        return Ok(None);
    }
    if columns.is_none() && fields.get(1).is_some_and(|fen| fen.matches('/').count() == 7) {
        *columns = Some(USUAL_COLUMNS);
    }
    let columns = columns.ok_or(Problem::NotPuzzles)?;
    let field = |column: usize| {
        let found = columns[column].and_then(|place| fields.get(place));
        found.copied().ok_or(Problem::Missing(HEADINGS[column]))
    };
    let (fen, moves, rating) = (field(1)?, field(2)?, field(3)?);
    let rating = (rating.parse().ok().filter(|number| (1..=4000).contains(number)))
        .ok_or_else(|| Problem::Rating(excerpt(rating)))?;
    if wanted.miss(rating) > 0 {
        return Ok(None);
    }
    let themes = PuzzleTheme::among(field(4)?);
    if !wanted.takes_themes(&themes) {
        return Ok(None);
    }

    let moves = Vec::from_iter(moves.split_whitespace());
    if moves.is_empty() || moves.len() % 2 == 1 || moves.len() > MAX_PLIES {
        return Err(Problem::Length);
    }
    let mut game = Game::new(fen.parse()?);
    game.play(moves[0])?;
    let mut later = game.clone();
    let solution = moves[1..].iter().map(|text| later.play(text)).collect::<Result<_, _>>()?;
    let source = format!("Lichess puzzle {}", excerpt(field(0).unwrap_or_default()));
    let puzzle = Exercise::new(game, solution, ExerciseKind::Puzzle { rating, themes });
    Ok(Some(Exercise { source: source.trim_end().into(), ..puzzle }))
}
