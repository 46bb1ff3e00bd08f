//! Choosing an opponent, a level, a colour and a clock.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Span,
};

use super::{
    action::{Action, cycled},
    canvas::{Canvas, middle, row},
};
use crate::{
    app::play::{Config, LiveGame, PlayerRecord, Seat, Tally, TimeControl},
    chess::{board::Color, game::Game, pgn::Record},
    engine::{
        controller::Settings,
        persona::{Personality, Skill, Strength},
    },
    host::personalities::{Listed, cast},
};

const CLOCKS: [Option<TimeControl>; 5] = [
    None,
    Some(TimeControl::new(3, 2)),
    Some(TimeControl::new(5, 3)),
    Some(TimeControl::new(10, 0)),
    Some(TimeControl::new(15, 10)),
];
const SIDES: [&str; 3] = ["White", "Black", "Either"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Against,
    TwoPeople,
    Watch,
}

#[derive(Clone, Copy)]
enum Setting {
    Level,
    Side,
    Clock,
    Resigning,
    Tutor,
}

pub(super) enum Picked {
    Game(Box<LiveGame>),
    Nothing,
}

pub(super) struct NewGame {
    mode: Mode,
    /// Each with the player's score against it.
    cast: Vec<(Listed, Option<Tally>)>,
    /// What is wrong with the user's files that are not in the cast.
    problems: Vec<String>,
    chosen: usize,
    /// The place of each setting's value. Level 0 is the personality's own.
    values: [usize; 5],
    focus: usize,
    /// In a game to watch, once it is chosen.
    white: Option<Seat>,
}

impl NewGame {
    pub fn new(mode: Mode, record: &PlayerRecord) -> Self {
        let (suggested, scores) = (record.suggestion(), record.scores());
        let (mut listed, problems) = cast();
        listed.push(Listed { personality: Personality::default(), file: None });
        let chosen =
            listed.iter().position(|one| one.personality.name() == suggested.name).unwrap_or(0);
        let score = |one: Listed| {
            let tally = scores.get(one.personality.name()).copied();
            (one, tally)
        };
        let cast = listed.into_iter().map(score).collect();
        Self {
            mode,
            cast,
            problems,
            chosen,
            values: [if mode == Mode::Against { suggested.level.into() } else { 0 }, 0, 0, 0, 0],
            focus: 0,
            white: None,
        }
    }

