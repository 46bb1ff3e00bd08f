//! The flags that select some of the stored games, and the wait for their reviews.

use super::{Done, progress::ProgressDisplay};
use crate::{coach::library::Filter, host::runtime::Runtime};

#[derive(Clone, clap::Args)]
#[group(id = "selection", multiple = true)]
#[command(next_help_heading = "Which of the stored games")]
pub(super) struct SelectionFlags {
    /// Those against anyone with this in their name
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Those in which you had white, or black
    #[arg(long)]
    color: Option<String>,
    /// Those that you have won, drawn or lost
    #[arg(long)]
    result: Option<String>,
    /// Those with this in their opening's name or ECO code
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// bullet, blitz, rapid, classical, daily or other
    #[arg(long)]
    speed: Option<String>,
    /// From this year, month or day on, as in 2026-01
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Up to the end of this year, month or day
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Those that reach this FEN, or the position after these moves
    #[arg(long, value_name = "FEN|MOVES")]
    position: Option<String>,
    /// played, file, lichess or chesscom
    #[arg(long)]
    source: Option<String>,
    /// Those with a mistake that a report names so, such as "Allowing a fork"
    #[arg(long, value_name = "NAME")]
    finding: Option<String>,
}

impl SelectionFlags {
    pub fn filter(self) -> Filter {
        let Self {
            opponent,
            color,
            result,
            opening,
            speed,
            since,
            until,
            position,
            source,
            finding,
        } = self;
        Filter {
            opponent,
            color,
            result,
            opening,
            speed,
            since,
            until,
            position,
            source,
            finding,
            ..Filter::default()
        }
    }
}

/// Returns how many reviews it has made. Each is stored as it ends.
pub(super) fn wait_for_reviews(runtime: &mut Runtime) -> Done<usize> {
    let mut progress = ProgressDisplay::new();
    loop {
        runtime.feed(|session, now| session.tick(now));
        match runtime.session().review_progress()? {
            (made, None) => return Ok(made),
            (made, total) => progress.show("Reviewing games", made, total),
        }
        runtime.wait(None);
    }
}
