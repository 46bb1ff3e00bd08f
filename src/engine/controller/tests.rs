use std::sync::Arc;

use super::*;
use crate::{
    chess::{
        board::Color,
        game::{Game, Outcome},
    },
    engine::{
        persona::{Personality, Skill, Strength},
        search::Limits,
    },
};

fn engine(name: &str, rating: Option<u32>, seed: u64) -> Engine {
    Engine::new(Settings {
        personality: Arc::new(Personality::named(name).unwrap()),
        rating,
        seed,
        ..Settings::default()
    })
}

/// Plays on to the end or for this many half-moves, and returns what was said.
fn play(game: &mut Game, engines: [&mut Engine; 2], nodes: u64, plies: usize) -> Vec<String> {
    let mut said = Vec::new();
    while game.outcome_with_claims().is_none() && game.moves().len() < plies {
        let decision = engines[game.position().turn().index()].decide(game, &Limits::nodes(nodes));
        game.push(decision.best_move().unwrap());
        said.extend(decision.remark);
    }
    said
}

#[test]
fn the_rating_overrides_the_level_which_overrides_the_personality() {
    let mut settings = engine("Chaplin", None, 0).settings;
    settings.opponent_rating = Some(3100);
    assert_eq!(settings.strength(), Strength::Rated(1000));
    settings.skill = Skill::Match;
    assert_eq!(settings.strength(), Strength::Rated(2800));
    settings.skill = Skill::Level(10);
    assert_eq!(settings.strength(), Strength::Full);
    settings.rating = Some(1234);
    assert_eq!(settings.strength(), Strength::Rated(1234));
}

#[test]
fn a_seed_repeats_a_game_whatever_the_threads_hash_and_commentary() {
    let game = |seed, is_varied: bool| {
        let (mut tal, mut game) = (engine("Tal", Some(1500), seed), Game::default());
        if is_varied {
            tal.set_threads(3).unwrap();
            tal.set_hash(1).unwrap();
            tal.settings.commentary = false;
        }
        play(&mut game, [&mut tal, &mut engine("Neutral", Some(1500), seed)], u64::MAX, 40);
        game
    };
    assert_eq!(game(1, false), game(1, true));
    assert_ne!(game(1, false), game(2, false));
}

#[test]
fn commentary_is_sparse_and_never_repeats() {
    for seed in 1..=4 {
        let mut game = Game::default();
        let mut said = play(
            &mut game,
            [&mut engine("Napoleon", Some(1000), seed), &mut engine("Neutral", Some(1000), seed)],
            u64::MAX,
            200,
        );
        let count = said.len();
        assert!(
            count >= 1 && count <= game.moves().len().div_ceil(8),
            "{count} lines in {} plies",
            game.moves().len()
        );
        said.sort();
        said.dedup();
        assert_eq!(said.len(), count);
    }
}

#[test]
fn a_repertoire_is_played_unless_searchmoves_forbids_it() {
    let (mut napoleon, game) = (engine("Napoleon", None, 1), Game::default());
    assert_eq!(napoleon.best_move(&game, &Limits::depth(3)).unwrap().uci(false), "e2e4");
    let only = game.position().parse_uci("a2a3").unwrap();
    assert_eq!(
        napoleon.best_move(&game, &Limits { moves: vec![only], ..Limits::depth(3) }),
        Some(only)
    );
}

#[test]
fn a_club_player_mates_with_a_queen_or_a_rook() {
    for fen in ["8/8/8/4k3/8/8/8/3QK3 w - -", "8/8/8/4k3/8/8/8/R3K3 w - -"] {
        let mut game = Game::of(fen, "");
        play(&mut game, [&mut engine("Neutral", Some(1400), 1), &mut Engine::default()], 5000, 200);
        assert_eq!(game.outcome(), Some(Outcome::Checkmate(Color::White)), "{fen}");
    }
}

/// A change to this count is a change to the search or the network, and needs a match.
#[test]
fn the_bench_has_its_known_count() {
    assert_eq!(bench(15).nodes, 1_107_645);
}

#[test]
fn full_strength_mates_with_bishop_and_knight() {
    let mut game = Game::of("6N1/8/k7/2B5/8/8/8/2K5 w - -", "");
    play(&mut game, [&mut Engine::default(), &mut Engine::default()], 30_000, 100);
    assert_eq!(game.outcome(), Some(Outcome::Checkmate(Color::White)));
}

#[test]
fn three_knights_win_and_two_do_not() {
    let score =
        |fen| Engine::default().decide(&Game::of(fen, ""), &Limits::depth(6)).line().unwrap().score;
    assert!(score("8/8/4k3/8/8/8/8/NNN1K3 w - -").0 > 500);
    assert_eq!(score("8/8/4k3/8/8/8/8/NN2K3 w - -").0, 0);
}

#[test]
fn without_a_time_to_spend_a_pause_is_short() {
    let mut holmes = engine("Holmes", None, 1);
    holmes.settings.human_timing = true;
    let game = Game::of("r2r2k1/1p2qpp1/1np1p1p1/p3N3/2PPN3/bP5R/4QPPP/4R1K1 w - - 0 20", "");
    assert!(holmes.decide(&game, &Limits::depth(1)).pause.as_millis() <= 250);
}

#[test]
fn a_level_without_added_care_plays_the_move_that_is_likeliest_for_people() {
    let (mut neutral, mut game) = (engine("Neutral", Some(1300), 1), Game::default());
    neutral.settings.randomness = 0;
    for _ in 0..30 {
        let mv = neutral.best_move(&game, &Limits::depth(99)).unwrap();
        assert_eq!(mv, crate::human_odds(&game, 1300)[0].mv);
        game.push(mv);
    }
}
