//! `understudy puzzles` and `understudy prepare`, through the real program.

mod common;

use std::io::Write;

use common::{run, run_in, run_with};

const LINE: &str =
    "m1,6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30,a7a2 d1d8,650,80,90,100,mate mateIn1,,\n";

fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    let tagged = pgn.lines().filter(|line| line.starts_with(&format!("[{name} ")));
    tagged.filter_map(|line| line.split('"').nth(1)).collect()
}

#[test]
fn puzzles_are_as_asked_repeat_with_a_seed_keep_their_rating_and_can_be_practised() {
    let command = ["puzzles", "--elo", "1300", "--tactics", "fork", "--count", "4", "--seed", "7"];
    let pgn = run(&command).stdout;
    assert_eq!(pgn, run(&command).stdout);
    let ratings = tags(&pgn, "PuzzleRating");
    let is_near = |rating: &&str| rating.parse::<u32>().unwrap().abs_diff(1300) <= 150;
    assert!(ratings.len() == 4 && ratings.iter().all(is_near), "{pgn}");
    assert!(tags(&pgn, "PuzzleThemes").iter().all(|themes| themes.contains("fork")));

    let blind = pgn.replace("[Puzzle", "[Old").replace("[Previous", "[Earlier");
    let rated = run_with(&["puzzles", "--rate", "-"], blind.as_bytes()).stdout;
    assert_eq!(tags(&rated, "PuzzleRating"), ratings);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("forks.pgn");
    std::fs::write(&file, pgn).unwrap();
    let drill = run_in(folder.path(), &["practice", file.to_str().unwrap()], b"quit\n").stdout;
    assert!(drill.contains("1 of 4") && drill.contains("Find the best move."), "{drill}");

    let unknown = run(&["puzzles", "--tactics", "spoon"]);
    assert!(unknown.status == Some(2) && unknown.stderr.contains("choose from mate, "));
}

#[test]
fn lichess_file_is_unpacked_and_a_bad_line_is_named() {
    let mut packed = zstd::Encoder::new(Vec::new(), 1).unwrap();
    packed.write_all([LINE, &LINE.replace("d1d8", "d1e8"), LINE].concat().as_bytes()).unwrap();
    let read = run_with(&["puzzles", "--from", "-"], &packed.finish().unwrap());
    assert_eq!((read.status, tags(&read.stdout, "PuzzleRating")), (Some(1), vec!["650"; 2]));
    assert!(read.stdout.contains("31. Rd8#") && read.stderr.contains("stdin: line 2: "));

    let game = run_with(&["puzzles", "--rate", "-"], b"1. e4 e5 *");
    assert!(game.status == Some(1) && game.stderr.contains("game 1: it has no FEN tag"));
}

#[test]
fn prepare_says_what_it_lacks() {
    let game = b"[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 1-0";
    let refused = run_with(&["prepare", "-", "--player", "Ann", "--color", "white"], game);
    assert!(refused.status == Some(1) && refused.stderr.contains("Ann has Black in none"));
    let nobody = run(&["prepare", "--player", "Nobody", "--color", "black"]);
    assert!(nobody.status == Some(2) && nobody.stderr.contains("give a file"));
}
