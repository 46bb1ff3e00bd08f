//! Showing progress.

use indicatif::{ProgressBar, ProgressStyle};

/// Progress on stderr, shown only on a terminal and cleared when dropped.
pub(super) struct Meter(ProgressBar, &'static str);

impl Meter {
    pub fn new() -> Self {
        Self(ProgressBar::no_length().with_finish(indicatif::ProgressFinish::AndClear), "")
    }

    pub fn show(&mut self, stage: &'static str, done: usize, total: Option<usize>) {
        if std::mem::replace(&mut self.1, stage) != stage {
            let layout = if total.is_some() {
                "{msg} [{bar:30}] {pos}/{len}, {eta} left"
            } else {
                "{msg} {human_pos}"
            };
            self.0.set_style(
                ProgressStyle::with_template(layout)
                    .expect("a fixed template")
                    .progress_chars("=> "),
            );
            self.0.reset();
            self.0.set_message(stage);
        }
        self.0.update(|state| state.set_len(total.unwrap_or(0) as u64));
        self.0.set_position(done as u64);
    }

    /// Takes the meter off the screen while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
