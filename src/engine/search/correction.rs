//! Correction history: how far searches have found the evaluation to be off in positions that
//! have something in common. Threads share it without locks, as a lost update does no harm.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::{
    history::{PreviousMoves, with_gravity},
    params::*,
};
use crate::chess::{
    board::{Color, Position},
    cpu,
};

const SLOTS: usize = 1 << 14;
const TABLES: usize = 5;

/// By the pawns, by each side's other pieces, by the last two moves, and by the material with the
/// last move; then by side.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Corrections([[[AtomicI16; 2]; SLOTS]; TABLES]);

impl Corrections {
    /// In centipawns.
    #[inline(always)]
    pub fn of(&self, position: &Position, previous: PreviousMoves) -> i32 {
        let (entries, mut sum) = (self.entries(position, previous), 0);
        let pieces = piece_correction_weight();
        let weights = [
            pawn_correction_weight(),
            pieces,
            pieces,
            move_correction_weight(),
            material_correction_weight(),
        ];
        for table in 0..TABLES {
            sum += weights[table] * i32::from(entries[table].load(Relaxed));
        }
        sum / CORRECTION_UNIT
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position, previous: PreviousMoves) {
        for entry in self.entries(position, previous) {
            cpu::prefetch(entry);
        }
    }

    pub fn learn(&self, position: &Position, previous: PreviousMoves, error: i32, depth: i32) {
        let bonus = (correction_scale() * error * depth / 4)
            .clamp(-CORRECTION_BONUS_LIMIT, CORRECTION_BONUS_LIMIT);
        for entry in self.entries(position, previous) {
            entry.store(with_gravity(entry.load(Relaxed), bonus), Relaxed);
        }
    }

    #[inline(always)]
    fn entries(&self, position: &Position, [last, own, _]: PreviousMoves) -> [&AtomicI16; TABLES] {
        let side = position.turn().index();
        let entry = |table: usize, key: usize| &self.0[table][key % SLOTS][side];
        [
            entry(0, position.pawn_hash() as usize),
            entry(1, position.piece_hash(Color::White) as usize),
            entry(2, position.piece_hash(Color::Black) as usize),
            entry(3, last.index() * 1237 + own.index()),
            entry(4, (position.material_hash() as usize).wrapping_add(last.index())),
        ]
    }
}
