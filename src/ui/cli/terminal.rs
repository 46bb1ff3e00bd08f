//! How `play` and `practice` use the terminal.

use std::io::{self, IsTerminal};

use super::{Done, failure::note};
use crate::{
    app::SquareColors,
    ui::terminal::{
        Connection, line_mode,
        screen::{self, Options},
    },
};

#[derive(clap::Args)]
pub(super) struct ScreenFlags {
    /// One move or command a line, for screen readers; so too when input or output is piped
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// The board's colours [default: the profile's]
    #[arg(long, ignore_case = true)]
    theme: Option<Theme>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Theme {
    Wood,
    Forest,
    Ocean,
    Slate,
}

impl ScreenFlags {
    pub fn is_full(&self) -> bool {
        !self.plain && is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
    }

    /// Shows what is in view, until the person leaves.
    pub fn show(&self, connection: &mut Connection) -> Done {
        if !self.is_full() {
            note_notices(connection);
            return Ok(line_mode::run(connection)?);
        }
        let theme = self.theme.map(|theme| match theme {
            Theme::Wood => SquareColors::Wood,
            Theme::Forest => SquareColors::Forest,
            Theme::Ocean => SquareColors::Ocean,
            Theme::Slate => SquareColors::Slate,
        });
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(screen::run(connection, Options { theme, has_colour, is_ascii: self.ascii })?)
    }
}

pub(super) fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Saves what is left, however the command has ended. Unsaved data is the graver failure.
pub(super) fn close(mut connection: Connection, done: Done) -> Done {
    note_notices(&mut connection);
    connection.close()?;
    done
}

fn note_notices(connection: &mut Connection) {
    connection.take_notices().iter().for_each(|notice| note(notice));
}
