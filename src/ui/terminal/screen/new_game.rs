//! Choosing an opponent, a level, a colour and a clock.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Span,
};
use unicode_width::UnicodeWidthStr;

use super::{
    app::Route,
    canvas::{Canvas, middle, row},
    control::{Control, cycled},
    dialog::Dialog,
    text_field::TextField,
};
use crate::{
    app::{
        Action, Seat, Setup, Sides,
        view::{CardView, CastView, Page, StrengthView, Tally},
    },
    chess::board::{Color, Handicap},
    ui::terminal::Connection,
};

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
    Handicap,
    Name(Color),
}

pub(super) struct NewGame {
    mode: Mode,
    /// A place among the cards, of which the neutral one is the last.
    chosen: usize,
    /// A place among the settings.
    focus: usize,
    /// 0 is the one on its card.
    level: usize,
    /// 0 is none.
    handicap: usize,
    /// How well a newcomer plays, as a rating.
    question: Option<Dialog<u32>>,
    /// A place in [`SIDES`].
    side: usize,
    /// 0 is none.
    clock: usize,
    resigns: bool,
    has_tutor: bool,
    names: Sides<TextField>,
    /// In a game to watch, once it is chosen, with its name.
    white: Option<(Seat, String)>,
    problem: String,
}

fn suggested(cast: &CastView) -> usize {
    cast.cards.iter().position(|card| card.is_suggested).unwrap_or(0)
}

impl NewGame {
    pub fn new(mode: Mode, cast: &CastView) -> Self {
        let answers = ('1'..)
            .zip(&cast.home.answers)
            .map(|(key, (words, rating))| (key, words.clone(), Some(*rating)));
        let is_new = mode == Mode::Against && !cast.home.answers.is_empty();
        Self {
            mode,
            chosen: suggested(cast),
            focus: 0,
            level: 0,
            handicap: 0,
            question: is_new
                .then(|| Dialog::new("How well do you play?".into(), answers.collect())),
            side: 0,
            clock: 0,
            resigns: true,
            has_tutor: false,
            names: Sides::default(),
            white: None,
            problem: String::new(),
        }
    }

