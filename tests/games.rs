//! Stored games and profiles, through the real program.

mod common;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::Duration,
};

use common::{PROGRAM, Run, run_in};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A piped game is stored once it names a profile.
const TWO_PEOPLE: [&str; 4] = ["play", "--two-players", "--profile", "You"];

/// A data folder.
struct Data(TempDir);

impl Data {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// As an earlier release left it, with one unfinished game and this many rated losses.
    fn old(losses: usize) -> Self {
        let data = Self::new();
        let game = |result: &str, moves: &str| {
            format!(
                "[Event \"Understudy game\"]\n[Date \"2026.03.04\"]\n[White \"You\"]\n[Black \"Tal\"]\n\
                 [Result \"{result}\"]\n[WhiteType \"human\"]\n[BlackType \"program\"]\n[BlackElo \"1000\"]\n\
                 [Rated \"yes\"]\n[UnderstudyFormat \"1\"]\n\n{moves} {result}\n"
            )
        };
        let mut record = Vec::new();
        for number in 0..losses {
            let id = format!("20260304-120000-{number:04x}");
            data.write(&format!("games/{id}.pgn"), &game("0-1", "1. f3 e5 2. g4 Qh4#"));
            record.push(json!({
                "id": id, "date": "2026-03-04", "opponent": "Tal", "opponent_rating": 1000,
                "color": "White", "result": "lost", "rated": true,
            }));
        }
        data.write("record.json", &json!({ "format": 1, "games": record }).to_string());
        data.write("unfinished/20260304-130000-0000.pgn", &game("*", "1. c4 e5 { Tal: Hello! }"));
        data
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Run {
        run_in(self.path(), arguments, b"")
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &[&str], script: &str) -> String {
        let run = run_in(self.path(), arguments, script.as_bytes());
        assert_eq!(run.status, Some(0), "{run:?}");
        run.stdout
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let output = self.ok(&[arguments, &["--json"]].concat(), "");
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn games(&self) -> Vec<Value> {
        self.json(&["games", "list"])
    }

    #[track_caller]
    fn first_id(&self) -> String {
        self.games()[0]["id"].as_str().unwrap().into()
    }

    fn start(&self, arguments: &[&str]) -> Running {
        let mut command = Command::new(PROGRAM);
        command.env("UNDERSTUDY_DATA_DIR", self.path()).args(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Running { output: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

/// A copy of the program, which is killed when this is dropped.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    /// Sends the lines, and reads until this has been said.
    fn answer(&mut self, lines: &str, awaited: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut said = String::new();
        while !said.contains(awaited) {
            assert_ne!(self.output.read_line(&mut said).unwrap(), 0, "no {awaited} in {said}");
        }
        said
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn games_are_listed_exported_resumed_and_removed() {
    let data = Data::new();
    assert!(data.games().is_empty() && data.ok(&["games", "export"], "").is_empty());
    data.ok(&TWO_PEOPLE, "d4\nnew\nf3\ne5\ng4\nQh4\n");
    let [open, over] = &data.games()[..] else { panic!("{:?}", data.games()) };
    let expected = json!({
        "id": over["id"], "white": "White", "black": "Black", "result": "0-1", "date": over["date"],
        "source": "played", "finished": true, "rated": false, "reviewed": true, "rating_change": null,
        "accuracy": null,
    });
    assert_eq!((over, &open["finished"]), (&expected, &json!(false)));
    let [open, over] = [open, over].map(|game| game["id"].as_str().unwrap());
    assert!(data.ok(&["games", "list"], "").starts_with(open));

    assert!(data.ok(&["play", "--resume", open], "d5\nmoves").ends_with("1. d4 d5\n"));
    let review = data.ok(&["play", "--resume", over], "undo");
    assert!(review.contains("2. g4?") && review.contains("The game is over."), "{review}");
    let all = data.ok(&["games", "export"], "");
    assert!(all.contains("1. d4 d5 *") && all.contains("Qh4# 0-1"), "{all}");
    assert!(!data.ok(&["games", "export", open], "").contains("Qh4"));

    for arguments in
        [&["games", "remove", open, "x"][..], &["games", "export", "x"], &["play", "--resume", "x"]]
    {
        let run = data.run(arguments);
        assert!(run.status == Some(1) && run.stderr.contains("no game 'x'"), "{run:?}");
    }
    assert_eq!(data.ok(&["games", "remove", open], ""), "Removed 1 game.\n");
    assert_eq!((data.games().len(), &*data.first_id()), (1, over));
}

#[test]
fn profiles_keep_games_apart_and_none_is_destroyed_unasked() {
    let data = Data::old(1);
    data.ok(&["profiles", "add", "Ann"], "");
    data.ok(&["play", "--two-players", "--profile", "ANN"], "e4");
    data.ok(&["profiles", "rename", "ann", "Anna"], "");
    let summary = || -> Vec<Value> {
        let profiles = data.json(&["profiles"]);
        profiles.iter().map(|one| json!([one["name"], one["rating"], one["games"]])).collect()
    };
    let before = summary();
    assert_eq!(before, [json!(["You", 800, 2]), json!(["Anna", null, 1])]);
    assert!(data.ok(&["games", "export", "--profile", "Anna"], "").contains("1. e4 *"));

    for (arguments, status, cause) in [
        (&["profiles", "reset", "You"][..], 1, "--force"),
        (&["profiles", "remove", "Anna"], 1, "--force"),
        (&["profiles", "add", "anna"], 1, "already"),
        (&["profiles", "add", " "], 2, "1 to 40"),
        (&["games", "list", "--profile", "Bo"], 2, "You, Anna"),
        (&["play", "--profile", "Bo"], 2, "no profile 'Bo'"),
        (&["practice", "--profile", "Bo"], 2, "no profile 'Bo'"),
        (&["report", "--profile", "Bo"], 2, "no profile 'Bo'"),
    ] {
        let run = data.run(arguments);
        assert!(run.status == Some(status) && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(summary(), before);

    data.ok(&["profiles", "reset", "You", "--force"], "");
    assert_eq!(summary(), [json!(["You", null, 0]), json!(["Anna", null, 1])]);
    data.ok(&["profiles", "remove", "You", "--force"], "");
    assert_eq!(data.games().len(), 1);
    assert!(data.run(&["profiles", "remove", "Anna", "--force"]).stderr.contains("only profile"));
}

#[test]
fn an_earlier_folder_is_taken_in_whole_and_once() {
    let data = Data::old(2);
    let games = data.games();
    let changes: Vec<_> = games.iter().map(|game| game["rating_change"].as_i64()).collect();
    // 400 points times an even chance, and then 800 / 3 times the chance at 200 points less.
    assert_eq!(changes, [None, Some(-64), Some(-200)]);
    assert!(games.iter().all(|game| game["date"] == "2026-03-04"), "{games:?}");
    let resumed = data.ok(&["play", "--resume", &data.first_id()], "board");
    assert!(
        resumed.contains("Black: Tal (1000).") && resumed.contains("\nTal: Hello!"),
        "{resumed}"
    );
    assert_eq!(data.games(), games);
    assert!(data.ok(&["report", "--player", "Tal"], "").contains("2 games"));
}

#[test]
fn taking_in_survives_kills_and_a_second_copy() {
    let (data, expected) = (Data::old(600), Data::old(600).games());
    for milliseconds in [5, 20, 40, 80] {
        let _killed = data.start(&["profiles"]);
        thread::sleep(Duration::from_millis(milliseconds));
    }
    let other = Data::old(600);
    thread::scope(|scope| {
        for data in [&data, &other, &other, &other] {
            scope.spawn(|| assert!(data.games() == expected));
        }
    });
    assert_eq!(expected.len(), 601);
}

#[test]
fn a_killed_game_has_every_move_that_was_shown() {
    let data = Data::new();
    data.start(&TWO_PEOPLE).answer("e4\nc5\nNf3", "2. Nf3");
    assert!(data.ok(&["play", "--resume", &data.first_id()], "moves").ends_with("c5 2. Nf3\n"));
}

#[cfg(unix)]
#[test]
fn time_used_stays_used_when_the_program_is_told_to_end() {
    let data = Data::new();
    let mut copy = data.start(&[&TWO_PEOPLE[..], &["--clock", "0.1+0"]].concat());
    copy.answer("e4\ne5", "1... e5");
    let mut is_lost = false;
    // No turn is as long as the clock's six seconds, so the flag falls only if they add up.
    for _ in 0..4 {
        thread::sleep(Duration::from_millis(2500));
        assert!(Command::new("kill").arg(copy.child.id().to_string()).status().unwrap().success());
        assert_eq!(copy.child.wait().unwrap().code(), Some(0));
        is_lost = data.games()[0]["result"] == "0-1";
        if is_lost {
            break;
        }
        copy = data.start(&["play", "--resume", &data.first_id()]);
        copy.answer("fen", " w KQkq");
    }
    assert!(is_lost);
}

#[test]
fn a_game_that_two_copies_finish_counts_once() {
    let data = Data::old(0);
    let resume = ["play", "--resume", &data.first_id()];
    let [mut first, mut second] = [data.start(&resume), data.start(&resume)];
    second.answer("fen", " w KQkq");
    first.answer("resign", "0-1: Tal wins");
    second.answer("resign", "The game is over.");
    let [game] = &data.games()[..] else { panic!("{:?}", data.games()) };
    assert_eq!((&game["result"], &game["rating_change"]), (&json!("0-1"), &json!(-200)));
    assert_eq!(data.json(&["profiles"])[0]["rating"], 800);
}

#[test]
fn a_copy_tells_of_a_move_that_another_has_made() {
    let data = Data::new();
    let mut first = data.start(&TWO_PEOPLE);
    first.answer("e4", "1. e4");
    data.ok(&["play", "--resume", &data.first_id()], "c5");
    first.answer("", "changed in another window");
    first.answer("moves", "1. e4 c5");
}

#[test]
fn without_a_store_a_game_goes_on_and_other_commands_fail() {
    let data = Data::new();
    data.write("file", "");
    let folder = data.path().join("file/data");
    let game = run_in(&folder, &TWO_PEOPLE, b"e4");
    assert!(game.stdout.contains("1. e4") && game.stderr.contains("nothing is kept"), "{game:?}");
    for arguments in [&["games", "list"][..], &["profiles"], &["practice"], &["report"]] {
        let run = run_in(&folder, arguments, b"");
        assert!(run.status == Some(1) && run.stderr.contains("file/data"), "{run:?}");
    }
}
