//! The game line by line, for scripts and screen readers.

use std::io;

use super::{
    Connection,
    console::{Console, Response, advise, coach_lines, remarks},
    input::Input,
    line_drill,
    line_io::Lines,
};
use crate::app::{
    Place,
    view::{Event, EventKind, GameView, Page},
};

struct Dialogue<'a> {
    lines: Lines<'a>,
    console: Console,
    /// The turn that was told of last.
    turn: u32,
    has_told_end: bool,
}

/// Runs the game or the drill in view until `quit` or the end of input, or of a game between engines.
pub(crate) fn run(connection: &mut Connection) -> io::Result<()> {
    let (view, mut lines) = (connection.view(), Lines::new(connection));
    let Page::Game(game) = &view.page else { return line_drill::run(&mut lines) };
    lines.say(&format!("{} Type a move, or 'help'.", game.pairing))?;
    if let Some(opening) = game.opening.as_ref().filter(|_| !game.is_over) {
        lines.say(&format!("Opening: {opening}."))?;
    }
    Dialogue { lines, console: Console::new(game), turn: game.turn, has_told_end: false }.run()
}

impl Dialogue<'_> {
    fn run(&mut self) -> io::Result<()> {
        while !self.lines.is_hung_up {
            let view = self.lines.connection.view();
            let game = match &view.page {
                Page::Game(game) => game,
                Page::Drill(_) => {
                    self.retry()?;
                    continue;
                }
                Page::Missing { text } => return Err(io::Error::other(text.clone())),
                _ => break,
            };
            self.narrate(game, view.is_busy)?;
            // A line that is typed ahead waits for the opponent's move, or the review.
            if view.is_busy {
                self.lines.wait()?;
            } else if game.actor.is_none() {
                self.lines.say(&game.message)?;
                break;
            } else if self.lines.has_ended() {
                break;
            } else if let Some(line) = self.lines.poll()? {
                let text = match self.console.obey(Input::parse(&line), game, self.lines.connection)
                {
                    Response::Done => String::new(),
                    Response::Text(text) | Response::Problem(text) => text,
                    Response::Refused(refusal) => advise(&refusal),
                    Response::ShowBoard => self.picture(game),
                    Response::ShowRecap => recap(game),
                    Response::Help => Input::help(),
                    Response::Quit => break,
                };
                // Nothing stays in view here, so the next move is made in the game as it stands.
                self.console.viewing = None;
                self.lines.say(&text)?;
            }
        }
        Ok(())
    }

    fn retry(&mut self) -> io::Result<()> {
        line_drill::run(&mut self.lines)?;
        self.lines.connection.go(Place::Game { id: self.console.id.clone() });
        self.lines.say("Back to the game.")
    }

    /// Tells what has happened since the last time.
    fn narrate(&mut self, game: &GameView, is_busy: bool) -> io::Result<()> {
        let events = self.lines.connection.take_events();
        let has_changed = std::mem::replace(&mut self.turn, game.turn) != game.turn;
        if game.id != self.console.id {
            self.console = Console { near: self.console.near, ..Console::new(game) };
            self.has_told_end = false;
            self.lines.say(&format!("New game. {}", game.pairing))?;
        } else if has_changed && events.is_empty() {
            self.lines.say("The game has changed in another window. Type 'moves' to see how.")?;
        }
        for event in events {
            let text = self.describe(game, event);
            self.lines.say(&text)?;
        }
        self.lines.say_notices()?;
        // The verdict comes with the recap, which a game that was already over gets too.
        if game.is_over && !is_busy && !std::mem::replace(&mut self.has_told_end, true) {
            self.lines.say(&recap(game))?;
            self.lines.say(game.standing.as_deref().unwrap_or_default())?;
        }
        Ok(())
    }

    fn describe(&self, game: &GameView, event: Event) -> String {
        let Event { kind, side, text } = event;
        match (kind, side) {
            (EventKind::Move | EventKind::Capture | EventKind::Check, Some(side))
                if !game.players[side].is_person
                    && let Some(clocks) = self.lines.connection.clocks() =>
            {
                format!("{text} (White {}, Black {})", clocks.white.face, clocks.black.face)
            }
            (EventKind::DrawOffered, Some(side)) => {
                format!("{text} {} accepts by choosing draw too, or types decline.", !side)
            }
            (EventKind::Reviewed, _) if !game.is_over => recap(game),
            (EventKind::Ended | EventKind::Reviewed, _) => String::new(),
            _ => text,
        }
    }

    fn picture(&self, game: &GameView) -> String {
        let node = self.console.node(game);
        let check = if node.picture.check.is_some() { ", in check" } else { "" };
        let mut lines = vec![
            node.picture.position.diagram(self.console.near),
            format!("{} to move{check}.", node.picture.turn),
        ];
        if let Some(verdict) = &node.verdict {
            lines.push(verdict.headline.clone());
            lines.extend(verdict.reason.clone());
            lines.extend(coach_lines(verdict));
            lines.extend(verdict.people.clone());
        }
        lines.extend(node.comments.iter().cloned());
        lines.extend(remarks(game, node));
        lines.join("\n")
    }
}

fn recap(game: &GameView) -> String {
    let mut lines = Vec::from_iter(game.verdict.as_deref());
    if let Some(review) = &game.review {
        lines.extend(review.recap.iter().map(String::as_str));
        if game.actor.is_some() && review.mistakes > 0 {
            lines.push(
                "Type 'retry' to look for the better moves, or ask about one as in 'try 12. Nf3'.",
            );
        }
    }
    lines.join("\n")
}
