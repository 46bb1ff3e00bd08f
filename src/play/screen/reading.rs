//! A page of text that scrolls: the instructions, or the record.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Span,
};

use super::{
    action::Action,
    canvas::{Canvas, middle, wrapped},
};
use crate::{board::Role, game::gait, persona::Strength, play::order::Order};

const LEVELS: [&str; 10] = [
    "has just learned the moves",
    "a beginner who leaves pieces to be taken",
    "a casual player",
    "knows some openings and simple tactics",
    "a keen amateur",
    "a club player",
    "a strong club player",
    "an expert",
    "a master",
    "far beyond any person",
];
/// The lines that one step of scrolling moves.
const STRIDE: isize = 5;

pub(super) struct Reading {
    title: &'static str,
    /// A heading starts with `# `.
    lines: Vec<String>,
    top: usize,
}

impl Reading {
    pub fn new(title: &'static str, lines: Vec<String>) -> Self {
        Self { title, lines, top: 0 }
    }

    pub fn instructions() -> Self {
        let commands = Order::HELP.map(|(command, meaning)| format!("{command:15}{meaning}"));
        let pieces = Role::ALL
            .map(|role| format!("A {} ({}) moves {}.", role.name(), role.letter(), gait(role)));
        let levels: Vec<String> = (LEVELS.iter().zip(1..))
            .map(|(meaning, level)| format!("{level:2}  {:15}{meaning}", Strength::of_level(level)))
            .collect();
        let text = include_str!("instructions.txt")
            .replace("{commands}", &commands.join("\n"))
            .replace("{pieces}", &pieces.join("\n"))
            .replace("{levels}", &levels.join("\n"));
        Self::new("Instructions", text.lines().map(String::from).collect())
    }

    /// Returns whether the page stays open.
    pub fn act(&mut self, action: &Action) -> bool {
        let lines = match *action {
            Action::Step(_, down) => down.into(),
            Action::Scroll(steps) => STRIDE * steps as isize,
            Action::Type(' ') => STRIDE,
            Action::Cancel | Action::Confirm | Action::Type('q') => return false,
            _ => 0,
        };
        self.top = self.top.saturating_add_signed(lines);
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(middle(area, 90, area.height), self.title);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).spacing(1).areas(inside);
        let mut lines = Vec::new();
        for line in &self.lines {
            let (text, style) = line
                .strip_prefix("# ")
                .map_or((&**line, Style::new()), |heading| (heading, canvas.look.accent()));
            lines.extend(
                wrapped(text, body.width).into_iter().map(|part| Span::styled(part, style)),
            );
        }
        let last_top = lines.len().saturating_sub(body.height.into());
        self.top = self.top.min(last_top);
        lines
            .into_iter()
            .skip(self.top)
            .zip(body.rows())
            .for_each(|(line, row)| canvas.write(row, line));
        let more = (self.top < last_top).then(|| ("Down".into(), "More", Action::Scroll(1)));
        let earlier = (self.top > 0).then(|| ("Up".into(), "Earlier", Action::Scroll(-1)));
        canvas.buttons(
            keys,
            [("Esc".into(), "Back", Action::Cancel)].into_iter().chain(more).chain(earlier),
        );
    }
}
