//! `understudy report` and `understudy practice`, through the real program.

mod common;

use std::{fs, path::Path};

use common::{run, run_in};
use serde_json::{Value, json};

const NAME: &str = "<b>Ann</b>";

/// Ann misses a mate in one as White, and allows one as Black.
fn games() -> String {
    let missed = "1. e4 {[%clk 0:03:00]} e5 2. Bc4 {[%clk 0:00:05]} Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1";
    let allowed = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    let game = |white: &str, black: &str, moves: &str| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
    };
    [game(NAME, "Bob", missed), game("Bob", NAME, allowed), game(NAME, "Bob", "1. e5 *")].concat()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn analysis_names_the_opening_and_what_a_move_allows_or_misses() {
    let output = common::run_with(&["analyse", "-", "--json"], games().as_bytes()).stdout;
    let game: Value = serde_json::from_str(output.lines().next().unwrap()).unwrap();
    assert_eq!(game["opening"], json!({ "eco": "C23", "name": "Bishop's Opening" }));
    let [first, allows, misses] = [0, 5, 6].map(|ply| &game["analysis"][ply]);
    assert_eq!((&first["allows"], &first["explanation"]), (&json!([]), &Value::Null));
    assert_eq!((&allows["allows"], &misses["misses"]), (&json!(["mate"]), &json!(["mate"])));
    assert_eq!(misses["explanation"], "This misses mate with 4. Qxf7#.");
    let cause = json!({ "kind": "mate", "moves": 1, "missed": true, "plies": 1 });
    assert_eq!((&misses["causes"], &allows["refutation"]), (&json!([cause]), &json!(["h5f7"])));
    assert_eq!((&first["causes"], &first["refutation"]), (&json!([]), &json!([])));
}

#[test]
fn a_report_counts_the_games_keeps_names_as_text_and_gives_puzzles_to_practise() {
    let folder = tempfile::tempdir().unwrap();
    let [pgn, html, puzzles] =
        ["games.pgn", "report.html", "puzzles.pgn"].map(|name| folder.path().join(name));
    fs::write(&pgn, games()).unwrap();
    let command = ["report", text(&pgn), "--player", NAME, "--elo", "1200"];
    let writing = [&command[..], &["--html", text(&html), "--puzzles", text(&puzzles)]].concat();
    let printed = run(&writing).stdout;
    for part in ["too few games", "Missing a mate", "Time ran short in 1 of 1 game", "1 unreadable"]
    {
        assert!(printed.contains(part), "{part} in {printed}");
    }
    let page = fs::read_to_string(&html).unwrap();
    assert!(page.contains("&lt;b&gt;Ann") && !page.contains(NAME) && page.contains("#piece-k"));
    assert!(run(&writing).stderr.contains("--force"));
    let report: Value =
        serde_json::from_str(&run(&[&command[..], &["--json"]].concat()).stdout).unwrap();
    assert_eq!((&report["overall"]["games"], &report["overall"]["losses"]), (&json!(2), &json!(2)));

    let data = folder.path().join("data");
    let practise = |flags: &[&str], typed: &str| {
        run_in(&data, &[&["practice"], flags].concat(), typed.as_bytes()).stdout
    };
    let first = practise(&[text(&puzzles)], "a3\nQxf7\n");
    assert!(
        first.contains("Not a3.")
            && first.contains("Right: Qxf7#.")
            && first.contains("comes back tomorrow"),
        "{first}"
    );
    assert!(practise(&[], "").starts_with("Nothing is due today."));
    let store = rusqlite::Connection::open(data.join("understudy.sqlite")).unwrap();
    store.execute("UPDATE cards SET due = '2001-01-01'", []).unwrap();
    assert!(
        practise(&[], "Qxf7\n").contains(
            "You solved 1 of 1 position at the first try. 1 position comes back in 3 days."
        )
    );

    store.pragma_update(None, "user_version", 99).unwrap();
    assert!(run_in(&data, &["practice"], b"").stderr.contains("newer version"));
    assert!(run_in(&data, &["practice", text(&pgn)], b"").stderr.contains("holds no exercises"));
}

#[test]
fn without_a_file_both_read_the_games_that_were_played_here() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run_in(folder.path(), &["report"], b"").stderr.contains("no game here yet"));
    fs::create_dir(folder.path().join("games")).unwrap();
    let tags = "[UnderstudyFormat \"1\"]\n[BlackType \"program\"]\n[White ";
    let game = games().replace(NAME, "You").replace("[White ", tags);
    fs::write(folder.path().join("games/one.pgn"), &game[..game.find("0-1").unwrap() + 3]).unwrap();
    assert!(run_in(folder.path(), &["report"], b"").stdout.contains("Missing a mate"));
    assert!(run_in(folder.path(), &["practice"], b"").stdout.contains("White played 4. Qh3 here."));
}
