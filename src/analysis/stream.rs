//! Reviews the games of a PGN stream on all cores.

use std::{io::Read, ops::Range, sync::Arc};

use super::{
    Review,
    review::{TABLE_KB, assess},
};
use crate::{
    game::{
        Game,
        pgn::{Reader, Record},
    },
    parallel::map_in_order,
    search::{Limits, Searcher, Signals},
};

/// Games are shared out in stretches of this many positions, so that one game uses all cores.
const STRETCH: usize = 16;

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
/// `searched` hears how many more positions are done.
pub(crate) fn review_games<Failure>(
    source: impl Read + Send,
    limits: &Limits,
    mut searched: impl FnMut(usize),
    mut receive: impl FnMut(Result<(usize, &Record, Review), String>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let stretches = Reader::new(source).flat_map(|raw| {
        let parsed = raw.map_err(|error| error.to_string()).and_then(|raw| {
            raw.parse().map(|record| (raw.number, record)).map_err(|error| error.to_string())
        });
        parsed.map_or_else(
            |problem| vec![Err(problem)],
            |(number, record)| cut(number, record).map(Ok).collect(),
        )
    });
    let work = |searcher: &mut Searcher, stretch: Result<Stretch, String>| {
        stretch.map(|Stretch { of, plies }| {
            (assess(&of.game, plies, limits, &Signals::default(), searcher), of)
        })
    };
    let mut assessments = Vec::new();
    map_in_order(
        stretches,
        || Searcher::new(TABLE_KB),
        work,
        |done| match done {
            Err(problem) => receive(Err(problem)),
            Ok((part, of)) => {
                let NumberedGame { number, record, game } = &*of;
                searched(part.len());
                assessments.extend(part);
                if assessments.len() < game.positions().len() {
                    return Ok(());
                }
                receive(Ok((
                    *number,
                    record,
                    Review::new(game.clone(), std::mem::take(&mut assessments)),
                )))
            }
        },
    )
}

fn cut(number: usize, record: Record) -> impl Iterator<Item = Stretch> {
    let game = record.game();
    let (count, of) = (game.positions().len(), Arc::new(NumberedGame { number, record, game }));
    (0..count)
        .step_by(STRETCH)
        .map(move |start| Stretch { of: of.clone(), plies: start..count.min(start + STRETCH) })
}
