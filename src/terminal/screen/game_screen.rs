//! A game on the screen: what is selected, typed and looked at, and what each action does.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{action::Action, dialog::Dialog};
use crate::{
    board::{Move, Square},
    game::{MoveError, parse_move},
    play::{Command, Event, Refusal, Task},
    terminal::{
        Console,
        console::{Reply, advise},
        input::Input,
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
}

pub(super) struct GameScreen {
    pub console: Console,
    /// Hidden until an arrow key is pressed.
    pub cursor: Option<Square>,
    pub selected: Option<Square>,
    pub hint: Option<Move>,
    pub typed: String,
    /// The last answer, or the last problem.
    pub reply: Result<String, String>,
    pub dialog: Option<Dialog>,
    /// The first line of the recap in view. Only drawing knows how far it can go.
    pub recap_top: Cell<usize>,
    pub standing: Option<String>,
    moved_at: Option<Instant>,
}

impl GameScreen {
    pub fn new(console: Console) -> Self {
        Self {
            reply: Ok(greeting(&console).into()),
            console,
            cursor: None,
            selected: None,
            hint: None,
            typed: String::new(),
            dialog: None,
            recap_top: Cell::new(0),
            standing: None,
            moved_at: None,
        }
    }

    /// How far the last move's piece has come, from 0 to 1, while it is on its way.
    pub fn slide(&self) -> Option<f32> {
        Some(self.moved_at?.elapsed().div_duration_f32(SLIDE))
            .filter(|&share| share < 1.0 && self.console.viewing.is_none())
    }

    pub fn patience(&self) -> Option<Duration> {
        let next_second = |left: Duration| {
            Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1)
        };
        let live = &self.console.live;
        [self.moved_at.map(|_| FRAME), live.countdown().map(next_second), live.pause()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Lets time pass, shows what has happened, and returns the work that is due.
    pub fn settle(&mut self, is_watched: bool) -> Vec<Task> {
        self.moved_at = self.moved_at.filter(|_| self.slide().is_some());
        self.console.live.set_suspended(!is_watched);
        self.console.live.tick();
        for event in self.console.live.take_events() {
            self.show(&event);
        }
        std::iter::from_fn(|| self.console.live.next_task()).collect()
    }

    fn show(&mut self, event: &Event) {
        let told = self.console.tell(event);
        match *event {
            Event::Moved { side, .. } => {
                self.reply =
                    Ok(if self.console.live.is_person(side) { String::new() } else { told });
                self.moved_at = Some(Instant::now());
                self.forget_position();
            }
            Event::Undone | Event::Redone => {
                self.reply = Ok(told);
                self.forget_position();
            }
            Event::Restarted => {
                self.console.near = self.console.live.near_side();
                self.reply = Ok(greeting(&self.console).into());
                self.forget_position();
            }
            Event::Ended => {
                self.dialog = None;
                self.forget_position();
            }
            Event::Hint { mv, .. } => {
                self.reply = Ok(told);
                self.hint = Some(mv);
            }
            // These are drawn from the snapshot.
            Event::Remark(_) | Event::Recap(_) => {}
            _ => self.reply = Ok(told),
        }
    }

    fn forget_position(&mut self) {
        self.selected = None;
        self.hint = None;
        self.standing = None;
        self.recap_top.set(0);
    }

    pub fn act(&mut self, action: Action) -> Option<Request> {
        if let Some(dialog) = &mut self.dialog {
            let input = dialog.act(&action)?;
            self.dialog = None;
            return self.obey(input?);
        }
        match action {
            Action::Type('<' | ',') if self.typed.is_empty() => {
                self.view(self.console.shown().saturating_sub(1))
            }
            Action::Type('>' | '.') if self.typed.is_empty() => self.view(self.console.shown() + 1),
            Action::Confirm | Action::Type(' ') if self.typed.is_empty() => {
                return self.press(self.cursor?);
            }
            Action::Confirm => {
                let input = Input::parse(&self.typed);
                // A move that is typed while the opponent thinks waits in the prompt.
                if !matches!(input, Input::Move(_))
                    || self.console.live.is_over()
                    || self.console.live.check_turn().is_ok()
                {
                    self.typed.clear();
                }
                return self.consider(input);
            }
            Action::Type(c) if !is_unprintable(c) && self.typed.len() < MAX_TYPED => {
                self.typed.push(c)
            }
            Action::Erase => _ = self.typed.pop(),
            Action::Cancel if !self.typed.is_empty() => self.typed.clear(),
            Action::Cancel => {
                return (self.selected.take().is_none() && self.console.viewing.take().is_none())
                    .then_some(Request::Menu);
            }
            Action::Step(right, 0)
                if self.console.live.is_over() || self.console.live.person().is_none() =>
            {
                self.view(self.console.shown().saturating_add_signed(right.into()));
            }
            Action::Step(_, down) if self.console.live.is_over() => {
                self.recap_top.update(|top| top.saturating_add_signed(down.into()))
            }
            Action::Step(right, down) => self.move_cursor(right, down),
            Action::Scroll(steps) => {
                self.view(self.console.shown().saturating_add_signed(steps as isize))
            }
            Action::View(ply) => self.view(ply),
            Action::Press(square) => {
                self.cursor = None;
                return self.press(square);
            }
            Action::Release(square) if self.selected.is_some_and(|from| from != square) => {
                return self.press(square);
            }
            Action::Input(Input::Save(None)) => {
                self.typed = format!("save {}", self.console.default_file());
                self.reply = Ok("Change the name if you like, then press Enter.".into());
            }
            Action::Input(input) => return self.consider(input),
            _ => {}
        }
        None
    }

    fn view(&mut self, ply: usize) {
        self.console.view(ply);
        self.selected = None;
    }

    fn move_cursor(&mut self, right: i8, down: i8) {
        let step = |square: Square| {
            square.step((right - 16 * down) * self.console.near.sign() as i8).unwrap_or(square)
        };
        self.cursor =
            Some(self.cursor.map_or(
                self.selected.unwrap_or(Square::new(4, 1).relative(self.console.near)),
                step,
            ));
    }

    /// Picks a piece up or puts it down.
    fn press(&mut self, square: Square) -> Option<Request> {
        if self.console.viewing.take().is_some() {
            return None;
        } else if let Err(refusal) = self.console.live.check_turn() {
            self.reply = Err(advise(&refusal));
            return None;
        }
        let (position, from) = (self.console.live.game().position(), self.selected.take());
        let text = from.map(|from| format!("{from}{square}"));
        let is_own = position.side(position.turn()).contains(square);
        match text {
            _ if from == Some(square) => {}
            Some(text) if !is_own || parse_move(position, &text).is_ok() => {
                return self.consider(Input::Move(text));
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

    /// Asks first where an input is incomplete or grave.
    fn consider(&mut self, input: Input) -> Option<Request> {
        let lacks_piece = |text: &str| {
            matches!(
                self.console.live.read_move(text),
                Err(Refusal::Unreadable(MoveError::MissingPromotion(_)))
            )
        };
        self.dialog = match &input {
            Input::Move(text) if lacks_piece(text) => Some(Dialog::promotion(text)),
            Input::Command(Command::Resign) if self.console.live.check_playing().is_ok() => {
                Some(Dialog::confirming("Resign?", input))
            }
            Input::Command(Command::Restart)
                if !self.console.live.is_over() && !self.console.live.game().moves().is_empty() =>
            {
                Some(Dialog::confirming("Start again?", input))
            }
            _ => return self.obey(input),
        };
        None
    }

    fn obey(&mut self, input: Input) -> Option<Request> {
        let asks_hint = input == Input::Command(Command::Hint);
        self.reply = match self.console.obey(input) {
            Reply::Done if asks_hint => Ok("Looking for a good move...".into()),
            Reply::Done | Reply::ShowBoard => Ok(String::new()),
            Reply::Text(text) => Ok(text),
            Reply::Problem(problem) => Err(problem),
            Reply::Help => return Some(Request::Help),
            Reply::Quit => return Some(Request::Quit),
        };
        self.selected = self.selected.filter(|_| self.console.viewing.is_none());
        None
    }
}

fn greeting(console: &Console) -> &'static str {
    if console.live.check_turn().is_ok() {
        "Click a piece, use the arrow keys, or type a move such as e4."
    } else {
        ""
    }
}
