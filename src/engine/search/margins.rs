//! Fits the search's margins to how volatile a position is.

use crate::engine::eval::Volatility;

/// For each grade, by how many percent its margin is wider than the usual one.
const WIDER: [i64; Volatility::GRADES] = [-60, -46, -26, 0, 35, 82, 146, 232];

impl Volatility {
    /// A usual position's margin for a fall, with `percent` of the change that this grade calls for.
    #[inline(always)]
    pub(super) fn fall_margin(self, usual: i32, percent: i32) -> i32 {
        widened(usual, self.fall, percent)
    }

    /// Likewise, for a rise.
    #[inline(always)]
    pub(super) fn rise_margin(self, usual: i32, percent: i32) -> i32 {
        widened(usual, self.rise, percent)
    }

    /// By how many grades the fall is above the usual one.
    #[inline(always)]
    pub(super) fn extra_fall(self) -> i32 {
        i32::from(self.fall) - i32::from(Self::USUAL.fall)
    }

    #[inline(always)]
    pub(super) fn extra_rise(self) -> i32 {
        i32::from(self.rise) - i32::from(Self::USUAL.rise)
    }
}

#[inline(always)]
fn widened(margin: i32, grade: u8, percent: i32) -> i32 {
    let wider = WIDER[usize::from(grade) % Volatility::GRADES];
    margin + (i64::from(margin) * wider * i64::from(percent) / 10_000) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_follows_its_own_grade_even_at_the_greatest_depth() {
        let volatility = Volatility { fall: 0, rise: 7 };
        assert_eq!(volatility.fall_margin(100, 50), 70);
        assert_eq!(volatility.rise_margin(2_000_000, 100), 6_640_000);
        assert_eq!(Volatility::USUAL.rise_margin(100, 100), 100);
    }
}
