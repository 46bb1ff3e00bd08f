//! Scores: centipawns, with wins by tablebase and by mate beyond them.

use std::fmt;

use serde::{Serialize, Serializer};

pub(super) const MAX_PLY: usize = 160;
pub(super) const INFINITE: i32 = 32_001;
pub(super) const MATE: i32 = 32_000;
pub(super) const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;
pub(super) const TABLEBASE_WIN: i32 = 20_000;
/// From here on a score is a proven win, and counts plies from the root.
pub(super) const PROVEN: i32 = TABLEBASE_WIN - MAX_PLY as i32;
pub(super) const NO_SCORE: i32 = i16::MIN as i32;

pub(super) fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

/// A score above beta, drawn back towards it: the shallower the search, the more of the surplus
/// is likely to be error.
pub(super) fn blend_fail_high(score: i32, beta: i32, depth: i32) -> i32 {
    if is_proven(score) || is_proven(beta) { score } else { (score * depth + beta) / (depth + 1) }
}

/// A score for the side to move. It displays in pawns, or as `#3` for a mate.
///
/// ```
/// use understudy::{Engine, Game, Limits};
///
/// let game = Game::new("7k/8/6K1/8/8/8/8/R7 w - -".parse()?);
/// let score = Engine::default().decide(&game, &Limits::depth(4)).line().expect("a move").score();
/// assert_eq!((score.mate(), score.centipawns()), (Some(1), None));
/// assert_eq!(score.to_string(), "#1");
/// # Ok::<(), understudy::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The score of a side that has been mated.
    pub(crate) const MATED: Self = Self(-MATE);

    /// In hundredths of a pawn; `None` for a mate.
    pub fn centipawns(self) -> Option<i32> {
        self.mate().is_none().then_some(self.0)
    }

    /// The moves to mate, negative for the side that is mated.
    pub fn mate(self) -> Option<i32> {
        (self.0.abs() >= SLOWEST_MATE).then(|| (MATE - self.0.abs() + 1) / 2 * self.0.signum())
    }
}

impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(moves) => f.pad(&format!("#{moves}")),
            None => f.pad(&format!("{:.2}", f64::from(self.0) / 100.0)),
        }
    }
}

/// As `{"cp": 35}` or `{"mate": -2}`.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([self.mate().map_or(("cp", self.0), |moves| ("mate", moves))])
    }
}
