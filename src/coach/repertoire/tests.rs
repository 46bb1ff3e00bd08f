use super::*;
use crate::{
    chess::{
        game::{numbered_line, parse_move},
        pgn::GameResult,
    },
    coach::Attempt,
    engine::search::Signals,
};

const WHITE: &str = "1. e4 a6 (1... e5 2. Nf3 {Develop.} (2. Bc4) Nc6 (2... -- 3. Nxe5) 3. Bb5) \
    (1... c5 2. c3) 2. d4 *";

fn read(pgn: &str) -> Result<Vec<Repertoire>, RepertoireError> {
    Repertoire::read(pgn.as_bytes(), None)
}

fn white() -> Repertoire {
    read(WHITE).unwrap().remove(0)
}

fn text(moves: &[Move]) -> String {
    numbered_line(&Position::default(), moves)
}

#[test]
fn a_file_gives_its_sides_and_comes_back_whole_from_the_store() {
    let sides = |pgn: &str| Vec::from_iter(read(pgn).unwrap().iter().map(Repertoire::side));
    assert_eq!(sides(WHITE), [Color::White]);
    assert_eq!(sides("1. e4 c6 *\n\n1. d4 d5 2. c4 *"), [Color::Black]);
    assert_eq!(sides(&format!("[Orientation \"Black\"]\n1. e4 *\n\n{}", white())), Color::ALL);
    let stored = serde_json::to_string(&white()).unwrap();
    assert!(stored.contains("Develop.") && !stored.contains("Nxe5"));
    assert_eq!(serde_json::from_str::<Repertoire>(&stored).unwrap(), white());
}

#[test]
fn a_chapter_may_start_where_a_later_one_leads() {
    let fen = Game::of("", "e4 c5").position().to_string();
    let repertoire = read(&format!("[FEN \"{fen}\"]\n2. c3 *\n\n1. e4 c5 (1... e5 2. Nf3) *"));
    let moves = repertoire.unwrap()[0].moves(&fen.parse().unwrap());
    assert_eq!(moves[0].uci(false), "c2c3");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_a_refused_change_loses_nothing() {
    for (pgn, cause) in [
        ("1. e4 *\n\n1. d4 d5 (1... Ke7) *", "game 2, line 3"),
        ("", "no moves"),
        ("[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Ra8# *", "game 1 starts from a position"),
        (
            "1. e4 (1. d4) e5 (1... c5 2. c3) (1... e6 2. d4 d5) 2. Nf3 (2. Bc4 Nf6) *",
            "Orientation",
        ),
    ] {
        let error = read(pgn).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut repertoire = white();
    assert!(repertoire.add(&Game::of("", &"Nf3 Nf6 Ng1 Ng8 ".repeat(31))).is_err());
    assert_eq!(repertoire, white());
}

#[test]
fn the_likeliest_lines_and_gaps_come_first() {
    let survey::Survey { lines, gaps } = white().survey(1200, &Signals::default());
    let lines = Vec::from_iter(lines.iter().map(|line| text(&line.exercise.solution)));
    assert_eq!((&*lines[0], &*lines[3]), ("1. e4 e5 2. Nf3 Nc6 3. Bb5", "1. e4 a6 2. d4"));
    assert_eq!(lines.len(), 4);
    assert!(gaps.is_sorted_by(|left, right| left.share >= right.share));
    let gaps = Vec::from_iter(gaps.iter().map(|gap| text(gap.game.moves())));
    assert!(
        gaps[..4].contains(&"1. e4 d5".into()) && !gaps.contains(&"1. e4 c5".into()),
        "{gaps:?}"
    );
}

#[test]
fn a_line_takes_no_other_move_however_good_and_forgives_an_alternative() {
    let exercise = white().survey(1200, &Signals::default()).lines.remove(0).exercise;
    let mut attempt = Attempt::new(&exercise);
    let mut play = |text: &str| {
        let mv = parse_move(attempt.game.position(), text).unwrap();
        (attempt.try_move(&exercise, mv).is_wrong, attempt.is_solved())
    };
    assert_eq!(["e4", "Bc4", "Nf3"].map(&mut play), [(false, None); 3]);
    assert_eq!(play("d4"), (true, Some(false)));
}

#[test]
fn a_game_shows_who_left_it_and_a_transposition_does_not() {
    let mut repertoire = white();
    repertoire.add(&Game::of("", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4")).unwrap();
    let left = |repertoire: &Repertoire, moves: &str| {
        repertoire.departure(&Game::of("", moves)).map(|departure| (departure.ply, departure.by))
    };
    assert_eq!(left(&repertoire, "e4 e5 d4"), Some((2, Leaver::Player)));
    assert_eq!(left(&repertoire, "e4 d5 exd5"), Some((1, Leaver::Opponent)));
    assert_eq!(left(&repertoire, "e4 Nc6 Nf3 e5 Bb5 a6 Ba4 b5"), Some((7, Leaver::Nobody)));
    assert_eq!(left(&repertoire, "e4 e5"), None);
    repertoire.remove(&Game::of("", "e4 e5"));
    assert_eq!(left(&repertoire, "e4 e5"), Some((1, Leaver::Opponent)));
}

#[test]
fn own_games_give_the_usual_moves_with_a_wrong_turn_mended() {
    let tree = OpeningTree::of_lines(&[
        (3, "e4 e5 Nf3 Qh4 d3", GameResult::Draw),
        (2, "e4 c5 c3", GameResult::Draw),
        (2, "d4 d5", GameResult::Draw),
        (1, "e4 e6 d4", GameResult::Draw),
    ]);
    let habits = tree.habits(Color::White).into_iter();
    let turns = Vec::from_iter(habits.filter_map(|habit| habit.examine(1500, &Signals::default())));
    let pgn = Repertoire::of_games(&tree, Color::White, &turns).unwrap().to_string();
    let words = String::from_iter(pgn.trim_end().lines().last().unwrap().split(['(', ')', ' ']));
    assert_eq!(words, "1.e4e51...c52.c32.Nf3Qh43.Nxh4*");
}

#[test]
fn only_the_players_own_alternatives_are_forks() {
    let mut repertoire = Repertoire::new(Color::White);
    for (line, forks) in [("e4 c5 c3", 0), ("e4 e5 Nf3", 0), ("e4 c5 Nf3", 1), ("d4", 2), ("c4", 2)]
    {
        repertoire.add(&Game::of("", line)).unwrap();
        assert_eq!(repertoire.count_forks(), forks, "{line}");
    }
}
