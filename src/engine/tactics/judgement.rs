//! How bad a move is, by the scores before and after it.

use serde::{Deserialize, Serialize};

use crate::engine::{eval::winning_chance, search::Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// For the mover's scores before and after a move, as Lichess judges them.
    pub fn of(before: Score, after: Score) -> Option<Self> {
        // Losing or allowing a mate counts for less, the more the game is decided without it.
        let by_lead = |lead: i32| match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before.mate(), after.mate()) {
            (None, Some(_)) => (after.0 < 0).then(|| by_lead(-before.0)),
            (Some(_), None) => (before.0 > 0).then(|| by_lead(after.0)),
            (Some(_), Some(_)) => (before.0 > 0 && after.0 < 0).then_some(Self::Blunder),
            (None, None) => match winning_chance(before.0) - winning_chance(after.0) {
                15.0.. => Some(Self::Blunder),
                10.0.. => Some(Self::Mistake),
                5.0.. => Some(Self::Inaccuracy),
                _ => None,
            },
        }
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_that_is_lost_or_allowed_is_judged_by_what_is_left() {
        use Judgement::*;
        let (mate, slower) = (31_999, 31_991);
        for (before, after, judgement) in [
            (mate, 1400, Some(Inaccuracy)),
            (mate, 800, Some(Mistake)),
            (mate, 700, Some(Blunder)),
            (mate, slower, None),
            (mate, -mate, Some(Blunder)),
            (-1400, -mate, Some(Inaccuracy)),
            (-slower, -mate, None),
        ] {
            assert_eq!(Judgement::of(Score(before), Score(after)), judgement, "{before} {after}");
        }
    }
}
