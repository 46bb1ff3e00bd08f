//! The evaluation network's loss and gradient.
//!
//! The samples of a run differ by a few pieces. So most hidden layers are computed as a difference
//! from what the run has in common, forwards and backwards.

use bytemuck::Zeroable;

use super::{
    ledger::{InputLedger, StackLedger},
    weights::{Row, Stack, Weights},
};
use crate::{
    chess::{
        board::Color,
        cpu::{Instructions, fused},
    },
    engine::eval::{
        layers::{Activations, PAIRS, Pass, clip},
        nnue::{
            self, CENTIPAWNS, HIDDEN, HIDDEN_ONE, INPUTS, KING_BUCKETS, NARROW, Network, STACKS,
            View,
        },
    },
    training::sample::{Sample, bits},
};

/// Inputs that differ in more places from every group's start a new one.
const MAX_DIFFERENCE: u32 = 14;
/// The loss compares two sigmoids of these widths, with these weights. The wide one keeps won
/// positions apart.
const SIGMOIDS: [(f32, f32); 2] = [(130.0, 1.0), (600.0, 0.5)];

/// The inputs that are on for one side, one bit each.
#[derive(Clone, Copy)]
struct Inputs {
    bucket: usize,
    on: [u64; INPUTS / 64],
}

impl Inputs {
    fn both(sample: &Sample) -> [Self; 2] {
        let views = Color::ALL.map(|side| View::new(side.index(), sample.king(side)));
        let mut both = views.map(|view| Self { bucket: view.bucket(), on: [0; _] });
        for (piece, square) in sample.pieces() {
            for (inputs, view) in both.iter_mut().zip(views) {
                let input = view.input(piece, square);
                inputs.on[input / 64] |= 1 << (input % 64);
            }
        }
        both
    }

    fn is_near(&self, other: &Self) -> bool {
        let differing =
            self.on.iter().zip(&other.on).map(|(own, other)| (own ^ other).count_ones());
        self.bucket == other.bucket && differing.sum::<u32>() <= MAX_DIFFERENCE
    }

    /// Lists each input that differs from `base`, with whether it is on here.
    fn list_changes(&self, base: &[u64; INPUTS / 64], changes: &mut Vec<(usize, bool)>) {
        changes.clear();
        let mut differing = 0u32;
        for (word, (own, base)) in self.on.iter().zip(base).enumerate() {
            differing |= u32::from(own != base) << word;
        }
        for word in bits(differing.into()) {
            for bit in bits(self.on[word] ^ base[word]) {
                changes.push((word * 64 + bit, self.on[word] >> bit & 1 != 0));
            }
        }
    }
}

/// Sets of inputs in one run that are near each other.
struct Group {
    /// The first member's, until there are three; then what most of those three have.
    common: Inputs,
    second: Inputs,
    members: usize,
}

impl Group {
    fn admit(&mut self, inputs: &Inputs) {
        self.members += 1;
        if self.members == 2 {
            self.second = *inputs;
        } else if self.members == 3 {
            for (word, first) in self.common.on.iter_mut().enumerate() {
                let (second, third) = (self.second.on[word], inputs.on[word]);
                *first = *first & (second | third) | second & third;
            }
        }
    }
}

/// A stack's second weights, by the unit that they lead to.
type Transposed = [[[f32; NARROW]; 2]; NARROW];

/// One thread's gradient, and its working space.
pub(super) struct Learner {
    pub gradient: Box<Weights>,
    /// The share of a target that is the game's result, where there is one.
    result_share: f32,
    groups: Vec<Group>,
    /// For each sample and side, its inputs and their group.
    members: Vec<[(Inputs, usize); 2]>,
    /// For each group, the hidden layer of its common inputs and the gradient there.
    bases: Vec<(nnue::Row, Row)>,
    changes: [Vec<(usize, bool)>; 2],
    input_ledgers: [InputLedger; KING_BUCKETS],
    stack_ledgers: [StackLedger; STACKS],
    transposed: [Transposed; STACKS],
    instructions: Instructions,
}

impl Learner {
    pub fn new(result_share: f32) -> Self {
        Self {
            result_share,
            gradient: bytemuck::zeroed_box(),
            groups: Vec::new(),
            members: Vec::new(),
            bases: Vec::new(),
            changes: Default::default(),
            input_ledgers: std::array::from_fn(|_| InputLedger::new()),
            stack_ledgers: Default::default(),
            transposed: Zeroable::zeroed(),
            instructions: Instructions::best(),
        }
    }

