//! Turns what a person sees in a position into offsets for the search.
//!
//! Taking the highest logit after adding Gumbel noise is sampling from their softmax. The
//! search adds the last term of each logit, so one ordinary search makes the draw.

use rand::{Rng, RngExt};

use super::{
    Level, Mover,
    policy::{POLICY, normalise},
};
use crate::{
    board::Move,
    game::Game,
    persona::{Scene, Style},
    search::{MERIT_PER_CENTIPAWN, Scale, Score, Searcher, Steering},
};

const MERIT_PER_PAWN: f32 = 100.0 * MERIT_PER_CENTIPAWN as f32;
/// How much the scores still count in a lapse.
const LAPSE_ATTENTION: f32 = 0.08;
/// Until this ply the noise is as people's, so that openings vary as theirs do.
const OPENING_PLIES: f32 = 10.0;
const OPENING_TAIL: f32 = 1.5;
/// With this score at a glance, in centipawns, the player knows that the game is won.
const WINNING: i32 = 200;
/// What it costs, as a logit, to repeat a position then.
const REPETITION: f32 = 8.0;

/// What is added to the search's weight against a bare king, and for each move without progress.
const MOPPING_UP: f32 = 60.0;
const IDLE_MOVE: f32 = 1.0;

/// How a player departs from the plain person of the rating.
#[derive(Clone, Copy)]
pub(crate) struct Temper<'a> {
    pub style: &'a Style,
    /// From 0 for the likeliest move to 1 for normal play.
    pub randomness: f32,
}

/// A score as people feel it, in units of a pawn in a level position.
pub(crate) fn felt_pawns(score: Score) -> f32 {
    Scale::Felt.merit(score.0, 0) as f32 / MERIT_PER_PAWN
}

/// What a person makes of each legal move before calculating.
pub(crate) struct Deliberation<'a> {
    game: &'a Game,
    pub scene: Scene,
    pub moves: Vec<Move>,
    /// Logarithms of probabilities.
    pub naturalness: Vec<f32>,
    pub glances: Vec<Score>,
}

impl<'a> Deliberation<'a> {
    pub fn new(game: &'a Game, rating: u32, searcher: &mut Searcher) -> Self {
        let (scene, moves) = (Scene::of(game), game.position().legal_move_list().to_vec());
        let naturalness = POLICY.naturalness(&scene, Mover::rated(rating), &moves);
        Self { game, glances: searcher.score_moves(game, &moves, 1), scene, moves, naturalness }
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

    pub fn steering(&self, level: &Level, temper: Temper, rng: &mut impl Rng) -> Steering {
        let position = self.game.position();
        let is_winning = self.glances.iter().any(|glance| glance.0 >= WINNING);
        let is_lapse = rng.random::<f32>() < level.lapses as f32 * temper.randomness;
        let resolve = if is_winning { self.resolve(level) } else { 1.0 };
        let attention = if is_lapse && resolve < 2.0 { LAPSE_ATTENTION } else { resolve };

        let opening =
            (1.0 - position.ply() as f32 / OPENING_PLIES).max(0.0) * (position.phase() / 24) as f32;
        let usual = level.temperature as f32;
        let temperature =
            temper.randomness * (usual + opening * (level.naturalness as f32 - usual).max(0.0));
        let tastes = temper.style.tastes(&self.scene, &self.moves);
        let appeal =
            |index: usize| level.naturalness as f32 * self.naturalness[index] + tastes[index];
        let thinkable = (0..self.moves.len()).map(appeal).fold(f32::MIN, f32::max)
            - level.tail as f32
            - OPENING_TAIL * opening;
        let offset = |(index, &mv): (usize, &Move)| {
            let gumbel = -(-rng.random_range(1e-4..1.0 - 1e-4f32).ln()).ln();
            let noise = if appeal(index) < thinkable { gumbel.min(0.0) } else { gumbel };
            let repeats = is_winning && self.game.occurrences(&position.after(mv)) > 0;
            let instinct = appeal(index) + temperature * noise - REPETITION * f32::from(repeats);
            let logit = instinct / attention
                + level.glance as f32 * felt_pawns(self.glances[index]) / resolve;
            (mv, (logit / level.search as f32 * MERIT_PER_PAWN) as i32)
        };
        Steering {
            scale: Scale::Felt,
            offsets: self.moves.iter().enumerate().map(offset).collect(),
            bias: temper.style.bias(),
        }
    }

    /// How many times harder than usual a winning player concentrates. The felt score hardly
    /// moves in a won ending, and left at that the game would drift to a draw.
    fn resolve(&self, level: &Level) -> f32 {
        let position = self.game.position();
        let technique = (level.rating as f32 / 1400.0).powi(2).min(1.0);
        let is_mopping_up = position.officers(!position.turn()).is_empty()
            && !position.side(!position.turn()).has_several();
        let idle_moves = f32::from(position.halfmove_clock().saturating_sub(10)) / 2.0;
        1.0 + technique * (MOPPING_UP * f32::from(is_mopping_up) + IDLE_MOVE * idle_moves)
            / level.search as f32
    }
}
