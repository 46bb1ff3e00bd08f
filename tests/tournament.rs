//! `understudy tournament`, through the real program.

mod common;

use std::fs;

use common::run;
use serde_json::Value;

#[test]
fn a_seed_repeats_a_round_robin_and_its_games_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let hold = |name: &str| {
        let path = folder.path().join(name);
        let players = ["Alice", "Tal@1900", "Tal@1900"];
        let run = run(&[
            &[
                "tournament",
                "--seed",
                "4",
                "--nodes",
                "500",
                "--json",
                "--pgn",
                path.to_str().unwrap(),
            ],
            &players[..],
        ]
        .concat());
        (run.stdout, fs::read_to_string(path).unwrap())
    };
    let (table, games) = hold("a.pgn");
    assert_eq!(hold("b.pgn"), (table.clone(), games.clone()));
    assert_eq!(hold("b.pgn"), (String::new(), games.clone()));
    assert_eq!(
        [games.matches("[Result ").count(), games.matches("[White \"Tal@1900 (2)\"]").count()],
        [6, 2]
    );
    let table: Value = serde_json::from_str(&table).unwrap();
    assert_eq!(
        (&table["players"][2]["name"], &table["players"][2]["losses"]),
        (&"Alice".into(), &4.into())
    );
}

#[test]
fn a_knockout_gives_byes_and_ends_with_a_winner() {
    let table = run(&[
        "tournament",
        "Alice",
        "Chaplin@1",
        "Carlsen",
        "--knockout",
        "--nodes",
        "2000",
        "--seed",
        "1",
    ])
    .stdout;
    assert!(table.starts_with("Round 1: Carlsen knocks out Chaplin@1, 2-0\nRound 2: Carlsen knocks out Alice, 2-0\nWinner: Carlsen"), "{table}");
}

#[test]
fn a_bad_field_is_bad_usage() {
    for (players, cause) in [
        (&["Tal"][..], "from 2 to 64"),
        (&["Tal", "Alice@99"], "level from 1 to 10"),
        (&["Tal", "Bob"], "Alice"),
    ] {
        let run = run(&[&["tournament"], players].concat());
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{run:?}");
    }
}
