//! How long a person takes over a move.

use std::{sync::LazyLock, time::Duration};

use rand::{Rng, RngExt};

use super::{
    CALIBRATION, Observation, Odds,
    blend_inputs::{INPUTS, UNTIMED_INPUTS},
    inputs::Clocks,
    matrix::{Matrix, entropy, values, values_mut},
    perceptron::{Pass, Perceptron},
    policy::POLICY,
};
use crate::chess::game::Game;

/// A game without a clock has the pace of these.
const CASUAL: Clocks = Clocks { own: 180.0, other: 180.0, increment: 0.0, start: Some(300.0) };
/// Nobody likes to wait longer, and no hand is quicker.
const LONGEST_SECONDS: f32 = 60.0;
const SHORTEST_SECONDS: f32 = 0.1;
/// People may dwell even on an only move, a mate, or a recapture with these odds. An opponent who
/// does so seems to have hung, so such a move takes no longer than this in the median.
const SURE: f32 = 0.8;
const PROMPT_SECONDS: f32 = 1.2;
/// Longer clocks than this are all alike.
const LONGEST_CLOCK: f32 = 5400.0;

static PAUSES: LazyLock<Perceptron> = LazyLock::new(|| {
    untrained().read(include_bytes!("pauses.bin")).expect("a test reads the embedded pauses")
});

/// What a pause depends on, beyond what the blend knows of the move.
struct Facts<'a> {
    odds: &'a Odds,
    index: usize,
    clocks: Clocks,
    ply: f32,
    /// The log-probability of the opponent's last move.
    last_move: f32,
}

impl Facts<'_> {
    /// The share of the starting time that has gone.
    fn used(&self, left: f32) -> f32 {
        self.clocks.start.map_or(0.0, |start| (1.0 - left / start.max(1.0)).clamp(-0.5, 1.0))
    }

    /// The seconds that a side has taken for each move so far.
    fn pace(&self, left: f32) -> f32 {
        let Some(start) = self.clocks.start else { return 0.0 };
        let each = (start - left) / (self.ply / 2.0).floor().max(1.0) + self.clocks.increment;
        (each.clamp(0.0, 100.0) + 0.3).ln() - 1.0
    }

    fn last_capture(&self, back: usize) -> f32 {
        self.odds.seen.features.recent[back].is_some_and(|last| last.victim.is_some()).into()
    }
}

fn scaled(seconds: f32) -> f32 {
    (seconds.min(LONGEST_CLOCK) + 0.5).ln() / 1.5 - 3.0
}