    /// Adds the gradient of these runs, and returns their summed loss. `network` is `weights`, rounded.
    pub fn learn_runs(&mut self, runs: &[&[Sample]], weights: &Weights, network: &Network) -> f64 {
        for (transposed, stack) in self.transposed.iter_mut().zip(&weights.stacks) {
            for (to, rows) in transposed.iter_mut().enumerate() {
                *rows = [0, 1].map(|power| stack.tail.second.map(|from| from[power][to]));
            }
        }
        let mut loss = 0.0;
        for run in runs {
            loss += f64::from(self.learn_run(run, weights, network));
        }
        self.settle();
        loss
    }

    fn learn_run(&mut self, run: &[Sample], weights: &Weights, network: &Network) -> f32 {
        self.group(run);
        self.bases.clear();
        for Group { common, .. } in &self.groups {
            common.list_changes(&[0; _], &mut self.changes[0]);
            let hidden =
                changed(&network.hidden_bias, &network.inputs[common.bucket], &self.changes[0]);
            self.bases.push((hidden, Row::zeroed()));
        }
        let mut loss = 0.0;
        for (index, sample) in run.iter().enumerate() {
            loss += self.learn(sample, self.members[index], weights, network);
        }
        for (Group { common, .. }, (_, gradient)) in self.groups.iter().zip(&self.bases) {
            self.gradient.hidden_bias.add(gradient, 1.0);
            common.list_changes(&[0; _], &mut self.changes[0]);
            let ledger = &mut self.input_ledgers[common.bucket];
            ledger.note(gradient, &self.changes[0]);
            if ledger.is_full() {
                ledger.settle(&mut self.gradient.inputs[common.bucket]);
            }
        }
        loss
    }

    fn settle(&mut self) {
        for (ledger, rows) in self.input_ledgers.iter_mut().zip(&mut self.gradient.inputs) {
            ledger.settle(rows);
        }
        for (ledger, stack) in self.stack_ledgers.iter_mut().zip(&mut self.gradient.stacks) {
            ledger.settle(&mut stack.first);
        }
        self.gradient.sum_shared();
    }

    #[inline(never)]
    fn group(&mut self, run: &[Sample]) {
        self.groups.clear();
        self.members.clear();
        for sample in run {
            self.members.push(Inputs::both(sample).map(|inputs| {
                let near = self.groups.iter().position(|group| group.common.is_near(&inputs));
                let group = near.unwrap_or_else(|| {
                    self.groups.push(Group { common: inputs, second: inputs, members: 0 });
                    self.groups.len() - 1
                });
                self.groups[group].admit(&inputs);
                (inputs, group)
            }));
        }
    }

    #[inline(never)]
    fn learn(
        &mut self,
        sample: &Sample,
        sides: [(Inputs, usize); 2],
        weights: &Weights,
        network: &Network,
    ) -> f32 {
        let hidden = [0, 1].map(|side| {
            let (inputs, group) = &sides[side];
            inputs.list_changes(&self.groups[*group].common.on, &mut self.changes[side]);
            changed(&self.bases[*group].0, &network.inputs[inputs.bucket], &self.changes[side])
        });
        let (activations, stack) = (
            Activations::new([&hidden[0], &hidden[1]], self.instructions),
            nnue::stack(sample.count()),
        );
        let pass = network.stacks[stack].forward(&activations, self.instructions);
        let (loss, slope) = loss_and_slope(pass.output, sample, self.result_share);

        let stack_weights = &weights.stacks[stack];
        let at_first = through_tail(
            stack_weights,
            &self.transposed[stack],
            &mut self.gradient.stacks[stack],
            &pass,
            slope,
        );
        for (side, (inputs, group)) in sides.iter().enumerate() {
            let at_hidden = through_first(&stack_weights.first, &at_first, side, &hidden[side]);
            self.bases[*group].1.add(&at_hidden, 1.0);
            self.input_ledgers[inputs.bucket].note(&at_hidden, &self.changes[side]);
        }
        let ledger = &mut self.stack_ledgers[stack];
        ledger.note(activations, at_first);
        if ledger.is_full() {
            ledger.settle(&mut self.gradient.stacks[stack].first);
        }
        loss
    }
}

/// A hidden layer with these inputs turned on or off.
#[inline(never)]
fn changed(
    base: &nnue::Row,
    weights: &[[i8; HIDDEN]; INPUTS],
    changes: &[(usize, bool)],
) -> nnue::Row {
    let mut hidden = *base;
    for &(input, is_on) in changes {
        let sign = if is_on { 1 } else { -1 };
        for (value, &weight) in hidden.0.iter_mut().zip(&weights[input]) {
            *value = value.wrapping_add(sign * i16::from(weight));
        }
    }
    hidden
}

