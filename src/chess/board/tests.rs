//! Compares the rules with an independent crate over seeded random games.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Position as _, PositionError, fen::Fen, san::SanPlus,
    uci::UciMove,
};

use super::*;
use crate::chess::game::{parse_move, san};

const STARTS: [&str; 6] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "1r2k1r1/pPpppppp/8/8/8/8/PpPPPPPP/1R2K1R1 w GBgb - 0 1",
    "rrk4r/pppppppp/8/8/8/8/PPPPPPPP/RRK4R w HBhb - 0 1",
    "qr3kr1/2pppppp/8/8/8/8/2PPPPPP/QR3KR1 b GBgb - 3 9",
];

/// The starts and moves of this many games, always the same ones.
pub(crate) fn random_games(count: usize) -> impl Iterator<Item = (Position, Vec<Move>)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(88);
    STARTS.iter().cycle().take(count).map(move |fen| {
        let start: Position = fen.parse().unwrap();
        let mut position = start.clone();
        let moves = std::iter::from_fn(|| {
            let legal = position.legal_move_list();
            let rare = legal
                .iter()
                .find(|mv| mv.kind() != MoveKind::Normal)
                .filter(|_| rng.random_bool(0.3));
            let mv = *rare.or_else(|| legal.choose(&mut rng))?;
            position.make(mv);
            Some(mv)
        });
        (start, moves.take(160).collect())
    })
}

fn random_positions(games: usize) -> impl Iterator<Item = Position> {
    random_games(games).flat_map(|(start, moves)| {
        moves
            .into_iter()
            .scan(start, |position, mv| Some(std::mem::replace(position, position.after(mv))))
    })
}

#[test]
fn moves_san_and_fen_agree_with_shakmaty() {
    for (mut ours, moves) in random_games(90) {
        let mut theirs: Chess = ours
            .to_string()
            .parse::<Fen>()
            .unwrap()
            .into_position(CastlingMode::Chess960)
            .or_else(PositionError::ignore_too_much_material)
            .unwrap();
        for mv in moves {
            let mut expected: Vec<_> = theirs
                .legal_moves()
                .iter()
                .map(|&mv| {
                    (
                        UciMove::from_chess960(mv).to_string(),
                        SanPlus::from_move(theirs.clone(), mv).to_string(),
                    )
                })
                .collect();
            let mut found: Vec<_> =
                ours.legal_moves().map(|mv| (mv.uci(true), san(&ours, mv))).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{ours}");
            assert_eq!(parse_move(&ours, &san(&ours, mv)), Ok(mv));

            theirs
                .play_unchecked(mv.uci(true).parse::<UciMove>().unwrap().to_move(&theirs).unwrap());
            ours.make(mv);
            assert_eq!(
                ours.to_string(),
                Fen::from_position(&theirs, EnPassantMode::Legal).to_string()
            );
            assert_eq!(ours.has_insufficient_material(), theirs.is_insufficient_material());
        }
    }
}

#[test]
fn unmake_restores_the_position_and_make_keeps_the_hashes_true() {
    for position in random_positions(40) {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        let mut changed = position.clone();
        for mv in position.legal_moves() {
            let undo = changed.make(mv);
            assert_ne!(changed.hash(), position.hash());
            changed.unmake(mv, undo);
            assert_eq!(changed, position);
        }
    }
}

#[test]
fn only_generated_moves_are_legal() {
    for position in random_positions(12).step_by(40) {
        let accepted = (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv));
        let mut legal = position.legal_move_list();
        legal.sort_by_key(|mv| mv.bits());
        assert_eq!(accepted.collect::<Vec<_>>(), &legal[..], "{position}");
    }
}

#[test]
fn both_forms_of_exchange_evaluation_agree() {
    for position in random_positions(24) {
        for mv in position.legal_moves() {
            let value = position.exchange_value(mv);
            assert!(
                position.exchange_at_least(mv, value) && !position.exchange_at_least(mv, value + 1),
                "{position} {mv:?}"
            );
        }
    }
}

