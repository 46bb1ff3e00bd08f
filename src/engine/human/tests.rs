use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{odds::styled, policy::Policy, *};
use crate::{
    chess::{
        board::tests::random_games,
        game::{Game, parse_move},
    },
    engine::{
        search::{Score, Searcher},
        weights::WeightsError,
    },
};

fn chance(game: &Game, rating: u32, text: &str) -> f64 {
    let mv = parse_move(game.position(), text).unwrap();
    human_odds(game, rating).iter().find(|odds| odds.mv == mv).unwrap().probability
}

#[test]
fn odds_cover_the_legal_moves_of_any_position_and_sum_to_one() {
    for (start, moves) in random_games(12) {
        let mut game = Game::new(start);
        for (ply, mv) in moves.into_iter().enumerate() {
            if ply % 37 == 0 {
                let odds = human_odds(&game, 20 * ply as u32);
                assert_eq!(odds.len(), game.position().legal_moves().count());
                let total: f64 = odds.iter().map(|odds| odds.probability).sum();
                assert!((total - 1.0).abs() < 1e-4, "{} {total}", game.position());
            }
            game.push(mv);
        }
    }
    assert_eq!(human_odds(&Game::of("", "f3 e5 g4 Qh4#"), 1500), []);
}

#[test]
fn weaker_players_fall_for_the_scholars_mate_more_often() {
    let game = Game::of("", "e4 e5 Bc4 Nc6 Qh5");
    let [weak, strong] = [700, 2200].map(|rating| chance(&game, rating, "Nf6"));
    assert!(weak > 0.01 && weak > 3.0 * strong, "{weak} {strong}");
}

#[test]
fn peoples_odds_hold_nothing_that_is_set_by_hand() {
    // Against a bare king a level's technique would leave one move.
    let ending = Game::of("8/8/3k4/8/8/3K4/3P4/8 w - - 0 60", "");
    for rating in [1500, 2000] {
        let steps = ["Kc4", "Kd4", "Ke4"].map(|text| chance(&ending, rating, text));
        assert!(steps.iter().all(|share| (0.03..0.9).contains(share)), "{rating} {steps:?}");
    }
    let (game, level) = (Game::of("", "e4 e5 Nf3 d6 Bc4 Bg4"), CALIBRATION.level(2800));
    let logits = |level: Level| Odds::of_people(&game, &level, &mut Searcher::new(TABLE_KB)).logits;
    assert_eq!(logits(level), logits(Level { care: 0.0, temperature: 2.0, naivety: 1.0, ..level }));
}

#[test]
fn moves_are_drawn_as_often_as_their_odds_say() {
    let game = Game::of("", "d4 d5");
    let odds = Odds::of_people(&game, &CALIBRATION.level(1500), &mut Searcher::new(TABLE_KB));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shares = vec![0.0; odds.logits.len()];
    for _ in 0..10_000 {
        shares[odds.draw(1.0, &mut rng)[0]] += 1e-4;
    }
    for (share, logit) in shares.iter().zip(&odds.logits) {
        assert!((share - logit.exp()).abs() < 0.015, "{share} {logit}");
    }
    assert_eq!(odds.seen.moves[odds.draw(0.0, &mut rng)[0]], human_odds(&game, 1500)[0].mv);
}

#[test]
fn a_taste_moves_the_odds_among_equal_moves_and_not_towards_better_or_worse_ones() {
    let plain = [0.5f32.ln(); 2];
    let second = |tastes: [f32; 2], losses: [f32; 2]| styled(&plain, &tastes, &losses)[1].exp();
    assert!(second([0.0, 1.0], [0.0, 0.0]) > 0.7);
    for tastes in [[0.0, 1.0], [1.0, 0.0]] {
        assert!((second(tastes, [0.0, 2.0]) - 0.5).abs() < 0.03);
    }
}

#[test]
fn utility_rises_with_the_score_up_to_the_quickest_mate() {
    let scores = [-31_999, -31_990, -900, 0, 30, 900, 3900, 31_900, 31_990, 31_999].map(Score);
    assert!(scores.map(utility).is_sorted_by(|lower, higher| lower < higher));
}

#[test]
fn weights_of_another_network_or_length_are_refused() {
    let (policy, blend) = (include_bytes!("policy/policy.bin"), include_bytes!("blend.bin"));
    assert_eq!(Policy::read(blend).err(), Some(WeightsError::Layout));
    assert_eq!(blend::untrained().read(policy).err(), Some(WeightsError::Layout));
    assert_eq!(Policy::read(&policy[..policy.len() - 1]).err(), Some(WeightsError::Length));
    assert_eq!(
        blend::untrained().read(&[&blend[..], &[0]].concat()).err(),
        Some(WeightsError::Length)
    );
}
