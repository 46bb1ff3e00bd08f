//! The small commands, through the real program.

mod common;

use common::run;
use serde_json::{Value, json};

#[test]
fn bestmove_prints_the_move_alone_or_json() {
    let arguments = ["bestmove", "--moves", "1. f3 e7e5 2.g4", "--depth", "3", "--json"];
    assert_eq!(run(&arguments[..5]).stdout, "d8h4\n");
    let answer: Value = serde_json::from_str(&run(&arguments).stdout).unwrap();
    assert_eq!((&answer["san"], &answer["score"]), (&json!("Qh4#"), &json!({ "mate": 1 })));
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(run(&["perft", "0"]).stdout, "1\n");
    let divided = run(&["perft", "2", "--divide"]).stdout;
    assert!(divided.contains("e2e4: 20\n") && divided.ends_with("\n400\n"));
}

#[test]
fn bench_ends_with_nodes_and_speed() {
    let output = run(&["bench", "--depth", "3"]).stdout;
    assert_eq!(output.split_whitespace().skip(1).step_by(2).collect::<Vec<_>>(), ["nodes", "nps"]);
}

#[test]
fn personalities_lists_the_roster_and_shows_a_card() {
    assert_eq!(run(&["personalities"]).stdout.lines().count(), 22);
    let card = run(&["personalities", "napoleon"]).stdout;
    assert!(
        card.starts_with("Napoleon, level 8 (rating 2200), written\n") && card.contains("1. e4")
    );
}

#[test]
fn bad_data_exits_with_1_and_bad_usage_with_2() {
    for (arguments, status, cause) in [
        (&["bestmove", "--fen", "8/8/8/8/8/8/8/8 w - -"][..], 1, "king"),
        (&["bestmove", "--moves", "e4 e4"], 1, "at move 1... 'e4'"),
        (&["bestmove", "--moves", "f3 e5 g4 Qh4"], 1, "checkmate"),
        (&["bestmove", "--personality", "missing.toml"], 1, "missing.toml"),
        (&["bestmove", "--personality", "Nobody"], 2, "Alice"),
        (&["bestmove", "--skill", "11"], 2, "1 to 10"),
        (&["perft", "21"], 2, "20"),
    ] {
        let run = run(arguments);
        assert!(
            run.status == Some(status) && run.stdout.is_empty() && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    assert!(run(&["completions", "bash"]).stdout.contains("--knockout"));
    let manual = run(&["man"]).stdout;
    assert!(manual.contains(".TH understudy 1") && manual.contains("UNDERSTUDY LEARN"));
    assert!(manual.contains("UNDERSTUDY GAMES EXPORT"));
}
