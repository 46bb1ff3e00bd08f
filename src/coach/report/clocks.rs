//! Which moves of a game were made in time trouble.

use crate::chess::{
    board::Color,
    pgn::{Record, Tags},
};

/// Time trouble begins at this share of the starting time, or at this many seconds if that is more.
const TROUBLE_SHARE: f64 = 0.1;
const TROUBLE_SECONDS: f64 = 10.0;
/// In seconds. No game that is played at one sitting starts with this much.
const HALF_A_DAY: f64 = 43_200.0;
/// Time odds and berserking leave a player more than this share of the starting time.
const LEAST_SHARE: f64 = 0.125;
/// In so many first moves, before a second period adds its time, no clock gains more than this.
const FIRST_PERIOD: usize = 15;
const LARGEST_GAIN: f64 = 200.0;

/// The plies that a side makes in time trouble. `None` unless the game has clocks that show the
/// time left, and is played at one sitting.
pub(super) fn hurried(record: &Record, side: Color) -> Option<Vec<usize>> {
    let own = record.line.moves.iter().skip(side.index()).step_by(2);
    let readings: Vec<Option<f64>> = own.map(|annotated| annotated.clock()).collect();
    // The first reading is as good as the starting time, and needs no tag.
    let start = (*readings.first()?)?;
    if is_by_the_move(&record.tags) || !is_time_left(start, &readings, &record.tags) {
        return None;
    }
    let limit = (TROUBLE_SHARE * start).max(TROUBLE_SECONDS);
    let is_short = |&count: &usize| readings[count - 1].is_some_and(|left| left < limit);
    Some((1..readings.len()).filter(is_short).map(|count| 2 * count + side.index()).collect())
}

/// Whether it is a daily or correspondence game, or another in which each move has its own time.
fn is_by_the_move(tags: &Tags) -> bool {
    let tag = |name: &str| tags.get(name).unwrap_or_default().trim().to_lowercase();
    let control = tag("TimeControl");
    match starting_time(tags) {
        Some(seconds) => seconds >= HALF_A_DAY || control.starts_with("1/"),
        None => {
            control == "-"
                || control.contains("day")
                || tag("Link").contains("/daily/")
                || ["correspondence", "daily", "let's play"]
                    .iter()
                    .any(|kind| tag("Event").contains(kind))
        }
    }
}

/// Some sites and programs write the time used in a `%clk`, or zeros.
fn is_time_left(start: f64, readings: &[Option<f64>], tags: &Tags) -> bool {
    let early: Vec<f64> = readings.iter().take(FIRST_PERIOD).flatten().copied().collect();
    start > TROUBLE_SECONDS
        && start < HALF_A_DAY
        && starting_time(tags).is_none_or(|seconds| start >= LEAST_SHARE * seconds)
        && early.windows(2).all(|pair| pair[1] - pair[0] <= LARGEST_GAIN)
}

/// The seconds of the first period, from such as `300+3` or `40/7200:3600`.
fn starting_time(tags: &Tags) -> Option<f64> {
    let period = tags.get("TimeControl")?.split([':', '+']).next()?;
    period.rsplit('/').next()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    fn hurried_with(tags: &str, clocks: [&str; 3]) -> Option<Vec<usize>> {
        let [first, second, third] = clocks.map(|clock| format!("{{[%clk {clock}]}}"));
        let text =
            format!("{tags}\n\n1. d4 {first} d5 2. c4 {second} e6 3. Nc3 {third} Nf6 4. e3 *");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap().parse().unwrap();
        hurried(&record, Color::White)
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
