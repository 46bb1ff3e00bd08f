use super::*;
use crate::{
    chess::{
        board::{Color, Role},
        game::{Game, parse_move},
        pgn::GameResult,
    },
    engine::{
        search::{Limits, Line, Score, Signals},
        tactics::{Judgement, Theme},
    },
};

fn review(fen: &str, moves: &str) -> Review {
    Review::of_part(
        Game::of(fen, moves),
        0,
        1,
        &ReviewOptions::both([Some(1200); 2]),
        &Effort::default(),
        &Signals::default(),
    )
}

#[test]
fn the_move_that_allows_mate_is_the_blunder() {
    let review = review("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    let [.., blunder, mate] = &review.moves[..] else { panic!() };
    assert_eq!(
        (blunder.title(), blunder.reason()),
        ("3... Nf6??".into(), Some("This ignores the threat of mate with 4. Qxf7#."))
    );
    assert!(blunder.people_text().unwrap().starts_with("Of players rated 1200, "));
    assert_eq!((mate.loss, mate.scores[1]), (0.0, -Score::MATED));
    assert_eq!(Color::ALL.map(|side| review.count(side, Judgement::Blunder)), [0, 1]);
    assert!(review.accuracy(Color::White) > review.accuracy(Color::Black));
    assert_eq!(self::review("", "e4").accuracy(Color::Black), None);
}

#[test]
fn play_with_a_marked_error_is_never_perfect() {
    let review = review("6k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 b - -", "Kh8 Rd8#");
    assert!(review.moves[0].judgement.is_some());
    assert_eq!(review.accuracy(Color::White), Some(100.0));
    assert!(review.accuracy(Color::Black) <= Some(99.0));
}

#[test]
fn each_motif_is_named_with_its_pieces() {
    use Theme::*;
    for (fen, mv, themes, sentence) in [
        (
            "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - -",
            "Ra7",
            &[Mate, BackRankMate][..],
            "allows a back-rank mate with 1... Rd1#.",
        ),
        (
            "r5k1/5ppp/2n5/8/8/5N2/5PPP/1R4K1 w - -",
            "Ne5",
            &[HangingPiece],
            "the knight on c6 can take it: 1... Nxe5 wins it.",
        ),
        (
            "6k1/pp3ppp/8/8/1n6/8/PP3PPP/R2K4 w - -",
            "Ke1",
            &[Fork],
            "fork the king and the rook on a1: 1... Nc2+",
        ),
        (
            "2k5/pp3pp1/2r5/8/3K4/8/PP3PP1/4R3 w - -",
            "Ke4",
            &[Skewer],
            "skewer the king and the rook on e1: 1... Re6+",
        ),
        (
            "3r2k1/5ppp/3b4/8/8/8/4QPPP/6K1 w - -",
            "Qd3",
            &[DiscoveredAttack],
            "uncover an attack on the queen on d3 from the rook on d8: 1... Bxh2+",
        ),
    ] {
        let review = review(fen, mv);
        let explanation = review.moves[0].explanation.as_ref().expect(fen);
        assert!(explanation.sentence.contains(sentence), "{}", explanation.sentence);
        assert_eq!(explanation.allows, themes, "{fen}");
    }
}

#[test]
fn a_missed_chance_is_named_and_a_sacrifice_is_praised() {
    let missed = review("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "h3");
    let explanation = missed.moves[0].explanation.as_ref().unwrap();
    assert_eq!(
        (&explanation.misses[..], explanation.kind),
        (&[Theme::Fork][..], Kind::Misses(Some(Theme::Fork)))
    );
    assert!(
        explanation
            .sentence
            .starts_with("This misses the chance to fork the king and the rook on a8: 1. Nc7+")
    );

    let opera = review("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+ Nxb8 Rd8#");
    assert_eq!(opera.moves[0].title(), "1. Qb8+!!");
    let stalemate = review("7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6");
    assert_eq!(stalemate.moves[0].explanation.as_ref().unwrap().misses, [Theme::Mate]);
}

#[test]
fn a_drill_hints_twice_explains_a_wrong_try_and_takes_any_move_that_is_as_good() {
    let review = review("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    let exercise = Exercise::retry(&review, 5, false).unwrap();
    let mut attempt = Attempt::new(&exercise);
    let mv = |text: &str| parse_move(exercise.position(), text).unwrap();
    assert_eq!(
        attempt.try_move(&exercise, mv("a6")).text,
        "Not a6. This ignores the threat of mate with 4. Qxf7#. Try again."
    );
    assert_eq!(attempt.hint(&exercise).text, "Hint: White threatens mate with 4. Qxf7#.");
    assert_eq!(attempt.hint(&exercise).arrow, Some(exercise.solution[0]));
    assert!(
        attempt.try_move(&exercise, exercise.solution[0]).text.starts_with("Right")
            && !attempt.is_open()
    );
    let (failed, mut attempt) = (attempt, Attempt::new(&exercise));
    let other = [mv("g6"), mv("Qe7")].into_iter().find(|&mv| mv != exercise.solution[0]).unwrap();
    assert!(attempt.try_move(&exercise, other).text.contains("is as good as"));
    assert_eq!([failed.is_solved(), attempt.is_solved()], [Some(false), Some(true)]);
}

#[test]
fn the_tutor_warns_of_a_blunder_alone() {
    let game = Game::of("", "e4 e5 Bc4 Nc6 Qh5");
    let warn = |text: &str| warning(&game, parse_move(game.position(), text).unwrap());
    assert_eq!(
        warn("Nf6").unwrap(),
        "Nf6 would be a blunder. This ignores the threat of mate with 4. Qxf7#."
    );
    assert_eq!(warn("g6"), None);
}

#[test]
fn an_exercise_is_failed_once_as_soon_as_it_goes_wrong() {
    let exercise = Exercise::retry(&review("", "e4 e5 Bc4 Nc6 Qh5 Nf6"), 5, false).unwrap();
    let mv = |text: &str| parse_move(exercise.position(), text).unwrap();
    for slip in ["a6", "Nf6", "hint", "solution"] {
        let mut attempt = Attempt::new(&exercise);
        match slip {
            "hint" => attempt.hint(&exercise),
            "solution" => attempt.give_up(&exercise),
            _ => attempt.try_move(&exercise, mv(slip)),
        };
        assert_eq!(attempt.is_solved(), Some(false), "{slip}");
        attempt.hint(&exercise);
        attempt.try_move(&exercise, exercise.solution[0]);
        assert_eq!(attempt.is_solved(), Some(false), "{slip}");
    }
}

#[test]
fn a_stored_review_comes_back_whole_and_only_for_its_game() {
    let moves = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";
    let opera = review("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+ Nxb8 Rd8#");
    assert!(opera.moves[0].praise.is_some() && opera.moves[0].people.is_some());
    for review in
        [review("", moves), review("", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"), review("", ""), opera]
    {
        let restored = Review::from_stored(review.game.clone(), &review.to_stored()).unwrap();
        assert_eq!(restored.moves, review.moves);
    }

    let review = review("", moves);
    assert!(review.moves.iter().any(|one| one.judgement.is_some()));
    let text = review.to_stored();
    for other in ["e4 e5", &moves.replace("g6", "h6")] {
        assert!(Review::from_stored(Game::of("", other), &text).is_none(), "{other}");
    }
    for damaged in [
        &text[..text.len() / 2],
        "",
        &text.replace("KQkq", "-"),
        &text.replace(r#""best":""#, r#""best":"a1a8 "#),
        &text.replace("32000", "-2147483648"),
    ] {
        assert!(Review::from_stored(review.game.clone(), damaged).is_none(), "{damaged}");
    }
}

#[test]
fn a_slower_mate_and_a_quicker_end_to_a_hopeless_game_are_not_marked() {
    for (fen, moves) in [
        ("8/1kp5/1p6/8/8/1P2Q3/1KP5/7R w - -", "Rh7 Kc8 Qf3 Kb8 Rh8+ Ka7 Ra8#"),
        ("7k/8/6K1/8/8/8/8/R7 w - -", "Kf5 Kg7 Ke4 Kf6 Kd3"),
        ("6k1/pp3ppp/8/8/8/8/PPP2PPP/RNBR1BKN b - -", "Kh8 Rd8#"),
    ] {
        let review = review(fen, moves);
        assert!(review.moves.iter().all(|one| one.judgement.is_none()), "{fen}");
        assert!(Color::ALL.iter().all(|&side| review.accuracy(side) > Some(90.0)), "{fen}");
    }
    let lost = review("3r2k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - -", "h3");
    assert_eq!(lost.moves[0].judgement, Some(Judgement::Blunder));
}

#[test]
fn a_forced_move_and_play_in_a_drawn_position_cost_nothing() {
    for (fen, moves) in [
        ("8/8/8/4k3/8/5K2/8/2Q5 w - - 96 130", "Qc6 Kf5 Qd6 Kg5 Qe6 Kh5 Kf4 Kh4 Qg4#"),
        ("8/8/8/4k3/8/5K2/8/2B5 w - -", "Bb2+ Kd5 Bd4 Kxd4 Kf4 Kd5"),
    ] {
        let review = review(fen, moves);
        assert!(review.moves.iter().all(|one| one.judgement.is_none()), "{fen}");
        assert_eq!(Color::ALL.map(|side| review.accuracy(side)), [Some(100.0); 2], "{fen}");
    }
}

#[test]
fn a_pawn_becomes_a_queen_unless_only_another_piece_works() {
    let promotion = |fen: &str, line: &str| {
        let (game, played) = (Game::of(fen, ""), Game::of(fen, line));
        let line = Line { moves: played.moves().to_vec(), score: Score(500), depth: 9 };
        let line = promotions::prefer_queens(&game, line, &Limits::NONE, &mut Analyst::default());
        line.moves.iter().find_map(|mv| mv.promotion())
    };
    let guarded = "1k2r3/1pp3P1/p7/8/8/P7/1PP5/1K4R1 w - -";
    assert_eq!(promotion(guarded, "g8=R Rxg8 Rxg8+"), Some(Role::Queen));
    assert_eq!(promotion(guarded, "Ka2 Ka7 g8=B Rxg8 Rxg8"), Some(Role::Queen));
    assert_eq!(promotion("8/6P1/8/8/8/2k5/8/K7 w - -", "g8=R"), Some(Role::Queen));
    // A queen would stalemate, and would miss the fork.
    assert_eq!(promotion("8/k1P5/8/K7/8/8/8/8 w - -", "c8=R"), Some(Role::Rook));
    assert_eq!(promotion("8/2q1P1k1/8/8/8/8/5PPP/7K w - -", "e8=N+ Kf8 Nxc7"), Some(Role::Knight));

    let review = review("1k3r2/1pp3P1/p7/8/8/P7/1PP5/1K4R1 b - -", "Rd8");
    let reason = review.moves[0].reason().unwrap();
    assert!(reason.contains("2. g8=Q ") && reason.contains(" rook"), "{reason}");
}

#[test]
fn a_slower_mate_is_no_answer_to_a_mate_in_one_and_another_as_quick_is() {
    let game = Game::of("7k/8/6K1/8/8/8/8/RR6 w - -", "");
    let mv = |text: &str| parse_move(game.position(), text).unwrap();
    let exercise = Exercise::new(game.clone(), vec![mv("Ra8#")], ExerciseKind::Plain);
    let mut attempt = Attempt::new(&exercise);
    assert_eq!(
        attempt.try_move(&exercise, mv("Ra7")).text,
        "Not Ra7. It mates too, but there is a quicker mate. Try again."
    );
    assert_eq!(attempt.try_move(&exercise, mv("Rb8#")).text, "Right: Rb8# is as good as Ra8#.");
}

#[test]
fn a_solution_and_an_answer_are_searched_to_one_depth() {
    let game = Game::of("", "d4 d5 c4 e6");
    let moves = ["Nc3", "Bh6"].map(|text| parse_move(game.position(), text).unwrap());
    let lines = Analyst::default().compare(&game, moves, &Limits::nodes(5000));
    assert_eq!(lines.each_ref().map(|line| line.moves[0]), moves);
    assert!(lines[0].depth == lines[1].depth && lines[0].score > lines[1].score);
}

#[test]
fn any_move_gets_a_verdict() {
    let game = Game::of("", "e4 e5 Bc4 Nc6 Qh5 Nf6");
    let of = |game: &Game, text: &str| {
        verdict(game, parse_move(game.position(), text).unwrap(), 1500, &Signals::default())
    };
    let mate = of(&game, "Qxf7#");
    assert_eq!(
        (&*mate.sentence, mate.best.len(), mate.refutation.len()),
        ("This is checkmate.", 0, 0)
    );
    let missed = of(&game, "Qe2");
    assert_eq!(missed.judgement, Some(Judgement::Blunder));
    assert_eq!(missed.sentence, "This misses mate with 4. Qxf7#.");
    assert!(missed.best.len() == 1 && !missed.refutation.is_empty());
    let sent: Verdict = serde_json::from_str(&serde_json::to_string(&missed).unwrap()).unwrap();
    assert_eq!((sent.best, sent.refutation), (missed.best, missed.refutation));

    assert_eq!(of(&Game::of("", "e4 f5 Qh5+"), "g6").sentence, "This is the only legal move.");
    let best = of(&Game::of("", "e4 e5 Nf3 Qh4"), "Nxh4");
    assert!(
        best.sentence
            .starts_with("This is the best move. The point is to take the undefended queen"),
        "{}",
        best.sentence
    );
    let slower = of(&Game::of("7k/8/6K1/8/8/8/8/RR6 w - -", ""), "Ra7");
    assert!(slower.sentence.starts_with("This also mates, though 1. R"), "{}", slower.sentence);
}

#[test]
fn an_error_that_lets_a_draw_be_claimed_still_has_a_reply() {
    let review = review("6k1/5pp1/7p/8/8/8/5PPP/R5K1 w - -", "Rb1 Kf8 Ra1 Kg8 Rb1 Kf8 Ra1 Kg8 Rb1");
    let told = review.moves[8].explanation.as_ref().unwrap();
    assert!(
        told.sentence.starts_with("This repeats the position, so Black has a draw"),
        "{}",
        told.sentence
    );
    assert_eq!(told.refutation.len(), 1);
}

/// A game of knight moves with these scores for White after each move, from a level start.
fn scored(scores: &[i32]) -> Review {
    let moves = "Nf3 Nf6 Nc3 Nc6 Nb1 Ng8 Na3 Nh6".split(' ').take(scores.len());
    let game = Game::of("", &moves.collect::<Vec<_>>().join(" "));
    let line = |ply: usize| {
        let (position, score) =
            (&game.positions()[ply], ply.checked_sub(1).map_or(0, |at| scores[at]));
        let moves = position.legal_moves().filter(|mv| game.moves().get(ply) != Some(mv));
        Line {
            moves: moves.skip(ply).take(1).collect(),
            score: Score(score * position.turn().sign()),
            depth: 9,
        }
    };
    let one = |ply: usize| {
        ReviewedMove::new(&game.positions()[ply], game.moves()[ply], &line(ply), &line(ply + 1))
    };
    Review { moves: (0..scores.len()).map(one).collect(), game }
}

#[test]
fn the_story_is_true_of_every_kind_of_game() {
    use GameResult::*;
    let (white, black) = (Color::White, Color::Black);
    for (scores, side, result, story) in [
        (&[][..], None, Unknown, "No move was played. There is nothing to review."),
        (
            &[0, 0],
            None,
            Draw,
            "Neither side was ever clearly ahead, and neither made an error. The game was drawn on move 1.",
        ),
        (
            &[0, 0, 0],
            Some(white),
            Win(white),
            "Neither side was ever clearly ahead, and neither made an error. You won on move 2, with nothing decided on the board.",
        ),
        (
            &[0, 0, -500, -500],
            Some(white),
            Win(black),
            "Neither side was clearly ahead until move 2. The game turned on your 2. Nc3??, and Black went on to win.",
        ),
        (
            &[0, 0, -500, -500],
            Some(black),
            Win(white),
            "Neither side was clearly ahead until move 2. The game turned on White's 2. Nc3??, yet you lost the game while still ahead on the board.",
        ),
        (
            &[0, 70, 70, 140, 140, 210, 210, 280],
            None,
            Unknown,
            "Neither side was clearly ahead until move 4. White got on top step by step, and was still ahead at the last move.",
        ),
        (
            &[0, 500, 0, 0],
            Some(white),
            Draw,
            "You were clearly ahead at move 1, but let it slip with 2. Nc3??. The game was drawn on move 2.",
        ),
        (
            &[0, 500, -500, 500],
            Some(white),
            Win(white),
            "The advantage went back and forth. The game turned on Black's 2... Nc6??, and you went on to win.",
        ),
    ] {
        assert_eq!(scored(scores).story(side, result), story);
    }
    assert_eq!(
        review("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#").story(Some(black), Unknown),
        "Neither side was clearly ahead until move 3. The game turned on your 3... Nf6??, which allowed a mate, and White gave mate on move 4."
    );
}

#[test]
fn key_moments_leave_out_errors_in_a_game_that_is_gone() {
    let review = scored(&[0, 0, -500, -500, -1200, 0, 0, 0]);
    assert!(review.moves[4].judgement.is_some());
    assert_eq!(Color::ALL.map(|side| review.key_moments(side)), [[2], [5]]);
}
