//! What a person sees in a position.

use super::{
    Level, Mover,
    policy::{POLICY, normalise},
};
use crate::{
    board::Move,
    game::Game,
    search::{MERIT_PER_CENTIPAWN, Scale, Score, Searcher},
    tactics::PositionFeatures,
};

pub(super) const MERIT_PER_PAWN: f32 = 100.0 * MERIT_PER_CENTIPAWN as f32;

/// A score as people feel it, in units of a pawn in a level position.
pub(crate) fn felt_pawns(score: Score) -> f32 {
    Scale::Felt.merit(score.0, 0) as f32 / MERIT_PER_PAWN
}

/// What a person makes of each legal move before calculating.
pub(crate) struct Deliberation<'a> {
    pub(super) game: &'a Game,
    pub features: PositionFeatures,
    pub moves: Vec<Move>,
    /// Logarithms of probabilities.
    pub naturalness: Vec<f32>,
    pub glances: Vec<Score>,
}

impl<'a> Deliberation<'a> {
    pub fn new(game: &'a Game, rating: u32, searcher: &mut Searcher) -> Self {
        let (features, moves) =
            (PositionFeatures::of(game), game.position().legal_move_list().to_vec());
        let naturalness = POLICY.naturalness(&features, Mover::rated(rating), &moves);
        Self { game, glances: searcher.score_moves(game, &moves, 1), features, moves, naturalness }
    }

    /// The logarithm of the probability that a person plays each move, given its searched score.
    pub fn likelihoods(&self, level: &Level, scores: &[Score]) -> Vec<f32> {
        let logit = |(index, &score): (usize, &Score)| {
            level.naturalness as f32 * self.naturalness[index]
                + level.glance as f32 * felt_pawns(self.glances[index])
                + level.search as f32 * felt_pawns(score)
        };
        let mut logits: Vec<f32> = scores.iter().enumerate().map(logit).collect();
        normalise(&mut logits);
        logits
    }
}
