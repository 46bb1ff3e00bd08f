use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{features::features, rating::MODEL, *};
use crate::{
    chess::pgn::Reader,
    coach::{Analyst, Exercise},
    engine::{search::Signals, tactics::Theme},
};

const FORK: PuzzleTheme = PuzzleTheme::Tactic(Theme::Fork);
const MATE: &str = "m1,6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30,a7a2 d1d8,650,80,90,100,backRankMate mate mateIn1 oneMove,https://lichess.org/x,";
const FORKED: &str =
    "f1,r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 30,h7h6 d5c7 e8d7 c7a8,1200,80,90,100,fork short,,";

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

/// Each puzzle's source, or the error.
fn read(csv: &str, wanted: Wanted) -> Vec<String> {
    let read = read_lichess(csv.as_bytes(), wanted);
    read.map(|puzzle| puzzle.map_or_else(|error| error.to_string(), |puzzle| puzzle.source))
        .collect()
}

fn puzzle(line: &str) -> Exercise {
    read_lichess(line.as_bytes(), Wanted::default()).next().unwrap().unwrap()
}

#[test]
fn the_stock_is_whole_and_comes_back_from_its_file_and_from_pgn() {
    let all = Vec::from_iter(stock::puzzles(Wanted::default(), &[], &mut rng()));
    assert_eq!(all.len(), stock::entries(include_bytes!("stock.bin")).unwrap().len());
    assert!(all.len() >= 2500, "{}", all.len());
    for puzzle in &all[..100] {
        let packed = stock::pack(std::slice::from_ref(puzzle));
        assert_eq!(stock::entries(&packed).unwrap()[0].exercise().as_ref(), Some(puzzle));
        let record = Reader::of(&*puzzle.record().to_string()).record(1).unwrap();
        assert_eq!(&Exercise::read(&record).unwrap(), puzzle);
    }
    for theme in PuzzleTheme::ALL {
        assert_eq!(theme.to_string().to_uppercase().parse(), Ok(theme));
        assert!(all.iter().any(|puzzle| puzzle.rated().unwrap().1.contains(&theme)), "{theme}");
    }
}

#[test]
fn a_solver_gets_fitting_puzzles_once_and_a_rating_that_follows_the_results() {
    let (mut solver, mut met) = (Solver::new(1200), std::collections::HashSet::new());
    for _ in 0..60 {
        let puzzle = solver.puzzles(Some(FORK), &[], &mut rng()).next().unwrap();
        let (rating, themes) = puzzle.rated().unwrap();
        assert!(themes.contains(&FORK) && solver.wanted(None).miss(rating) == 0);
        assert!(met.insert(puzzle.position().hash()));
        assert!(solver.note(&puzzle, rating <= 1500).is_some());
        assert_eq!(solver.note(&puzzle, true), None);
    }
    assert!(solver.rating.abs_diff(1500) < 150, "{}", solver.rating);
    assert!(Solver::new(3200).needs_more(Some(FORK), &[], &mut rng()));
}

#[test]
fn a_rating_and_themes_come_from_the_position_and_the_solution() {
    let mut analyst = Analyst::default();
    let mate = puzzle(MATE);
    assert_eq!(features(mate.position(), &mate.solution, &mut analyst).len(), MODEL.scales.len());
    // Legal's mate starts by giving up the queen.
    let legal = "x,rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P1b1/2N5/PPPP1PPP/R1BQK2R b KQkq - 0 5,g4d1 c4f7 e8e7 c3d5,9,,,,";
    let [mate, legal, fork] =
        [MATE, legal, FORKED].map(|line| rating::rated(puzzle(line), &mut analyst));
    let [mate, legal, fork] = [&mate, &legal, &fork].map(|puzzle| puzzle.rated().unwrap());
    assert!(mate.0 < 1000 && legal.0 > mate.0, "{mate:?} {legal:?}");
    assert_eq!(PuzzleTheme::join(mate.1, " "), "mate backRankMate mateIn1");
    assert!(legal.1.contains(&PuzzleTheme::MateIn(2)) && fork.1 == [FORK]);
}

#[test]
fn made_puzzles_are_as_wanted_and_a_stop_makes_none() {
    let (wanted, signals) = (Wanted { rating: Some(1100), theme: None }, Signals::default());
    let made = (0..).map(|seed| maker::make(seed, wanted, &signals)).find(|made| !made.is_empty());
    for puzzle in made.unwrap() {
        assert!(wanted.miss(puzzle.rated().unwrap().0) == 0 && puzzle.solution.len() % 2 == 1);
    }
    signals.stop();
    assert!(maker::make(0, Wanted::default(), &signals).is_empty());
}

#[test]
fn lichess_file_is_read_as_people_save_it_and_filtered() {
    let header =
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
    let plain = format!("{MATE}\n{FORKED}\n");
    let saved =
        format!("\u{feff}My puzzles\n\n{header}\n{plain}").replace(',', ";").replace('\n', "\r\n");
    for csv in [&plain, &saved] {
        assert_eq!(read(csv, Wanted::default()), ["Lichess puzzle m1", "Lichess puzzle f1"]);
        assert_eq!(read(csv, Wanted { rating: Some(700), theme: None }), ["Lichess puzzle m1"]);
        assert_eq!(read(csv, Wanted { rating: None, theme: Some(FORK) }), ["Lichess puzzle f1"]);
    }
    assert_eq!(puzzle(MATE).task(), "Black played 30... Ra2. White to move. Find the best move.");
}

#[test]
fn a_bad_line_is_named_and_the_others_still_come() {
    for (bad, cause) in [
        (MATE.replace("d1d8", "d1e8"), "line 2: in the moves"),
        (MATE.replace(" d1d8", ""), "line 2: the moves must be"),
        (MATE.replace("650", "hard"), "line 2: 'hard' is not a rating"),
        (MATE.replace("6k1", "8"), "line 2: bad FEN"),
        (MATE[..30].into(), "line 2: the column Moves is missing"),
        ("x".repeat(5000), "line 2: the line is longer"),
    ] {
        let read = read(&format!("{MATE}\n{bad}\n{FORKED}"), Wanted::default());
        assert!(read.len() == 3 && read[1].starts_with(cause), "{read:?}");
    }
    for foreign in [String::new(), "1. e4 e5 *\n".into(), "a,b\n".repeat(1000)] {
        let read = read(&foreign, Wanted::default());
        assert!(read.len() == 1 && read[0].contains("not Lichess's file"), "{read:?}");
    }
}
