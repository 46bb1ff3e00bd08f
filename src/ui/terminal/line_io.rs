//! Reads and writes lines, while the session's clocks and work go on.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Stdin, Write},
    sync::mpsc::{self, Sender},
    thread,
};

use super::{Connection, Message};
use crate::chess::text::{TypedLine, printable, read_line};

const MAX_LINE_BYTES: usize = 4096;

pub(super) struct Lines<'a> {
    pub connection: &'a mut Connection,
    /// Asks the reader for more, so that an endless script is not piled up in memory.
    requests: Sender<()>,
    is_reading: bool,
    unread: VecDeque<TypedLine>,
    is_at_end: bool,
    pub is_hung_up: bool,
}

impl<'a> Lines<'a> {
    pub fn new(connection: &'a mut Connection) -> Self {
        let (inbox, (requests, requested)) = (connection.inbox(), mpsc::channel());
        thread::spawn(move || {
            let mut input = BufReader::new(io::stdin());
            for () in requested {
                inbox.send(Message::Lines(read_lines(&mut input)));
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
        match self.unread.pop_front() {
            Some(TypedLine::Whole(line)) => return Ok(Some(line)),
            Some(TypedLine::TooLong(_)) => self.say("That line is too long: the limit is 4 KB.")?,
            None => {
                self.is_reading = self.is_reading || self.requests.send(()).is_ok();
                self.wait()?;
            }
        }
        Ok(None)
    }

    /// Until anything happens.
    pub fn wait(&mut self) -> io::Result<()> {
        match self.connection.wait(None) {
            Some(Message::Lines(lines)) => {
                let lines = lines?;
                self.is_reading = false;
                self.is_at_end = lines.is_empty();
                lines.into_iter().for_each(|line| self.queue(line));
            }
            Some(Message::Hangup) => self.is_hung_up = true,
            Some(Message::Screen(_)) | None => {}
        }
        Ok(())
    }

    fn queue(&mut self, line: TypedLine) {
        let TypedLine::Whole(text) = line else { return self.unread.push_back(line) };
        let parts = text.split('\r').filter(|part| !part.trim().is_empty());
        self.unread.extend(parts.map(|part| TypedLine::Whole(part.into())));
    }
}

/// Waits for one line, and takes those that have come with it. At the end of input there are none.
fn read_lines(input: &mut BufReader<Stdin>) -> io::Result<Vec<TypedLine>> {
    let mut lines = Vec::new();
    while let Some(line) = read_line(input, MAX_LINE_BYTES)? {
        lines.push(line);
        if !input.buffer().contains(&b'\n') {
            break;
        }
    }
    Ok(lines)
}
