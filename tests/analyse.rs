//! `understudy analyse`, through the real program.

mod common;

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
};

use common::{PROGRAM, Run, data, run, run_with};
use serde_json::{Value, json};

const SCHOLAR: &str = "[White \"A <&> \\\"B\\\"\"]\n[Extra \"kept\"]\n\n1. e4 { mine [%eval 9.99] } e5 (1... c5 $5) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn analyse(input: &str, flags: &[&str]) -> Run {
    run_with(&[&["analyse", "-", "--depth", "5"], flags].concat(), input.as_bytes())
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn annotation_keeps_what_was_there_and_can_be_repeated() {
    let once = analyse(SCHOLAR, &[]).stdout;
    let flat = once.replace('\n', " ");
    for part in [
        "[Extra \"kept\"]",
        "{ mine }",
        "( 1... c5 $5 )",
        "Nf6 $4 { [%eval #1] } { Blunder.",
        "[BlackAccuracy",
    ] {
        assert!(flat.contains(part), "{part} in {once}");
    }
    assert!(!once.contains("9.99"));
    assert_eq!(analyse(&once, &[]).stdout, once);
}

#[test]
fn annotation_writes_back_all_that_it_cannot_analyse() {
    let text = "Title\n\n[Z \"1\"]\n[A \"2\"]\n\n1. e4 (1. d4) {later} e5 2. Bc4 -- {threat} 3. Qh5 * {end}\n\nNote\n";
    let run = analyse(text, &[]);
    let flat = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut rest = &flat[..];
    for part in
        ["Title", "[Z", "[A \"2", "( 1. d4 ) { later }", "-- { threat } 3. Qh5 * {end} Note"]
    {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part} in {flat}")).1;
    }
    assert_eq!(analyse(&run.stdout, &[]).stdout, run.stdout);
}

#[test]
fn a_bad_game_is_reported_and_the_rest_come_in_order() {
    let run = analyse(&format!("{SCHOLAR}1. e4 e4 *\n\n1. d4 *\n"), &["--json"]);
    assert!(run.status == Some(1) && run.stderr.contains("game 2, line 6"), "{run:?}");
    let games = objects(&run);
    assert_eq!(
        (&games[0]["black"]["blunders"], &games[1]["moves"], games.len()),
        (&json!(1), &json!(["d2d4"]), 2)
    );
    assert_eq!(games[1]["final_fen"], "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1");
}

#[test]
fn the_graph_escapes_names_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.svg");
    let flags = ["--svg", path.to_str().unwrap()];
    assert_eq!([0, 1].map(|_| analyse(SCHOLAR, &flags).status), [Some(0), Some(1)]);
    let svg = fs::read_to_string(&path).unwrap();
    assert!(svg.contains("A &lt;&amp;&gt;") && svg.contains("3... Nf6: blunder"), "{svg}");
    assert_eq!(analyse(SCHOLAR, &["--svg"]).stdout, svg);
}

#[test]
fn a_suite_is_scored_by_best_moves_and_moves_to_avoid() {
    let board = "7k/8/6K1/8/8/8/8/R7 w - -";
    let suite = format!(
        "My suite\r\n{board} bm Ra8#; id \"a;b\";\r\n{board} 0 1 AM Ra8;\r\n{board} bm Qa8;\r\n{board} dm 1"
    );
    let run = analyse(&suite, &["--json"]);
    let results: Vec<_> =
        objects(&run).iter().map(|one| json!([one["id"], one["solved"]])).collect();
    assert_eq!(results, [json!(["a;b", true]), json!([null, false]), json!([null, true])]);
    assert!(
        run.status == Some(1)
            && run.stderr.contains("line 4: bm: 'Qa8'")
            && run.stderr.contains("Solved 2 of 3"),
        "{run:?}"
    );
}

#[test]
fn a_position_gets_lines_human_moves_and_celebrities() {
    let answer = objects(&run(&[
        "analyse",
        "--moves",
        "e4 e5 Nf3 Qh4",
        "--depth",
        "5",
        "--elo",
        "1900",
        "--json",
    ]))
    .remove(0);
    for best in
        [&answer["lines"][0]["move"], &answer["human"][0]["move"], &answer["celebrities"]["Tal"]]
    {
        assert_eq!(best, "f3h4");
    }
    assert_eq!(answer["celebrities"].as_object().unwrap().len(), 22);
}

#[test]
fn a_personality_has_odds_for_every_move() {
    let words = ["analyse", "--moves", "", "--depth", "1", "--personality", "Fischer", "--json"];
    let answer = objects(&run(&words)).remove(0);
    let moves = answer["personality"]["moves"].as_array().unwrap();
    assert_eq!((&answer["personality"]["name"], moves.len()), (&json!("Fischer"), 20));
    assert!(moves[0]["san"] == "e4" && moves[0]["probability"].as_f64() > Some(0.8));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SCHOLAR.repeat(5000)).unwrap();
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(["analyse", "--depth", "1"])
        .arg(file.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs the test data"]
fn files_that_python_chess_misreads_are_read_as_their_text_says() {
    for (name, plies) in [
        ("barnes-horton", &[72][..]),
        ("test-C", &[72]),
        ("test-nobadresults", &[1; 9]),
        ("nested-comment", &[1]),
    ] {
        let run = analyse(
            &fs::read_to_string(data(&format!("pgn-forms/pgn-extract_{name}.pgn"))).unwrap(),
            &["--json"],
        );
        let lengths: Vec<usize> =
            objects(&run).iter().map(|game| game["moves"].as_array().unwrap().len()).collect();
        assert_eq!((run.status, &lengths[..]), (Some(0), plies), "{name}");
    }
}
