//! What must hold for any bytes given to each reader. The targets in `fuzz` call these.

use std::io::{self, Cursor, Read};

use crate::{
    chess::epd::Problem,
    chess::{
        board::Position,
        book::Book,
        game::{Game, parse_move, san as write_san, why_illegal},
        pgn::{Reader, Variation},
        text::is_unprintable,
    },
    engine::{
        controller::{Engine, Settings},
        human::human_odds,
        persona::file::read as read_personality,
        search::Limits,
    },
    host::unpack::Format,
};

const BUSY: &str = "r3k2r/1P4P1/8/3pP3/2p5/1P3N2/6p1/RN2K2R w KQkq d6 0 1";

/// Any position and limits that are accepted get a legal move, if there is one.
pub fn uci(bytes: &[u8]) {
    let mut engine = None;
    crate::ui::uci::rehearse(bytes, |game, limits| {
        let rating = bytes.len().is_multiple_of(2).then_some(1500);
        let engine = engine.get_or_insert_with(|| {
            Engine::new(Settings { rating, seed: 1, ..Settings::default() })
        });
        let mv = engine.best_move(game, &Limits { nodes: Some(200), infinite: false, ..limits });
        assert_eq!(
            mv.is_some_and(|mv| game.position().is_legal(mv)),
            game.position().has_legal_move()
        );
    });
}

/// A position reads back as it is written, and can be played from.
pub fn fen(bytes: &[u8]) {
    let Ok(position) = String::from_utf8_lossy(bytes).parse::<Position>() else { return };
    assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
    let moves = position.legal_move_list();
    moves
        .iter()
        .for_each(|&mv| assert_eq!(parse_move(&position, &write_san(&position, mv)), Ok(mv)));
    assert_eq!(human_odds(&Game::new(position), 1000).len(), moves.len());
}

/// A move that is accepted is legal, and any other can be explained.
pub fn san(bytes: &[u8]) {
    let (position, text) = (BUSY.parse().unwrap_or_default(), String::from_utf8_lossy(bytes));
    match parse_move(&position, &text) {
        Ok(mv) => assert!(position.is_legal(mv)),
        Err(error) => assert!(
            !(error.to_string() + &why_illegal(&position, &text).unwrap_or_default())
                .contains(is_unprintable)
        ),
    }
}

/// A game's moves and their notes read back as they are written.
pub fn pgn(bytes: &[u8]) {
    for record in Reader::new(bytes).flatten().filter_map(|raw| raw.parse().ok()) {
        let written = record.to_string();
        let copies: Vec<_> = Reader::new(written.as_bytes())
            .flatten()
            .map(|raw| raw.parse().map(|copy| (copy.game(), notes(&copy.line))))
            .collect();
        assert_eq!(copies, [Ok((record.game(), notes(&record.line)))], "{written}");
    }
}

/// The glyphs of each move, and its number of variations.
fn notes(line: &Variation) -> Vec<(Vec<u8>, usize)> {
    line.moves.iter().map(|one| (one.nags.clone(), one.variations.len())).collect()
}

/// A personality reads back as it is written.
pub fn personality(bytes: &[u8]) {
    if let Ok(personality) = read_personality(bytes) {
        assert!(!personality.card().concat().contains(is_unprintable));
        assert_eq!(read_personality(personality.to_toml().as_bytes()), Ok(personality));
    }
}

/// A book offers only legal moves.
pub fn book(bytes: &[u8]) {
    let game = Game::default();
    let choices =
        Book::new(Cursor::new(bytes)).and_then(|book| book.choices(&game)).unwrap_or_default();
    assert!(choices.iter().all(|&(mv, weight)| game.position().is_legal(mv) && weight > 0));
}

/// A line of a suite is read, or refused in printable words.
pub fn epd(bytes: &[u8]) {
    match Problem::parse(&String::from_utf8_lossy(bytes)) {
        Ok(problem) => assert!(problem.best.iter().all(|&mv| problem.position.is_legal(mv))),
        Err(problem) => assert!(!problem.contains(is_unprintable)),
    }
}

/// A compressed file gives its bytes or an error, and does not hang.
pub fn packed(bytes: &[u8]) {
    if let Some(format) = Format::of(bytes) {
        let mut source = format.unpack_as(None, Cursor::new(bytes.to_vec()), None).take(1 << 20);
        if let Err(error) = io::copy(&mut source, &mut io::sink()) {
            assert!(!error.to_string().contains(is_unprintable), "{error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    /// Checks a sample, and copies of it with a few bytes changed.
    fn mutate(check: fn(&[u8]), sample: &[u8]) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
        for changes in (0..4).cycle().take(200) {
            let mut bytes = sample.to_vec();
            for _ in 0..changes {
                let (place, other) =
                    (rng.random_range(0..bytes.len()), rng.random_range(0..bytes.len()));
                bytes[place] = if rng.random() { rng.random() } else { bytes[other] };
            }
            check(&bytes);
        }
    }

    #[test]
    fn every_reader_survives_damaged_input() {
        mutate(
            uci,
            format!("position fen {BUSY} moves e1g1\ngo wtime 9 btime -5 movestogo 3 mate 2\n")
                .as_bytes(),
        );
        mutate(fen, BUSY.as_bytes());
        mutate(san, b"bxa8=Q+");
        mutate(pgn, b"[White \"A\"]\n\n{x} 1. e4 $1 (1. d4 -- 2. c4) e5 ; y\n2. Nf3 1-0\n");
        mutate(personality, b"format = 1\nname = \"A\"\n[style]\nchecks = 0.5\n[openings.white]\n\"e4 e5 f4\" = 2\n");
        mutate(epd, b"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; hmvc 3; id \"a\";");
        mutate(packed, include_bytes!("../../tests/samples/game.pgn.xz"));
        mutate(book, &0x463b_9618_1691_fc9c_031c_0001_0000_0000_u128.to_be_bytes());
    }
}
