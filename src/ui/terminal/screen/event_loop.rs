//! Takes over the terminal, waits for things to happen, and always gives the terminal back.

use std::{io, panic, thread};

use ratatui::crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    },
    execute,
};

use super::app::{App, Options};
use crate::{
    host::runtime::Inbox,
    ui::terminal::{Connection, Message},
};

/// It starts with what the connection has in view.
pub(crate) fn run(connection: &mut Connection, options: Options) -> io::Result<()> {
    let _guard = Guard::new();
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    // Old Windows consoles cannot mark pasted text, and do well enough without.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    listen(connection.inbox());
    let mut app = App::new(connection, options);
    while !app.is_done {
        terminal.draw(|frame| app.draw(frame))?;
        let message = app.connection.wait(app.next_frame());
        app.handle(message);
    }
    Ok(())
}

fn listen(inbox: Inbox<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if !inbox.send(Message::Screen(event)) {
                return;
            }
        }
        inbox.send(Message::Hangup);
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

#[cfg(all(test, unix))]
mod tests {
    use std::{env, process::Command};

    use super::*;

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back() {
        // The hook ends the process, so the test runs itself again to panic.
        if env::var_os("UNDERSTUDY_TEST_PANIC").is_some() {
            let _guard = Guard::new();
            thread::spawn(|| panic!("on purpose")).join().ok();
        }
        let mut again = Command::new(env::current_exe().unwrap());
        let output =
            again.arg("a_panic_on_any_thread").env("UNDERSTUDY_TEST_PANIC", "1").output().unwrap();
        let shown = String::from_utf8_lossy(&output.stdout);
        assert_eq!(output.status.code(), Some(101));
        assert!(
            ["\x1b[?1000l", "\x1b[?25h", "\x1b[?1049l"].iter().all(|code| shown.contains(code)),
            "{shown:?}"
        );
    }
}
