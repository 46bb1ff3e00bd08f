//! Takes over the terminal, waits for things to happen, and always gives the terminal back.

use std::{
    io, panic,
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use ratatui::crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    },
    execute,
};

use super::{
    Look,
    app::{App, Message},
};
use crate::play::{House, Store, Table};

/// Opens at this game, or else at the menu.
pub(crate) fn run(
    table: Option<Table>,
    notices: Vec<String>,
    store: Option<Store>,
    house: House,
    look: Look,
) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut app = App::new(table, notices, store, house, look, sender.clone());
    let _guard = Guard::new();
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    // Old Windows consoles cannot mark pasted text, and do well enough without.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    listen(sender);
    while !app.is_done {
        terminal.draw(|frame| app.draw(frame))?;
        let first =
            messages.recv_timeout(app.patience().unwrap_or(Duration::MAX)).unwrap_or(Message::Tick);
        app.handle(first);
    }
    Ok(())
}

fn listen(sender: Sender<Message>) {
    let on_signal = sender.clone();
    ctrlc::set_handler(move || _ = on_signal.send(Message::Hangup)).ok();
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if sender.send(Message::Input(event)).is_err() {
                return;
            }
        }
        sender.send(Message::Hangup).ok();
    });
}

/// Restores the terminal when it is dropped, and when any thread panics.
struct Guard;

impl Guard {
    fn new() -> Self {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(101);
        }));
        Self
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    execute!(io::stdout(), DisableMouseCapture, Show).ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    ratatui::try_restore().ok();
}
