//! Exercises on the screen: a second try at a game's mistakes, or practice.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    app::Route,
    board::{self, BoardView},
    canvas::Canvas,
    control::Control,
    dialog::Dialog,
    layout::Areas,
    pointer::Pointer,
    text_field::TextField,
};
use crate::{
    app::{Command, DrillCommand, Place, Refusal, view::DrillView},
    chess::{board::Square, game::MoveError},
    ui::terminal::{
        Connection,
        console::advise,
        drill_input::{DrillInput, send},
        input::Input,
    },
};

const HINT: Control = Control::Input(Input::Command(Command::Hint));

#[derive(Default)]
pub(super) struct DrillScreen {
    pointer: Pointer,
    typed: TextField,
    dialog: Option<Dialog<DrillCommand>>,
    /// In place of the drill's own feedback: an answer, or a problem.
    reply: Option<Result<String, String>>,
}

impl DrillScreen {
    pub fn act(
        &mut self,
        control: Control,
        drill: &DrillView,
        connection: &mut Connection,
    ) -> Option<Route> {
        match self.interpret(control, drill)? {
            DrillInput::Command(command) => self.obey(command, drill, connection),
            DrillInput::Fen => self.reply = Some(Ok(drill.picture.fen.clone())),
            DrillInput::Board | DrillInput::Help => self.reply = Some(Ok(DrillInput::HELP.into())),
            DrillInput::Quit => {
                let is_retry = matches!(drill.back, Place::Game { .. });
                return Some(if is_retry { Route::Place(drill.back.clone()) } else { Route::Menu });
            }
        }
        None
    }

    /// Does what concerns only the screen, and returns what concerns the drill.
    fn interpret(&mut self, control: Control, drill: &DrillView) -> Option<DrillInput> {
        if let Some(dialog) = &mut self.dialog {
            let answer = dialog.act(&control)?;
            self.dialog = None;
            return answer.map(DrillInput::Command);
        }
        let (is_blank, next) = (self.typed.is_empty(), DrillInput::Command(DrillCommand::Next));
        match control {
            Control::Confirm | Control::Tab(_) if is_blank && drill.is_finished => {
                return Some(DrillInput::Quit);
            }
            Control::Confirm | Control::Type(' ') if is_blank && drill.legal_moves.is_empty() => {
                return Some(next);
            }
            Control::Confirm | Control::Type(' ') if is_blank => {
                return self.press(self.pointer.cursor?, drill);
            }
            Control::Confirm => {
                return Some(DrillInput::parse(&std::mem::take(&mut self.typed).text));
            }
            Control::Cancel if !is_blank => self.typed.text.clear(),
            Control::Cancel => {
                return self.pointer.selected.take().is_none().then_some(DrillInput::Quit);
            }
            Control::Step(right, down) => self.pointer.step(right, down, drill.near),
            Control::Press(square) => {
                self.pointer.cursor = None;
                return self.press(square, drill);
            }
            Control::Release(square) if self.pointer.is_drop(square) => {
                return self.press(square, drill);
            }
            Control::Tab(_) => return Some(next),
            Control::Input(Input::Help) => return Some(DrillInput::Help),
            control if control == HINT => return Some(DrillInput::Command(DrillCommand::Hint)),
            control => self.typed.edit(&control),
        }
        None
    }

    fn press(&mut self, square: Square, drill: &DrillView) -> Option<DrillInput> {
        if drill.legal_moves.is_empty() {
            return None;
        }
        let pressed = self.pointer.press(square, &drill.picture, &drill.legal_moves);
        self.reply = pressed.clone().err().map(Err);
        Some(DrillInput::Command(DrillCommand::Move { text: pressed.ok()?? }))
    }

    fn obey(&mut self, command: DrillCommand, drill: &DrillView, connection: &mut Connection) {
        (self.pointer.selected, self.reply) = (None, None);
        match (send(connection, drill, command.clone()), command) {
            (
                Err(Refusal::Unreadable(MoveError::MissingPromotion(_))),
                DrillCommand::Move { text },
            ) => {
                let answer = |text: &str| DrillCommand::Move { text: text.into() };
                self.dialog = Some(Dialog::promotion(&text, answer));
            }
            (Err(refusal), _) => self.reply = Some(Err(advise(&refusal))),
            (Ok(()), _) => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, drill: &DrillView) {
        let (areas, look, is_open) = (Areas::of(area), canvas.look, !drill.legal_moves.is_empty());
        let view = BoardView {
            picture: &drill.picture,
            legal_moves: &drill.legal_moves,
            near: drill.near,
            pointer: self.pointer,
            hint: drill.arrow.as_ref(),
            slide: None,
        };
        board::draw(canvas, areas.board, areas.square, &view);
        let mut rest = canvas.frame(areas.beside, &drill.heading);
        let feedback = match &self.reply {
            Some(Ok(text)) => (text, look.accent()),
            Some(Err(problem)) => (problem, look.warning()),
            None => (&drill.feedback, if drill.is_wrong { look.warning() } else { look.accent() }),
        };
        let task = (&drill.task, if is_open { Style::new() } else { look.quiet() });
        let paragraphs = match drill.is_finished {
            true => vec![(&drill.summary, look.accent())],
            // Where both do not fit, what is new comes first.
            false if rest.height < 12 => vec![feedback, task],
            false => vec![task, feedback, (&drill.source, look.quiet())],
        };
        for (text, style) in paragraphs.into_iter().filter(|(text, _)| !text.is_empty()) {
            let used = canvas.paragraph(rest, text, style) as u16 + 1;
            rest = Rect { y: rest.y + used, ..rest }.intersection(rest);
        }
        let (status, next) = match (drill.is_finished, is_open) {
            (true, _) => ("That was the last. Enter goes back.".into(), "Back"),
            _ if !drill.has_exercise => (String::new(), "Next"),
            (_, true) => (format!("{} to move.", drill.picture.turn), "Solution"),
            (_, false) => ("Enter goes on.".into(), "Next"),
        };
        canvas.write(areas.status, Span::styled(status, look.accent()));
        self.typed.draw(canvas, areas.prompt);
        let buttons = [
            ("F2", "Hint", HINT),
            ("Tab", next, Control::Tab(1)),
            ("Esc", "Leave", Control::Cancel),
        ];
        canvas.buttons(areas.buttons, buttons.into_iter().skip(usize::from(!is_open)));
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas, areas.board);
        }
    }
}
