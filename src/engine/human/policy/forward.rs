//! The policy network's forward pass, over a batch of positions.

use std::ops::Range;

use super::{KEYS, Policy, Shape};
use crate::{
    chess::board::Move,
    engine::human::{
        inputs::{LAYOUT, Observation, Rows},
        matrix::{LANES, Matrix, add, add_gated, dot, log_softmax, relu},
    },
};

/// No move attends to one that is less likely than this, as a log-probability.
const LEAST_KEY: f32 = -4.5;

/// Every layer's activations, which the trainer goes back through.
#[derive(Default)]
pub struct Pass {
    pub spans: Vec<Span>,
    /// A row for each position.
    pub board: Matrix,
    pub trunk: Matrix,
    pub trunk_output: Matrix,
    /// An entry or a row for each legal move.
    pub outline_rows: Vec<Rows>,
    pub outline: Matrix,
    pub priors: Vec<f32>,
    /// An entry or a row for each move that the deeper layers look at.
    pub candidates: Vec<Candidate>,
    pub detail: Matrix,
    pub blocks: Vec<BlockPass>,
    pub stream: Matrix,
}

/// One position's part of a pass.
pub struct Span {
    #[cfg_attr(
        all(feature = "cli", not(feature = "training")),
        expect(dead_code, reason = "only the trainer looks")
    )]
    pub rows: Rows,
    pub moves: Range<usize>,
    pub candidates: Range<usize>,
    /// The first of the candidates, which the others attend to.
    pub keys: Range<usize>,
}

pub struct Candidate {
    pub mv: Move,
    /// Among the position's legal moves.
    pub index: usize,
    pub rows: Rows,
    /// The log-probability that the outline gives.
    pub prior: f32,
    pub logit: f32,
}

#[derive(Default)]
pub struct BlockPass {
    pub input: Matrix,
    pub query_key_value: Matrix,
    /// For each candidate and head, how much it attends to each key.
    pub attention: Vec<[f32; KEYS]>,
    pub mixed: Matrix,
    pub attended: Matrix,
    pub expanded: Matrix,
}

/// Where each output lies in the trunk's row, in [`LANES`].
pub struct TrunkOutputs {
    pub plan: Range<usize>,
    pub outline: Range<usize>,
    pub detail: Range<usize>,
    pub gate: Range<usize>,
}

impl TrunkOutputs {
    pub fn of(shape: &Shape) -> Self {
        let mut end = 0;
        let mut next = |width: usize| {
            end += width / LANES;
            end - width / LANES..end
        };
        Self {
            plan: next(shape.plan),
            outline: next(shape.outline),
            detail: next(shape.detail),
            gate: next(shape.detail),
        }
    }
}

impl Policy {
    /// The keys are always candidates. Of each other move, `sample` gets the position's index, the
    /// move's and its prior, and returns what to add to its logit, or `None` to leave it out.
    pub fn forward(
        &self,
        pass: &mut Pass,
        batch: &[Observation],
        sample: impl FnMut(usize, usize, f32) -> Option<f32>,
    ) {
        self.forward_trunk(pass, batch);
        self.forward_outline(pass, batch);
        choose_candidates(pass, batch, sample);
        self.forward_detail(pass, batch);
        self.projection.forward(&pass.detail, &mut pass.stream);
        pass.blocks.resize_with(self.blocks.len(), BlockPass::default);
        for (block, own) in self.blocks.iter().zip(&mut pass.blocks) {
            own.input.copy_from(&pass.stream);
            block.attend(own, &pass.spans, &pass.candidates);
            block.merge.add_output(&own.mixed, &mut pass.stream);
            own.attended.copy_from(&pass.stream);
            block.expand.forward(&own.attended, &mut own.expanded);
            own.expanded.relu();
            block.contract.add_output(&own.expanded, &mut pass.stream);
        }
        for (row, candidate) in pass.candidates.iter_mut().enumerate() {
            candidate.logit += dot(pass.stream.row(row), self.output.row(0));
        }
    }

    /// The outline's log-probabilities for each position's moves. They cost much less than the rest.
    pub fn priors(&self, batch: &[Observation]) -> Vec<Vec<f32>> {
        let mut pass = Pass::default();
        self.forward_trunk(&mut pass, batch);
        self.forward_outline(&mut pass, batch);
        pass.spans.iter().map(|span| pass.priors[span.moves.clone()].to_vec()).collect()
    }

