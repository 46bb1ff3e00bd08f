//! `understudy learn`, through the real program.

mod common;

use std::{fs, path::Path};

use common::{Run, run, run_in, run_with};
use serde_json::{Value, json};

fn game(white: &str, tags: &str, moves: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"Other\"]\n[WhiteElo \"1400\"]\n[Site \"lichess.org\"]\n{tags}\n{moves} *\n\n"
    )
}

fn learn(player: &str, output: &Path, flags: &[&str]) -> Run {
    let line = "1. b3 e5 2. Bb2 Nc6 3. e3 d5 4. Bb5 Bd6 5. f4 Qe7 6. Nf3 f6 7. O-O Bg4 8. h3";
    let games = [
        game("Núñez, Ana", "", line),
        game("Nunez,An", "", line),
        game("NUNEZ Ana", "[Variant \"Atomic\"]\n", "1. e4"),
        game("Nunez, Ana", "", "1. e5"),
        game("Nunez, Alba", "", "1. d4"),
    ];
    run_with(
        &[&["learn", "-", "--player", player, "--output", output.to_str().unwrap()], flags]
            .concat(),
        games.concat().as_bytes(),
    )
}

#[test]
fn spellings_are_merged_and_the_file_plays_the_repertoire() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ana.toml");
    let summary: Value =
        serde_json::from_str(&learn("ana nunez", &path, &["--json"]).stdout).unwrap();
    assert_eq!(summary["skipped"], json!({ "in another variant": 1, "unreadable": 1 }));
    assert_eq!(summary["namesakes"], json!([{ "name": "Nunez, Alba", "games": 1 }]));
    assert_eq!(summary["personality"]["learned"], json!({ "games": 2, "rating": 1400 }));
    assert_eq!(run(&["bestmove", "--personality", path.to_str().unwrap()]).stdout, "b2b3\n");

    let written = fs::read(&path).unwrap();
    assert!(learn("Alba Nunez", &path, &[]).stderr.contains("--force"));
    assert_eq!(fs::read(&path).unwrap(), written);
    assert_eq!(learn("Alba Nunez", &path, &["--force", "--base", "Tal"]).status, Some(0));
    assert!(run(&["personalities", path.to_str().unwrap()]).stdout.starts_with("Tal, level 9"));
}

#[test]
fn an_ambiguous_or_absent_name_lists_the_candidates() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("none.toml");
    for (player, cause) in [("Nunez", "several players"), ("Nunes", "no player")] {
        let run = learn(player, &path, &[]);
        assert!(
            run.status == Some(1)
                && run.stderr.contains(cause)
                && run.stderr.contains("'Nunez, Alba' (1)"),
            "{run:?}"
        );
    }
    assert!(!path.exists());
}

#[test]
fn a_clone_is_faithful_plays_at_its_own_rating_and_is_listed_from_the_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("personalities")).unwrap();
    let path = folder.path().join("personalities/ana.toml");
    let summary = learn("Ana Nunez", &path, &["--elo", "1437"]).stdout;
    for part in [
        "plays at rating 1437",
        "Habits need at least 20 games.",
        "1. b3 (Nimzo-Larsen Attack): 100% of the games",
    ] {
        assert!(summary.contains(part), "{summary}");
    }
    assert!(fs::read_to_string(&path).unwrap().contains("amplified = 1.0"));
    let there =
        |arguments: &[&str], input: &str| run_in(folder.path(), arguments, input.as_bytes()).stdout;
    assert!(there(&["personalities"], "").lines().last().unwrap().starts_with("Ana Núñez"));
    assert_eq!(there(&["bestmove", "--personality", "ANA"], ""), "b2b3\n");
    let said = there(&[], "uci\nsetoption name Personality value ana\n");
    assert!(
        said.contains(" var Carlsen var ana")
            && said.contains("Playing as Ana Núñez at rating 1437"),
        "{said}"
    );
}
