//! How a player has used the clock in a game.

use crate::{
    chess::{board::Color, pgn::Record},
    coach::library::{is_by_the_move, time_control},
};

/// Time trouble begins at this share of the starting time, or at this many seconds if that is more.
const TROUBLE_SHARE: f64 = 0.1;
const TROUBLE_SECONDS: f64 = 10.0;
/// In seconds. A first reading beyond this is not that of one sitting.
const LONGEST_START: f64 = 43_200.0;
/// Time odds and berserking leave a player more than this share of the starting time.
const LEAST_SHARE: f64 = 0.125;
/// In so many first moves, before a second period adds its time, no clock gains more than this.
const FIRST_PERIOD: usize = 15;
const LARGEST_GAIN: f64 = 200.0;
/// The pace of a game is what each of this many moves could take.
const MOVES: f64 = 40.0;
/// In seconds. At a faster pace every move is rushed.
const LEAST_PACE: f64 = 3.0;
/// A move is quick in this share of the pace, if this share of the starting time is left.
const QUICK: f64 = 0.25;
const IN_HAND: f64 = 0.25;
/// It is slow from this many times the pace.
const SLOW: f64 = 2.0;

/// One side's readings, in seconds.
pub struct Clock {
    /// After each of its moves.
    readings: Vec<Option<f64>>,
    start: f64,
    /// `None` if it is not known.
    increment: Option<f64>,
}

impl Clock {
    /// `None` unless the game has clocks that show the time left, and is played at one sitting.
    pub fn of(record: &Record, side: Color) -> Option<Self> {
        let first = usize::from(record.start.turn() != side);
        let own = record.line.moves.iter().skip(first).step_by(2);
        let readings: Vec<Option<f64>> = own.map(|annotated| annotated.clock()).collect();
        // The first reading is as good as the starting time, and needs no tag.
        let (start, control) = ((*readings.first()?)?, time_control(&record.tags));
        let early: Vec<f64> = readings.iter().take(FIRST_PERIOD).flatten().copied().collect();
        // Some sites and programs write the time used in a `%clk`, or zeros.
        let is_time_left = start > TROUBLE_SECONDS
            && start < LONGEST_START
            && control.is_none_or(|[seconds, _]| start >= LEAST_SHARE * seconds)
            && early.windows(2).all(|pair| pair[1] - pair[0] <= LARGEST_GAIN);
        let increment = control.map(|[_, increment]| increment);
        (is_time_left && !is_by_the_move(&record.tags)).then_some(Self {
            readings,
            start,
            increment,
        })
    }

    /// What was left as the move at this ply was begun.
    fn left(&self, ply: usize) -> Option<f64> {
        *self.readings.get((ply / 2).checked_sub(1)?)?
    }

    pub fn is_in_trouble(&self, ply: usize) -> bool {
        self.left(ply).is_some_and(|left| left < (TROUBLE_SHARE * self.start).max(TROUBLE_SECONDS))
    }

    /// `None` also where there is no time to spend.
    pub fn pace(&self) -> Option<f64> {
        Some(self.start / MOVES + self.increment?).filter(|&pace| pace >= LEAST_PACE)
    }

    /// The seconds that the move at this ply took, if there was time to spend on it.
    pub fn spent(&self, ply: usize) -> Option<f64> {
        let left =
            self.left(ply).filter(|&left| self.pace().is_some() && left >= IN_HAND * self.start)?;
        Some((left + self.increment? - (*self.readings.get(ply / 2)?)?).max(0.0))
    }

    pub fn is_quick(&self, ply: usize) -> bool {
        self.spent(ply).zip(self.pace()).is_some_and(|(spent, pace)| spent <= QUICK * pace)
    }

    pub fn is_slow(&self, ply: usize) -> bool {
        self.spent(ply).zip(self.pace()).is_some_and(|(spent, pace)| spent >= SLOW * pace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    fn clock_with(tags: &str, clocks: [&str; 3]) -> Option<Clock> {
        let [first, second, third] = clocks.map(|clock| format!("{{[%clk {clock}]}}"));
        let text =
            format!("{tags}\n\n1. d4 {first} d5 2. c4 {second} e6 3. Nc3 {third} Nf6 4. e3 *");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap().parse().unwrap();
        Clock::of(&record, Color::White)
    }

    fn hurried_with(tags: &str, clocks: [&str; 3]) -> Option<Vec<usize>> {
        let clock = clock_with(tags, clocks)?;
        Some([0, 2, 4, 6].into_iter().filter(|&ply| clock.is_in_trouble(ply)).collect())
    }

    #[test]
    fn the_time_spent_allows_for_the_increment_and_needs_time_in_hand() {
        let clock =
            clock_with("[TimeControl \"600+5\"]", ["0:10:00", "0:10:03", "0:09:00"]).unwrap();
        assert_eq!([0, 2, 4, 6].map(|ply| clock.spent(ply)), [None, Some(2.0), Some(68.0), None]);
        assert!(clock.is_quick(2) && !clock.is_quick(4) && clock.is_slow(4));
        for (tags, last) in [("", 2), ("[TimeControl \"60\"]", 2), ("[TimeControl \"60+5\"]", 4)] {
            assert_eq!(
                clock_with(tags, ["0:01:00", "0:00:12", "0:00:11"]).unwrap().spent(last),
                None
            );
        }
    }

    #[test]
    fn time_runs_short_only_on_a_clock_that_shows_what_is_left_of_one_sitting() {
        let running_out = ["0:03:00", "0:00:40", "0:00:05"];
        for tags in [
            "",
            "[TimeControl \"180+2\"]",
            "[TimeControl \"360\"]",
            "[TimeControl \"40/180:60\"]",
            "[TimeControl \"180+0\"]\n[Event \"Daily Blitz Arena\"]",
        ] {
            assert_eq!(hurried_with(tags, running_out), Some(vec![6]), "{tags}");
        }
        for tags in [
            "[TimeControl \"1/259200\"]",
            "[TimeControl \"1/180\"]",
            "[TimeControl \"10/4320000\"]",
            "[TimeControl \"-\"]",
            "[TimeControl \"2 days per move\"]",
            "[TimeControl \"5400+30\"]",
            "[Event \"Rated correspondence game\"]",
            "[Link \"https://www.chess.com/game/daily/1\"]",
        ] {
            assert_eq!(hurried_with(tags, running_out), None, "{tags}");
        }
        for clocks in [
            ["0:00:00"; 3],
            ["0:00:02", "0:00:05", "0:00:09"],
            ["0:01:00", "0:35:00", "0:00:03"],
            ["72:00:00", "5:00:00", "1:00:00"],
        ] {
            assert_eq!(hurried_with("", clocks), None, "{clocks:?}");
        }
    }
}