type Input = (&'static str, fn(&Facts) -> f32);

const MORE_INPUTS: [Input; 28] = [
    ("odds", |facts| facts.odds.logits[facts.index].max(-9.0) / 3.0),
    ("likelihood", |facts| 2.0 * facts.odds.logits[facts.index].exp() - 1.0),
    ("likeliest's odds", |facts| {
        2.0 * facts.odds.logits.iter().copied().fold(f32::MIN, f32::max).exp() - 1.0
    }),
    ("doubt", |facts| entropy(&facts.odds.logits) - 1.5),
    ("legal moves", |facts| (facts.odds.seen.moves.len() as f32).ln() - 3.0),
    ("forced", |facts| (facts.odds.seen.moves.len() == 1).into()),
    ("recapture", |facts| {
        facts.odds.seen.features.is_recapture(facts.odds.seen.moves[facts.index]).into()
    }),
    ("opponent's capture", |facts| facts.last_capture(0)),
    ("own capture", |facts| facts.last_capture(1)),
    ("opponent's move", |facts| facts.last_move.max(-9.0) / 3.0),
    ("expected move", |facts| 2.0 * facts.last_move.exp() - 1.0),
    ("first move", |facts| (facts.ply < 2.0).into()),
    ("early", |facts| (1.0 - facts.ply / 20.0).max(0.0)),
    ("ply", |facts| (facts.ply.min(200.0) + 2.0).ln() - 3.5),
    ("lead in material", |facts| {
        let position = facts.odds.seen.features.position();
        position.material_lead(position.turn()).clamp(-1000, 1000) as f32 / 500.0
    }),
    ("own time", |facts| scaled(facts.clocks.own)),
    ("opponent's time", |facts| scaled(facts.clocks.other)),
    ("start known", |facts| facts.clocks.start.is_some().into()),
    ("start", |facts| facts.clocks.start.map_or(0.0, scaled)),
    ("own time used", |facts| facts.used(facts.clocks.own)),
    ("opponent's time used", |facts| facts.used(facts.clocks.other)),
    ("own pace", |facts| facts.pace(facts.clocks.own)),
    ("opponent's pace", |facts| facts.pace(facts.clocks.other)),
    ("increment", |facts| facts.clocks.increment.min(60.0).ln_1p() / 1.5),
    ("any increment", |facts| facts.clocks.increment.min(1.0)),
    ("haste", |facts| facts.clocks.haste()[0]),
    ("opponent's haste", |facts| facts.clocks.haste()[1]),
    ("lead on the clock", |facts| facts.clocks.lead()),
];

pub fn untrained() -> Perceptron {
    let known = INPUTS[..UNTIMED_INPUTS].iter().map(|(name, _)| *name);
    Perceptron::zeros(known.chain(MORE_INPUTS.map(|(name, _)| name)), 2)
}

/// One row, for the move at this index of a game's odds.
pub fn pause_inputs(game: &Game, odds: &Odds, index: usize) -> Matrix {
    let (seen, mut last_move) = (&odds.seen, -1.5);
    if let Some((&last, earlier)) = game.moves().split_last() {
        let before = Observation::new(&game.positions()[0], earlier, seen.mover);
        if let Some(place) = before.index_of(last) {
            last_move = POLICY.priors(&[before])[0][place];
        }
    }
    let (clocks, ply) = (seen.mover.clocks.unwrap_or(CASUAL), game.position().ply() as f32);
    let facts = Facts { odds, index, clocks, ply, last_move };
    let mut inputs = Matrix::zeros(1, UNTIMED_INPUTS + MORE_INPUTS.len());
    let (known, more) = values_mut(inputs.row_mut(0)).split_at_mut(UNTIMED_INPUTS);
    if index < odds.inputs.rows() {
        known.copy_from_slice(&values(odds.inputs.row(index))[..UNTIMED_INPUTS]);
    }
    for (value, (_, input)) in more.iter_mut().zip(MORE_INPUTS) {
        *value = input(&facts);
    }
    inputs
}

/// The logistic distribution of the logarithm of a move's seconds.
#[derive(Clone, Copy, Debug)]
pub struct Hesitation {
    pub median: f32,
    pub spread: f32,
}

impl Hesitation {
    pub fn new(game: &Game, odds: &Odds, index: usize) -> Self {
        let mut own =
            Self::of(&PAUSES.forward(&pause_inputs(game, odds, index), &mut Pass::default()));
        let (seen, mv) = (&odds.seen, odds.seen.moves[index]);
        let is_sure = odds.logits[index].exp() >= SURE;
        let is_mate = odds.lookahead.looks[index].line.score.mate() == Some(1);
        if seen.moves.len() == 1 || is_mate || is_sure && seen.features.is_recapture(mv) {
            own.median = own.median.min(PROMPT_SECONDS.ln());
        }
        own
    }

    /// From the network's outputs.
    pub fn of(outputs: &[f32]) -> Self {
        Self { median: outputs[0], spread: (outputs[1].clamp(-2.0, 2.0) - 0.7).exp() }
    }

    pub fn pause(self, rng: &mut impl Rng) -> Duration {
        let luck: f32 = rng.random_range(0.001..0.999);
        let spread = CALIBRATION.pause_spread as f32 * self.spread;
        let seconds = (self.median + spread * (luck / (1.0 - luck)).ln()).exp();
        Duration::from_secs_f32(seconds.clamp(SHORTEST_SECONDS, LONGEST_SECONDS))
    }
}
