//! What the policy network is told about a position and its moves.

mod board;
mod clocks;
mod detail;
mod mover;
mod observation;
mod outline;
mod rows;

use std::sync::LazyLock;

pub use clocks::Clocks;
#[cfg(feature = "training")]
pub use mover::Era;
pub use mover::{Mover, Speed};
#[cfg(feature = "training")]
pub use observation::OPENING_PLIES;
pub use observation::Observation;
pub use rows::Rows;

use crate::{chess::board::Position, engine::weights::LayoutHash};

/// A role on a square.
pub const PLACEMENTS: usize = 6 * 64;

/// A game with castling, checks, hanging pieces, a repetition and a promotion.
const PROBE: &str = "e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 f1b5 e7e5 g1f3 f8c5 e1g1 e8g8 f3g5 f6d5 g5f3 \
                     c5f2 f1f2 d8b6 c6b7 d5f4";

/// How many rows each kind of input has, and what they mean.
pub struct Layout {
    /// The first of the board's rows, which describe the player and the kind of position.
    pub context: usize,
    pub board: usize,
    pub outline: usize,
    pub detail: usize,
    pub hash: LayoutHash,
}

pub static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let (mut position, mut moves) = (Position::default(), Vec::new());
    for text in PROBE.split_whitespace() {
        let mv = position.parse_uci(text).expect("the probe is a legal game");
        position.make(mv);
        moves.push(mv);
    }
    let mut layout =
        Layout { context: 0, board: 0, outline: 0, detail: 0, hash: LayoutHash::EMPTY };
    for length in [0, 8, 15, 17, moves.len()] {
        let own = 1.5f32.powi(length as i32);
        let clocks = Some(Clocks { own, other: 20.0, increment: (length % 2) as f32, start: None });
        let mover = Mover { clocks, ..Mover::rated(700 + 100 * length as u32) };
        let seen = Observation::new(&Position::default(), &moves[..length], mover);
        let mut note = |rows: Rows| {
            rows.on.iter().for_each(|&row| layout.hash.add(row.into()));
            layout.hash.add(rows.next);
            rows.next
        };
        layout.context = note(seen.context_rows());
        layout.board = note(seen.board_rows());
        for (place, &mv) in seen.moves.iter().enumerate() {
            layout.outline = note(seen.outline_rows(mv));
            layout.detail = note(seen.detail_rows(mv, place, -0.25 * place as f32));
        }
        for (row, amount) in mover.graded_rows() {
            layout.hash.add(row + (10.0 * amount.abs()).round() as usize);
        }
    }
    layout
});
