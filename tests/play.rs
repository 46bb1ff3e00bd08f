//! `understudy play`, through pipes and a pseudo-terminal.

mod common;

use std::fs;

use common::{run, run_in, run_with};

fn play(flags: &[&str], script: &str) -> String {
    play_with_seed("3", flags, script)
}

fn play_with_seed(seed: &str, flags: &[&str], script: &str) -> String {
    let run = run_with(
        &[&["play", "--seed", seed, "--nodes", "2000"], flags].concat(),
        script.as_bytes(),
    );
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    run.stdout
}

#[test]
fn two_people_play_on_past_bad_lines() {
    let output = play(
        &["--two-players"],
        &format!("\u{feff}f3\r\nfly\x1b[2J\nKe7\n{}\ne7e5\n2. g4\nQh4\na3\n", "x".repeat(9000)),
    );
    for part in [
        "'fly [2J' is not a move",
        "own pawn is on e7",
        "too long",
        "0-1: Black wins by checkmate.",
        "2. g4?",
        "game is over",
    ] {
        assert!(output.contains(part), "{part} in {output}");
    }
}

#[test]
fn a_person_with_either_colour_is_mated_in_the_end() {
    let squares = || ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}")));
    let wandering: String = squares()
        .flat_map(|square| ["K", "", "Q", "N", "B", "R"].map(|piece| format!("{piece}{square}\n")))
        .collect();
    for (color, verdict) in
        [("white", "0-1: Tal wins by checkmate."), ("BLACK", "1-0: Tal wins by checkmate.")]
    {
        assert!(
            play(&["--personality", "Tal", "--color", color], &wandering.repeat(30))
                .contains(verdict)
        );
    }
}

#[test]
fn a_lost_opponent_resigns_unless_it_is_asked_not_to() {
    let watch = |seed: &str, more: &[&str]| {
        let game = ["--personality", "Carlsen", "--watch", "Tal@2200"];
        let no_queen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
        play_with_seed(seed, &[&game[..], &["--fen", no_queen], more].concat(), "")
    };
    // Resigning is a matter of chance, and some games are played to the mate.
    let resigns = |seed: &&str| {
        let output = watch(seed, &[]);
        output.contains("Tal resigns.") && output.contains("1-0: Carlsen wins by resignation.")
    };
    let seed = ["1", "2", "3", "4", "5"].into_iter().find(resigns).expect("Tal never resigned");
    let output = watch(seed, &["--no-resign"]);
    assert!(output.contains("1-0: Carlsen wins by checkmate."), "{output}");
}

#[test]
fn a_game_starts_from_an_opening_and_so_does_the_next() {
    let output = play(&["--two-players", "--opening", "caro kann"], "d4\nnew\nundo\nmoves\n");
    assert!(
        output.contains("Opening: Caro-Kann Defense (B10).") && output.contains("no move of yours"),
        "{output}"
    );
    assert!(output.ends_with("1. e4 c6\n"), "{output}");
    assert!(play(&["--two-players", "--moves", "1. d4 f5"], "").contains("Dutch Defense"));
    assert_eq!(run(&["play", "--opening", "xyzzy"]).status, Some(2));
}

#[test]
fn the_tutor_holds_a_blunder_back_once_and_the_review_offers_a_retry() {
    let flags = ["--two-players", "--tutor", "--moves", "e4 e5 Bc4 Nc6 Qh5"];
    let output = play(&flags, "Nf6\nNf6\nQxf7\nretry\nhint\ng6\nshow 4\n");
    let mut rest = &output[..];
    for part in [
        "Nf6 would be a blunder. This ignores the threat of mate with 4. Qxf7#.",
        "Black plays 3... Nf6",
        "3... Nf6?? This ignores the threat of mate with 4. Qxf7#.",
        "Black played 3... Nf6 here.",
        "Hint: White threatens mate",
        "Right: g6",
        "Back to the game.",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {output}")).1;
    }
}

#[test]
fn two_personalities_play_without_input() {
    assert!(
        play(&["--personality", "Fischer", "--watch", "Alice@1", "--no-resign"], "")
            .contains("1-0: Fischer wins by checkmate.")
    );
}

#[test]
fn undo_takes_back_a_whole_turn_and_draws_can_be_claimed_or_agreed() {
    let output = play(&[], "e4\nfen\nundo\nfen\nredo\nfen\nhint\ndraw\nresign\nquit\nfen\n");
    let fens: Vec<&str> = output.lines().filter(|line| line.contains("KQkq")).collect();
    assert!(fens.len() == 3 && fens[0] == fens[2] && fens[1].ends_with(" 0 1"), "{output}");
    assert!(
        ["Hint: ", "declines", "0-1: Neutral wins by resignation."]
            .iter()
            .all(|part| output.contains(part)),
        "{output}"
    );
    assert!(
        play(&["--two-players"], &("Nf3\nNf6\nNg1\nNg8\n".repeat(2) + "draw"))
            .contains("Drawn by threefold repetition.")
    );
    assert!(play(&["--two-players"], "e4\ndraw\ndraw").contains("Drawn by agreement."));
}