    fn settings(&self) -> &'static [Setting] {
        match self.mode {
            Mode::Against => &[
                Setting::Level,
                Setting::Side,
                Setting::Clock,
                Setting::Resigning,
                Setting::Tutor,
                Setting::Handicap,
            ],
            Mode::TwoPeople => {
                &[Setting::Name(Color::White), Setting::Name(Color::Black), Setting::Clock]
            }
            Mode::Watch => &[Setting::Level, Setting::Clock],
        }
    }

    fn card<'a>(&self, cast: &'a CastView) -> &'a CardView {
        cast.cards.get(self.chosen).unwrap_or(&cast.neutral)
    }

    fn strength<'a>(&self, cast: &'a CastView) -> &'a StrengthView {
        let card = self.card(cast);
        let usual = if self.mode == Mode::Against { &card.strength } else { &card.own_strength };
        self.level.checked_sub(1).map_or(usual, |place| &cast.levels[place])
    }

    fn handicap(&self) -> Option<Handicap> {
        Handicap::ALL.get(self.handicap.checked_sub(1)?).copied()
    }

    fn answer(&mut self, control: &Control, connection: &mut Connection) {
        let Some(answer) = self.question.as_mut().and_then(|question| question.act(control)) else {
            return;
        };
        self.question = None;
        if let Some(Err(refusal)) =
            answer.map(|rating| connection.act(Action::DeclareLevel { rating }))
        {
            self.problem = refusal.to_string();
        }
        if let Page::Cast(cast) = &connection.view().page {
            self.chosen = suggested(cast);
        }
    }

    fn clock<'a>(&self, cast: &'a CastView) -> Option<&'a String> {
        cast.clocks.get(self.clock.checked_sub(1)?)
    }

    pub fn act(
        &mut self,
        control: &Control,
        cast: &CastView,
        connection: &mut Connection,
    ) -> Option<Route> {
        let (last, settings) = (cast.cards.len(), self.settings());
        match *control {
            _ if self.question.is_some() => self.answer(control, connection),
            Control::Step(0, steps) if self.mode != Mode::TwoPeople => {
                self.chosen = cycled(self.chosen, steps, last + 1)
            }
            Control::Step(0, steps) | Control::Tab(steps) => {
                self.focus = cycled(self.focus, steps, settings.len())
            }
            Control::Scroll(steps) => {
                self.chosen = self.chosen.saturating_add_signed(steps as isize).min(last)
            }
            Control::Step(steps, _) => self.adjust(self.focus, steps, cast),
            Control::Adjust(place, steps) => self.adjust(place, steps, cast),
            Control::Choose(place) => self.chosen = place.min(last),
            Control::Confirm => self.confirm(cast, connection),
            Control::Cancel => return self.white.take().is_none().then_some(Route::Menu),
            _ if let Setting::Name(side) = settings[self.focus] => self.names[side].edit(control),
            _ => {}
        }
        None
    }

    fn adjust(&mut self, place: usize, steps: i8, cast: &CastView) {
        match self.settings().get(place) {
            Some(Setting::Level) => self.level = cycled(self.level, steps, cast.levels.len() + 1),
            Some(Setting::Side) => self.side = cycled(self.side, steps, SIDES.len()),
            Some(Setting::Clock) => self.clock = cycled(self.clock, steps, cast.clocks.len() + 1),
            Some(Setting::Resigning) => self.resigns ^= steps != 0,
            Some(Setting::Tutor) => self.has_tutor ^= steps != 0,
            Some(Setting::Handicap) => {
                self.handicap = cycled(self.handicap, steps, Handicap::ALL.len() + 1)
            }
            Some(Setting::Name(_)) => {}
            None => return,
        }
        self.focus = place;
    }

    fn confirm(&mut self, cast: &CastView, connection: &mut Connection) {
        let card = self.card(cast);
        let chosen = Seat::Character { id: card.id.clone(), rating: self.strength(cast).rating };
        let players = match (self.mode, &self.white) {
            (Mode::TwoPeople, _) => {
                Sides::from_fn(|side| Seat::Guest { name: self.names[side].text.trim().into() })
            }
            (Mode::Watch, Some((white, _))) => Sides { white: white.clone(), black: chosen },
            (Mode::Watch, None) => return self.white = Some((chosen, card.name.clone())),
            (Mode::Against, _) if self.side == 1 => Sides { white: chosen, black: Seat::You },
            (Mode::Against, _) => Sides { white: Seat::You, black: chosen },
        };
        let setup = Setup {
            players,
            draws_lots: self.side == 2,
            clock: self.clock(cast).cloned().unwrap_or_default(),
            start: String::new(),
            is_chess960: false,
            handicap: self.handicap(),
            has_tutor: self.has_tutor,
            has_aid: false,
            characters_resign: self.resigns,
        };
        if let Err(refusal) = connection.act(Action::NewGame { setup }) {
            self.problem = refusal.to_string();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, cast: &CastView) {
        let (title, size) = match (self.mode, &self.white) {
            (Mode::Against, _) => ("Choose your opponent".into(), (100, 30)),
            (Mode::TwoPeople, _) => ("Two people".into(), (58, 9)),
            (Mode::Watch, None) => ("Who plays White?".into(), (100, 30)),
            (Mode::Watch, Some((_, name))) => {
                (format!("Who plays Black against {name}?"), (100, 30))
            }
        };
        let inside = canvas.frame(middle(area, size.0, size.1), &title);
        let [body, problem, keys] = Layout::vertical([
            Fill(1),
            Length(if self.problem.is_empty() { 1 } else { 2 }),
            Length(1),
        ])
        .areas(inside);
        let list_width = if self.mode == Mode::TwoPeople { 0 } else { 12 + body.width / 20 };
        let [list, side] = Layout::horizontal([Length(list_width), Fill(1)]).areas(body);
        let [card, settings] =
            Layout::vertical([Fill(1), Length(self.settings().len() as u16)]).areas(side);
        if self.mode != Mode::TwoPeople {
            let first = (self.chosen + 1).saturating_sub(list.height.into());
            let cards = cast.cards.iter().chain([&cast.neutral]).enumerate().skip(first);
            for ((place, card), row) in cards.zip(Rect { width: list.width - 1, ..list }.rows()) {
                canvas.list_item(row, &card.name, place == self.chosen, Control::Choose(place));
            }
            self.draw_card(canvas, Rect { height: card.height.saturating_sub(1), ..card }, cast);
        }
        for (place, row) in settings.rows().enumerate() {
            self.draw_setting(canvas, row, place, cast);
        }
        canvas.paragraph(problem, &self.problem, canvas.look.warning());
        let is_halfway = self.mode == Mode::Watch && self.white.is_none();
        let mut buttons = vec![
            ("Enter", if is_halfway { "Next" } else { "Start" }, Control::Confirm),
            ("Esc", "Back", Control::Cancel),
            ("Tab", "Next setting", Control::Tab(1)),
            ("Left/Right", "Change", Control::Step(1, 0)),
        ];
        if self.mode != Mode::TwoPeople {
            buttons.push(("Up/Down", "Who", Control::Step(0, 1)));
        }
        canvas.buttons(keys, buttons);
        if let Some(question) = &self.question {
            question.draw(canvas, area);
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Rect, cast: &CastView) {
        let (card, look) = (self.card(cast), canvas.look);
        let StrengthView { label, words, .. } = &card.own_strength;
        let mut facts = format!("  {label}, {words}");
        if card.name.width() + facts.width() > area.width.into() {
            facts = format!("  {label}");
        }
        canvas.write(
            row(area, 0),
            vec![Span::styled(&card.name, look.accent()), Span::styled(facts, look.quiet())],
        );
        let below = Rect { y: area.y + 1, ..area }.intersection(area);
        let mut about = format!("{} {}", card.description, card.origin);
        if !card.how_to_beat.is_empty() {
            about += &format!(" How to beat them: {}", card.how_to_beat);
        }
        let used = 1 + canvas.paragraph(below, about.trim(), Style::new());
        let mut notes = Vec::from_iter(cast.problems.first().cloned());
        for side in Color::ALL {
            notes.extend(card.openings[side].first().map(|opening| match &opening.name {
                Some(name) => format!("As {side}: {} ({name})", opening.line),
                None => format!("As {side}: {}", opening.line),
            }));
        }
        notes.extend(card.score.map(|Tally { won, drawn, lost }| {
            format!("You have won {won}, drawn {drawn} and lost {lost}.")
        }));
        notes.extend(card.crowns.as_ref().map(|crowns| crowns.text.clone()));
        let room = usize::from(area.height).saturating_sub(used + notes.len() + 3);
        let mut lines = vec![Span::raw("")];
        if room > 0 && !card.tendencies.is_empty() {
            lines.push(Span::styled(&card.tendencies_heading, look.quiet()));
            lines.extend(card.tendencies.iter().take(room).map(Span::raw));
            lines.push(Span::raw(""));
        }
        for (line, index) in lines.into_iter().chain(notes.into_iter().map(Span::raw)).zip(used..) {
            canvas.write(row(area, index), line);
        }
    }

    fn draw_setting(&self, canvas: &mut Canvas, area: Rect, place: usize, cast: &CastView) {
        let [label, value] = Layout::horizontal([Length(10), Fill(1)]).areas(area);
        let strength = self.strength(cast).label.to_lowercase();
        let (name, text) = match self.settings()[place] {
            Setting::Level
                if self.level == 0 && *self.strength(cast) != self.card(cast).own_strength =>
            {
                ("Level", format!("yours ({strength})"))
            }
            Setting::Level if self.level == 0 => ("Level", format!("own ({strength})")),
            Setting::Level => ("Level", format!("{} ({strength})", self.level)),
            Setting::Side => ("You play", SIDES[self.side].into()),
            Setting::Clock => {
                ("Clock", self.clock(cast).map_or("none".into(), |one| format!("{one} (min+sec)")))
            }
            Setting::Resigning => {
                ("When lost", if self.resigns { "it may resign" } else { "it plays on" }.into())
            }
            Setting::Tutor => ("Tutor", if self.has_tutor { "on (unrated)" } else { "off" }.into()),
            Setting::Handicap => (
                "Odds",
                self.handicap().map_or("none".into(), |one| format!("it gives a {}", one.name())),
            ),
            Setting::Name(side) => {
                canvas.link(area, side.to_string(), Control::Adjust(place, 0));
                return self.draw_name(canvas, value, side, place == self.focus);
            }
        };
        let style =
            if place == self.focus { canvas.look.accent().reversed() } else { Style::new() };
        let [less, more] = Layout::horizontal([Length(2), Fill(1)]).areas(value);
        let width = usize::from(more.width).saturating_sub(1).min(25);
        canvas.link(label, name, Control::Adjust(place, 0));
        canvas.link(less, Span::styled("< ", style), Control::Adjust(place, -1));
        canvas.link(
            more,
            Span::styled(format!("{text:^width$}>"), style),
            Control::Adjust(place, 1),
        );
    }

    fn draw_name(&self, canvas: &mut Canvas, area: Rect, side: Color, has_focus: bool) {
        let name = &self.names[side];
        if name.is_empty() {
            canvas.write(area, Span::styled("  a name, if you like", canvas.look.quiet()));
        }
        if has_focus {
            name.draw(canvas, area);
        } else {
            canvas.write(area, format!("  {}", name.text));
        }
    }
}
