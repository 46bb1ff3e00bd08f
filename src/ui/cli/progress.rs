//! Showing progress.

use indicatif::{ProgressBar, ProgressStyle};

/// Progress on stderr, shown only on a terminal and cleared when dropped.
pub(super) struct ProgressDisplay {
    bar: ProgressBar,
    stage: String,
}

impl ProgressDisplay {
    pub fn new() -> Self {
        Self {
            bar: ProgressBar::no_length().with_finish(indicatif::ProgressFinish::AndClear),
            stage: String::new(),
        }
    }

    pub fn show(&mut self, stage: &str, done: usize, total: Option<usize>) {
        if self.stage != stage {
            self.stage = stage.into();
            let layout = if total.is_some() {
                "{msg} [{bar:30}] {pos}/{len}, {eta} left"
            } else {
                "{msg} {human_pos}"
            };
            self.bar.set_style(
                ProgressStyle::with_template(layout)
                    .expect("a fixed template")
                    .progress_chars("=> "),
            );
            self.bar.reset();
            self.bar.set_message(self.stage.clone());
        }
        self.bar.update(|state| state.set_len(total.unwrap_or(0) as u64));
        self.bar.set_position(done as u64);
    }

    /// Takes the bar off the screen while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
