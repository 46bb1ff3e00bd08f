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
/// The least appeal, below the highest, of a move that comes to mind in a lapse.
const TEMPTING: f32 = -2.0;
const FLAW_DEPTH: i32 = 4;
/// In felt pawns, each of which adds 1 to a tempting move's logit.
const GREATEST_FLAW: f32 = 1.5;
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

    pub fn steering(
        &self,
        level: &Level,
        temper: Temper,
        searcher: &mut Searcher,
        rng: &mut impl Rng,
    ) -> Steering {
        let position = self.game.position();
        let opening =
            (1.0 - position.ply() as f32 / OPENING_PLIES).max(0.0) * (position.phase() / 24) as f32;
        let is_winning = self.glances.iter().any(|glance| glance.0 >= WINNING);
        let resolve = if is_winning { self.resolve(level) } else { 1.0 };
        let lapses = level.lapses as f32 * temper.randomness * (1.0 - opening) / resolve;
        let is_lapse = rng.random::<f32>() < lapses;

        let tastes = temper.style.tastes(&self.scene, &self.moves);
        let appeal =
            |(naturalness, taste): (&f32, f32)| level.naturalness as f32 * naturalness + taste;
        let mut appeals: Vec<f32> = self.naturalness.iter().zip(tastes).map(appeal).collect();
        let highest = appeals.iter().copied().fold(f32::MIN, f32::max);
        appeals.iter_mut().for_each(|appeal| *appeal -= highest);
        if is_lapse {
            self.tempt(&mut appeals, searcher);
        }

        let usual = level.temperature as f32;
        let temperature =
            temper.randomness * (usual + opening * (level.naturalness as f32 - usual).max(0.0));
        let thinkable = -(level.tail as f32 + OPENING_TAIL * opening);
        let attention = if is_lapse { LAPSE_ATTENTION } else { resolve };
        let offset = |(index, &mv): (usize, &Move)| {
            let gumbel = -(-rng.random_range(1e-4..1.0 - 1e-4f32).ln()).ln();
            let noise = if appeals[index] < thinkable { gumbel.min(0.0) } else { gumbel };
            let repeats = is_winning && self.game.occurrences(&position.after(mv)) > 0;
            let instinct = appeals[index] + temperature * noise;
            let logit = instinct / attention
                + level.glance as f32 * felt_pawns(self.glances[index]) / resolve
                - REPETITION * f32::from(repeats) / attention.min(1.0);
            (mv, (logit / level.search as f32 * MERIT_PER_PAWN) as i32)
        };
        Steering {
            scale: Scale::Felt,
            offsets: self.moves.iter().enumerate().map(offset).collect(),
            bias: temper.style.bias(),
        }
    }

    /// In a lapse only the most appealing moves come to mind, and one with a flaw is the likelier.
    /// So errors fall on the moves that tempt people, where noise alone would spread them over
    /// moves that nobody considers.
    fn tempt(&self, appeals: &mut [f32], searcher: &mut Searcher) {
        let (tempting, others): (Vec<usize>, Vec<usize>) =
            (0..appeals.len()).partition(|&index| appeals[index] >= TEMPTING);
        others.into_iter().for_each(|index| appeals[index] += 2.0 * TEMPTING);
        let moves: Vec<Move> = tempting.iter().map(|&index| self.moves[index]).collect();
        let pawns: Vec<f32> = searcher
            .score_moves(self.game, &moves, FLAW_DEPTH)
            .into_iter()
            .map(felt_pawns)
            .collect();
        let best = pawns.iter().copied().fold(f32::MIN, f32::max);
        tempting
            .into_iter()
            .zip(pawns)
            .for_each(|(index, pawns)| appeals[index] += (best - pawns).min(GREATEST_FLAW));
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
