//! Turns what a person sees in a position into offsets for the search.
//!
//! Taking the highest logit after adding Gumbel noise is sampling from their softmax. The
//! search adds the last term of each logit, so one ordinary search makes the draw.

use rand::{Rng, RngExt};

use super::{
    Deliberation, Level,
    deliberation::{MERIT_PER_PAWN, felt_pawns},
    impulse::Impulses,
};
use crate::{
    board::Move,
    persona::Style,
    search::{Preferences, Scale, Searcher},
};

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

impl Deliberation<'_> {
    pub fn preferences(
        &self,
        level: &Level,
        temper: Temper,
        searcher: &mut Searcher,
        rng: &mut impl Rng,
    ) -> Preferences {
        let position = self.game.position();
        let opening =
            (1.0 - position.ply() as f32 / OPENING_PLIES).max(0.0) * (position.phase() / 24) as f32;
        let is_winning = self.glances.iter().any(|glance| glance.0 >= WINNING);
        let resolve = if is_winning { self.resolve(level) } else { 1.0 };
        let is_lapse = rng.random::<f32>()
            < level.lapses as f32 * temper.randomness * (1.0 - opening) / resolve;
        let attention = if is_lapse { LAPSE_ATTENTION } else { resolve };
        let usual = level.temperature as f32;
        let temperature = usual + opening * (level.naturalness as f32 - usual).max(0.0);

        let impulses = Impulses::new(self, level, temper.style, is_lapse, searcher);
        let care = impulses.care(attention * (level.search + level.glance) as f32, temperature);
        let (glance, search) =
            (attention.min(1.0) * level.glance as f32, attention * level.search as f32 + care);
        let thinkable = -(level.tail as f32 + OPENING_TAIL * opening);
        let offset = |(index, &mv): (usize, &Move)| {
            let (appeal, gumbel) =
                (impulses.appeals[index], -(-rng.random_range(1e-4..1.0 - 1e-4f32).ln()).ln());
            let noise = temper.randomness
                * temperature
                * if appeal < thinkable { gumbel.min(0.0) } else { gumbel };
            let repeats = is_winning && self.game.occurrences(&position.after(mv)) > 0;
            let logit = appeal + noise + glance * felt_pawns(self.glances[index])
                - REPETITION * f32::from(repeats);
            (mv, (logit / search * MERIT_PER_PAWN) as i32)
        };
        Preferences {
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
        let is_mopping_up = position.has_bare_king(!position.turn());
        let idle_moves = f32::from(position.halfmove_clock().saturating_sub(10)) / 2.0;
        1.0 + technique * (MOPPING_UP * f32::from(is_mopping_up) + IDLE_MOVE * idle_moves)
            / level.search as f32
    }
}