#[test]
fn of_two_people_either_declines_or_resigns_and_a_finished_game_never_changes() {
    let script = "e4\ne5\ndraw\ndecline\nresign black\nundo\nmoves\n";
    let output = play(&["--two-players"], script);
    let mut rest = &output[..];
    for part in [
        "White offers a draw.",
        "Black declines",
        "Black resigns.",
        "1-0: White wins by resignation.",
        "The game is over.",
        "1. e4 e5\n",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {output}")).1;
    }
}

#[test]
fn saving_over_a_file_loses_nothing_that_was_written_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("league.pgn");
    let parts = [
        "Board three, to be finished on Friday.",
        "[White \"Ida\"]",
        "[Black \"Max\"]",
        "[BlackElo \"1650\"]",
        "[TimeControl \"900+10\"]",
        "1. d4 { as ever } 1... Nf6 ( 1... f5 ) 2. c4 e6",
        "*",
        "Ask for the key.",
    ];
    fs::write(
        &path,
        format!(
            "{}\n\n{}\n\n{} {}\n\n{}\n",
            parts[0],
            parts[1..5].join("\n"),
            parts[5],
            parts[6],
            parts[7]
        ),
    )
    .unwrap();
    let name = path.to_str().unwrap();
    assert!(play(&[name], &format!("Nc3\nsave {name}")).contains("Saved as"));
    let saved = fs::read_to_string(&path).unwrap();
    for part in parts.into_iter().chain(["3. Nc3"]) {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}

#[test]
fn a_piped_game_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &["play", "--two-players"], b"f3\ne5\ng4\nQh4\n");
    assert!(run.stdout.contains("checkmate") && fs::read_dir(folder.path()).unwrap().count() == 0);
}

#[test]
fn a_saved_game_goes_on_with_its_opponent_and_replaces_no_other_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn");
    let (name, flags) =
        (path.to_str().unwrap(), ["--personality", "Curie", "--elo", "1234", "--color", "black"]);
    let first = play(&flags, &format!("a6\nsave {name}\nfen"));
    let saved = fs::read_to_string(&path).unwrap();
    let second = play(&[name], &format!("save {name}\nfen"));
    assert!(
        saved.contains("{ Curie: ") && second.starts_with("White: Curie (1234). Black: You."),
        "{saved}{second}"
    );
    assert_eq!(first.lines().last(), second.lines().last());
    assert!(second.contains("Saved as"));
    fs::write(&path, saved.repeat(2)).unwrap();
    assert!(play(&[name], &format!("save {name}")).contains("exists already"));
    assert_eq!(fs::read_to_string(&path).unwrap(), saved.repeat(2));

    fs::write(&path, saved.replace("UnderstudyFormat \"1\"", "UnderstudyFormat \"2\"")).unwrap();
    assert!(run(&["play", name]).stderr.contains("format 2"));
}

#[cfg(unix)]
#[test]
fn the_real_screen_plays_a_game_and_gives_the_terminal_back() {
    use std::io::{Read, Write};

    use pty_process::{Size, blocking};

    let folder = tempfile::tempdir().unwrap();
    let (terminal, device) = blocking::open().unwrap();
    terminal.resize(Size::new(24, 80)).unwrap();
    let command = blocking::Command::new(common::PROGRAM).args(["play", "--two-players"]);
    let mut child = command
        .env("UNDERSTUDY_DATA_DIR", folder.path())
        .env("TERM", "xterm")
        .spawn(device)
        .unwrap();
    let answer = |keys: &str, awaited: &str| {
        (&terminal).write_all(keys.as_bytes()).unwrap();
        let mut shown = Vec::new();
        while !shown.ends_with(awaited.as_bytes()) {
            shown.push(0);
            (&terminal).read_exact(std::slice::from_mut(shown.last_mut().unwrap())).unwrap();
        }
        String::from_utf8_lossy(&shown).into_owned()
    };
    answer("", "Resign");
    // Two clicks, on f2 and f3, and then typed moves.
    answer("\x1b[<0;31;13M\x1b[<0;31;11Me5\rg4\rQh4\r", "checkmate");
    terminal.resize(Size::new(55, 200)).unwrap();
    answer("", "█");
    let leaving = answer("\x03", "\x1b[?1049l");
    assert!(
        leaving.contains("\x1b[?1000l")
            && leaving.contains("\x1b[?25h")
            && child.wait().unwrap().success()
    );
    let stored = run_in(folder.path(), &["games", "export"], b"").stdout;
    assert!(stored.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{stored}");
}
