//! Published suites and tables. These tests are opt-in: `cargo test -- --ignored`.

mod common;

use std::fs;

use common::{data, uci};
use shakmaty::{CastlingMode, Chess, Position as _, PositionError, fen::Fen, uci::UciMove};
use understudy::Position;

const MOST_NODES: u64 = 20_000_000;

fn check_perft(fen: &str, depth_and_count: &str) -> bool {
    let (depth, count) = depth_and_count.trim().split_once(' ').unwrap();
    let count: u64 = count.parse().unwrap();
    if count <= MOST_NODES {
        assert_eq!(fen.parse::<Position>().unwrap().perft(depth.parse().unwrap()), count, "{fen}");
    }
    count <= MOST_NODES
}

#[test]
#[ignore = "needs the test data"]
fn every_perft_count_matches() {
    let read = |name: &str| fs::read_to_string(data(&format!("suites/{name}"))).unwrap();
    let mut checked = 0;
    for line in (read("perft-standard.epd") + "\n" + &read("perft-chess960.epd")).lines() {
        let mut parts = line.split(";D");
        let fen = parts.next().unwrap();
        checked += parts.filter(|part| check_perft(fen, part)).count();
    }
    let (tricky, mut fen) = (read("perft-tricky.perft"), "");
    for line in tricky.lines() {
        fen = line.strip_prefix("epd ").unwrap_or(fen);
        checked +=
            usize::from(line.strip_prefix("perft ").is_some_and(|part| check_perft(fen, part)));
    }
    println!("{checked} counts");
    assert!(checked > 5000);
}

#[test]
#[ignore = "needs the test data"]
fn with_tables_every_move_keeps_the_result() {
    let mut tables = shakmaty_syzygy::Tablebase::<Chess>::new();
    tables.add_directory(data("syzygy")).unwrap();
    let suite = fs::read_to_string(data("suites/endgame-syzygy.epd")).unwrap();
    let fens: Vec<&str> =
        suite.lines().map(|line| line.split(" wdl_table").next().unwrap()).collect();
    let searches: String =
        fens.iter().map(|fen| format!("position fen {fen}\ngo depth 3\n")).collect();
    let output =
        uci(&format!("setoption name SyzygyPath value {}\n{searches}", data("syzygy").display()));
    let answers: Vec<&str> = output
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next())
        .collect();
    assert_eq!(answers.len(), fens.len());
    for (fen, answer) in fens.into_iter().zip(answers) {
        let before = fen.parse::<Fen>().unwrap().into_position::<Chess>(CastlingMode::Standard);
        let before = before.or_else(PositionError::ignore_impossible_check).unwrap();
        if !before.legal_moves().is_empty() {
            let after = before
                .clone()
                .play(answer.parse::<UciMove>().unwrap().to_move(&before).unwrap())
                .unwrap();
            let result = |position| tables.probe_wdl_after_zeroing(position).unwrap();
            assert_eq!(result(&before), -result(&after), "{fen} {answer}");
        }
    }
}

#[test]
#[ignore = "needs the test data"]
fn damaged_tables_are_reported_and_play_goes_on() {
    let folder = tempfile::Builder::new().prefix("tablés with spaces").tempdir().unwrap();
    let table = fs::read(data("syzygy/KQvK.rtbw")).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), &table[..100]).unwrap();
    for name in ["KQvK.rtbw", "KQvK.rtbz"] {
        fs::write(folder.path().join(name), vec![0; table.len()]).unwrap();
    }
    let output = uci(&format!(
        "setoption name SyzygyPath value {}\nposition fen 7k/8/6K1/8/8/8/8/Q7 b - -\ngo depth 5\n",
        folder.path().display()
    ));
    assert!(
        output.contains("KRvK.rtbw")
            && output.contains("is damaged")
            && output.contains("bestmove h8g8"),
        "{output}"
    );
}

#[test]
#[ignore = "needs the test data"]
fn every_line_has_its_own_result_under_the_fifty_move_rule() {
    let scores = |fen: &str, lines: usize| {
        let output = uci(&format!(
            "setoption name SyzygyPath value {}\nsetoption name MultiPV value {lines}\nposition fen {fen}\ngo depth 4\n",
            data("syzygy").display()
        ));
        let last = output.lines().filter(|line| line.starts_with("info depth 4 "));
        last.map(|line| {
            line.split(" score ").nth(1).unwrap().split(" nodes").next().unwrap().to_owned()
        })
        .collect::<Vec<_>>()
    };
    assert_eq!(scores("4k3/8/7N/8/6K1/B7/8/8 w - - 70 1", 2), ["cp 0"; 2]);
    let pawn = scores("4k3/8/8/4K3/4P3/8/8/8 w - - 0 1", 3);
    assert_eq!(pawn, ["cp 20000"; 3]);
    let opposition = scores("8/4k3/8/8/4K3/4P3/8/8 b - - 0 1", 2);
    assert_eq!(opposition, ["cp 0", "cp -20000"]);
}

#[test]
#[ignore = "needs the test data"]
fn missing_distance_tables_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(data("syzygy/KQvK.rtbw"), folder.path().join("KQvK.rtbw")).unwrap();
    let output = uci(&format!("setoption name SyzygyPath value {}\n", folder.path().display()));
    assert!(output.contains("missing, such as KQvK.rtbz"), "{output}");
}
