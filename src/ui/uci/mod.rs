//! The Universal Chess Interface. This thread reads; another obeys, in order.

mod command;
mod go;
mod inbox;
mod options;
mod output;
mod session;
#[cfg(feature = "tuning")]
mod tuning;

use std::{io, thread};

use command::Command;
use inbox::Inbox;
use session::Session;

const STACK_BYTES: usize = 8 << 20;

/// Speaks UCI on the standard streams until `quit` or the end of input.
pub(crate) fn run() -> io::Result<()> {
    let inbox = Inbox::default();
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || Session::default().serve(&inbox))?;
        let mut input = io::stdin().lock();
        let ending = loop {
            match Command::read(&mut input) {
                Ok(Some(Command::Quit)) => break Ok(true),
                Ok(Some(command)) => inbox.post(command),
                ending => break ending.map(|_| false),
            }
        };
        inbox.close(matches!(ending, Ok(true)));
        ending.map(drop)
    })
}

/// Reads each command, and all that a position or a search's limits hold. Options name files,
/// and are left unapplied.
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) fn rehearse(
    mut script: &[u8],
    mut search: impl FnMut(&crate::chess::game::Game, crate::engine::search::Limits),
) {
    let mut game = crate::chess::game::Game::default();
    while let Ok(Some(command)) = Command::read(&mut script) {
        match command {
            Command::Position(arguments) => {
                game = session::read_position(&arguments, script.len() % 2 == 1).unwrap_or(game)
            }
            Command::Go(go) => search(&game, go.limits(game.position().turn())),
            _ => {}
        }
    }
}
