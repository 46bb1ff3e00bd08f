//! The game line by line, for scripts and screen readers.

use std::{
    collections::HashSet,
    io::{self, BufRead, Write},
};

use super::{
    Store, Table,
    clock::face,
    order::{Order, Reply},
    task::News,
};
use crate::{
    board::{Color, Position},
    text::{TypedLine, printable, read_line},
};

const MAX_LINE_BYTES: usize = 4096;

struct Dialogue<W> {
    table: Table,
    store: Option<Store>,
    output: W,
    /// The side at the bottom of the board.
    near: Color,
    told: HashSet<String>,
    standing: Option<String>,
}

/// Plays until `quit` or the end of input, or of a game between engines.
pub(crate) fn run(
    table: Table,
    store: Option<Store>,
    mut input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    let near = table.near_side();
    let told = table.remarks(0..table.nodes().len()).collect();
    let mut dialogue = Dialogue { table, store, output, near, told, standing: None };
    dialogue.say(&format!("{} Type a move, or 'help'.", dialogue.introduction()))?;
    loop {
        dialogue.advance()?;
        if dialogue.table.person().is_none() {
            return Ok(());
        }
        let text = match read_line(&mut input, MAX_LINE_BYTES)? {
            None => return Ok(()),
            Some(TypedLine::Whole(text)) => text,
            Some(TypedLine::TooLong(_)) => {
                dialogue.say("That line is too long: the limit is 4 KB.")?;
                continue;
            }
        };
        for line in text.split('\r').filter(|line| !line.trim().is_empty()) {
            let Some(Ok(reply) | Err(reply)) = dialogue.obey(Order::parse(line)) else {
                return Ok(());
            };
            dialogue.say(&reply)?;
            dialogue.advance()?;
        }
    }
}

impl<W: Write> Dialogue<W> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| writeln!(self.output, "{}", printable(line)))
    }

    fn introduction(&self) -> String {
        let [white, black] = self.table.seats.each_ref().map(|seat| seat.title());
        format!("White: {white}. Black: {black}.")
    }

    /// `None` to leave.
    fn obey(&mut self, order: Order) -> Option<Reply> {
        let table = &mut self.table;
        table.check_clock();
        Some(match order {
            Order::Move(text) => {
                let (side, label) = (table.turn(), crate::game::move_label(table.game.position()));
                table.play(&text).map(|played| format!("{side} plays {label} {played}"))
            }
            Order::Undo => table.undo(),
            Order::Redo => table.redo(),
            Order::Draw => table.draw(),
            Order::Resign => table.resign(),
            Order::Save(path) => table.save(path),
            Order::Hint => table.hint_task().map(|task| match table.accept(task.run()) {
                Some(News::Hint(_, told)) => told,
                _ => String::new(),
            }),
            Order::New => {
                (*table, self.told) = (table.rematch(), HashSet::new());
                Ok(format!("New game. {}", self.introduction()))
            }
            Order::Fen => Ok(table.game.position().to_string()),
            Order::Moves => table.list_moves(),
            Order::Board => Ok(picture(table.game.position(), self.near)),
            Order::Show(number) => {
                table.ply_of(number).map(|ply| picture(&table.game.positions()[ply], self.near))
            }
            Order::Flip => {
                self.near = !self.near;
                Ok(picture(table.game.position(), self.near))
            }
            Order::Help => Ok(Order::HELP
                .map(|(command, meaning)| format!("{command:15}{meaning}"))
                .join("\n")),
            Order::Quit => return None,
        })
    }

    /// Lets engines move, and tells what has happened, until it is a person's turn.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            let plies = self.table.nodes().len();
            let mut lines: Vec<String> = self
                .table
                .remarks(plies.saturating_sub(1)..plies)
                .filter(|remark| self.told.insert(remark.clone()))
                .collect();
            if let Some(store) = &mut self.store {
                self.standing = store.keep(&mut self.table).or(self.standing.take());
                lines.extend(store.take_notices());
            }
            self.say(&lines.join("\n"))?;
            let Some(task) = self.table.due_task() else { return Ok(()) };
            let lines = match self.table.accept(task.run()) {
                Some(News::Moved(told)) => vec![told + &self.clocks()],
                Some(News::Recap(recap)) => self
                    .table
                    .verdict()
                    .into_iter()
                    .chain(recap)
                    .chain(self.standing.take())
                    .collect(),
                _ => Vec::new(),
            };
            self.say(&lines.join("\n"))?;
        }
    }

    fn clocks(&self) -> String {
        match Color::ALL.map(|side| self.table.remaining(side).map(face)) {
            [Some(white), Some(black)] => format!(" (White {white}, Black {black})"),
            _ => String::new(),
        }
    }
}

fn picture(position: &Position, near: Color) -> String {
    format!(
        "{}\n{} to move{}.",
        position.diagram(near),
        position.turn(),
        if position.in_check() { ", in check" } else { "" }
    )
}
