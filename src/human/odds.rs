//! The table of what people play in a position.

use super::{CALIBRATION, Deliberation, FITTED_DEPTH};
use crate::{board::Move, game::Game, search::Searcher};

/// A move, and how likely a person is to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveOdds {
    /// The move.
    pub mv: Move,
    /// From 0 to 1.
    pub probability: f64,
}

/// Every legal move with its odds among people of this Lichess rating, the likeliest first.
///
/// ```
/// use understudy::{Game, human_odds};
///
/// let mut game = Game::default();
/// for text in ["e4", "d5", "exd5"] {
///     game.play(text)?;
/// }
/// let odds = human_odds(&game, 1200);
/// assert_eq!(odds[0].mv.uci(false), "d8d5");
/// assert!(odds[0].probability > 0.5);
/// # Ok::<(), understudy::MoveError>(())
/// ```
pub fn human_odds(game: &Game, rating: u32) -> Vec<MoveOdds> {
    let mut searcher = Searcher::new(1024);
    let deliberation = Deliberation::new(game, rating, &mut searcher);
    let scores = searcher.score_moves(game, &deliberation.moves, FITTED_DEPTH);
    let likelihoods = deliberation.likelihoods(&CALIBRATION.fitted_level(rating), &scores);
    let odds = |(&mv, logit): (&Move, f32)| MoveOdds { mv, probability: f64::from(logit).exp() };
    let mut odds: Vec<MoveOdds> = deliberation.moves.iter().zip(likelihoods).map(odds).collect();
    odds.sort_by(|left, right| right.probability.total_cmp(&left.probability));
    odds
}
