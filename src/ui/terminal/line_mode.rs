//! The game line by line, for scripts and screen readers.

use std::{
    io::{self, BufRead, Write},
    thread,
};

use super::{
    console::{Console, Reply},
    input::Input,
    line_drill,
};
use crate::{
    app::play::{Event, LiveGame, Store, clock_face},
    chess::{
        board::Color,
        text::{TypedLine, printable, read_line},
    },
};

const MAX_LINE_BYTES: usize = 4096;

struct Dialogue<W> {
    console: Console,
    store: Option<Store>,
    output: W,
    /// The player's standing after a game, which is told after its recap.
    standing: Option<String>,
}

/// Plays until `quit` or the end of input, or of a game between engines.
pub(crate) fn run(
    console: Console,
    store: Option<Store>,
    mut input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    let mut dialogue = Dialogue { console, store, output, standing: None };
    dialogue.say(&format!("{} Type a move, or 'help'.", dialogue.live().pairing()))?;
    if let Some(opening) = dialogue.live().snapshot().opening.filter(|_| !dialogue.live().is_over())
    {
        dialogue.say(&format!("Opening: {opening}."))?;
    }
    loop {
        dialogue.advance()?;
        if dialogue.live().person().is_none() {
            return Ok(());
        }
        let Some(text) = next_line(&mut input, &mut dialogue.output)? else { return Ok(()) };
        for line in text.split('\r').filter(|line| !line.trim().is_empty()) {
            let reply = match dialogue.console.obey(Input::parse(line)) {
                Reply::Done => String::new(),
                Reply::Text(text) | Reply::Problem(text) => text,
                Reply::ShowBoard => dialogue.picture(),
                Reply::Retry(mut drill) => {
                    line_drill::run(&mut drill, &mut None, &mut input, &mut dialogue.output)?;
                    "Back to the game.".into()
                }
                Reply::Help => Input::help(),
                Reply::Quit => return Ok(()),
            };
            // Nothing stays in view here, so the next move is made in the game as it stands.
            dialogue.console.viewing = None;
            dialogue.say(&reply)?;
            dialogue.advance()?;
        }
    }
}

/// `None` at the end of input.
pub(super) fn next_line(
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<Option<String>> {
    loop {
        match read_line(input, MAX_LINE_BYTES)? {
            None => return Ok(None),
            Some(TypedLine::Whole(text)) => return Ok(Some(text)),
            Some(TypedLine::TooLong(_)) => {
                writeln!(output, "That line is too long: the limit is 4 KB.")?
            }
        }
    }
}

impl<W: Write> Dialogue<W> {
    fn live(&self) -> &LiveGame {
        &self.console.live
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| writeln!(self.output, "{}", printable(line)))
    }

    /// Lets engines move, and tells what has happened, until it is a person's turn.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            let mut lines = Vec::new();
            for event in self.console.live.take_events() {
                lines.extend(self.narrate(&event));
            }
            if let Some(store) = &mut self.store {
                self.standing = store.keep(&mut self.console.live).or(self.standing.take());
                lines.extend(store.take_notices());
            }
            lines.iter().try_for_each(|line| self.say(line))?;
            let live = &mut self.console.live;
            if let Some(task) = live.next_task() {
                live.accept(task.run());
            } else if let Some(pause) = live.pause() {
                thread::sleep(pause);
                live.tick();
            } else {
                return Ok(());
            }
        }
    }

    fn narrate(&mut self, event: &Event) -> Vec<String> {
        let told = self.console.tell(event);
        match *event {
            Event::Moved { side, .. } if !self.live().is_person(side) => {
                vec![told + &self.clocks()]
            }
            // The verdict comes with the recap, which a game that was already over gets too.
            Event::Ended => Vec::new(),
            Event::Reviewed => {
                let can_retry =
                    self.live().person().is_some() && !self.live().mistakes().is_empty();
                let offer = can_retry.then(|| "Type 'retry' to look for the better moves.".into());
                [self.live().verdict(), Some(told), offer, self.standing.take()]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            _ => vec![told],
        }
    }

    fn clocks(&self) -> String {
        match Color::ALL
            .map(|side| self.live().remaining(side).map(|left| clock_face(left.as_secs_f64())))
        {
            [Some(white), Some(black)] => format!(" (White {white}, Black {black})"),
            _ => String::new(),
        }
    }

    fn picture(&self) -> String {
        let position = self.console.position();
        let check = if position.in_check() { ", in check" } else { "" };
        let mut lines = vec![
            position.diagram(self.console.near),
            format!("{} to move{check}.", position.turn()),
        ];
        if let Some(one) = self.console.reviewed() {
            let better = one.better_line().map(|line| format!("Better: {line}"));
            let notes =
                [Some(one.headline()), one.reason().map(String::from), better, one.people_text()];
            lines.extend(notes.into_iter().flatten());
        }
        if let Some(ply) = self.console.shown().checked_sub(1) {
            lines.append(&mut self.live().snapshot().moves[ply].remarks);
        }
        lines.join("\n")
    }
}
