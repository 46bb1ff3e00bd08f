//! The evaluation network's weights as they are trained, and their rounding for the engine.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;

use crate::{
    chess::board::{Color, Piece, Role},
    engine::eval::nnue::{
        FIRST_LIMIT, FIRST_ONE, HEADER, HIDDEN, HIDDEN_ONE, INPUTS, KING_BUCKETS, NARROW, Network,
        STACKS, Tail, View,
    },
    training::optimiser::flat,
};

/// A king bucket's own weights count this much, so they move more slowly than the shared ones.
const BUCKET_SHARE: f32 = 0.5;
const ONE: f32 = HIDDEN_ONE as f32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [f32; HIDDEN]);

impl Row {
    pub fn add(&mut self, other: &Self, factor: f32) {
        for (value, other) in self.0.iter_mut().zip(&other.0) {
            *value += factor * other;
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stack {
    pub first: [Row; NARROW],
    pub tail: Tail,
}

/// Also a gradient.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Weights {
    /// Part of every king bucket's weights, so that a rare one learns from the others.
    shared: [Row; INPUTS],
    pub inputs: [[Row; INPUTS]; KING_BUCKETS],
    pub hidden_bias: Row,
    pub stacks: [Stack; STACKS],
}

impl Weights {
    pub fn random(rng: &mut impl RngExt) -> Box<Self> {
        let mut weights: Box<Self> = bytemuck::zeroed_box();
        let mut fill = |values: &mut [f32], bound: f32| {
            values.fill_with(|| rng.random_range(-bound..bound));
        };
        fill(flat(&mut weights.shared), 0.06);
        weights.hidden_bias.0.fill(0.2);
        let stack = &mut weights.stacks[0];
        fill(flat(&mut stack.first), 0.2);
        fill(flat(&mut stack.tail.second), 0.3);
        fill(&mut stack.tail.output, 0.4);
        fill(&mut stack.tail.skip, 0.3);
        stack.tail.first_bias.fill(0.2);
        stack.tail.second_bias.fill(0.3);
        weights.stacks = [weights.stacks[0]; STACKS];
        weights
    }

    pub fn of(network: &Network) -> Box<Self> {
        let mut weights: Box<Self> = bytemuck::zeroed_box();
        for input in 0..INPUTS {
            for unit in 0..HIDDEN {
                let own: [f32; KING_BUCKETS] = std::array::from_fn(|bucket| {
                    f32::from(network.inputs[bucket][input][unit]) / ONE
                });
                let mean = own.iter().sum::<f32>() / KING_BUCKETS as f32;
                weights.shared[input].0[unit] = mean;
                for (rows, own) in weights.inputs.iter_mut().zip(own) {
                    rows[input].0[unit] = (own - mean) / BUCKET_SHARE;
                }
            }
        }
        weights.hidden_bias.0 = network.hidden_bias.0.map(|bias| f32::from(bias) / ONE);
        for (to, from) in weights.stacks.iter_mut().zip(&network.stacks) {
            to.tail = from.tail;
            to.first = from.first.map(|row| Row(row.map(|weight| f32::from(weight) / FIRST_ONE)));
        }
        weights
    }

    /// Those that are trained: all, or the narrow layers'.
    pub fn parts(&mut self, is_narrow: bool) -> Vec<&mut [f32]> {
        if is_narrow {
            self.stacks.iter_mut().map(|stack| flat(&mut stack.tail)).collect()
        } else {
            vec![flat(self)]
        }
    }

    /// Completes a gradient: that of a shared weight is the sum of those that it is part of.
    pub fn sum_shared(&mut self) {
        for (input, shared) in self.shared.iter_mut().enumerate() {
            for rows in &self.inputs {
                shared.add(&rows[input], 1.0);
            }
        }
    }

    /// Training runs the rounded weights forwards, so it learns to make up for the rounding.
    pub fn quantise(&mut self, network: &mut Network) {
        network.header = HEADER;
        for (input, shared) in self.shared.iter().enumerate() {
            for (bucket, (to, from)) in network.inputs.iter_mut().zip(&self.inputs).enumerate() {
                if !occurs(bucket, input) {
                    to[input].fill(0);
                    continue;
                }
                for (unit, to) in to[input].iter_mut().enumerate() {
                    *to = byte((shared.0[unit] + BUCKET_SHARE * from[input].0[unit]) * ONE);
                }
            }
        }
        network.hidden_bias.0 = self.hidden_bias.0.map(|bias| (bias * ONE).round() as i16);
        let limit = f32::from(FIRST_LIMIT) / FIRST_ONE;
        for (to, from) in network.stacks.iter_mut().zip(&mut self.stacks) {
            to.tail = from.tail;
            for (to, from) in to.first.iter_mut().zip(&mut from.first) {
                for (to, weight) in to.iter_mut().zip(&mut from.0) {
                    *weight = weight.clamp(-limit, limit);
                    *to = byte(*weight * FIRST_ONE);
                }
            }
        }
    }
}

/// The weights of an input that cannot be on are kept at zero, which a download packs away.
fn occurs(bucket: usize, input: usize) -> bool {
    let (piece, square) = (input / 64, input % 64);
    if piece == Piece::new(Color::White, Role::King).index() {
        let view = View::new(Color::White.index(), square);
        return view.bucket() == bucket && view.input(piece, square) == input;
    }
    piece / 2 != Role::Pawn.index() || (8..56).contains(&square)
}

/// Adding a large number leaves the rounded value in the last bits. Unlike a cast, that vectorises.
fn byte(value: f32) -> i8 {
    (value.clamp(-127.0, 127.0) + (3 << 22) as f32).to_bits() as i8
}
