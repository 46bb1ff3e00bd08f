//! Reviews the games of a PGN stream on all cores.

use std::{io::Read, ops::Range, sync::Arc};

use super::{
    Analyst, Effort, Review, ReviewOptions,
    stretch::{review_stretch, stretches},
};
use crate::{
    chess::{
        game::Game,
        pgn::{Reader, Record},
    },
    engine::{parallel::map_in_order, search::Signals},
};

struct NumberedGame {
    number: usize,
    record: Record,
    game: Game,
}

struct Stretch {
    of: Arc<NumberedGame>,
    plies: Range<usize>,
}

/// Hands `receive` each game in order with its number and review, or why it cannot be read.
/// `searched` hears how many more moves are done.
pub fn review_games<Failure>(
    source: impl Read + Send,
    effort: &Effort,
    mut searched: impl FnMut(usize),
    mut receive: impl FnMut(Result<(usize, &Record, Review), String>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let parts = Reader::new(source).flat_map(|raw| {
        let parsed = raw.map_err(|error| error.to_string()).and_then(|raw| {
            raw.parse().map(|record| (raw.number, record)).map_err(|error| error.to_string())
        });
        parsed.map_or_else(
            |problem| vec![Err(problem)],
            |(number, record)| cut(number, record).map(Ok).collect(),
        )
    });
    let work = |analyst: &mut Analyst, stretch: Result<Stretch, String>| {
        stretch.map(|Stretch { of, plies }| {
            let options = ReviewOptions::of(&of.record.tags);
            (review_stretch(&of.game, plies, &options, effort, &Signals::default(), analyst), of)
        })
    };
    let mut moves = Vec::new();
    map_in_order(parts, Analyst::default, work, |done| match done {
        Err(problem) => receive(Err(problem)),
        Ok((part, of)) => {
            let NumberedGame { number, record, game } = &*of;
            searched(part.len());
            moves.extend(part);
            if moves.len() < game.moves().len() {
                return Ok(());
            }
            let review = Review { game: game.clone(), moves: std::mem::take(&mut moves) };
            receive(Ok((*number, record, review)))
        }
    })
}

fn cut(number: usize, record: Record) -> impl Iterator<Item = Stretch> {
    let game = record.game();
    let (parts, of) = (stretches(&game), Arc::new(NumberedGame { number, record, game }));
    parts.map(move |plies| Stretch { of: of.clone(), plies })
}
