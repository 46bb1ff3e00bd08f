use std::sync::Arc;

use std::time::Duration;

use super::*;
use crate::engine::{
    human::CALIBRATION,
    search::{Clock, Job, Signals},
};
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
    assert_eq!(bench(15).nodes, 1_129_867);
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

fn on_clock(seconds: u64) -> Limits {
    let (remaining, start) = (Duration::from_secs(seconds), Some(Duration::from_secs(180)));
    let clock = Clock { remaining, other: Some(remaining), start, ..Clock::default() };
    Limits { clock: Some(clock), ..Limits::NONE }
}

#[test]
fn a_level_gives_more_away_in_a_scramble() {
    let (mut neutral, mut game, mut lost) =
        (engine("Neutral", Some(1900), 3), Game::default(), [0.0; 2]);
    for ply in 0..120 {
        if ply % 40 == 0 || game.outcome().is_some() {
            (game, neutral.settings.seed) =
                (Game::of("", "d4 Nf6 c4 e6 Nc3 d5 Bg5 Be7 e3 O-O Nf3 Nbd7"), ply + 1);
        }
        for (lost, seconds) in lost.iter_mut().zip([120, 5]) {
            let (limits, signals) = (on_clock(seconds), Signals::default());
            let odds =
                neutral.odds(&Job::plain(&game, &limits, &signals), &CALIBRATION.level(1900));
            *lost += odds
                .logits
                .iter()
                .zip(odds.losses())
                .map(|(logit, loss)| logit.exp() * loss)
                .sum::<f32>();
        }
        game.push(neutral.best_move(&game, &Limits::NONE).unwrap());
    }
    assert!(lost[1] > 1.2 * lost[0], "{lost:?}");
}

#[test]
fn a_plain_move_comes_at_once_and_only_our_own_games_are_lost_on_time() {
    let pauses = |moves: &str, seconds: u64, may_flag: bool| {
        let mut all = Vec::from_iter((1..=41).map(|seed| {
            let mut neutral = engine("Neutral", Some(1600), seed);
            (neutral.settings.human_timing, neutral.settings.may_flag) = (true, may_flag);
            neutral.decide(&Game::of("", moves), &on_clock(seconds)).pause.as_secs_f32()
        }));
        all.sort_by(f32::total_cmp);
        all
    };
    let tension = "d4 d5 c4 e6 Nc3 Nf6 Nf3 c5 Bg5 Nc6 e3 Qb6 Qc2 Bd7 Rd1 Rc8 a3 h6 Bh4 g5 Bg3 Nh5";
    let hard = pauses(tension, 140, true)[20];
    for plain in ["d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 Ne4 Bxe7", "e4 e5 Bc4 Nc6 Qh5 Nf6"]
    {
        assert!(pauses(plain, 160, true)[20] < hard / 2.0, "{plain} {hard}");
    }
    assert!(pauses(tension, 2, true)[40] > 2.0 && pauses(tension, 3, false)[40] < 0.4);
}

#[test]
fn a_beginner_often_misses_a_mate_that_a_club_player_sees() {
    let game = Game::of("", "e4 e5 Bc4 Nc6 Qh5 Nf6");
    let chance = |rating| {
        let odds = engine("Neutral", Some(rating), 1).move_odds(&game);
        odds.iter().find(|odds| odds.mv.uci(false) == "h5f7").unwrap().probability
    };
    assert!(chance(100) < 0.4 && chance(1400) > 0.7, "{} {}", chance(100), chance(1400));
}
