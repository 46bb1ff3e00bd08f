//! Each cause on lines that are given, so that no change of the search moves them.

use super::Claim;
use crate::{
    chess::{board::Move, game::Game},
    coach::{
        Analyst, Explanation,
        explain::{explain, objection},
    },
    engine::search::{Line, Score},
};

const MATE: i32 = 32_000;

/// A start, the error with what follows, and the better line. The scores are the mover's.
#[derive(Clone, Copy)]
struct Error(&'static str, &'static str, i32, &'static str, i32);

impl Error {
    /// The start is a FEN, or moves from the standard one.
    fn parts(self) -> (Game, Move, [Line; 2]) {
        let Self(start, played, reached, better, expected) = self;
        let game = if start.contains('/') { Game::of(start, "") } else { Game::of("", start) };
        let moves = |text: &str| {
            let mut later = game.clone();
            Vec::from_iter(text.split_whitespace().map(|word| later.play(word).expect(text)))
        };
        let (played, better) = (moves(played), moves(better));
        let best = Line { moves: better, score: Score(expected), depth: 9 };
        let reply = Line { moves: played[1..].to_vec(), score: Score(-reached), depth: 9 };
        (game, played[0], [best, reply])
    }

    fn explained(self, rating: u32) -> Explanation {
        let (game, mv, [best, reply]) = self.parts();
        explain(&game, mv, [&best, &reply], rating, &mut Analyst::default())
    }

    fn objection(self) -> String {
        let (game, mv, [best, reply]) = self.parts();
        objection(&game, mv, [&best, &reply], &mut Analyst::default())
    }
}

/// Each error has these kinds of cause, and this sentence for a club player.
fn assert_told(cases: &[(Error, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(error, kinds, sentence) in cases {
        let told = error.explained(1500);
        let causes = serde_json::to_value(&told.causes).unwrap();
        let found = causes.as_array().unwrap().iter().map(|claim| claim["kind"].as_str().unwrap());
        let found = found.collect::<Vec<_>>().join(" ");
        if (&*found, &*told.sentence) != (kinds, sentence) {
            wrong.push(format!("{}: {found}: {}", error.1, told.sentence));
        }
        assert_eq!(serde_json::from_value::<Vec<Claim>>(causes).unwrap(), told.causes);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const FORK: Error = Error(
    "6k1/pp3ppp/8/8/1n6/Q7/1P3PP1/3K3R w - -",
    "Ke1 Nc2+ Kd2 Nxa3 bxa3 a6 Rxh7 b6",
    -900,
    "Qxb4 h6",
    0,
);
const DROPPED: Error = Error("d4 g6 e4 Bg7 Bg5 h6", "Nf3 hxg5 Nxg5 e6", -450, "Be3 d6 Nc3 a6", 60);

#[test]
fn what_the_error_overlooks_is_named() {
    assert_told(&[
        (
            DROPPED,
            "ignoredThreat attackedPiece material",
            "This ignores Black's threat to take the bishop on g5 with a pawn: 4... hxg5 5. Nxg5 wins a bishop for a pawn.",
        ),
        (
            Error("e4 e5 Nf3 Nc6", "Nxe5 Nxe5 d4 Ng6", -350, "Bb5 a6 Ba4 Nf6", 30),
            "losingCapture material",
            "This takes a pawn that the knight on c6 defends, and loses a knight for a pawn: 3... Nxe5.",
        ),
        (
            Error("e4 e5 Nf3 Nc6", "Ng5 Qxg5 d4 Qg6", -500, "Bb5 a6 Ba4 Nf6", 30),
            "unsafeSquare material",
            "This puts the knight where the queen on d8 can take it: 3... Qxg5 wins it.",
        ),
        (
            Error("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - -", "Ra7 Rd1#", 1 - MATE, "g3 g6", 0),
            "guardLeft backRankMate",
            "This takes the rook away from guarding d1, and allows a back-rank mate with 1... Rd1#.",
        ),
        (
            Error(
                "d4 d5 Bg5 Nf6 Nc3 e6 e3",
                "Ne4 Bxd8 Nxc3 bxc3 Kxd8 Nf3",
                -900,
                "Be7 Nf3 O-O Bd3",
                0,
            ),
            "lineOpened attackedPiece material",
            "This opens a line for the bishop on g5, and lets White take the queen on d8 with a bishop: 5. Bxd8 Nxc3 wins the queen for a knight.",
        ),
    ]);
}

#[test]
fn play_against_a_defender_and_an_in_between_move_are_named() {
    assert_told(&[
        (
            Error(
                "6k1/ppp2pp1/5n1p/3b2B1/8/8/PPP2PPP/3R2K1 b - -",
                "a6 Bxf6 gxf6 Rxd5 Kf8",
                -700,
                "hxg5 f3",
                300,
            ),
            "defenderRemoved material hangingPiece material",
            "This lets White remove the knight on f6, which guards the bishop on d5: 2. Bxf6 gxf6 3. Rxd5 wins a knight. Better was to take the undefended bishop on g5: 1... hxg5.",
        ),
        (
            Error(
                "6k1/pp1b1pp1/2n4p/8/6n1/8/PP2BPP1/2R2BK1 b - -",
                "Kh8 Rxc6 Bxc6 Bxg4 Kg8",
                -300,
                "Nf6 g3",
                0,
            ),
            "overload material",
            "This lets White overload the bishop on d7, which cannot guard both c6 and g4: 2. Rxc6 Bxc6 3. Bxg4 wins two knights for a rook.",
        ),
        (
            Error(
                "3qk3/pp3ppp/8/8/2B5/8/PP3PPP/3Q2KR b - -",
                "a6 Bxf7+ Kxf7 Qxd8 g6",
                -1200,
                "Qxd1+ Bf1 Qd2",
                300,
            ),
            "hangingPiece material deflection material",
            "This misses the chance to take the undefended queen on d1: 1... Qxd1+. It also lets White force the king away from guarding the queen on d8: 2. Bxf7+ Kxf7 3. Qxd8 wins the queen and a pawn for a bishop.",
        ),
        (
            Error(
                "6k1/pp1r1ppp/3n4/8/1n6/B7/PP3PPP/3R2K1 b - -",
                "Nc6 Bxd6 h6 g3",
                -500,
                "Nxa2 g3",
                0,
            ),
            "lineOpened outnumbered material",
            "This opens a line for the bishop on a3, and lets White take the knight on d6, attacked twice and defended only once: 2. Bxd6 wins it.",
        ),
        (
            Error(
                "r2qk2r/ppp2ppp/5n2/2b3B1/8/2N5/PPP2PPP/R2QKB1R w KQkq -",
                "Bxf6 Bxf2+ Kxf2 Qxf6+ Kg1",
                -100,
                "Qxd8+ Rxd8 Bd3 h6",
                0,
            ),
            "castlingLost inBetweenMove",
            "This lets Black stop White from castling and put in an in-between check before taking back on f6: 1... Bxf2+ 2. Kxf2 Qxf6+.",
        ),
    ]);
}

#[test]
fn draws_and_endings_are_named() {
    assert_told(&[
        (
            Error("7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6", 0, "Qg7#", MATE - 1),
            "stalemate mate",
            "This is stalemate: the king on h8 is not in check, and Black has no move. There was mate with 1. Qg7#.",
        ),
        (
            Error(
                "6k1/5pp1/8/8/7q/Q7/R5P1/6K1 w - -",
                "Qa7 Qe1+ Kh2 Qh4+ Kg1",
                0,
                "Qa8+ Kh7 Qf3 Qd4+ Rf2",
                700,
            ),
            "perpetualCheck",
            "This lets Black draw by perpetual check: 1... Qe1+ 2. Kh2 Qh4+ 3. Kg1.",
        ),
        (
            Error("8/5k2/8/7P/8/8/4B3/4K3 w - -", "h6 Kg8 Kf2 Kh8", 0, "Bc4+ Kf6 Kf2 Kg5", 300),
            "fortress",
            "This allows a fortress, as nothing can drive Black's king from the corner at h8; Black answers 1... Kg8.",
        ),
        (
            Error("8/8/4k3/8/8/4K3/4P3/8 w - -", "Kd3 Kd5 Ke3 Ke5 Kf2", 0, "Ke4 Kd6 Kf5 Ke7", 900),
            "opposition keySquare",
            "This lets Black take the opposition, so that White's king must give way: 1... Kd5. Better was to reach the key square e4, from which the king sees the pawn on e2 home: 1. Ke4.",
        ),
        (
            Error("8/4k3/8/8/3K4/8/4P3/8 w - -", "e4 Kd6 e5+ Ke7 Ke4", 0, "Ke5 Kf7 Kd6 Kg6", 900),
            "keySquareLost",
            "This gives up the key squares of the pawn on e4, without which it cannot be forced through; Black answers 1... Kd6.",
        ),
        (
            Error(
                "4r1k1/5pp1/8/8/P7/8/3K1PP1/4R3 b - -",
                "Rxe1 Kxe1 Kf8 a5 f6",
                -900,
                "Ra8 Ra1 Kf8 a5 Ke8",
                -150,
            ),
            "pawnEnding",
            "This lets White trade into a won pawn ending: 2. Kxe1.",
        ),
        (
            Error(
                "8/8/8/1p4P1/8/8/7K/k7 w - -",
                "Kg2 b4 g6 b3 g7 b2 g8=Q b1=Q",
                0,
                "g6 b4 g7 b3 g8=Q b2 Qa8+",
                800,
            ),
            "pawnRace material",
            "This misses the chance to win the race, as the pawn on g5 promotes before the one on b5: 1. g6 b4 2. g7 b3 3. g8=Q.",
        ),
    ]);
}

#[test]
fn the_opening_and_the_king_are_named() {
    assert_told(&[
        (
            Error("e4 e5", "Ke2 Bc5 Nc3 Nf6 Ke1", -95, "Nf3 Nc6 Bb5 a6", 30),
            "castlingLost",
            "This gives up castling; Black answers 2... Bc5.",
        ),
        (
            Error("e4 e5 d4 exd4", "Qxd4 Nc6 Qe3 Nf6 Nc3 Bb4", -60, "Nf3 Nc6 Nxd4 Nf6", 40),
            "lostTime",
            "This loses time, as the queen is chased away at once: 3... Nc6 4. Qe3.",
        ),
        (
            Error(
                "e4 e5 Nf3 f6 Nxe5",
                "fxe5 Qh5+ g6 Qxe5+ Qe7 Qxh8 Qxe4+ Kd1",
                -500,
                "Qe7 Nf3 Qxe4+ Be2",
                -100,
            ),
            "fork material",
            "This lets White fork the king and the rook on h8: 4. Qh5+ g6 5. Qxe5+ Qe7 6. Qxh8 Qxe4+ wins a rook for the knight just taken.",
        ),
        (
            Error(
                "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2",
                "Rf1 Qxe4+ Be2 Nf3#",
                3 - MATE,
                "d3 Qxh1+ Kd2 Qxd1+",
                -600,
            ),
            "mate matingAttack",
            "This allows mate in 2: 6... Qxe4+ 7. Be2 Nf3#. The attack is by the queen on g2 and the knight on d4, with checks on e4 and f3.",
        ),
    ]);
}

#[test]
fn the_material_named_is_that_of_the_moves_shown() {
    // The pawn on h7 falls only after the combination is over.
    let told = FORK.explained(1500);
    assert!(
        told.sentence.contains("1... Nc2+ 2. Kd2 Nxa3 3. bxa3 wins the queen for a knight."),
        "{}",
        told.sentence
    );
    assert_eq!(told.refutation.len(), 4);
    let greedy = Error(
        "6k1/pp3ppp/8/8/1n6/Q7/5PP1/3Kb2R w - -",
        "Kxe1 Nc2+ Kd2 Nxa3 g3 a6",
        -900,
        "Qa4 h6",
        0,
    );
    let told = greedy.explained(1500).sentence;
    assert!(told.ends_with("wins the queen for the bishop just taken."), "{told}");
}

#[test]
fn a_piece_that_the_error_takes_too_is_not_missed() {
    let start = "r5k1/ppq1bppp/2p2B2/3n4/8/8/PP3PPP/2RQ2K1 b - -";
    let told = Error(start, "Bxf6 Qxd5 cxd5 Rxc7 b6", -300, "Nxf6 g3 a6", 500).explained(1500);
    assert!(told.sentence.starts_with("This takes with the wrong piece"), "{}", told.sentence);
    assert!(told.causes.iter().all(|claim| !claim.missed), "{}", told.sentence);
}

#[test]
fn a_sacrifice_is_shown_with_what_it_takes() {
    let start = "2kr1b1r/p1p2ppp/1p2p3/8/2Pq4/1Q3B1P/PP3PP1/R2R2K1 b - - 1 15";
    let error = Error(start, "Qc5 Bb7+ Kxb7 Rxd8 Qf5", -433, "Qe5 Bb7+ Kxb7 Rxd8 Bd6", -50);
    assert_eq!(error.explained(1500).sentence, "White answers 16. Bb7+ Kxb7 17. Rxd8.");
}

#[test]
fn a_repetition_that_can_be_avoided_is_no_draw() {
    let start = "6k1/5pp1/8/8/7q/Q7/R5P1/R5K1 w - -";
    let told = Error(start, "Qa7 Qh5 Qa3 Qh4", 0, "Qa8+ Kh7 Qf3", 900).explained(1500);
    assert!(!told.sentence.contains("repeat"), "{}", told.sentence);
}

#[test]
fn a_beginner_gets_plain_words() {
    let [plain, club] = [800, 1500].map(|rating| FORK.explained(rating).sentence);
    assert!(plain.contains("attack the king and the queen on a3 at once"), "{plain}");
    assert!(club.contains("fork the king and the queen on a3"), "{club}");
}

#[test]
fn an_objection_never_holds_the_solution() {
    assert_eq!(DROPPED.objection(), DROPPED.explained(800).sentence);
    let missed = Error("7k/8/5K2/8/8/8/8/6Q1 w - -", "Qa1 Kg8 Qa7 Kh8", 900, "Qg7#", MATE - 1);
    assert_eq!(missed.objection(), "There is a much stronger move.");
    let late = Error("e4 e5 d4 exd4", "Qxd4 Nc6 Qe3 Nf6 Nf3", -60, "Nf3 Nc6 Nxd4 Nf6", 40);
    for (error, solution) in [(FORK, "Qxb4"), (late, "Nf3")] {
        assert!(!error.objection().contains(solution), "{}", error.objection());
    }
}
