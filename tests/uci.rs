//! The protocol, through the real program.

mod common;

use common::{Dialogue, uci};

fn answers(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

#[test]
fn piped_commands_run_in_order_and_finish() {
    let output = uci(
        "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 4\nisready\nposition fen 7k/8/6K1/8/8/8/8/R7 w - -\ngo mate 1\n",
    );
    assert_eq!(answers(&output), ["d8h4", "a1a8"]);
    assert!(output.find("uciok").unwrap() < output.find("readyok").unwrap());
}

#[test]
fn quit_and_the_end_of_input_end_a_search_that_would_wait() {
    for script in
        ["go depth 99\nquit\n", "go infinite\n", "go ponder wtime 900 btime 900\n", "go\n"]
    {
        assert_eq!(answers(&uci(script)).len(), 1, "{script}");
    }
}

#[test]
fn a_bad_position_is_never_answered_with_a_stale_move() {
    let output = uci("position startpos\nposition startpos moves e2e4 e7e9\ngo depth 1\n");
    assert!(output.contains("info string bad position: 'e7e9'"));
    assert_eq!(answers(&output), ["0000"]);
}

#[test]
fn option_order_and_case_do_not_matter() {
    let mut options =
        ["personality value NAPOLEON", "Skill Level value 3", "seed value 5", "UCI_Elo value 900"];
    let play = |options: [&str; 4]| {
        uci(&(options.map(|option| format!("setoption name {option}\n")).concat()
            + "position startpos moves a2a3 h7h6\ngo depth 9\n"))
    };
    let first = play(options);
    options.reverse();
    let second = play(options);
    assert!(
        [&first, &second]
            .iter()
            .all(|output| output.contains("info string Playing as Napoleon at rating 1000"))
    );
    assert_eq!(answers(&first), answers(&second));
}

#[test]
fn a_bad_option_names_its_cause() {
    for (option, cause) in [
        ("Personality value Tall", "choose from Neutral, Pinocchio"),
        ("Hash value 0", "from 1 to 65536"),
        ("Ponder value maybe", "true or false"),
        ("PersonalityFile value no such.toml", "no such.toml"),
        ("SyzygyPath value ./no such/", "./no such/"),
        ("Colour value red", "no option 'Colour'"),
    ] {
        let output = uci(&format!("setoption name {option}\n"));
        assert!(output.starts_with("info string") && output.contains(cause), "{output}");
    }
}

#[test]
fn match_follows_the_opponent() {
    let output = uci(
        "setoption name UCI_Opponent value none 1234 human Alice 7\nsetoption name Skill Level value match\n",
    );
    assert!(output.contains("at rating 1234"));
}

#[test]
fn castling_is_read_in_every_notation_and_written_in_the_chosen_one() {
    let start = "position fen 4k3/8/8/8/8/8/8/4K2R w K -";
    for castle in ["e1g1", "e1h1", "O-O"] {
        assert!(
            uci(&format!("{start} moves {castle}\nd\n")).contains("Fen: 4k3/8/8/8/8/8/8/5RK1 b")
        );
    }
    let output = uci(&format!(
        "{start}\ngo depth 1 searchmoves e1g1\nsetoption name UCI_Chess960 value true\ngo depth 1 searchmoves e1h1\n"
    ));
    assert_eq!(answers(&output), ["e1g1", "e1h1"]);
}

#[test]
fn perft_counts_even_with_quit_behind_it() {
    assert!(uci("go perft 3\nquit\n").contains("Nodes searched: 8902"));
}

#[test]
fn stop_ends_an_endless_search_with_a_move() {
    let mut engine = Dialogue::start();
    engine.send("position startpos moves f2f3 e7e5 g2g4\ngo infinite");
    engine.read_until("info depth 3 ");
    engine.send("isready");
    assert!(!engine.read_until("readyok").contains("bestmove"));
    engine.send("stop");
    assert_eq!(answers(&engine.read_until("bestmove")), ["d8h4"]);
}

#[test]
fn the_human_pause_counts_from_the_ponder_hit() {
    use std::time::{Duration, Instant};

    let mut engine = Dialogue::start();
    engine.send("setoption name HumanTiming value true\nsetoption name Skill Level value 4");
    engine.send("setoption name Seed value 1\nsetoption name OwnBook value false");
    engine.send("position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 d2d3 f8c5");
    engine.send("isready\ngo ponder");
    engine.read_until("readyok");
    // Without a clock the pause is a quarter of a second, so this outlasts it.
    std::thread::sleep(Duration::from_millis(800));
    let hit = Instant::now();
    engine.send("ponderhit");
    engine.read_until("bestmove");
    assert!(hit.elapsed() >= Duration::from_millis(200), "{:?}", hit.elapsed());
}

#[test]
fn a_finished_ponder_search_answers_only_on_a_hit() {
    let mut engine = Dialogue::start();
    engine.send("position startpos moves f2f3 e7e5 g2g4\ngo ponder depth 3");
    engine.read_until("info depth 3 ");
    engine.send("isready");
    assert!(!engine.read_until("readyok").contains("bestmove"));
    engine.send("ponderhit");
    assert_eq!(answers(&engine.read_until("bestmove")), ["d8h4"]);
}

#[test]
fn analysis_sets_the_personality_and_its_book_aside() {
    let search = |options: &str, go: &str| {
        let output = uci(&format!("{options}position startpos moves e2e4\n{go}\n"));
        let last = output.lines().rfind(|line| line.contains(" pv ")).unwrap();
        (last.split(" nps ").next().unwrap().to_owned(), output.contains("string Tal:"))
    };
    let tal = "setoption name Personality value Tal\nsetoption name UCI_AnalyseMode value true\n";
    assert_eq!(search(tal, "go depth 12"), search("", "go depth 12"));
    let carlsen = "setoption name Personality value Carlsen\n";
    assert!(search(carlsen, "go depth 14").0.starts_with("info depth 14 "));
}

#[test]
fn a_strength_out_of_range_becomes_the_nearest() {
    let limited = "UCI_LimitStrength value true\nsetoption name UCI_Elo value";
    for (option, message, strength) in [
        ("Skill Level value 0".into(), "0 is taken as 1", "rating 500"),
        ("Skill Level value 20".into(), "20 is taken as 10", "full strength"),
        (format!("{limited} -400"), "-400 is taken as 100", "rating 100"),
        (format!("{limited} 2850"), "2850 is taken as 2800", "rating 2800"),
    ] {
        let output = uci(&format!("setoption name {option}\n"));
        assert!(output.contains(message) && output.trim_end().ends_with(strength), "{output}");
    }
}

#[test]
fn a_null_move_passes_unless_in_check() {
    for level in [3, 10] {
        let options = format!("setoption name Skill Level value {level}\n");
        let output = uci(&format!(
            "{options}position startpos moves e2e4 0000 d1h5 0000 f1c4 0000\ngo depth 4\n"
        ));
        assert!(!output.contains("bad position") && answers(&output) != ["0000"], "{output}");
    }
    assert!(uci("position startpos moves e2e4 f7f5 d1h5 0000\n").contains("cannot answer a check"));
}

#[test]
fn a_long_search_tells_where_it_has_got_to() {
    let mut engine = Dialogue::start();
    engine.send("go infinite");
    let line = loop {
        let said = engine.read_until("info depth");
        if said.contains("currmove ") {
            break said;
        }
    };
    assert!([" currmovenumber ", " nodes ", " hashfull "].iter().all(|part| line.contains(part)));
}

#[test]
fn a_limited_level_keeps_to_its_nodes_in_the_wildest_position() {
    let fen = "knRQQ3/bb3QRQ/1Q1q3q/1rqNq2Q/4Q2q/Qr2qQ2/2q2qBB/q3n1NK w - - 0 1";
    let output =
        uci(&format!("setoption name Skill Level value 8\nposition fen {fen}\ngo nodes 2500\n"));
    let nodes = output.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap();
    assert!(nodes.parse::<u32>().unwrap() < 3000 && answers(&output) != ["0000"], "{output}");
}

#[test]
fn the_answer_to_eval_leaves_room_for_its_figures() {
    for seed in 1..8 {
        let output = uci(&format!(
            "setoption name Personality value Holmes\nsetoption name Seed value {seed}\ngo depth 1\n"
        ));
        let source =
            output.lines().find_map(|line| line.split("lichess-bot-source:").nth(1)).unwrap();
        assert!(source.starts_with("Holmes - ") && source.chars().count() <= 48, "{source}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_without_memory_are_refused() {
    let script = format!(
        "ulimit -v 400000; printf 'setoption name Threads value 256\\ngo depth 3\\n' | '{}'",
        common::PROGRAM
    );
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(output.contains("Threads is unchanged") && answers(&output).len() == 1, "{output}");
}

#[test]
fn with_human_offers_it_says_when_it_would_resign_or_draw() {
    let said = |is_on: bool, position: &str| {
        let mut script = format!(
            "setoption name HumanOffers value {is_on}\nsetoption name Skill Level value 8\n"
        );
        for seed in 1..=40 {
            script += &format!(
                "setoption name Seed value {seed}\nposition {position}\ngo movetime 2000\n"
            );
        }
        let output = uci(&script);
        ["resigns", "offers a draw", "would accept a draw"]
            .map(|words| output.contains(&format!("info string Understudy {words}\n")))
    };
    let lost = "startpos moves e2e4 e7e5 d1h5 b8c6 h5e5 c6e5";
    assert_eq!(said(true, lost), [true, false, true]);
    assert_eq!(said(true, "fen 8/5pk1/6p1/8/8/6P1/5PK1/8 w - - 0 50"), [false, true, true]);
    assert_eq!([said(true, "startpos"), said(false, lost)], [[false; 3]; 2]);
}
