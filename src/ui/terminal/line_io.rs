//! Reads and writes lines, while the session's clocks and work go on.

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::mpsc::{self, Sender},
    thread,
};

use super::{Connection, Message};
use crate::chess::text::{TypedLine, printable, read_line};

const MAX_LINE_BYTES: usize = 4096;

pub(super) struct Lines<'a> {
    pub connection: &'a mut Connection,
    /// Asks the reader for one more line, so that an endless script is not piled up in memory.
    requests: Sender<()>,
    is_reading: bool,
    unread: VecDeque<String>,
    is_at_end: bool,
    pub is_hung_up: bool,
}

impl<'a> Lines<'a> {
    pub fn new(connection: &'a mut Connection) -> Self {
        let (inbox, (requests, requested)) = (connection.inbox(), mpsc::channel());
        thread::spawn(move || {
            for () in requested {
                inbox.send(Message::Line(read_line(&mut io::stdin().lock(), MAX_LINE_BYTES)));
            }
        });
        Self {
            connection,
            requests,
            is_reading: false,
            unread: VecDeque::new(),
            is_at_end: false,
            is_hung_up: false,
        }
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))
    }

    pub fn say_notices(&mut self) -> io::Result<()> {
        let notices = self.connection.take_notices();
        self.say(&notices.join("\n"))
    }

    /// Whether no more lines will come.
    pub fn has_ended(&self) -> bool {
        self.is_hung_up || self.is_at_end && self.unread.is_empty()
    }

    /// The next line, if one has come. Otherwise it waits until that or anything else happens.
    pub fn poll(&mut self) -> io::Result<Option<String>> {
        if let Some(line) = self.unread.pop_front() {
            return Ok(Some(line));
        }
        if !self.is_reading {
            self.is_reading = self.requests.send(()).is_ok();
        }
        self.wait().map(|()| None)
    }

    /// Until anything happens.
    pub fn wait(&mut self) -> io::Result<()> {
        match self.connection.wait(None) {
            Some(Message::Line(line)) => {
                self.is_reading = false;
                match line? {
                    Some(TypedLine::Whole(text)) => {
                        let lines = text.split('\r').filter(|line| !line.trim().is_empty());
                        self.unread.extend(lines.map(String::from));
                    }
                    Some(TypedLine::TooLong(_)) => {
                        self.say("That line is too long: the limit is 4 KB.")?
                    }
                    None => self.is_at_end = true,
                }
            }
            Some(Message::Hangup) => self.is_hung_up = true,
            Some(Message::Screen(_)) | None => {}
        }
        Ok(())
    }
}
