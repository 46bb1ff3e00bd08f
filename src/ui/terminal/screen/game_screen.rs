//! A game on the screen: what is selected, typed and looked at, and what each action does.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{action::Action, dialog::Dialog, pointer::Pointer};
use crate::{
    app::play::{Command, Event, Refusal, Task},
    chess::{
        board::{Move, Square},
        game::MoveError,
        text::is_unprintable,
    },
    coach::Drill,
    ui::terminal::{
        Console,
        console::{Reply, advise},
        input::Input,
    },
};

const SLIDE: Duration = Duration::from_millis(160);
const FRAME: Duration = Duration::from_millis(16);
pub(super) const MAX_TYPED: usize = 500;

/// What only the app can do.
pub(super) enum Request {
    Menu,
    Help,
    Retry(Box<Drill>),
    Quit,
}

pub(super) struct GameScreen {
    pub console: Console,
    pub pointer: Pointer,
    pub hint: Option<Move>,
    pub typed: String,
    /// The last answer, or the last problem.
    pub reply: Result<String, String>,
    pub dialog: Option<Dialog>,
    /// The first line in view of the recap, or of a move's notes. Only drawing knows how far it can go.
    pub recap_top: Cell<usize>,
    pub standing: Option<String>,
    moved_at: Option<Instant>,
}

impl GameScreen {
    pub fn new(console: Console) -> Self {
        Self {
            reply: Ok(greeting(&console).into()),
            console,
            pointer: Pointer::default(),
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
            Event::Remark(_) => {}
            Event::Reviewed if self.console.live.is_over() => {}
            Event::Reviewed => self.reply = Ok(String::new()),
            Event::Warning { .. } => self.reply = Err(told),
            _ => self.reply = Ok(told),
        }
    }

    fn forget_position(&mut self) {
        self.pointer.selected = None;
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
                return self.press(self.pointer.cursor?);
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
                return (self.pointer.selected.take().is_none()
                    && self.console.viewing.take().is_none())
                .then_some(Request::Menu);
            }
            Action::Step(right, 0)
                if self.console.live.is_over() || self.console.live.person().is_none() =>
            {
                self.view(self.console.shown().saturating_add_signed(right.into()));
            }
            Action::Step(_, down)
                if self.console.live.is_over() || self.console.viewing.is_some() =>
            {
                self.recap_top.update(|top| top.saturating_add_signed(down.into()))
            }
            Action::Step(right, down) => self.pointer.step(right, down, self.console.near),
            Action::Tab(steps) => self.view_mistake(steps),
            Action::Scroll(steps) => {
                self.view(self.console.shown().saturating_add_signed(steps as isize))
            }
            Action::View(ply) => self.view(ply),
            Action::Press(square) => {
                self.pointer.cursor = None;
                return self.press(square);
            }
            Action::Release(square) if self.pointer.is_drop(square) => {
                return self.press(square);
            }
            Action::Input(Input::Save(None)) => {
                self.typed = format!("save {}", self.console.default_file());
                self.reply = Ok("Change the name if you like, then press Enter.".into());
            }
            // Once the game is over, the hint's key offers a second try instead.
            Action::Input(Input::Command(Command::Hint)) if self.console.live.is_over() => {
                return self.obey(Input::Retry);
            }
            Action::Input(input) => return self.consider(input),
            _ => {}
        }
        None
    }

    fn view(&mut self, ply: usize) {
        self.console.view(ply);
        self.recap_top.set(0);
        self.pointer.selected = None;
    }

    /// Looks at the next mistake in this direction, going round at the end.
    fn view_mistake(&mut self, steps: i8) {
        let (plies, shown) = (self.console.live.mistakes(), self.console.shown());
        let found = if steps > 0 {
            plies.iter().find(|&&ply| ply + 1 > shown).or(plies.first())
        } else {
            plies.iter().rfind(|&&ply| ply + 1 < shown).or(plies.last())
        };
        found.into_iter().for_each(|ply| self.view(ply + 1));
    }

    /// Picks a piece up or puts it down.
    fn press(&mut self, square: Square) -> Option<Request> {
        if self.console.viewing.take().is_some() {
            return None;
        } else if let Err(refusal) = self.console.live.check_turn() {
            self.reply = Err(advise(&refusal));
            return None;
        }
        match self.pointer.press(square, self.console.live.game().position()) {
            Ok(Some(text)) => return self.consider(Input::Move(text)),
            picked => self.reply = picked.map(|_| String::new()),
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
                if !self.console.live.is_over() && self.console.live.has_begun() =>
            {
                Some(Dialog::confirming("Start again?", input))
            }
            _ => return self.obey(input),
        };
        None
    }

    fn obey(&mut self, input: Input) -> Option<Request> {
        let meanwhile = match input {
            Input::Command(Command::Hint) => "Looking for a good move...",
            Input::Command(Command::Review) if self.console.live.review().is_none() => {
                "Reviewing the game..."
            }
            _ => "",
        };
        self.reply = match self.console.obey(input) {
            Reply::Done | Reply::ShowBoard => Ok(meanwhile.into()),
            Reply::Retry(drill) => return Some(Request::Retry(drill)),
            Reply::Text(text) => Ok(text),
            Reply::Problem(problem) => Err(problem),
            Reply::Help => return Some(Request::Help),
            Reply::Quit => return Some(Request::Quit),
        };
        self.pointer.selected = self.pointer.selected.filter(|_| self.console.viewing.is_none());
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
