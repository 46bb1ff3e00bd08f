//! A game on the screen: what is selected, typed and looked at, and what each control does.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{
    app::Route, control::Control, dialog::Dialog, pointer::Pointer, text_field::TextField,
};
use crate::{
    app::{
        Command, Refusal,
        view::{Event, EventKind, GameView, LegalMove},
    },
    chess::{
        board::{Color, Square},
        game::MoveError,
    },
    ui::terminal::{
        Connection,
        console::{Console, Response, advise},
        input::Input,
        saving::default_file,
    },
};

const SLIDE: Duration = Duration::from_millis(160);
const FRAME: Duration = Duration::from_millis(16);

pub(super) struct GameScreen {
    pub console: Console,
    pub pointer: Pointer,
    pub typed: TextField,
    /// The last answer, or the last problem.
    pub reply: Result<String, String>,
    pub dialog: Option<Dialog<Input>>,
    /// The first line in view of the recap, or of a move's notes. Only drawing knows how far it can go.
    pub recap_top: Cell<usize>,
    /// The turn that was shown last.
    turn: u32,
    /// Whether the dialog is about the offer of a draw.
    is_offer_shown: bool,
    moved_at: Option<Instant>,
}

impl GameScreen {
    pub fn new(game: &GameView) -> Self {
        let greeting = "Click a piece, use the arrow keys, or type a move such as e4.";
        Self {
            reply: Ok(if game.legal_moves.is_empty() { "" } else { greeting }.into()),
            console: Console::new(game),
            pointer: Pointer::default(),
            typed: TextField::default(),
            dialog: None,
            recap_top: Cell::new(0),
            turn: game.turn,
            is_offer_shown: false,
            moved_at: None,
        }
    }

    /// How far the last move's piece has come, from 0 to 1, while it is on its way.
    pub fn slide(&self) -> Option<f32> {
        Some(self.moved_at?.elapsed().div_duration_f32(SLIDE))
            .filter(|&share| share < 1.0 && self.console.viewing.is_none())
    }

    pub fn next_frame(&self) -> Option<Duration> {
        // One frame more shows the piece at rest.
        self.moved_at.filter(|moved_at| moved_at.elapsed() < 2 * SLIDE).map(|_| FRAME)
    }

    /// Shows what has happened, here or in another copy of the program.
    pub fn catch_up(&mut self, game: &GameView, events: Vec<Event>) {
        if std::mem::replace(&mut self.turn, game.turn) != game.turn {
            self.pointer.selected = None;
            self.reply = Ok(String::new());
            self.recap_top.set(0);
            self.console.view(game, self.console.viewing.unwrap_or(usize::MAX));
        }
        for Event { kind, side, text } in events {
            match kind {
                EventKind::Move | EventKind::Capture | EventKind::Check => {
                    let is_own = side.is_some_and(|side| game.players[side].is_person);
                    self.reply = Ok(if is_own { String::new() } else { text });
                    self.moved_at = Some(Instant::now());
                }
                EventKind::Warning => self.reply = Err(text),
                EventKind::Stepped | EventKind::Hint | EventKind::Note => self.reply = Ok(text),
                EventKind::Reviewed if !game.is_over => self.reply = Ok(String::new()),
                // These are drawn from the view.
                EventKind::Remark
                | EventKind::Tried
                | EventKind::DrawOffered
                | EventKind::Ended
                | EventKind::Reviewed => {}
            }
        }
        if game.is_over || self.is_offer_shown && game.draw_offer.is_none() {
            (self.dialog, self.is_offer_shown) = (None, false);
        } else if let (Some(side), None) = (game.draw_offer, &self.dialog) {
            (self.dialog, self.is_offer_shown) = (Some(draw_dialog(game, side)), true);
        }
    }

    pub fn act(
        &mut self,
        control: Control,
        game: &GameView,
        connection: &mut Connection,
    ) -> Option<Route> {
        let input = match &mut self.dialog {
            Some(dialog) => {
                let answer = dialog.act(&control)?;
                self.dialog = None;
                answer.or(self.is_offer_shown.then_some(Input::Command(Command::DeclineDraw)))?
            }
            None if control == Control::Cancel => return self.cancel(),
            None => {
                let input = self.interpret(control, game)?;
                self.dialog = confirmation(&input, game);
                self.dialog.is_none().then_some(input)?
            }
        };
        self.obey(input, game, connection)
    }

    /// Gives up one thing at a time, and at last the board.
    fn cancel(&mut self) -> Option<Route> {
        let has_cleared = !std::mem::take(&mut self.typed).is_empty()
            || self.pointer.selected.take().is_some()
            || std::mem::take(&mut self.console.is_trying)
            || self.console.viewing.take().is_some();
        (!has_cleared).then_some(Route::Menu)
    }

