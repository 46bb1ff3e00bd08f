//! A player's accuracy in a game, by the formula that Lichess publishes.

use crate::engine::{eval::winning_chance, search::Score};

/// Scores beyond this many centipawns are all alike.
const CAP: i32 = 1000;
/// A window has a position for each this many half-moves of the game, within these bounds.
const PLIES_PER_POSITION: usize = 10;
const WINDOW: [usize; 2] = [2, 8];
const WEIGHT: [f64; 2] = [0.5, 12.0];

/// The winning chance that the formula goes by.
pub(super) fn capped_chance(score: Score) -> f64 {
    winning_chance(score.0.clamp(-CAP, CAP)).into()
}

/// In percent, from the scores of every position, and the ply and the loss of each of the player's
/// moves. It is the midpoint of the moves' harmonic mean and of their mean weighted by how much the
/// game was swinging.
pub(super) fn accuracy(scores: &[Score], losses: &[(usize, f64)]) -> Option<f64> {
    let chances: Vec<f64> = scores.iter().copied().map(capped_chance).collect();
    let plies = chances.len() - 1;
    let window = (plies / PLIES_PER_POSITION).clamp(WINDOW[0], WINDOW[1]);
    let (mut count, mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
    for &(ply, loss) in losses {
        let accuracy = move_accuracy(loss);
        let start = (ply + 2).saturating_sub(window);
        let weight = deviation(&chances[start..start + window]).clamp(WEIGHT[0], WEIGHT[1]);
        count += 1.0;
        weighted += weight * accuracy;
        weights += weight;
        reciprocals += accuracy.max(1.0).recip();
    }
    (count > 0.0).then(|| (weighted / weights).midpoint(count / reciprocals))
}

/// In percent, for a move that loses this many points of winning chance.
fn move_accuracy(loss: f64) -> f64 {
    // The last term allows for the search's own error.
    (103.1668 * (-0.04354 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blunder_weighs_more_than_a_quiet_move_and_a_won_game_stays_won() {
        let of = |scores: &[i32]| {
            let scores: Vec<Score> = scores.iter().map(|&score| Score(score)).collect();
            let loss = |ply: usize| capped_chance(scores[ply]) - capped_chance(scores[ply + 1]);
            let plies = (0..scores.len() - 1).step_by(2);
            accuracy(&scores, &plies.map(|ply| (ply, loss(ply))).collect::<Vec<_>>())
        };
        assert_eq!(of(&[0]), None);
        assert_eq!(of(&[31_999, 1000, 4000, 1200]), Some(100.0));
        // Worked by hand: the second move loses 25.1 points, is 32.4% accurate and weighs 12 to 0.5.
        assert!((of(&[0, 0, 0, -300]).unwrap() - 42.0).abs() < 0.1);
    }
}
