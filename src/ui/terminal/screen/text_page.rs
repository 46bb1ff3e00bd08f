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
use crate::{
    app::play::{PlayerRecord, Tally},
    chess::{board::Role, game::gait, text::excerpt},
    engine::persona::{LEVEL_WORDS, Strength},
    ui::terminal::input::Input,
};

/// The lines that one step of scrolling moves.
const STRIDE: isize = 5;

pub(super) struct TextPage {
    title: &'static str,
    /// A heading starts with `# `.
    lines: Vec<String>,
    top: usize,
}

impl TextPage {
    fn new(title: &'static str, lines: Vec<String>) -> Self {
        Self { title, lines, top: 0 }
    }

    /// The scores, then the games from the latest back.
    pub fn record(record: &PlayerRecord) -> Self {
        let mut lines = vec![record.standing(), String::new()];
        if record.games.is_empty() {
            lines.push(
                "Each game that you finish against a personality will be listed here.".into(),
            );
            return Self::new("Your record", lines);
        }
        lines.push(format!("# {:24}  Won  Drawn  Lost", "Opponent"));
        for (name, Tally { won, drawn, lost }) in record.scores() {
            lines.push(format!("{:24} {won:4} {drawn:6} {lost:5}", excerpt(name)));
        }
        lines.extend([String::new(), "# Games".into()]);
        for game in record.games.iter().rev() {
            let strength = game.opponent_rating.map_or(Strength::Full, Strength::Rated);
            let (date, color, opponent) =
                (excerpt(&game.date), excerpt(&game.color), excerpt(&game.opponent));
            lines.push(format!(
                "{date}  {:?} as {color} against {opponent}, {strength}{}",
                game.result,
                if game.rated { "" } else { " (unrated)" }
            ));
        }
        Self::new("Your record", lines)
    }

    pub fn instructions() -> Self {
        let pieces = Role::ALL
            .map(|role| format!("A {} ({}) moves {}.", role.name(), role.letter(), gait(role)));
        let levels: Vec<String> = (LEVEL_WORDS.iter().zip(1..))
            .map(|(meaning, level)| format!("{level:2}  {:15}{meaning}", Strength::of_level(level)))
            .collect();
        let text = include_str!("instructions.txt")
            .replace("{commands}", &Input::help())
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
