use super::*;
use crate::chess::{
    board::tests::random_games,
    game::{Game, parse_move},
};

fn search(game: &Game, limits: &Limits, preferences: &Preferences, lines: usize) -> Report {
    let signals = Signals::default();
    let job = Job { preferences, lines, ..Job::plain(game, limits, &signals) };
    Searcher::new(1024).search(&job, &mut |_| {})
}

fn best(game: &Game, depth: u32) -> Line {
    search(game, &Limits::depth(depth), Preferences::NONE, 1).lines.remove(0)
}

#[test]
fn mates_have_their_true_distance() {
    let mate_in_two = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
    assert_eq!(best(&Game::of(mate_in_two, ""), 12).score.mate(), Some(2));
    assert_eq!(best(&Game::of(mate_in_two, "Ra6"), 12).score.mate(), Some(-1));
}

#[test]
fn a_search_that_is_cut_short_announces_no_mate_that_can_be_put_off() {
    for fen in ["5k2/8/4K3/8/8/8/8/R7 b - -", "1k6/8/2K5/8/8/8/7p/4Q3 b - -"] {
        let game = Game::of(fen, "");
        let longest = best(&game, 16).score;
        for nodes in (20..400).step_by(7) {
            let score = search(&game, &Limits::nodes(nodes), Preferences::NONE, 1).lines[0].score;
            assert!(score >= longest, "{fen}, {nodes} nodes: {score} against {longest}");
        }
    }
}

#[test]
fn draws_score_exactly_zero() {
    for (fen, moves) in [
        ("7k/8/8/8/8/8/8/KB6 w - -", ""),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 90", ""),
        ("1q5k/8/8/8/8/8/8/6NK b - -", "Qa8+ Kh2 Qb8+ Kh1 Qa8+ Kh2 Qb8+"),
    ] {
        assert_eq!(best(&Game::of(fen, moves), 8).score, Score(0), "{fen}");
    }
}

#[test]
fn offsets_change_the_move_but_not_its_score() {
    let game = Game::of("", "e4 e5 Nf3 Qh4");
    let timid = parse_move(game.position(), "a3").unwrap();
    let steered = |centipawns: i32| {
        let preferences = Preferences {
            offsets: vec![(timid, centipawns * MERIT_PER_CENTIPAWN)],
            ..Preferences::NONE.clone()
        };
        search(&game, &Limits::depth(6), &preferences, 1).lines.remove(0)
    };
    assert_eq!(steered(100).moves[0].uci(false), "f3h4");
    assert_eq!(steered(3000).moves[0], timid);
    assert!(steered(3000).score < Score(200));
}

#[test]
fn lines_are_legal_distinct_and_in_order() {
    for (start, moves) in random_games(12) {
        let mut game = Game::new(start);
        moves[..moves.len() / 3].iter().for_each(|&mv| game.push(mv));
        let lines = search(&game, &Limits::depth(5), Preferences::NONE, 4).lines;
        assert_eq!(lines.len(), game.position().legal_moves().count().min(4));
        assert!(
            lines
                .windows(2)
                .all(|pair| pair[0].score >= pair[1].score && pair[0].moves[0] != pair[1].moves[0])
        );
        for line in lines {
            let mut position = game.position().clone();
            for mv in line.moves {
                assert!(position.is_legal(mv));
                position.make(mv);
            }
        }
    }
}

#[test]
fn a_node_limit_is_kept() {
    let nodes = search(&Game::default(), &Limits::nodes(5000), Preferences::NONE, 1).nodes;
    assert!((5000..5010).contains(&nodes), "{nodes}");
}

#[test]
fn a_search_for_a_mate_finds_one_that_needs_zugzwang() {
    let limits = Limits { mate: Some(2), ..Limits::NONE };
    let report =
        search(&Game::of("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), &limits, Preferences::NONE, 1);
    assert_eq!(report.lines[0].score.mate(), Some(2));
}

/// Makes these moves in a search from the start, and asks a question there.
fn in_line<T>(moves: &str, ask: impl FnOnce(&mut worker::Worker) -> T) -> T {
    let (game, signals) = (Game::default(), Signals::default());
    Searcher::new(64).with_scorer(&Job::plain(&game, &Limits::NONE, &signals), |scorer| {
        for text in moves.split_whitespace() {
            scorer.0.make(parse_move(&scorer.0.position, text).unwrap());
        }
        ask(&mut scorer.0)
    })
}

#[test]
fn a_repetition_is_seen_a_move_before_it_is_made() {
    let is_upcoming = |moves| in_line(moves, |worker| worker.has_upcoming_repetition());
    assert!(is_upcoming("e4 Nf6 Nf3 Ng8"));
    assert!(!is_upcoming("e4 Nf6 Nf3 Ng4"));
    assert!(!is_upcoming("e4 Nf6 d3 Ng8"));
    // The root has only been reached once, whoever could go back to it.
    assert!(!is_upcoming("Nf3 Nf6 Ng1"));
}

#[test]
fn a_return_to_the_root_is_a_draw_only_when_the_best_move_is_sought() {
    for seeks_best_only in [false, true] {
        let is_draw = in_line("Nf3 Nf6 Ng1 Ng8", |worker| {
            worker.seeks_best_only = seeks_best_only;
            worker.is_draw()
        });
        assert_eq!(is_draw, seeks_best_only);
    }
}

#[test]
fn helpers_serve_one_search_after_another() {
    let (mut searcher, game) = (Searcher::new(1024), Game::of("", "e4 e5 Nf3 Qh4"));
    for threads in [3, 3, 1, 2] {
        searcher.set_threads(threads).unwrap();
        let (limits, signals) = (Limits::nodes(20_000), Signals::default());
        let report = searcher.search(&Job::plain(&game, &limits, &signals), &mut |_| {});
        assert_eq!(report.lines[0].moves[0].uci(false), "f3h4");
    }
}