/// The gradient at one side's hidden layer.
#[inline(never)]
fn through_first(
    weights: &[Row; NARROW],
    at_first: &[f32; NARROW],
    side: usize,
    hidden: &nnue::Row,
) -> Row {
    let at_first = at_first.map(|slope| slope / f32::from(HIDDEN_ONE));
    let (mut at_hidden, first_pair) = (Row::zeroed(), side.min(1) * PAIRS);
    for pair in 0..PAIRS {
        let mut slopes = [0.0; 4];
        for unit in 0..NARROW {
            slopes[unit % 4] =
                fused(at_first[unit], weights[unit].0[first_pair + pair], slopes[unit % 4]);
        }
        let slope = (slopes[0] + slopes[1]) + (slopes[2] + slopes[3]);
        let factor = |own: i16, partner: i16| {
            f32::from(if own > 0 && own < HIDDEN_ONE { partner.clamp(0, HIDDEN_ONE) } else { 0 })
        };
        let (first, second) = (hidden.0[pair], hidden.0[PAIRS + pair]);
        at_hidden.0[pair] = slope * factor(first, second);
        at_hidden.0[PAIRS + pair] = slope * factor(second, first);
    }
    at_hidden
}

/// Adds the tail's gradient, and returns that at the first layer's sums.
#[inline(never)]
fn through_tail(
    weights: &Stack,
    transposed: &Transposed,
    gradient: &mut Stack,
    pass: &Pass,
    slope: f32,
) -> [f32; NARROW] {
    let (weights, gradient) = (&weights.tail, &mut gradient.tail);
    let is_unclipped = |value: f32| f32::from(value > 0.0 && value < 1.0);
    gradient.output_bias[0] += slope;
    add(&mut gradient.skip, &pass.first, slope);
    add(&mut gradient.output, &pass.second.map(clip), slope);
    let at_second: [f32; NARROW] =
        std::array::from_fn(|unit| slope * weights.output[unit] * is_unclipped(pass.second[unit]));
    add(&mut gradient.second_bias, &at_second, 1.0);
    let (mut at_clipped, mut at_squared) = ([0.0; NARROW], [0.0; NARROW]);
    for (&slope, [from_clipped, from_squared]) in at_second.iter().zip(transposed) {
        add(&mut at_clipped, from_clipped, slope);
        add(&mut at_squared, from_squared, slope);
    }
    let (mut at_first, mut inputs) = ([0.0; NARROW], [[0.0; NARROW]; 2]);
    for (unit, &value) in pass.first.iter().enumerate() {
        (inputs[0][unit], inputs[1][unit]) = (clip(value), clip(value * value));
        at_first[unit] = slope * weights.skip[unit]
            + at_clipped[unit] * is_unclipped(value)
            + at_squared[unit] * 2.0 * value * is_unclipped(value * value);
    }
    for (unit, [of_clipped, of_squared]) in gradient.second.iter_mut().enumerate() {
        add(of_clipped, &at_second, inputs[0][unit]);
        add(of_squared, &at_second, inputs[1][unit]);
    }
    add(&mut gradient.first_bias, &at_first, 1.0);
    at_first
}

#[inline(always)]
fn add(to: &mut [f32; NARROW], values: &[f32; NARROW], factor: f32) {
    // Or the compiler vectorises the caller's loop instead, which is ten times slower.
    std::hint::black_box(());
    *to = std::array::from_fn(|unit| fused(factor, values[unit], to[unit]));
}

pub(super) fn loss_and_slope(output: f32, sample: &Sample, result_share: f32) -> (f32, f32) {
    let (mut loss, mut slope) = (0.0, 0.0);
    // Only the narrow sigmoid is a share of the point.
    for ((width, weight), share) in SIGMOIDS.into_iter().zip([result_share, 0.0]) {
        let sigmoid = |score: f32| 1.0 / (1.0 + (-score / width).exp());
        let (predicted, label) = (sigmoid(output * CENTIPAWNS), sigmoid(sample.score.into()));
        let target = sample.points().map_or(label, |points| label + share * (points - label));
        let error = predicted - target;
        loss += weight * error * error;
        slope += 2.0 * weight * error * predicted * (1.0 - predicted) * CENTIPAWNS / width;
    }
    (loss, slope)
}
