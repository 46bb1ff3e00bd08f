//! What a key or a click means.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::{app::Command, chess::board::Square, ui::terminal::input::Input};

/// The steps of Home and End.
pub(super) const FAR: i32 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Control {
    /// To the right and down.
    Step(i8, i8),
    Confirm,
    Cancel,
    Type(char),
    Paste(String),
    Erase,
    Tab(i8),
    /// On through a text or the game's history, or back.
    Scroll(i32),
    /// An item of a list.
    Choose(usize),
    /// A setting, and which way to change it.
    Adjust(usize, i8),
    Press(Square),
    Release(Square),
    /// Look at the position after this many half-moves.
    View(usize),
    Input(Input),
    NextTheme,
}

/// The buttons below the board; each with its key and its label.
pub(super) const BUTTONS: [(&str, &str, Control); 10] = [
    ("F1", "Help", Control::Input(Input::Help)),
    ("F2", "Hint", Control::Input(Input::Command(Command::Hint))),
    ("F3", "Undo", Control::Input(Input::Command(Command::Undo))),
    ("F4", "Redo", Control::Input(Input::Command(Command::Redo))),
    ("F5", "Flip", Control::Input(Input::Flip)),
    ("F6", "Theme", Control::NextTheme),
    ("F7", "Draw", Control::Input(Input::Command(Command::Draw))),
    ("F8", "Resign", Control::Input(Input::Resign(None))),
    ("F9", "Save", Control::Input(Input::Save(None))),
    ("F10", "New", Control::Input(Input::New)),
];

impl Control {
    pub fn of_key(key: KeyEvent) -> Option<Self> {
        // With Alt as well it is AltGr, which types a character.
        if key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT)
        {
            return match key.code {
                KeyCode::Char('c' | 'd' | 'q') => Some(Self::Input(Input::Quit)),
                KeyCode::Char('z') => Some(Self::Input(Input::Command(Command::Undo))),
                KeyCode::Char('y') => Some(Self::Input(Input::Command(Command::Redo))),
                KeyCode::Char('h') => Some(Self::Erase),
                KeyCode::Char('j') => Some(Self::Confirm),
                _ => None,
            };
        }
        Some(match key.code {
            KeyCode::Left => Self::Step(-1, 0),
            KeyCode::Right => Self::Step(1, 0),
            KeyCode::Up => Self::Step(0, -1),
            KeyCode::Down => Self::Step(0, 1),
            KeyCode::Enter => Self::Confirm,
            KeyCode::Esc => Self::Cancel,
            KeyCode::Backspace | KeyCode::Delete => Self::Erase,
            KeyCode::Tab => Self::Tab(1),
            KeyCode::BackTab => Self::Tab(-1),
            KeyCode::PageUp => Self::Scroll(-1),
            KeyCode::PageDown => Self::Scroll(1),
            KeyCode::Home => Self::Scroll(-FAR),
            KeyCode::End => Self::Scroll(FAR),
            KeyCode::Char(c) => Self::Type(c),
            KeyCode::F(number) => BUTTONS.get(usize::from(number).checked_sub(1)?)?.2.clone(),
            _ => return None,
        })
    }
}

/// The place that is this many steps on in a list that wraps round.
pub(super) fn cycled(place: usize, steps: i8, length: usize) -> usize {
    (place + length).saturating_add_signed(steps.into()) % length
}
