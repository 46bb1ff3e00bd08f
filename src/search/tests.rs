use super::*;
use crate::{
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
fn a_queen_is_given_up_for_a_mate_in_four() {
    let game = Game::of("r3r1k1/pp1q1pp1/4b1p1/3p2B1/3Q1R2/8/PPP3PP/4R1K1 w - -", "");
    assert_eq!(best(&game, 18).score.mate(), Some(4));
}

#[test]
fn a_return_to_the_root_is_a_draw_only_when_the_best_move_is_sought() {
    // After the check the knight can only come back, and then win as it could have at once.
    let game = Game::of("1n2rr2/1pk3pp/pNn2p2/2N1p3/8/6P1/PP2PPKP/2RR4 w - -", "");
    let check = parse_move(game.position(), "Na8+").unwrap();
    assert_ne!(best(&game, 18).moves[0], check);
    let limits = Limits { moves: vec![check], ..Limits::depth(14) };
    assert!(search(&game, &limits, Preferences::NONE, 1).lines[0].score > Score(300));
}
