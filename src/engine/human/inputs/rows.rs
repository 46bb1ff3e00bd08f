//! Sparse inputs: each is one of a fixed number of cases, and owns a row of weights.

use arrayvec::ArrayVec;

use crate::chess::board::Role;

/// The rows that are on. Groups of cases take their rows in the order in which they are declared.
#[derive(Default)]
pub struct Rows {
    pub on: ArrayVec<u16, 128>,
    /// The first row of the next group.
    pub(super) next: usize,
}

/// A case, and the number of cases.
pub(super) type Case = (usize, usize);

impl Rows {
    /// Those that are on among the first `count`, which must end a group.
    pub fn below(&self, count: usize) -> &[u16] {
        &self.on[..self.on.partition_point(|&row| usize::from(row) < count)]
    }

    /// Declares a group with a row for each combination of cases, and turns one on.
    #[inline(always)]
    pub(super) fn one<const N: usize>(&mut self, cases: [Case; N]) {
        self.one_if(true, cases);
    }

    #[inline(always)]
    pub(super) fn one_if<const N: usize>(&mut self, applies: bool, cases: [Case; N]) {
        let (index, size) = combine(cases);
        self.many(size, applies.then_some(index));
    }

    #[inline(always)]
    pub(super) fn many(&mut self, size: usize, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            // Only an absurd position has more; it loses the last of them.
            self.on.try_push((self.next + index) as u16).ok();
        }
        self.next += size;
    }
}

/// One case for each combination of these.
#[inline(always)]
pub(super) fn combine<const N: usize>(cases: [Case; N]) -> Case {
    let (mut index, mut size) = (0, 1);
    for (case, count) in cases {
        index = index * count + case;
        size *= count;
    }
    (index, size)
}

pub(super) fn flag(is_set: bool) -> Case {
    (is_set.into(), 2)
}

pub(super) fn role(role: Role) -> Case {
    (role.index(), 6)
}

pub(super) fn maybe(role: Option<Role>) -> Case {
    (role.map_or(6, Role::index), 7)
}

pub(super) fn within(value: impl Into<i32>, low: i32, high: i32) -> Case {
    ((value.into().clamp(low, high) - low) as usize, (high - low + 1) as usize)
}

/// Nothing, a pawn, the exchange, a piece, a rook or a queen.
pub(super) fn worth(value: i32) -> Case {
    ([1, 200, 300, 400, 600].iter().filter(|&&step| value >= step).count(), 6)
}

pub(super) fn signed_worth(value: i32) -> Case {
    (if value < 0 { 5 - worth(-value).0 } else { 5 + worth(value).0 }, 11)
}

/// How many of these steps a value has reached.
pub(super) fn reached<const N: usize>(value: u8, steps: [u8; N]) -> Case {
    (steps.iter().filter(|&&step| value >= step).count(), N + 1)
}