    fn settings(&self) -> &'static [Setting] {
        match self.mode {
            Mode::Against => {
                &[Setting::Level, Setting::Side, Setting::Clock, Setting::Resigning, Setting::Tutor]
            }
            Mode::TwoPeople => &[Setting::Clock],
            Mode::Watch => &[Setting::Level, Setting::Clock],
        }
    }

    pub fn act(&mut self, action: &Action, config: &Config) -> Option<Picked> {
        match *action {
            Action::Step(0, steps) => self.chosen = cycled(self.chosen, steps, self.cast.len()),
            Action::Scroll(steps) => {
                self.chosen =
                    self.chosen.saturating_add_signed(steps as isize).min(self.cast.len() - 1)
            }
            Action::Step(steps, _) => self.adjust(self.focus, steps),
            Action::Adjust(place, steps) => self.adjust(place, steps),
            Action::Tab(steps) => self.focus = cycled(self.focus, steps, self.settings().len()),
            Action::Choose(place) => self.chosen = place.min(self.cast.len() - 1),
            Action::Confirm => return self.confirm(config),
            Action::Cancel => return self.white.take().is_none().then_some(Picked::Nothing),
            _ => {}
        }
        None
    }

    fn adjust(&mut self, place: usize, steps: i8) {
        let Some(&setting) = self.settings().get(place) else { return };
        let value = &mut self.values[setting as usize];
        (*value, self.focus) =
            (cycled(*value, steps, [11, SIDES.len(), CLOCKS.len(), 2, 2][setting as usize]), place);
    }

    fn confirm(&mut self, config: &Config) -> Option<Picked> {
        let [level, side, clock, plays_on, tutor] = self.values;
        let Listed { personality, file } = self.cast[self.chosen].0.clone();
        let skill = if level == 0 { Skill::Auto } else { Skill::Level(level as u8) };
        let settings = Settings {
            personality: personality.into(),
            skill,
            seed: config.seed,
            ..Settings::default()
        };
        let chosen = Seat::engine(settings, file);
        let seats = match (self.mode, self.white.take()) {
            (Mode::TwoPeople, _) => Seat::two_people(),
            (Mode::Watch, Some(white)) => [white, chosen],
            (Mode::Watch, None) => {
                self.white = Some(chosen);
                return None;
            }
            _ if side == 1 || side == 2 && rand::random() => [chosen, Seat::You],
            _ => [Seat::You, chosen],
        };
        let mut live =
            LiveGame::new(Record::of(&Game::default()), seats, CLOCKS[clock], config.clone());
        live.bots_resign = plays_on == 0;
        live.has_tutor = tutor == 1;
        Some(Picked::Game(live.into()))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (title, size) = match (self.mode, &self.white) {
            (Mode::Against, _) => ("Choose your opponent".into(), (100, 30)),
            (Mode::TwoPeople, _) => ("Two people".into(), (56, 7)),
            (Mode::Watch, None) => ("Who plays White?".into(), (100, 30)),
            (Mode::Watch, Some(white)) => {
                (format!("Who plays Black against {}?", white.title()), (100, 30))
            }
        };
        let inside = canvas.frame(middle(area, size.0, size.1), &title);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        let [list, mut side] = Layout::horizontal([Length(14), Fill(1)]).spacing(2).areas(body);
        if self.mode == Mode::TwoPeople {
            side = body;
        }
        let [card, settings, _] =
            Layout::vertical([Fill(1), Length(self.settings().len() as u16), Length(1)])
                .spacing(0)
                .areas(side);
        if self.mode != Mode::TwoPeople {
            let first = (self.chosen + 1).saturating_sub(list.height.into());
            for ((place, (Listed { personality, .. }, _)), row) in
                self.cast.iter().enumerate().skip(first).zip(list.rows())
            {
                canvas.entry(row, personality.name(), place == self.chosen, Action::Choose(place));
            }
            self.draw_card(canvas, Rect { height: card.height.saturating_sub(1), ..card });
        }
        self.settings()
            .iter()
            .zip(settings.rows())
            .enumerate()
            .for_each(|(place, (&setting, row))| self.draw_setting(canvas, row, place, setting));
        let all = [
            (
                "Enter",
                if self.mode == Mode::Watch && self.white.is_none() { "Next" } else { "Start" },
                Action::Confirm,
            ),
            ("Esc", "Back", Action::Cancel),
            ("Left/Right", "Change", Action::Step(1, 0)),
            ("Tab", "Next setting", Action::Tab(1)),
            ("Up/Down", "Who", Action::Step(0, 1)),
        ];
        let count = if self.mode == Mode::TwoPeople { 3 } else { all.len() };
        canvas.buttons(
            keys,
            all.into_iter().take(count).map(|(key, label, action)| (key.into(), label, action)),
        );
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Rect) {
        let ((Listed { personality, .. }, score), look) = (&self.cast[self.chosen], canvas.look);
        let facts = format!("  {}, {}", personality.level_text(), personality.origin_text());
        canvas.write(
            row(area, 0),
            vec![
                Span::styled(personality.name(), look.accent()),
                Span::styled(facts, look.quiet()),
            ],
        );
        let below = Rect { y: area.y + 1, ..area }.intersection(area);
        let used = 1 + canvas.paragraph(below, &personality.description, Style::new());
        let mut notes = Vec::from_iter(self.problems.first().cloned());
        for side in Color::ALL {
            let favourite = personality.favourite_openings(side).into_iter().next();
            notes.extend(favourite.map(|one| format!("As {side}: {}", one.text())));
        }
        notes.extend(score.map(|Tally { won, drawn, lost }| {
            format!("You have won {won}, drawn {drawn} and lost {lost}.")
        }));
        let (heading, mut items) = personality.tendencies();
        items.truncate(usize::from(area.height).saturating_sub(used + notes.len() + 3));
        let mut lines = vec![Span::raw("")];
        if !items.is_empty() {
            lines.push(Span::styled(heading, look.quiet()));
            lines.extend(items.into_iter().chain([String::new()]).map(Span::raw));
        }
        for (line, index) in lines.into_iter().chain(notes.into_iter().map(Span::raw)).zip(used..) {
            canvas.write(row(area, index), line);
        }
    }

    fn draw_setting(&self, canvas: &mut Canvas, area: Rect, place: usize, setting: Setting) {
        let value = self.values[setting as usize];
        let (name, text) = match setting {
            Setting::Level if value == 0 => (
                "Level",
                format!("their own ({})", self.cast[self.chosen].0.personality.strength()),
            ),
            Setting::Level => ("Level", format!("{value} ({})", Strength::of_level(value as u8))),
            Setting::Resigning => {
                ("When lost", ["it may resign", "it plays to the mate"][value].into())
            }
            Setting::Tutor => ("Tutor", ["off", "on (unrated)"][value].into()),
            Setting::Side => ("You play", SIDES[value].into()),
            Setting::Clock => (
                "Clock",
                CLOCKS[value].map_or("none".into(), |clock| format!("{clock} (minutes+seconds)")),
            ),
        };
        let style =
            if place == self.focus { canvas.look.accent().reversed() } else { Style::new() };
        let [label, less, more] = Layout::horizontal([Length(10), Length(3), Fill(1)]).areas(area);
        canvas.link(label, name, Action::Adjust(place, 0));
        canvas.link(less, Span::styled(" < ", style), Action::Adjust(place, -1));
        canvas.link(more, Span::styled(format!("{text:^25} > "), style), Action::Adjust(place, 1));
    }
}