    /// Does what concerns only the screen, and returns what concerns the game.
    fn interpret(&mut self, control: Control, game: &GameView) -> Option<Input> {
        let (shown, is_blank) = (self.console.shown(game), self.typed.is_empty());
        match control {
            Control::Type('<' | ',') if is_blank => self.view(game, shown.saturating_sub(1)),
            Control::Type('>' | '.') if is_blank => self.view(game, shown + 1),
            Control::Confirm | Control::Type(' ') if is_blank => {
                return self.press(self.pointer.cursor?, game);
            }
            Control::Confirm => {
                let input = Input::parse(&self.typed.text);
                // A move that is typed while the opponent thinks waits in the prompt.
                let is_move = matches!(input, Input::Command(Command::Move { .. }));
                if !is_move
                    || game.is_over
                    || self.console.can_try(game)
                    || !game.legal_moves.is_empty()
                {
                    self.typed.text.clear();
                }
                return Some(input);
            }
            Control::Step(right, 0) if game.is_over || game.actor.is_none() => {
                self.view(game, shown.saturating_add_signed(right.into()))
            }
            Control::Step(_, down) if game.is_over || self.console.viewing.is_some() => {
                self.recap_top.update(|top| top.saturating_add_signed(down.into()))
            }
            Control::Step(right, down) => self.pointer.step(right, down, self.console.near),
            Control::Tab(steps) => {
                let node = self.console.node(game);
                self.view(game, if steps > 0 { node.next_mistake } else { node.previous_mistake }?)
            }
            Control::Scroll(steps) => self.view(game, shown.saturating_add_signed(steps as isize)),
            Control::View(ply) => self.view(game, ply),
            Control::Press(square) => {
                self.pointer.cursor = None;
                return self.press(square, game);
            }
            Control::Release(square) if self.pointer.is_drop(square) => {
                return self.press(square, game);
            }
            Control::Input(Input::Save(None)) => {
                self.typed.text = format!("save {}", default_file(&game.id));
                self.reply = Ok("Change the name if you like, then press Enter.".into());
            }
            // Once the game is over, the hint's key offers a second try instead.
            Control::Input(Input::Command(Command::Hint)) if game.is_over => {
                return Some(Input::Retry);
            }
            Control::Input(input) => return Some(input),
            control => self.typed.edit(&control),
        }
        None
    }

    fn view(&mut self, game: &GameView, ply: usize) {
        self.console.view(game, ply);
        self.recap_top.set(0);
        self.pointer.selected = None;
        self.reply = Ok(String::new());
    }

    /// Those that can be made or tried on the board.
    pub fn legal_moves(&self, game: &GameView) -> Vec<LegalMove> {
        match self.console.can_try(game) {
            true => self.console.picture(game).legal_moves(),
            false => game.legal_moves.clone(),
        }
    }

    /// Picks a piece up or puts it down.
    fn press(&mut self, square: Square, game: &GameView) -> Option<Input> {
        let moves = self.legal_moves(game);
        if !self.console.can_try(game) && self.console.viewing.take().is_some() {
            return None;
        } else if moves.is_empty() {
            self.reply = Err(match game.actor {
                _ if game.is_over => advise(&Refusal::GameOver),
                Some(_) => "Wait a moment.".into(),
                None => Refusal::Watching.to_string(),
            });
            return None;
        }
        match self.pointer.press(square, self.console.picture(game), &moves) {
            Ok(Some(text)) => return Some(Input::of_move(&text)),
            picked => self.reply = picked.map(|_| String::new()),
        }
        None
    }

    fn obey(
        &mut self,
        input: Input,
        game: &GameView,
        connection: &mut Connection,
    ) -> Option<Route> {
        let meanwhile = match input {
            Input::Command(Command::Hint) => "Looking for a good move...",
            Input::Review => "Reviewing the game...",
            _ => "",
        };
        self.reply = match (self.console.obey(input.clone(), game, connection), input) {
            (
                Response::Refused(Refusal::Unreadable(MoveError::MissingPromotion(_))),
                Input::Command(Command::Move { text }),
            ) => {
                self.dialog = Some(Dialog::promotion(&text, Input::of_move));
                Ok(String::new())
            }
            (Response::Done, _) => Ok(meanwhile.into()),
            (Response::ShowBoard | Response::ShowRecap, _) => Ok(String::new()),
            (Response::Text(text), _) => Ok(text),
            (Response::Problem(problem), _) => Err(problem),
            (Response::Refused(refusal), _) => Err(advise(&refusal)),
            (Response::Help, _) => return Some(Route::Instructions),
            (Response::Quit, _) => return Some(Route::Quit),
        };
        self.pointer.selected = self.pointer.selected.filter(|_| self.console.viewing.is_none());
        None
    }
}

/// What to ask first, where an input is grave.
fn confirmation(input: &Input, game: &GameView) -> Option<Dialog<Input>> {
    let (actor, players) = (game.actor.filter(|_| !game.is_over)?, &game.players);
    let question = match *input {
        Input::Resign(None) if players.white.is_person && players.black.is_person => {
            let resigns = |key: char, side: Color| {
                (key, players[side].name.clone(), Some(Input::Resign(Some(side))))
            };
            let nobody = ('n', "Nobody, play on".into(), None);
            let answers = vec![nobody, resigns('w', Color::White), resigns('b', Color::Black)];
            return Some(Dialog::new("Who resigns?".into(), answers));
        }
        Input::Resign(side) if game.would_abort[side.unwrap_or(actor)] => "Abort the game?",
        Input::Resign(_) => "Resign?",
        Input::New if game.has_begun => "Start again? This game stays in your list.",
        _ => return None,
    };
    Some(Dialog::confirming(question.into(), "No, play on", input.clone()))
}

fn draw_dialog(game: &GameView, side: Color) -> Dialog<Input> {
    let [offerer, other] = [side, !side].map(|side| &game.players[side].name);
    let question = format!("{offerer} offers a draw. Does {other} accept?");
    Dialog::confirming(question, "No, play on", Input::Command(Command::Draw))
}