#[test]
fn perft_matches_the_published_counts() {
    for (fen, depth, count) in [
        (STARTS[0], 5, 4_865_609),
        (STARTS[1], 4, 4_085_603),
        (STARTS[2], 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap().perft(depth), count);
    }
}

#[test]
fn impossible_rights_are_dropped_and_counters_are_optional() {
    let read = |fen| Position::from_fen(fen, false).unwrap().to_string();
    assert_eq!(read("4k3/8/8/8/8/8/8/4K2R w KQkq e6"), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(read("4k3/8/8/8/8/8/8/4K1R1 w K - 5 9"), "4k3/8/8/8/8/8/8/4K1R1 w - - 5 9");
    assert_eq!(read("4k3/8/8/3pP3/8/8/8/R3K2R w HA d6"), "4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6 0 1");
}

#[test]
fn a_bad_fen_says_why() {
    for (fen, reason) in [
        ("", "fields"),
        ("4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "8 squares"),
        ("4k3/8/8/8/8/8/8/4K2é w - -", "neither a piece"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "'x'"),
        ("4k3/8/8/8/8/8/8/8 w - -", "White needs exactly one king"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "pawn on h8"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "more than 8 pawns"),
        ("4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w - -", "more than 16"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - -", "Black is in check"),
    ] {
        let message = fen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(reason), "{fen}: {message}");
    }
}

#[test]
fn attack_queries_agree_with_walking_every_piece() {
    for position in random_positions(12) {
        let covering = |among: SquareSet, targets: SquareSet| -> SquareSet {
            let covers =
                |&(from, piece): &_| !(position.coverage(piece, from) & targets).is_empty();
            position.placed(among).filter(covers).map(|(from, _)| from).collect()
        };
        let (us, king) = (position.turn(), position.king(!position.turn()));
        for target in (0..64).map(Square::from_index) {
            let expected = covering(position.occupied(), SquareSet::of(target));
            assert_eq!(position.attackers(target, position.occupied()), expected, "{position}");
        }
        let (threats, mut by_lesser) = (position.threats(), SquareSet::EMPTY);
        let attacked = |among: SquareSet| {
            let placed = position.placed(among & position.side(!us));
            placed.fold(SquareSet::EMPTY, |all, (from, piece)| all | position.coverage(piece, from))
        };
        assert_eq!(threats.all, attacked(SquareSet::ALL), "{position}");
        for (lesser, role) in [
            (Role::Pawn, Role::Bishop),
            (Role::Knight, Role::Pawn),
            (Role::Bishop, Role::Rook),
            (Role::Rook, Role::Queen),
        ] {
            by_lesser = by_lesser | attacked(position.role(lesser));
            let expected = if role == Role::Pawn { SquareSet::EMPTY } else { by_lesser };
            assert_eq!(threats.to(role), expected, "{position}");
        }
        for (role, squares) in Role::ALL.into_iter().zip(position.checking_squares()).take(5) {
            let checks = |&from: &Square| position.attacks(Piece::new(us, role), from, king);
            assert_eq!(squares, (0..64).map(Square::from_index).filter(checks).collect());
        }
    }
}

#[test]
fn a_side_has_mating_material_only_if_some_series_of_moves_mates() {
    for (board, can_mate) in [
        ("q6k/8/8/8/8/8/8/2N1K3", false),
        ("r6k/8/8/8/8/8/8/2N1K3", true),
        ("7k/8/8/8/8/8/8/1NN1K3", true),
        ("1r5k/8/8/8/8/8/8/1B2K3", false),
        ("n6k/8/8/8/8/8/8/1B2K3", true),
        ("1b5k/8/8/8/8/8/8/1B2K3", true),
        ("7k/p7/8/8/8/8/8/4K3", false),
    ] {
        let position: Position = format!("{board} w - -").parse().unwrap();
        assert_eq!(position.has_mating_material(Color::White), can_mate, "{board}");
    }
}
