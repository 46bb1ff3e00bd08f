//! A page of text that scrolls: the instructions, the record or a notice.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Span,
};

use super::{
    canvas::{Canvas, middle, wrapped},
    control::Control,
};
use crate::{
    app::{
        primer,
        view::{JobState, JobView, ProgressView, Tally},
    },
    chess::text::{excerpt, printable},
    ui::terminal::input::Input,
};

/// The lines that one step of scrolling moves.
const STRIDE: isize = 5;

pub(super) struct TextPage {
    title: String,
    /// A heading starts with `# `.
    lines: Vec<String>,
    top: usize,
}

impl TextPage {
    fn new(title: &str, lines: Vec<String>) -> Self {
        Self { title: title.into(), lines, top: 0 }
    }

    pub fn record(progress: &ProgressView) -> Self {
        let mut lines = vec![progress.standing.clone(), progress.practice.clone(), String::new()];
        if progress.scores.is_empty() {
            lines.push("Your score against each personality will be listed here.".into());
        } else {
            lines.push(format!("# {:24}  Won  Drawn  Lost", "Opponent"));
        }
        for (name, Tally { won, drawn, lost }) in &progress.scores {
            lines.push(format!("{:24} {won:4} {drawn:6} {lost:5}", excerpt(name)));
        }
        lines.extend([String::new(), "# Achievements".into()]);
        for one in &progress.achievements {
            let tick = if one.is_earned { 'x' } else { ' ' };
            lines.push(format!("[{tick}] {}: {}", one.title, one.task));
        }
        Self::new("Your record", lines)
    }

    pub fn instructions() -> Self {
        let text = include_str!("instructions.txt").replace("{commands}", &Input::help());
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        for (heading, paragraphs) in primer() {
            lines.extend([String::new(), format!("# {heading}")]);
            lines.extend(paragraphs);
        }
        Self::new("Instructions", lines)
    }

    /// `None` if there are none.
    pub fn notices(notices: Vec<String>) -> Option<Self> {
        let lines: Vec<String> = notices.iter().map(|notice| printable(notice)).collect();
        (!lines.is_empty()).then(|| Self::new("Please note", lines))
    }

    pub fn job(job: &JobView) -> Self {
        let progress = match &job.state {
            JobState::Running { stage, total: 0, .. } => stage.clone(),
            JobState::Running { stage, done, total } => format!("{stage} {done}/{total}"),
            _ => String::new(),
        };
        Self::new(&job.title, vec![progress, "It goes on if you go back.".into()])
    }

    /// Returns whether the page stays open.
    pub fn act(&mut self, control: &Control) -> bool {
        let lines = match *control {
            Control::Step(_, down) => down.into(),
            Control::Scroll(steps) => STRIDE * steps as isize,
            Control::Type(' ') => STRIDE,
            Control::Cancel | Control::Confirm | Control::Type('q') => return false,
            _ => 0,
        };
        self.top = self.top.saturating_add_signed(lines);
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let width = area.width.min(90);
        let mut lines = Vec::new();
        for line in &self.lines {
            let (text, style) = line
                .strip_prefix("# ")
                .map_or((&**line, Style::new()), |heading| (heading, canvas.look.accent()));
            lines
                .extend(wrapped(text, width - 4).into_iter().map(|part| Span::styled(part, style)));
        }
        let height = u16::try_from(lines.len() + 4).unwrap_or(u16::MAX);
        let inside = canvas.frame(middle(area, width, height), &self.title);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).spacing(1).areas(inside);
        let last_top = lines.len().saturating_sub(body.height.into());
        self.top = self.top.min(last_top);
        lines
            .into_iter()
            .skip(self.top)
            .zip(body.rows())
            .for_each(|(line, row)| canvas.write(row, line));
        let more = (self.top < last_top).then_some(("Down", "More", Control::Scroll(1)));
        let earlier = (self.top > 0).then_some(("Up", "Earlier", Control::Scroll(-1)));
        canvas.buttons(
            keys,
            [("Esc", "Back", Control::Cancel)].into_iter().chain(more).chain(earlier),
        );
    }
}
