//! The first page.

use ratatui::{layout::Rect, text::Line};

use super::{
    action::{Action, cycled},
    canvas::{Canvas, middle, row},
    new_game::Mode,
};
use crate::ui::terminal::input::Input;

#[derive(Clone, Copy)]
pub(super) enum Entry {
    Resume,
    Play(Mode),
    Practice,
    Record,
    Instructions,
    Quit,
}

pub(super) struct Menu {
    entries: Vec<(Entry, String)>,
    chosen: usize,
    standing: String,
}

impl Menu {
    /// `resumable` describes an unfinished game.
    pub fn new(resumable: Option<String>, standing: String) -> Self {
        let always = [
            (Entry::Play(Mode::Against), "Play a celebrity"),
            (Entry::Play(Mode::TwoPeople), "Two people"),
            (Entry::Play(Mode::Watch), "Watch two celebrities"),
            (Entry::Practice, "Practise your mistakes"),
            (Entry::Record, "Your record"),
            (Entry::Instructions, "Instructions"),
            (Entry::Quit, "Quit"),
        ];
        let resume = resumable.map(|game| (Entry::Resume, format!("Resume {game}")));
        Self {
            entries: resume
                .into_iter()
                .chain(always.map(|(entry, label)| (entry, label.into())))
                .collect(),
            chosen: 0,
            standing,
        }
    }

    pub fn act(&mut self, action: &Action) -> Option<Entry> {
        match *action {
            Action::Step(_, steps) | Action::Tab(steps) => {
                self.chosen = cycled(self.chosen, steps, self.entries.len())
            }
            Action::Confirm | Action::Type(' ') => return Some(self.entries[self.chosen].0),
            Action::Choose(place) => return self.entries.get(place).map(|&(entry, _)| entry),
            Action::Cancel => {
                return Some(self.entries[0].0).filter(|entry| matches!(entry, Entry::Resume));
            }
            Action::Input(Input::Help) => return Some(Entry::Instructions),
            Action::Type('q') => return Some(Entry::Quit),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, notices: &[String]) {
        let (area, look) = (middle(area, 76, 20), canvas.look);
        canvas.write(
            row(area, 0),
            Line::styled(
                look.either("♞  U N D E R S T U D Y  ♞", "U N D E R S T U D Y"),
                look.accent(),
            )
            .centered(),
        );
        canvas.write(
            row(area, 1),
            Line::styled("Chess against the famous, at your own level", look.quiet()).centered(),
        );
        let width = self.entries.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0)
            as u16
            + 4;
        for (place, (_, label)) in self.entries.iter().enumerate() {
            canvas.entry(
                middle(row(area, 3 + place), width, 1),
                label,
                place == self.chosen,
                Action::Choose(place),
            );
        }
        let below = 4 + self.entries.len();
        canvas.write(row(area, below), Line::raw(&self.standing).centered());
        canvas.write(
            row(area, below + 1),
            Line::styled("Use the arrow keys and Enter, or the mouse.", look.quiet()).centered(),
        );
        let rest = Rect { y: area.y + below as u16 + 3, ..area }.intersection(area);
        canvas.paragraph(rest, &notices.join(" "), look.warning());
    }
}