    fn forward_trunk(&self, pass: &mut Pass, batch: &[Observation]) {
        pass.spans.clear();
        pass.board.reset(batch.len(), self.shape.board);
        pass.trunk_output.reset(batch.len(), self.shape.trunk_outputs());
        let mut moves = 0..0;
        for (position, seen) in batch.iter().enumerate() {
            let rows = seen.board_rows();
            let (board, output) =
                (pass.board.row_mut(position), pass.trunk_output.row_mut(position));
            self.board.sum_rows(&rows.on, board);
            self.context.sum_rows(rows.below(LAYOUT.context), output);
            for (row, amount) in seen.mover.graded_rows() {
                add(board, self.board.row(row), amount);
                add(output, self.context.row(row), amount);
            }
            moves = moves.end..moves.end + seen.moves.len();
            pass.spans.push(Span { rows, moves: moves.clone(), candidates: 0..0, keys: 0..0 });
        }
        pass.board.relu();
        self.trunk.forward(&pass.board, &mut pass.trunk);
        pass.trunk.relu();
        self.trunk_output.add_output(&pass.trunk, &mut pass.trunk_output);
    }

    fn forward_outline(&self, pass: &mut Pass, batch: &[Observation]) {
        let parts = TrunkOutputs::of(&self.shape);
        pass.outline.reset(pass.spans.last().map_or(0, |span| span.moves.end), self.shape.outline);
        pass.outline_rows.clear();
        pass.priors.clear();
        for (position, (seen, span)) in batch.iter().zip(&pass.spans).enumerate() {
            let trunk = pass.trunk_output.row(position);
            for (row, &mv) in span.moves.clone().zip(&seen.moves) {
                let (rows, hidden) = (seen.outline_rows(mv), pass.outline.row_mut(row));
                add(hidden, &trunk[parts.outline.clone()], 1.0);
                self.outline.sum_rows(&rows.on, hidden);
                relu(hidden);
                let mut logit = dot(hidden, self.outline_output.row(0));
                for placement in seen.placements(mv) {
                    logit += dot(&trunk[parts.plan.clone()], self.plans.row(placement));
                }
                pass.outline_rows.push(rows);
                pass.priors.push(logit);
            }
            log_softmax(&mut pass.priors[span.moves.clone()]);
        }
    }

    fn forward_detail(&self, pass: &mut Pass, batch: &[Observation]) {
        let parts = TrunkOutputs::of(&self.shape);
        pass.detail.reset(pass.candidates.len(), self.shape.detail);
        for (position, (seen, span)) in batch.iter().zip(&pass.spans).enumerate() {
            let trunk = pass.trunk_output.row(position);
            for row in span.candidates.clone() {
                let (candidate, hidden) = (&pass.candidates[row], pass.detail.row_mut(row));
                add(hidden, &trunk[parts.detail.clone()], 1.0);
                self.detail.sum_rows(&candidate.rows.on, hidden);
                for placement in seen.placements(candidate.mv) {
                    add_gated(hidden, &trunk[parts.gate.clone()], self.gates.row(placement));
                }
            }
        }
        pass.detail.relu();
    }
}

fn choose_candidates(
    pass: &mut Pass,
    batch: &[Observation],
    mut sample: impl FnMut(usize, usize, f32) -> Option<f32>,
) {
    pass.candidates.clear();
    let mut order = Vec::new();
    for (position, (seen, span)) in batch.iter().zip(&mut pass.spans).enumerate() {
        let (priors, first) = (&pass.priors[span.moves.clone()], pass.candidates.len());
        order.clear();
        order.extend(0..priors.len());
        order.sort_by(|&left, &right| priors[right].total_cmp(&priors[left]));
        span.keys = first..first;
        for (place, &index) in order.iter().enumerate() {
            let (mv, prior) = (seen.moves[index], priors[index]);
            let is_key = place == 0 || place < KEYS && prior >= LEAST_KEY;
            span.keys.end += usize::from(is_key);
            let Some(offset) = (if is_key { Some(0.0) } else { sample(position, index, prior) })
            else {
                continue;
            };
            let rows = seen.detail_rows(mv, place, prior);
            pass.candidates.push(Candidate { mv, index, rows, prior, logit: prior + offset });
        }
        span.candidates = first..pass.candidates.len();
    }
}
