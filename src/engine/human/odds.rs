//! The odds of people's moves, and those that a level makes of them to draw its move from.

use rand::{Rng, RngExt};

use super::{
    CALIBRATION, Level, Mover, Observation,
    beginner::instinct,
    blend::{BLEND, corrected},
    blend_inputs::blend_inputs,
    lookahead::Lookahead,
    matrix::{Matrix, log_softmax},
    perceptron::Pass,
    plan::planned,
    policy::POLICY,
    utility,
};
use crate::{
    chess::{board::Move, game::Game},
    engine::search::{Job, Limits, Score, Searcher, Signals},
};

/// The size of the transposition table bears on the scores, so it is the same everywhere.
pub const TABLE_KB: usize = 256;
/// The blend is fitted to searches of at most this many nodes: deeper ones cost more than they teach.
pub const FITTED_NODES: u64 = 6000;
/// In odd positions, the searches are cut off at this many times their nodes.
const OVERRUN: u64 = 4;
/// What a move that got only a glance is taken to lose beyond that, in pawns of utility.
const UNSEEN_LOSS: f32 = 0.4;
/// So much care stands for what people see when they think, and from this haste on it is gone.
const THOUGHTFUL_CARE: f32 = 0.4;
const SCRAMBLE: f32 = 0.5;
/// With this score the player knows that the game is won.
const WINNING: Score = Score(200);
/// The care that is added for each move without progress in a won game, and against a bare king.
const IDLE_MOVE: f32 = 1.0;
const IDLE_MOPPING_UP: f32 = 8.0;
const PATIENT_PLIES: u16 = 24;
/// From this rating a player has all that care.
const TECHNICIAN: f32 = 1400.0;
/// A style may change the mean loss of a move by this much, in pawns of utility.
const STYLE_TOLERANCE: f32 = 0.02;
/// The least and the most care that makes up for a style.
const STYLE_CARE: [f32; 2] = [-1.0, 4.0];

/// A move, and how likely a person is to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveOdds {
    /// The move.
    pub mv: Move,
    /// From 0 to 1.
    pub probability: f64,
}

/// Every legal move with its odds among people of this Lichess rating, the likeliest first. They
/// are fitted to people's games, and the rating is taken into the range from 100 to 2800.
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
    Odds::of_people(game, &CALIBRATION.level(rating), &mut Searcher::new(TABLE_KB)).table()
}

/// Each list has an entry for each of `seen.moves`.
pub struct Odds {
    pub seen: Observation,
    /// Log-probabilities before any search.
    pub policy: Vec<f32>,
    pub lookahead: Lookahead,
    pub nodes: u64,
    /// What the blend was told of each move; nothing if there was no time to search.
    pub inputs: Matrix,
    /// The log-probabilities of the moves.
    pub logits: Vec<f32>,
}

impl Odds {
    /// As they are fitted to people: without the level's plan, care, temperature, naivety and
    /// technique. Whatever is told as people's odds comes from here.
    pub fn of_people(game: &Game, level: &Level, searcher: &mut Searcher) -> Self {
        let level = Level { nodes: level.nodes.min(FITTED_NODES), ..*level };
        let (seen, signals) =
            (Observation::of(game, Mover::rated(level.rating)), Signals::default());
        Self::searched(seen, &level, &[], &Job::plain(game, &Limits::NONE, &signals), searcher)
            .blended()
    }

    /// What a level plays by. `tastes` are a style's logits for the moves, or empty. The searcher is cleared first, so that
    /// only the game and the level decide the odds.
    pub fn new(
        seen: Observation,
        level: &Level,
        tastes: &[f32],
        job: &Job,
        searcher: &mut Searcher,
    ) -> Self {
        let mut odds = Self::searched(seen, level, tastes, job, searcher).blended();
        let losses = odds.losses();
        let haste = (odds.seen.mover.haste()[0] / SCRAMBLE).min(1.0);
        let forgone = haste * (level.care as f32).clamp(0.0, THOUGHTFUL_CARE);
        let care = level.care as f32 - forgone + odds.technique(level);
        for (index, logit) in odds.logits.iter_mut().enumerate() {
            let mv = odds.seen.moves[index];
            *logit = planned(*logit, &odds.seen.features, mv) / level.temperature as f32
                - care * losses[index];
            if level.naivety > 0.0 {
                *logit += level.naivety as f32 * instinct(&odds.seen.features, mv);
            }
        }
        keep_allowed(&mut odds.logits, &odds.seen.moves, job.limits);
        if !tastes.is_empty() {
            odds.logits = styled(&odds.logits, tastes, &losses);
        }
        odds
    }

