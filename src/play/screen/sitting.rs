//! A game on the screen: what is selected, typed and looked at, and what each action does.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{action::Action, dialog::Dialog};
use crate::{
    board::{Color, Move, Square},
    game::{MoveError, parse_move},
    play::{
        Table,
        order::{Order, Reply},
        task::{Answer, News, Task},
    },
    text::is_unprintable,
};

const SLIDE: Duration = Duration::from_millis(160);
const FRAME: Duration = Duration::from_millis(16);
const MAX_TYPED: usize = 500;

/// What only the app can do.
pub(super) enum Request {
    Menu,
    Help,
    Quit,
    Run(Task),
}

pub(super) struct Sitting {
    pub table: Table,
    /// The side at the bottom.
    pub near: Color,
    /// Hidden until an arrow key is pressed.
    pub cursor: Option<Square>,
    pub selected: Option<Square>,
    pub hint: Option<Move>,
    /// The half-moves of an earlier position that is being looked at.
    pub viewing: Option<usize>,
    pub typed: String,
    pub reply: Reply,
    pub dialog: Option<Dialog>,
    pub recap: Vec<String>,
    /// The first line of the recap in view. Only drawing knows how far it can go.
    pub recap_top: Cell<usize>,
    pub standing: Option<String>,
    moved_at: Option<Instant>,
}

impl Sitting {
    pub fn new(table: Table) -> Self {
        let greeting = if table.check_turn().is_ok() {
            "Click a piece, use the arrow keys, or type a move such as e4."
        } else {
            ""
        };
        Self {
            near: table.near_side(),
            table,
            cursor: None,
            selected: None,
            hint: None,
            viewing: None,
            typed: String::new(),
            reply: Ok(greeting.into()),
            dialog: None,
            recap: Vec::new(),
            recap_top: Cell::new(0),
            standing: None,
            moved_at: None,
        }
    }

    /// The half-moves before the position that is shown.
    pub fn shown(&self) -> usize {
        self.viewing.unwrap_or(self.table.nodes().len())
    }

    /// How far the last move's piece has come, from 0 to 1, while it is on its way.
    pub fn slide(&self) -> Option<f32> {
        Some(self.moved_at?.elapsed().div_duration_f32(SLIDE))
            .filter(|&share| share < 1.0 && self.viewing.is_none())
    }

