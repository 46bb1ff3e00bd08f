//! Time controls, where the time comes from, and the time that a turn has taken.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use chrono::NaiveDateTime;

use crate::chess::text::excerpt;

const LONGEST: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub const fn new(minutes: u64, seconds: u64) -> Self {
        Self { base: Duration::from_secs(60 * minutes), increment: Duration::from_secs(seconds) }
    }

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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, 60.0).ok_or_else(|| {
            format!(
                "expected minutes+seconds such as 5+3, each up to a day, not '{}'",
                excerpt(text)
            )
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f32() / 60.0, self.increment.as_secs_f32())
    }
}

/// As a clock shows it, rounded up so that 0:00 means that the time is gone.
pub(crate) fn clock_face(seconds: f64) -> String {
    let seconds = seconds.ceil() as u64;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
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

/// A game reads no other clock than this, so a test can set it.
pub(crate) trait TimeSource: Send + Sync {
    /// Since some fixed moment. It never goes back.
    fn elapsed(&self) -> Duration;
    /// The local date and time.
    fn date(&self) -> NaiveDateTime;
}

pub(crate) struct SystemClock(Instant);

impl SystemClock {
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl TimeSource for SystemClock {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn date(&self) -> NaiveDateTime {
        chrono::Local::now().naive_local()
    }
}

/// Each `now` is a reading of one [`TimeSource`].
#[derive(Default)]
pub(super) struct Stopwatch {
    banked: Duration,
    since: Option<Duration>,
}

impl Stopwatch {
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
        assert_eq!([0.001, 61.0, 3600.0].map(clock_face), ["0:01", "1:01", "1:00:00"]);
    }
}
