//! Tells the time control from the clocks, for a client that does not say it.

use std::time::Duration;

use crate::engine::search::Clock;

/// A game is taken to begin within these half-moves, or within more if a book has played them.
const FIRST_PLIES: u32 = 2;
const BOOK_PLIES: u32 = 24;
/// By its first move a side may have lost a moment, so its time is rounded up to this.
const STEP_SECONDS: u128 = 5;

/// The time with which the game at hand began.
#[derive(Default)]
pub struct StartingTime(Option<Duration>);

impl StartingTime {
    /// The clock with its start, if that can be told.
    pub fn complete(&mut self, clock: Clock, ply: u32) -> Clock {
        if ply < FIRST_PLIES || ply <= BOOK_PLIES && self.0.is_none() {
            let most = clock.remaining.max(clock.other.unwrap_or_default());
            let steps = most.as_millis().div_ceil(1000 * STEP_SECONDS);
            self.0 = u64::try_from(steps * STEP_SECONDS).ok().map(Duration::from_secs);
        }
        Clock { start: self.0, ..clock }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_is_told_early_in_a_game_and_then_kept() {
        let start = |known: &mut StartingTime, seconds: u64, ply| {
            let clock = Clock { remaining: Duration::from_secs(seconds), ..Clock::default() };
            known.complete(clock, ply).start.map(|start| start.as_secs())
        };
        let mut known = StartingTime::default();
        assert_eq!(start(&mut known, 9, 70), None);
        assert_eq!(start(&mut known, 178, 2), Some(180));
        assert_eq!(start(&mut known, 100, 20), Some(180));
        assert_eq!(start(&mut known, 60, 0), Some(60));
    }
}
