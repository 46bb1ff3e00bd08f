//! The policy network: how likely a person is to play each move, judged without any search.
//!
//! A trunk sees the whole board. A small layer then ranks all moves from their outlines, and
//! deeper layers correct that ranking from what each move does, while it attends to the likeliest.

mod attention;
mod forward;

use std::sync::LazyLock;

#[cfg(feature = "training")]
pub use attention::{PRIOR, SCORE_SCALE, relation};
pub use forward::Pass;
#[cfg(feature = "training")]
pub use forward::{BlockPass, TrunkOutputs};

use super::{
    inputs::{LAYOUT, Observation, PLACEMENTS},
    matrix::{Dense, LANES, Matrix, log_softmax},
};
use crate::engine::weights::{Header, WeightsError};

/// The most moves that the others attend to.
pub const KEYS: usize = 8;
const MAX_WIDTH: usize = 4096;
const MAX_BLOCKS: usize = 16;

pub static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    Policy::read(include_bytes!("policy.bin")).expect("a test reads the embedded policy")
});

/// The widths are multiples of [`LANES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub board: usize,
    pub trunk: usize,
    /// Of the vector that the trunk matches against each move's squares.
    pub plan: usize,
    pub outline: usize,
    pub detail: usize,
    /// Of the residual stream that the blocks add to.
    pub stream: usize,
    pub feed_forward: usize,
    /// Each is [`LANES`] wide.
    pub heads: usize,
    pub blocks: usize,
}

impl Shape {
    pub fn new(sizes: &[usize]) -> Result<Self, WeightsError> {
        let &[board, trunk, plan, outline, detail, stream, feed_forward, heads, blocks, ..] = sizes
        else {
            return Err(WeightsError::Shape);
        };
        let is_width = |&width: &usize| width % LANES == 0 && (1..=MAX_WIDTH).contains(&width);
        if !sizes[..7].iter().all(is_width) || heads * LANES > stream || blocks > MAX_BLOCKS {
            return Err(WeightsError::Shape);
        }
        Ok(Self { board, trunk, plan, outline, detail, stream, feed_forward, heads, blocks })
    }

    fn trunk_outputs(&self) -> usize {
        self.plan + self.outline + 2 * self.detail
    }
}

/// Attention among the moves, then a feed-forward layer for each.
#[derive(Clone)]
pub struct Block {
    /// All heads' queries, then their keys, then their values.
    pub query_key_value: Dense,
    /// For each head, what it adds to a score for each relation of two moves.
    pub relations: Matrix,
    pub merge: Dense,
    pub expand: Dense,
    pub contract: Dense,
}

#[derive(Clone)]
pub struct Policy {
    pub shape: Shape,
    pub board: Matrix,
    pub trunk: Dense,
    pub trunk_output: Dense,
    /// Leads the context's rows straight to the trunk's outputs.
    pub context: Matrix,
    pub plans: Matrix,
    pub outline: Matrix,
    pub outline_output: Matrix,
    pub gates: Matrix,
    pub detail: Matrix,
    pub projection: Dense,
    pub blocks: Vec<Block>,
    pub output: Matrix,
}

impl Policy {
    pub fn zeros(shape: Shape) -> Self {
        let block = Block {
            query_key_value: Dense::zeros(shape.stream, 3 * shape.heads * LANES),
            relations: Matrix::zeros(shape.heads, LANES),
            merge: Dense::zeros(shape.heads * LANES, shape.stream),
            expand: Dense::zeros(shape.stream, shape.feed_forward),
            contract: Dense::zeros(shape.feed_forward, shape.stream),
        };
        Self {
            shape,
            board: Matrix::zeros(LAYOUT.board, shape.board),
            trunk: Dense::zeros(shape.board, shape.trunk),
            trunk_output: Dense::zeros(shape.trunk, shape.trunk_outputs()),
            context: Matrix::zeros(LAYOUT.context, shape.trunk_outputs()),
            plans: Matrix::zeros(2 * PLACEMENTS, shape.plan),
            outline: Matrix::zeros(LAYOUT.outline, shape.outline),
            outline_output: Matrix::zeros(1, shape.outline),
            gates: Matrix::zeros(2 * PLACEMENTS, shape.detail),
            detail: Matrix::zeros(LAYOUT.detail, shape.detail),
            projection: Dense::zeros(shape.detail, shape.stream),
            blocks: vec![block; shape.blocks],
            output: Matrix::zeros(1, shape.stream),
        }
    }

    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let (header, mut body) = Header::read(file, LAYOUT.hash)?;
        let mut policy = Self::zeros(Shape::new(&header.shape.map(|size| size as usize))?);
        for matrix in policy.matrices() {
            matrix.read(&mut body)?;
        }
        if body.is_empty() { Ok(policy) } else { Err(WeightsError::Length) }
    }

    /// All weights, in the order of the file.
    pub fn matrices(&mut self) -> Vec<&mut Matrix> {
        let mut matrices = vec![
            &mut self.board,
            &mut self.context,
            &mut self.plans,
            &mut self.outline,
            &mut self.outline_output,
            &mut self.gates,
            &mut self.detail,
            &mut self.output,
        ];
        let mut layers = vec![&mut self.trunk, &mut self.trunk_output, &mut self.projection];
        for Block { query_key_value, relations, merge, expand, contract } in &mut self.blocks {
            matrices.push(relations);
            layers.extend([query_key_value, merge, expand, contract]);
        }
        for layer in layers {
            matrices.extend([&mut layer.weights, &mut layer.bias]);
        }
        matrices
    }

    /// The log-probability of each legal move.
    pub fn log_probabilities(&self, seen: &Observation) -> Vec<f32> {
        let mut pass = Pass::default();
        self.forward(&mut pass, std::slice::from_ref(seen), |_, _, _| Some(0.0));
        let mut logits = vec![0.0; seen.moves.len()];
        for candidate in &pass.candidates {
            logits[candidate.index] = candidate.logit;
        }
        log_softmax(&mut logits);
        logits
    }
}