    /// The first half of [`Self::new`]: its logits are still the policy's.
    pub fn searched(
        seen: Observation,
        level: &Level,
        tastes: &[f32],
        job: &Job,
        searcher: &mut Searcher,
    ) -> Self {
        let policy = POLICY.log_probabilities(&seen);
        let mut appeals = policy.clone();
        for (appeal, taste) in appeals.iter_mut().zip(tastes) {
            *appeal += taste;
        }
        keep_allowed(&mut appeals, &seen.moves, job.limits);
        for (appeal, &plain) in
            appeals.iter_mut().zip(&policy).filter(|(appeal, _)| appeal.is_finite())
        {
            *appeal = appeal.max(plain);
        }
        let nodes = Some(job.limits.nodes.unwrap_or(u64::MAX).min(OVERRUN * level.nodes));
        let limits = Limits { nodes, ..job.limits.clone() };
        let depth = limits.depth.unwrap_or(u32::MAX);
        searcher.clear();
        searcher.with_scorer(&Job { limits: &limits, ..*job }, |scorer| {
            let lookahead = Lookahead::new(&seen.moves, &appeals, level.nodes, depth, scorer);
            let (logits, inputs) = (policy.clone(), Matrix::default());
            Self { seen, logits, policy, lookahead, inputs, nodes: scorer.nodes() }
        })
    }

    /// The second half of [`Self::of_people`].
    pub fn blended(mut self) -> Self {
        if self.lookahead.depth > 0 {
            self.inputs = blend_inputs(&self.seen, &self.policy, &self.lookahead);
            self.logits =
                corrected(BLEND.forward(&self.inputs, &mut Pass::default()), &self.policy);
        }
        self
    }

    /// The likeliest first.
    pub fn table(&self) -> Vec<MoveOdds> {
        let entry =
            |(&mv, &logit): (&Move, &f32)| MoveOdds { mv, probability: f64::from(logit).exp() };
        let mut table = Vec::from_iter(self.seen.moves.iter().zip(&self.logits).map(entry));
        table.sort_by(|left, right| right.probability.total_cmp(&left.probability));
        table
    }

    /// The utility that each move gives away.
    pub fn losses(&self) -> Vec<f32> {
        let best = utility(self.lookahead.best());
        let mut losses = Vec::new();
        for look in &self.lookahead.looks {
            let unseen = if look.is_candidate { 0.0 } else { UNSEEN_LOSS };
            losses.push((best - utility(look.line.score)).max(0.0) + unseen);
        }
        losses
    }

    /// Whether the mover knows that the game is won.
    pub fn is_winning(&self) -> bool {
        self.lookahead.best() >= WINNING
    }

    /// The care that a winning player adds. People win such endings by a plan, which odds for one
    /// move at a time lack: without this the game would drift to a draw.
    fn technique(&self, level: &Level) -> f32 {
        if !self.is_winning() {
            return 0.0;
        }
        let position = self.seen.features.position();
        let idle_moves = f32::from(position.halfmove_clock().saturating_sub(PATIENT_PLIES)) / 2.0;
        let impatience = (level.rating as f32 / TECHNICIAN).powi(4).min(1.0) * idle_moves;
        if !position.has_bare_king(!position.turn()) {
            return IDLE_MOVE * impatience;
        }
        let has_piece = !position.non_pawn_pieces(position.turn()).is_empty();
        level.technique[usize::from(has_piece)] as f32 + IDLE_MOPPING_UP * impatience
    }

    /// The indices of the moves that may be played: the one drawn, then the next choices. With a
    /// `randomness` of 1 the draw is by the odds, and with 0 it is the likeliest move.
    pub fn draw(&self, randomness: f32, rng: &mut impl Rng) -> Vec<usize> {
        // The highest logit, once Gumbel noise is added, is a draw from their softmax.
        let mut gumbel = || -(-rng.random_range(f64::MIN_POSITIVE..1.0).ln()).ln() as f32;
        let keys: Vec<f32> =
            self.logits.iter().map(|logit| logit + randomness * gumbel()).collect();
        let mut order: Vec<usize> =
            (0..keys.len()).filter(|&index| keys[index].is_finite()).collect();
        order.sort_by(|&left, &right| keys[right].total_cmp(&keys[left]));
        order
    }
}

/// Makes log-probabilities of logits, with none left for a move that the limits rule out.
fn keep_allowed(logits: &mut [f32], moves: &[Move], limits: &Limits) {
    for (logit, mv) in logits.iter_mut().zip(moves) {
        if !limits.allows(*mv) {
            *logit = f32::NEG_INFINITY;
        }
    }
    log_softmax(logits);
}

/// Adds tastes, and as much care or carelessness as keeps the mean loss near what it was. So a
/// style changes which moves are played, and not how good they are.
pub(super) fn styled(plain: &[f32], tastes: &[f32], losses: &[f32]) -> Vec<f32> {
    let with_care = |care: f32| {
        let logit = |index: usize| plain[index] + tastes[index] - care * losses[index];
        let mut logits: Vec<f32> = (0..plain.len()).map(logit).collect();
        log_softmax(&mut logits);
        logits
    };
    let mean_loss = |logits: &[f32]| {
        logits.iter().zip(losses).map(|(logit, loss)| logit.exp() * loss).sum::<f32>()
    };
    let usual = mean_loss(plain);
    let aim = mean_loss(&with_care(0.0)).clamp(usual - STYLE_TOLERANCE, usual + STYLE_TOLERANCE);
    let [mut least, mut most] = STYLE_CARE;
    if aim == mean_loss(&with_care(0.0)) {
        return with_care(0.0);
    }
    for _ in 0..12 {
        let care = least.midpoint(most);
        if mean_loss(&with_care(care)) > aim { least = care } else { most = care }
    }
    with_care(most)
}
