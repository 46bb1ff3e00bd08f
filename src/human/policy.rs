//! The move model: how natural each move looks to a person of a rating, without any search.
//!
//! One layer sees the whole board and forms a plan. Each move is scored by how its squares fit
//! the plan, and by two layers over its own features.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::inputs::{BOARD_INPUTS, MOVE_INPUTS, Mover, PLACEMENTS, Rows};
use crate::{board::Move, tactics::PositionFeatures};

pub(crate) const PLAN: usize = 192;
pub(crate) const FIRST: usize = 96;
pub(crate) const SECOND: usize = 32;
/// The integer that stands for 1 in `policy.bin`.
pub(crate) const STORED_ONE: f32 = 2048.0;

/// `policy.bin` holds these in order, as 16-bit little-endian integers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Policy {
    pub board: [[f32; PLAN]; BOARD_INPUTS],
    pub placements: [[f32; PLAN]; 2 * PLACEMENTS],
    pub plan_to_first: [[f32; FIRST]; PLAN],
    pub features: [[f32; FIRST]; MOVE_INPUTS],
    pub first_to_second: [[f32; SECOND]; FIRST],
    pub second_bias: [f32; SECOND],
    pub output: [f32; SECOND],
}

pub(crate) static POLICY: LazyLock<Box<Policy>> =
    LazyLock::new(|| Policy::from_bytes(include_bytes!("policy.bin")));

/// The layers that all moves of a position share.
pub(crate) struct View {
    #[cfg_attr(not(feature = "training"), expect(dead_code, reason = "only the trainer looks"))]
    pub board: Rows,
    pub mood: Rows,
    pub plan: [f32; PLAN],
    first: [f32; FIRST],
}

/// The layers of one move.
#[cfg_attr(not(feature = "training"), expect(dead_code, reason = "only the trainer looks inside"))]
pub(crate) struct Impression {
    pub features: Rows,
    pub placements: [usize; 2],
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
    pub logit: f32,
}

impl Policy {
    pub fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let mut policy: Box<Self> = bytemuck::zeroed_box();
        let weights: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *policy));
        for (weight, &stored) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / STORED_ONE;
        }
        policy
    }

    /// The logarithm of each move's probability.
    pub fn naturalness(
        &self,
        features: &PositionFeatures,
        mover: Mover,
        moves: &[Move],
    ) -> Vec<f32> {
        let view = self.view(features, mover);
        let mut logits: Vec<f32> =
            moves.iter().map(|&mv| self.impression(features, &view, mv).logit).collect();
        normalise(&mut logits);
        logits
    }

    pub fn view(&self, features: &PositionFeatures, mover: Mover) -> View {
        let (board, mood) = (features.board_inputs(), features.mood_inputs());
        let (mut plan, mut first) = (
            sum_rows([0.0; PLAN], &self.board, &board),
            sum_rows([0.0; FIRST], &self.features, &mood),
        );
        for (row, amount) in mover.inputs() {
            add(&mut plan, &self.board[row], amount);
            add(&mut first, &self.features[row], amount);
        }
        let plan = plan.map(|unit| unit.max(0.0));
        plan.iter().zip(&self.plan_to_first).for_each(|(&unit, row)| add(&mut first, row, unit));
        View { board, mood, plan, first }
    }

    pub fn impression(&self, features: &PositionFeatures, view: &View, mv: Move) -> Impression {
        let move_features = features.of_move(mv);
        let (features, placements) = (move_features.inputs(&view.mood), move_features.placements());
        let first = sum_rows(view.first, &self.features, &features).map(|unit| unit.max(0.0));
        // Two sums, so that one need not wait for the other.
        let (mut even, mut odd) = (self.second_bias, [0.0; SECOND]);
        for (units, rows) in
            first.as_chunks::<2>().0.iter().zip(self.first_to_second.as_chunks::<2>().0)
        {
            add(&mut even, &rows[0], units[0]);
            add(&mut odd, &rows[1], units[1]);
        }
        let second = std::array::from_fn(|unit| (even[unit] + odd[unit]).max(0.0));
        let fit: f32 = placements.iter().map(|&row| dot(&view.plan, &self.placements[row])).sum();
        Impression { features, placements, first, second, logit: fit + dot(&second, &self.output) }
    }
}

#[inline(always)]
fn sum_rows<const N: usize>(mut sum: [f32; N], table: &[[f32; N]], rows: &Rows) -> [f32; N] {
    rows.on.iter().for_each(|&row| add(&mut sum, &table[usize::from(row)], 1.0));
    sum
}

#[inline(always)]
pub(crate) fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// `N` is a multiple of 16.
#[inline(always)]
pub(crate) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    let quarters: [f32; 4] = std::array::from_fn(|lane| {
        (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12])
    });
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// Shifts logits so that they are the logarithms of probabilities.
pub(crate) fn normalise(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total = highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f32>().ln();
    logits.iter_mut().for_each(|logit| *logit -= total);
}
