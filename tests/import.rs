//! `understudy games import` and what follows it, through the real program and real HTTP.

mod common;

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::Path,
    process::Command,
    sync::mpsc,
};

use common::{PROGRAM, run_in};
use serde_json::{Value, json};

fn game(minute: usize, moves: &str) -> String {
    format!(
        "[Site \"https://lichess.org/g{minute}\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\
         [UTCDate \"2024.05.01\"]\n[UTCTime \"10:{minute:02}:00\"]\n[WhiteElo \"1300\"]\n\n{moves} 0-1\n\n"
    )
}

/// The newest first.
fn games() -> String {
    game(
        2,
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 5. Qg3 dxc4 6. Nf3 Nxe4 7. Qh4 Qxh4 8. Nxh4 Nd4",
    ) + &game(1, "1. f3 e5 2. g4 Qh4#")
}

/// Imports from a stand-in that promises the whole of `body` and sends so many bytes of it.
/// Returns the exit status, the counts, the message and the first request.
fn import(folder: &Path, body: String, sent: usize) -> (i32, Value, String, String) {
    let (listener, (tell, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            tell.send(Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n")).ok();
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}",
                body.len(),
                &body[..sent]
            )
            .ok();
        }
    });
    let output = Command::new(PROGRAM)
        .args(["games", "import", "--lichess", "Ann", "--json"])
        .envs([("UNDERSTUDY_LICHESS_URL", &*address), ("NO_PROXY", "127.0.0.1")])
        .env("UNDERSTUDY_DATA_DIR", folder)
        .output()
        .unwrap();
    let counts = serde_json::from_slice(&output.stdout).unwrap();
    (
        output.status.code().unwrap(),
        counts,
        String::from_utf8(output.stderr).unwrap(),
        requests.recv().unwrap(),
    )
}

#[test]
fn a_cut_reply_is_kept_and_a_file_of_the_same_games_adds_none() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), games().len());
    let (status, counts, message, request) = import(folder.path(), games(), whole - 20);
    assert_eq!((status, &counts["added"]), (1, &json!(1)));
    assert_eq!(message, "error: The reply from Lichess was cut off. Try again.\n");
    assert!(
        request.starts_with("GET /api/games/user/ann?")
            && request.contains("user-agent: Understudy/"),
        "{request}"
    );
    let (status, counts, ..) = import(folder.path(), games(), whole);
    assert_eq!((status, &counts["added"]), (0, &json!(1)));

    let again = run_in(
        folder.path(),
        &["games", "import", "-", "--player", "ANN"],
        games().replace('\n', "\r\n").as_bytes(),
    );
    assert_eq!(again.stdout, "There is no new game. 2 were here already.\n");
    let listed =
        run_in(folder.path(), &["games", "list", "--json", "--opening", "barnes"], b"").stdout;
    assert_eq!(serde_json::from_str::<Value>(&listed).unwrap()["source"], "lichess");
    assert_eq!(run_in(folder.path(), &["games", "list", "--speed", "fast"], b"").status, Some(2));
}

#[test]
fn reviews_are_kept_and_agree_with_analyse_and_with_a_report_on_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| {
        run_in(folder.path(), &Vec::from_iter(command.split(' ')), games().as_bytes()).stdout
    };
    let first = |command: &str| {
        serde_json::from_str::<Value>(run(command).lines().next().unwrap()).unwrap()
    };
    run("games import - --player Ann");
    assert_eq!(run("games review --count 1"), "Reviewed 1 game. 1 to go.\n");
    let analysed = first("analyse - --json");
    assert_eq!(first("games list --json")["accuracy"], analysed["white"]["accuracy"]);

    let (stored, filed) = (first("report --json"), first("report - --player Ann --json"));
    assert_eq!(run("games review"), "Reviewed 0 games. None is left.\n");
    for field in ["overall", "phases", "rating", "estimated_rating", "advice", "trend"] {
        assert_eq!(stored[field], filed[field], "{field}");
    }
    assert_eq!(
        first("report --json --opening C23")["estimated_rating"],
        analysed["white"]["estimated_rating"]
    );
}
