//! The transposition table, which threads share without locks.

use std::{
    io,
    sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed},
};

use super::{
    memory::Clusters,
    score::{MATE, NO_SCORE, TABLEBASE_WIN, is_proven},
};
use crate::{
    chess::{board::Move, cpu},
    engine::eval::Volatility,
};

const WAYS: usize = 3;
const AGES: u8 = 8;
/// An entry has seven bits for its depth, and thirteen for its evaluation.
pub(super) const DEEPEST: i32 = 127;
const NO_EVAL: i32 = -4096;
/// A mate that lies further than this beyond an entry's depth was pieced together from other
/// entries. Such mates lean on each other in circles, and following them leads nowhere.
const MATE_REACH: i32 = 16;

/// Which side of the true score a stored one lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// There is only an evaluation.
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub mv: Move,
    pub score: i32,
    /// The network's own evaluation, without bias or correction.
    pub eval: i32,
    pub volatility: Volatility,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl TableEntry {
    pub const EMPTY: Self = Self {
        mv: Move::NONE,
        score: NO_SCORE,
        eval: NO_SCORE,
        volatility: Volatility::USUAL,
        depth: 0,
        bound: Bound::None,
        was_pv: false,
    };

    pub fn is_at_least(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    pub fn is_at_most(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// The evaluation, or the stored score where that is known to be closer to the truth.
    pub fn refine(&self, eval: i32) -> i32 {
        let is_closer = self.is_at_least(eval) || self.is_at_most(eval);
        if is_closer && !is_proven(self.score) { self.score } else { eval }
    }

    fn pack(&self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_pv) << 2 | age << 3;
        let eval = self.eval.max(NO_EVAL) << 3 | i32::from(self.volatility.fall);
        u64::from(self.mv.bits())
            | u64::from(self.score as u16) << 16
            | u64::from(eval as u16) << 32
            | u64::from(self.volatility.rise) << 48
            | u64::from(self.depth.min(DEEPEST) as u8) << 51
            | u64::from(flags) << 58
    }

    fn unpack(bits: u64) -> Self {
        let eval = i32::from((bits >> 32) as i16) >> 3;
        Self {
            mv: Move::from_bits(bits as u16),
            score: ((bits >> 16) as i16).into(),
            eval: if eval == NO_EVAL { NO_SCORE } else { eval },
            volatility: Volatility { fall: (bits >> 32) as u8 & 7, rise: (bits >> 48) as u8 & 7 },
            depth: (bits >> 51) as i32 & DEEPEST,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(bits >> 58) as usize & 3],
            was_pv: bits >> 60 & 1 != 0,
        }
    }
}

fn age_of(bits: u64) -> u8 {
    (bits >> 61) as u8
}

/// Half a cache line. A torn write can pair a check with another position's entry, which is no
/// worse than a collision: moves are tested before use.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Cluster {
    entries: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
}

pub(super) struct TranspositionTable {
    memory: Clusters,
    age: u8,
    is_used: bool,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = Clusters::new((bytes / size_of::<Cluster>()).max(1))?;
        Ok(Self { memory, age: 0, is_used: false })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.memory.clear();
        }
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.is_used = true;
    }

    #[inline]
    fn cluster(&self, hash: u64) -> &Cluster {
        let clusters = self.memory.get();
        // The same place, without the product of 128 bits that is a library call there.
        if cfg!(target_pointer_width = "32") {
            let [low, high] =
                [hash & 0xffff_ffff, hash >> 32].map(|half| half * clusters.len() as u64);
            return &clusters[((high + (low >> 32)) >> 32) as usize];
        }
        &clusters[((u128::from(hash) * clusters.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        cpu::prefetch(self.cluster(hash));
    }

    /// The entry of a position that is `ply` moves from the root, or [`TableEntry::EMPTY`].
    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> TableEntry {
        let cluster = self.cluster(hash);
        let Some(way) =
            cluster.checks.iter().position(|stored| stored.load(Relaxed) == check(hash))
        else {
            return TableEntry::EMPTY;
        };
        let entry = TableEntry::unpack(cluster.entries[way].load(Relaxed));
        let plies_to_mate = MATE - entry.score.abs();
        if entry.score.abs() > TABLEBASE_WIN && plies_to_mate > entry.depth + MATE_REACH {
            return TableEntry { score: NO_SCORE, bound: Bound::None, ..entry };
        }
        TableEntry { score: shift_proven(entry.score, -(ply as i32)), ..entry }
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, mut entry: TableEntry) {
        let cluster = self.cluster(hash);
        let worth = |way: &usize| {
            let bits = cluster.entries[*way].load(Relaxed);
            let staleness = self.age.wrapping_sub(age_of(bits)) % AGES;
            TableEntry::unpack(bits).depth - 4 * i32::from(staleness)
        };
        let own = cluster.checks.iter().position(|stored| stored.load(Relaxed) == check(hash));
        let way = own.or_else(|| (0..WAYS).min_by_key(worth)).unwrap_or(0);
        if own.is_some() {
            let margin = 4 + 2 * i32::from(entry.was_pv);
            if entry.bound != Bound::Exact && entry.depth + margin <= worth(&way) {
                return;
            }
            if entry.mv == Move::NONE {
                entry.mv = TableEntry::unpack(cluster.entries[way].load(Relaxed)).mv;
            }
        }
        entry.score = shift_proven(entry.score, ply as i32);
        cluster.entries[way].store(entry.pack(self.age), Relaxed);
        cluster.checks[way].store(check(hash), Relaxed);
    }

    /// How much of the table this search has written, in thousandths.
    pub fn fullness(&self) -> u16 {
        let entries = self.memory.get().iter().flat_map(|cluster| &cluster.entries).take(1000);
        let is_current = |bits: u64| bits != 0 && age_of(bits) == self.age;
        entries.filter(|entry| is_current(entry.load(Relaxed))).count() as u16
    }
}

/// Never 0, which marks an empty way.
fn check(hash: u64) -> u16 {
    (hash as u16).max(1)
}

/// The table counts a proven result from its own position, and the search from the root.
fn shift_proven(score: i32, plies: i32) -> i32 {
    if is_proven(score) && score != NO_SCORE { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let mut table = TranspositionTable::new(1 << 16).unwrap();
        table.begin_search();
        let entry = TableEntry {
            score: MATE - 7,
            eval: -4000,
            volatility: Volatility { fall: 7, rise: 5 },
            depth: DEEPEST,
            bound: Bound::Lower,
            ..TableEntry::EMPTY
        };
        table.store(77, 4, entry);
        assert_eq!(table.probe(77, 2), TableEntry { score: MATE - 5, ..entry });
        table.clear();
        assert_eq!(table.probe(77, 2), TableEntry::EMPTY);
    }

    #[test]
    fn a_mate_far_beyond_the_depth_is_not_believed() {
        let table = TranspositionTable::new(1 << 16).unwrap();
        for score in [MATE - 61, 60 - MATE] {
            table.store(
                77,
                0,
                TableEntry { score, depth: 9, bound: Bound::Exact, ..TableEntry::EMPTY },
            );
            assert_eq!(table.probe(77, 0), TableEntry { depth: 9, ..TableEntry::EMPTY });
        }
    }
}
