//! Exercises on the screen: a second try at a game's mistakes, or practice.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    action::Action,
    board::{self, BoardView},
    canvas::Canvas,
    dialog::Dialog,
    game_screen::MAX_TYPED,
    pointer::Pointer,
    view::{Areas, draw_prompt},
};
use crate::{
    app::play::Command,
    chess::{
        board::Square,
        game::{MoveError, parse_move},
        text::is_unprintable,
    },
    coach::{Drill, Feedback},
    ui::terminal::{drill_input::DrillInput, input::Input},
};

pub(super) struct DrillScreen {
    pub drill: Drill,
    /// Whether it was opened from a game's review. Otherwise it is practice, and is kept.
    pub is_retry: bool,
    /// What comes back on a later day.
    pub outlook: Option<String>,
    pub feedback: Feedback,
    pointer: Pointer,
    typed: String,
    dialog: Option<Dialog>,
}

impl DrillScreen {
    pub fn new(drill: Drill, is_retry: bool) -> Self {
        let (feedback, pointer) = Default::default();
        Self {
            drill,
            is_retry,
            outlook: None,
            feedback,
            pointer,
            typed: String::new(),
            dialog: None,
        }
    }

    /// Returns whether the page stays open.
    pub fn act(&mut self, action: Action) -> bool {
        if let Some(dialog) = &mut self.dialog {
            if let Some(answer) = dialog.act(&action) {
                self.dialog = None;
                if let Some(Input::Move(text)) = answer {
                    self.obey(DrillInput::Move(text));
                }
            }
            return true;
        }
        let is_blank = self.typed.is_empty();
        match action {
            Action::Confirm | Action::Tab(_) if is_blank && self.drill.is_finished() => {
                return false;
            }
            Action::Confirm | Action::Type(' ') if is_blank && !self.drill.is_open() => {
                self.obey(DrillInput::Next)
            }
            Action::Confirm | Action::Type(' ') if is_blank => {
                self.pointer.cursor.into_iter().for_each(|square| self.press(square))
            }
            Action::Confirm => match DrillInput::parse(&std::mem::take(&mut self.typed)) {
                DrillInput::Quit => return false,
                input => self.obey(input),
            },
            Action::Type(c) if !is_unprintable(c) && self.typed.len() < MAX_TYPED => {
                self.typed.push(c)
            }
            Action::Erase => _ = self.typed.pop(),
            Action::Cancel if !is_blank => self.typed.clear(),
            Action::Cancel => return self.pointer.selected.take().is_some(),
            Action::Step(right, down) => {
                self.pointer.step(right, down, self.drill.exercise().position().turn())
            }
            Action::Press(square) => {
                self.pointer.cursor = None;
                self.press(square);
            }
            Action::Release(square) if self.pointer.is_drop(square) => self.press(square),
            Action::Tab(_) => self.obey(DrillInput::Next),
            Action::Input(Input::Command(Command::Hint)) => self.obey(DrillInput::Hint),
            Action::Input(Input::Help) => self.obey(DrillInput::Help),
            _ => {}
        }
        true
    }

    fn press(&mut self, square: Square) {
        if !self.drill.is_open() {
            return;
        }
        match self.pointer.press(square, self.drill.position()) {
            Ok(text) => text.into_iter().for_each(|text| self.obey(DrillInput::Move(text))),
            Err(text) => self.feedback = Feedback { text, is_wrong: true, arrow: None },
        }
    }

    fn obey(&mut self, input: DrillInput) {
        self.pointer.selected = None;
        if let DrillInput::Move(text) = &input
            && matches!(
                parse_move(self.drill.position(), text),
                Err(MoveError::MissingPromotion(_))
            )
        {
            self.dialog = Some(Dialog::promotion(text));
        } else {
            self.feedback = input.apply(&mut self.drill);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (areas, drill, look) = (Areas::of(area), &self.drill, canvas.look);
        let exercise = drill.exercise();
        let view = BoardView {
            position: drill.position(),
            last_move: drill.game().moves().last().copied(),
            near: exercise.position().turn(),
            chess960: exercise.chess960,
            pointer: self.pointer,
            hint: self.feedback.arrow,
            slide: None,
        };
        board::draw(canvas, areas.board, areas.square, &view);
        let title = if self.is_retry { "Retry" } else { "Practice" };
        let mut rest = canvas.frame(areas.beside, &format!("{title}: {}", drill.progress()));
        let tone = if self.feedback.is_wrong { look.warning() } else { look.accent() };
        let paragraphs = if drill.is_finished() {
            vec![
                (drill.score_text(), tone),
                (self.outlook.clone().unwrap_or_default(), Style::new()),
            ]
        } else {
            let task = if drill.is_open() { Style::new() } else { look.quiet() };
            vec![
                (exercise.task(), task),
                (self.feedback.text.clone(), tone),
                (exercise.source.clone(), look.quiet()),
            ]
        };
        for (text, style) in paragraphs.iter().filter(|(text, _)| !text.is_empty()) {
            let used = canvas.paragraph(rest, text, *style) as u16 + 1;
            rest = Rect { y: rest.y + used, ..rest }.intersection(rest);
        }
        let (status, next) = match (drill.is_finished(), drill.is_open()) {
            (true, _) => ("That was the last. Enter goes back.".into(), "Back"),
            (_, true) => (format!("{} to move.", drill.position().turn()), "Solution"),
            (_, false) => ("Enter goes on.".into(), "Next"),
        };
        canvas.write(areas.status, Span::styled(status, look.accent()));
        draw_prompt(canvas, areas.prompt, &self.typed);
        let hint = ("F2", "Hint", Action::Input(Input::Command(Command::Hint)));
        let buttons = [hint, ("Tab", next, Action::Tab(1)), ("Esc", "Leave", Action::Cancel)];
        let shown = buttons.into_iter().skip(usize::from(!drill.is_open()));
        canvas
            .buttons(areas.buttons, shown.map(|(key, label, action)| (key.into(), label, action)));
        if let Some(dialog) = &self.dialog {
            canvas.caret = None;
            dialog.draw(canvas, areas.board);
        }
    }
}
