//! Time controls, the faces of clocks, and the time that a turn has taken.

use std::{fmt, str::FromStr, time::Duration};

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::view::ClockView;
use crate::chess::text::excerpt;

const LONGEST: Duration = Duration::from_secs(24 * 3600);

/// The time controls that a form offers.
pub(super) const USUAL: [&str; 4] = ["3+2", "5+3", "10+0", "15+10"];
/// With no more than this left, a clock warns, and shows tenths.
const LOW: Duration = Duration::from_secs(20);
const TENTH: Duration = Duration::from_millis(100);

/// The time, as the host tells it.
#[derive(Clone, Copy)]
pub struct Now {
    /// Since some fixed moment. It never goes back.
    pub elapsed: Duration,
    /// Local.
    pub date: NaiveDateTime,
}

#[derive(Debug, thiserror::Error)]
#[error("expected minutes+seconds such as 5+3, each up to a day, not '{0}'")]
pub struct BadTimeControl(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Reads `BASE+INCREMENT`, with the base in units of this many seconds.
    fn parse(text: &str, unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, unit: f64| {
            Duration::try_from_secs_f64(unit * text.trim().parse::<f64>().ok()?)
                .ok()
                .filter(|time| *time <= LONGEST)
        };
        Some(Self {
            base: time(base, unit).filter(|base| !base.is_zero())?,
            increment: time(increment, 1.0)?,
        })
    }

    pub(super) fn from_tag(text: &str) -> Option<Self> {
        Self::parse(text, 1.0)
    }

    pub(super) fn whole_seconds(self) -> Self {
        let up = |time: Duration| Duration::from_secs(time.as_millis().div_ceil(1000) as u64);
        Self { base: up(self.base), increment: up(self.increment) }
    }

    pub(super) fn tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f32(), self.increment.as_secs_f32())
    }
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        Self::parse(text, 60.0).ok_or_else(|| BadTimeControl(excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f32() / 60.0, self.increment.as_secs_f32())
    }
}

/// Rounded up, so that 0:00.0 means that the time is gone.
pub(super) fn view(left: Duration) -> ClockView {
    let (seconds, tenths) =
        (left.as_secs_f64().ceil() as u64, left.as_nanos().div_ceil(TENTH.as_nanos()));
    let face = match seconds / 3600 {
        _ if left <= LOW => format!("0:{:02}.{}", tenths / 10, tenths % 10),
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    };
    ClockView { face, is_low: left <= LOW }
}

/// How long a running clock keeps its face.
pub(super) fn until_next_face(left: Duration) -> Duration {
    let step = if left <= LOW { TENTH } else { Duration::from_secs(1) };
    match left.as_nanos() % step.as_nanos() {
        0 => left.min(step),
        nanos => Duration::from_nanos(nanos as u64),
    }
}

/// As PGN keeps it.
pub(super) fn command(time: Duration) -> String {
    let tenths = time.as_millis().div_ceil(100);
    format!(
        "[%clk {}:{:02}:{:02}.{}]",
        tenths / 36_000,
        tenths / 600 % 60,
        tenths / 10 % 60,
        tenths % 10
    )
}

/// Each `now` is a [`Now::elapsed`].
#[derive(Default)]
pub(super) struct Stopwatch {
    banked: Duration,
    since: Option<Duration>,
}

impl Stopwatch {
    /// Moves it on to this time, unless it shows more.
    pub fn catch_up(&mut self, used: Duration, now: Duration) {
        self.banked += used.saturating_sub(self.elapsed(now));
    }

    pub fn run(&mut self, runs: bool, now: Duration) {
        *self = Self { banked: self.elapsed(now), since: runs.then_some(now) };
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn elapsed(&self, now: Duration) -> Duration {
        self.banked + self.since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_read_in_minutes_and_are_saved_in_seconds() {
        let control: TimeControl = "0.5+3".parse().unwrap();
        assert_eq!((control.tag(), TimeControl::from_tag("30+3")), ("30+3".into(), Some(control)));
        assert!(
            ["0", "-1+2", "nan", "5+", "1e99"]
                .iter()
                .all(|text| text.parse::<TimeControl>().is_err())
        );
        assert_eq!(
            [0, 1, 9_950, 20_001, 61_000, 3_600_000]
                .map(|left| view(Duration::from_millis(left)).face),
            ["0:00.0", "0:00.1", "0:10.0", "0:21", "1:01", "1:00:00"]
        );
    }

    #[test]
    fn a_clock_is_woken_just_when_its_face_changes() {
        let mut left = Duration::from_millis(22_345);
        while !left.is_zero() {
            let next = left - until_next_face(left);
            assert_eq!(view(next + Duration::from_nanos(1)), view(left));
            assert_ne!(view(next), view(left));
            left = next;
        }
    }
}
