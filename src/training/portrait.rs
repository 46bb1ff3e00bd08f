//! A game in numbers: what each side did, and what it could have done.

use crate::{
    chess::board::Color,
    coach::{
        learn::{PlayedGame, tastes::MIDDLEGAME},
        regression::add,
    },
    engine::{persona::TRAITS, tactics::PositionFeatures},
};

/// For the player and then the opponent: each trait's mean in the moves played, and its mean total
/// over the legal moves, which tells the kind of position.
pub(super) const MEASURES: usize = 4 * TRAITS.len();
/// A side that made fewer moves in the middlegame shows too little.
const FEWEST_MOVES: f64 = 6.0;

/// [`MEASURES`] numbers for each side as the player, unless the game is too short.
pub(super) fn portraits(game: &PlayedGame) -> Option<[Vec<f64>; 2]> {
    let own = half(game, game.side)?;
    let other = half(game, !game.side)?;
    Some([[&own[..], &other].concat(), [other, own].concat()])
}

fn half(game: &PlayedGame, side: Color) -> Option<Vec<f64>> {
    let (mut totals, mut moves) = (vec![0.0; MEASURES / 2], 0.0);
    PlayedGame { side, ..game.clone() }.for_each_move(MIDDLEGAME, |game, played| {
        let features = PositionFeatures::of(game);
        let (chosen, possible) = totals.split_at_mut(TRAITS.len());
        for &mv in game.position().legal_move_list().iter() {
            let traits = features.traits(mv).map(f64::from);
            add(possible, &traits, 1.0);
            add(chosen, &traits, f64::from(mv == played));
        }
        moves += 1.0;
    });
    (moves >= FEWEST_MOVES).then(|| totals.iter().map(|total| total / moves).collect())
}

pub(super) fn mean<'a>(portraits: impl ExactSizeIterator<Item = &'a Vec<f64>>) -> Vec<f64> {
    let (share, mut mean) = (1.0 / portraits.len() as f64, vec![0.0; MEASURES]);
    for portrait in portraits {
        add(&mut mean, portrait, share);
    }
    mean
}

pub(super) fn difference(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::Game;

    #[test]
    fn each_side_is_counted_apart_and_a_short_game_not_at_all() {
        let line =
            "Nf3 a6 Ng1 a5 Nf3 b6 Ng1 b5 Nf3 c6 Ng1 c5 Nf3 d6 Ng1 d5 Nf3 e6 Ng1 e5 Nf3 h6 Ng1 h5";
        let mut game = PlayedGame {
            side: Color::White,
            moves: Game::of("", line).moves().to_vec(),
            rating: None,
        };
        let knights = TRAITS.iter().position(|named| named.key == "knight_moves").unwrap();
        let [white, black] = portraits(&game).unwrap();
        assert_eq!(
            [white[knights], black[knights], black[MEASURES / 2 + knights]],
            [1.0, 0.0, 1.0]
        );
        assert!(black[TRAITS.len() + knights] >= 2.0);
        game.moves.truncate(20);
        assert!(portraits(&game).is_none());
    }
}
