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
        ("Personality value Tall", "choose from Neutral, Alice"),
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
fn a_finished_ponder_search_answers_only_on_a_hit() {
    let mut engine = Dialogue::start();
    engine.send("position startpos moves f2f3 e7e5 g2g4\ngo ponder depth 3");
    engine.read_until("info depth 3 ");
    engine.send("isready");
    assert!(!engine.read_until("readyok").contains("bestmove"));
    engine.send("ponderhit");
    assert_eq!(answers(&engine.read_until("bestmove")), ["d8h4"]);
}