    pub fn patience(&self) -> Option<Duration> {
        let next_second = |left: Duration| {
            Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1)
        };
        self.moved_at.map(|_| FRAME).or_else(|| self.table.countdown().map(next_second))
    }

    /// Lets time pass, and returns any work that is due.
    pub fn settle(&mut self, is_watched: bool) -> Option<Task> {
        self.moved_at = self.moved_at.filter(|_| self.slide().is_some());
        self.table.run_clock(is_watched);
        self.table.check_clock();
        if self.table.ending.is_some() {
            (self.dialog, self.selected) = (None, None);
        }
        if is_watched {
            return self.table.due_task();
        }
        self.table.cancel();
        None
    }

    pub fn accept(&mut self, answer: Answer) {
        match self.table.accept(answer) {
            Some(News::Moved(told)) => {
                (self.reply, self.moved_at) = (Ok(told), Some(Instant::now()))
            }
            Some(News::Hint(mv, told)) => (self.reply, self.hint) = (Ok(told), Some(mv)),
            Some(News::Recap(recap)) => self.recap = recap,
            None => {}
        }
    }

    pub fn act(&mut self, action: Action) -> Option<Request> {
        if let Some(dialog) = &mut self.dialog {
            let order = dialog.act(&action)?;
            self.dialog = None;
            return self.obey(order?);
        }
        match action {
            Action::Type('<' | ',') if self.typed.is_empty() => {
                self.view(self.shown().saturating_sub(1))
            }
            Action::Type('>' | '.') if self.typed.is_empty() => self.view(self.shown() + 1),
            Action::Confirm | Action::Type(' ') if self.typed.is_empty() => {
                return self.press(self.cursor?);
            }
            Action::Confirm => {
                let order = Order::parse(&self.typed);
                // A move that is typed while the opponent thinks waits in the prompt.
                if !matches!(order, Order::Move(_))
                    || self.table.ending.is_some()
                    || self.table.check_turn().is_ok()
                {
                    self.typed.clear();
                }
                return self.consider(order);
            }
            Action::Type(c) if !is_unprintable(c) && self.typed.len() < MAX_TYPED => {
                self.typed.push(c)
            }
            Action::Erase => _ = self.typed.pop(),
            Action::Cancel if !self.typed.is_empty() => self.typed.clear(),
            Action::Cancel => {
                return (self.selected.take().is_none() && self.viewing.take().is_none())
                    .then_some(Request::Menu);
            }
            Action::Step(right, 0)
                if self.table.ending.is_some() || self.table.person().is_none() =>
            {
                self.view(self.shown().saturating_add_signed(right.into()));
            }
            Action::Step(_, down) if self.table.ending.is_some() => {
                self.recap_top.update(|top| top.saturating_add_signed(down.into()))
            }
            Action::Step(right, down) => self.move_cursor(right, down),
            Action::Scroll(steps) => self.view(self.shown().saturating_add_signed(steps as isize)),
            Action::View(ply) => self.view(ply),
            Action::Press(square) => {
                self.cursor = None;
                return self.press(square);
            }
            Action::Release(square) if self.selected.is_some_and(|from| from != square) => {
                return self.press(square);
            }
            Action::Order(Order::Save(None)) => {
                self.typed = format!("save understudy-{}.pgn", self.table.id);
                self.reply = Ok("Change the name if you like, then press Enter.".into());
            }
            Action::Order(order) => return self.consider(order),
            _ => {}
        }
        None
    }

    fn view(&mut self, ply: usize) {
        (self.viewing, self.selected) =
            (Some(ply).filter(|&ply| ply < self.table.nodes().len()), None);
    }

    fn move_cursor(&mut self, right: i8, down: i8) {
        let step = |square: Square| {
            square.step((right - 16 * down) * self.near.sign() as i8).unwrap_or(square)
        };
        self.cursor = Some(
            self.cursor
                .map_or(self.selected.unwrap_or(Square::new(4, 1).relative(self.near)), step),
        );
    }

    /// Picks a piece up or puts it down.
    fn press(&mut self, square: Square) -> Option<Request> {
        if self.viewing.take().is_some() {
            return None;
        } else if let Err(problem) = self.table.check_turn() {
            self.reply = Err(problem);
            return None;
        }
        let (position, from) = (self.table.game.position(), self.selected.take());
        let text = from.map(|from| format!("{from}{square}"));
        let is_own = position.side(position.turn()).contains(square);
        match text {
            _ if from == Some(square) => {}
            Some(text) if !is_own || parse_move(position, &text).is_ok() => {
                return self.consider(Order::Move(text));
            }
            _ if is_own => {
                let can_move = position.legal_moves().any(|mv| mv.from() == square);
                self.reply = if can_move {
                    Ok(String::new())
                } else {
                    Err("That piece has no legal move.".into())
                };
                self.selected = Some(square);
            }
            _ => self.reply = Err(format!("Choose one of {}'s pieces first.", position.turn())),
        }
        None
    }

    /// Asks first where an order is incomplete or grave.
    fn consider(&mut self, order: Order) -> Option<Request> {
        let lacks_piece = |text: &str| {
            matches!(
                parse_move(self.table.game.position(), text),
                Err(MoveError::MissingPromotion(_))
            )
        };
        self.dialog = match &order {
            Order::Move(text) if self.table.check_turn().is_ok() && lacks_piece(text) => {
                Some(Dialog::promotion(text))
            }
            Order::Resign if self.table.petitioner().is_ok() => {
                Some(Dialog::confirming("Resign?", order))
            }
            Order::New if self.table.ending.is_none() && !self.table.nodes().is_empty() => {
                Some(Dialog::confirming("Start again?", order))
            }
            _ => return self.obey(order),
        };
        None
    }

    fn obey(&mut self, order: Order) -> Option<Request> {
        let before = (self.table.nodes().len(), self.table.ending.is_some());
        let table = &mut self.table;
        self.reply = match order {
            Order::Move(_) if self.viewing.take().is_some() => {
                Err("That was an earlier position. Here is the game as it stands.".into())
            }
            Order::Move(text) => table.play(&text).map(|_| {
                self.moved_at = Some(Instant::now());
                String::new()
            }),
            Order::Undo => table.undo(),
            Order::Redo => table.redo(),
            Order::Draw => table.draw(),
            Order::Resign => table.resign(),
            Order::Save(path) => table.save(path),
            Order::Hint => match table.hint_task() {
                Ok(task) => {
                    (self.reply, self.viewing) = (Ok("Looking for a good move...".into()), None);
                    return Some(Request::Run(task));
                }
                Err(problem) => Err(problem),
            },
            Order::New => {
                *self = Self::new(table.rematch());
                return None;
            }
            Order::Fen => Ok(self.table.game.positions()[self.shown()].to_string()),
            Order::Moves => table.list_moves(),
            Order::Show(number) => {
                table.ply_of(number).map(|ply| self.view(ply)).map(|()| String::new())
            }
            Order::Board => Ok(String::new()).inspect(|_| self.viewing = None),
            Order::Flip => {
                self.near = !self.near;
                return None;
            }
            Order::Help => return Some(Request::Help),
            Order::Quit => return Some(Request::Quit),
        };
        if before != (self.table.nodes().len(), self.table.ending.is_some()) {
            (self.selected, self.hint, self.viewing, self.standing) = (None, None, None, None);
            self.recap.clear();
        }
        None
    }
}
