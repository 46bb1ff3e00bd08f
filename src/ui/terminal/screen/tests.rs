//! Whole games, driven by the events that a terminal would send.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
};

use super::{
    Look, Theme,
    app::{App, Message, Start},
};
use crate::{
    app::play::{
        LiveGame, Seat, Store,
        tests::{TestClock, config},
    },
    chess::{
        board::{Color, Square},
        game::Game,
        pgn::Record,
    },
    engine::{controller::Engine, search::Limits},
    ui::terminal::Console,
};

const COLOURED: Look = Look { theme: Some(Theme::Wood), is_ascii: false };

struct Player {
    app: App,
    terminal: Terminal<TestBackend>,
    messages: Receiver<Message>,
}

impl Player {
    fn new(live: Option<LiveGame>, folder: Option<&Path>, look: Look) -> Self {
        let (sender, messages) = mpsc::channel();
        let app = App::new(
            live.map_or(Start::Menu, |live| Start::Game(Console::new(live).into())),
            Vec::new(),
            folder.map(|folder| Store::at(folder.into())),
            config(Default::default()),
            look,
            sender,
        );
        Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), messages }
    }

    fn with_friend(record: Record, clock: Option<&str>) -> Self {
        Self::new(
            Some(LiveGame::new(
                record,
                Seat::two_people(),
                clock.map(|clock| clock.parse().unwrap()),
                config(Default::default()),
            )),
            None,
            COLOURED,
        )
    }

    fn live(&self) -> &LiveGame {
        &self.app.screen.as_ref().unwrap().console.live
    }

    fn screen(&mut self) -> String {
        let buffer = self.terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer;
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol().chars().next().unwrap()).collect::<String>()
        };
        buffer
            .content
            .chunks(buffer.area.width.max(1).into())
            .map(row)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no '{text}' in\n{screen}");
    }

    fn press(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.app.handle(Message::Input(Event::Key(key.into()))));
    }

    fn types(&mut self, words: &str) {
        for word in words.split(' ') {
            self.press(
                &word.chars().map(KeyCode::Char).chain([KeyCode::Enter]).collect::<Vec<_>>(),
            );
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) {
        self.screen();
        self.app.handle(Message::Input(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })));
    }

    fn drag(&mut self, from: (u16, u16), to: (u16, u16)) {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from);
        self.mouse(MouseEventKind::Up(MouseButton::Left), to);
    }

    fn clicks(&mut self, text: &str) {
        self.sees(text);
        let screen = self.screen();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)))
            .unwrap();
        self.drag(place, place);
    }

    fn waits(&mut self) {
        self.app.handle(self.messages.recv_timeout(Duration::from_secs(60)).unwrap());
    }

    /// Plays well until the game is over and its recap is in.
    fn finishes(&mut self) {
        let mut helper = Engine::default();
        while self.live().review().is_none() {
            match self.live().check_turn() {
                Ok(()) => self.types(
                    &helper.best_move(self.live().game(), &Limits::nodes(3000)).unwrap().uci(false),
                ),
                Err(_) => self.waits(),
            }
        }
    }
}

/// Where a square is at 80x24 with White below.
fn at(name: &str) -> (u16, u16) {
    let square = Square::parse(name).unwrap();
    (5 + 5 * u16::from(square.file()), 14 - 2 * u16::from(square.rank()))
}

#[test]
fn a_person_beats_a_celebrity_with_either_colour_and_is_rated() {
    let folder = tempfile::tempdir().unwrap();
    for (side, rated) in [(Color::White, "after 1 game."), (Color::Black, "after 2 games.")] {
        let mut player = Player::new(None, Some(folder.path()), COLOURED);
        player.clicks("Play a celebrity");
        player.clicks("Alice");
        player.sees("far side of the mirror");
        player.press(&[KeyCode::Left, KeyCode::Left, KeyCode::Tab]);
        player.press(&vec![KeyCode::Right; side.index()]);
        player.clicks("Start");
        assert_eq!(player.live().person(), Some(side));
        player.finishes();
        ["You win by ", "accurate", rated].iter().for_each(|text| player.sees(text));
        player.press(&[KeyCode::Esc]);
        player.clicks("Your record");
        player.sees(&format!("Won as {side} against Alice"));
    }
}

#[test]
fn a_review_explains_a_mistake_and_lets_it_be_tried_again() {
    let mut player =
        Player::with_friend(Record::of(&Game::of("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")), None);
    player.finishes();
    player.clicks("Next mistake");
    ["3... Nf6??", "This allows mate with Qxf7#.", "Better: 3... ", "█"]
        .iter()
        .for_each(|text| player.sees(text));
    player.clicks("Retry");
    player.types("a6");
    player.sees("Not a6.");
    player.types("g6");
    player.sees("Right: g6");
    player.press(&[KeyCode::Enter]);
    player.sees("You solved 0 of 1");
    player.press(&[KeyCode::Enter]);
    player.sees("3... Nf6??");
}

#[test]
fn two_celebrities_play_to_the_end() {
    let mut player = Player::new(None, None, COLOURED);
    ["Watch two", "Napoleon", "Next", "Alice", "Start"].iter().for_each(|text| player.clicks(text));
    player.finishes();
    player.sees("1-0: Napoleon wins by ");
}

#[test]
fn two_people_move_by_clicks_drags_arrows_and_typing() {
    let mut player = Player::new(None, None, COLOURED);
    ["Two people", "Start"].iter().for_each(|text| player.clicks(text));
    player.drag(at("f2"), at("f2"));
    player.sees("•");
    player.drag(at("f5"), at("f5"));
    player.sees("f2f5 is illegal: no pawn can get to f5");
    player.drag(at("f2"), at("f3"));
    player.press(
        &[
            [KeyCode::Up; 6].as_slice(),
            &[KeyCode::Enter, KeyCode::Down, KeyCode::Down, KeyCode::Enter],
        ]
        .concat(),
    );
    player.types("g4 d8h4");
    player.finishes();
    ["0-1: Black wins by checkmate.", "2. g4?"].iter().for_each(|text| player.sees(text));
    player.press(&[KeyCode::Home, KeyCode::PageDown]);
    player.sees("1. f3?");
    player.clicks("g4");
    player.sees("This allows mate with Qh4#.");
}

#[test]
fn promotion_and_resignation_are_asked_about() {
    let mut player =
        Player::with_friend(Record::of(&Game::of("8/P6k/7p/8/8/8/8/K7 w - -", "")), None);
    player.drag(at("a7"), at("a8"));
    player.clicks("Knight");
    player.sees("a8=N");
    player.types("resign");
    player.clicks("No, play on");
    player.clicks("Resign");
    player.clicks("Yes");
    player.sees("1-0: White wins by resignation.");
}

#[test]
fn a_game_outlives_its_process_and_help_makes_it_unrated() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(None, Some(folder.path()), COLOURED);
    player.press(&[KeyCode::Enter, KeyCode::Enter]);
    player.types("e4");
    player.waits();
    let game = player.live().game().clone();
    player.clicks("Undo");
    assert!(player.live().game().moves().is_empty());
    player.clicks("Redo");
    player.clicks("Hint");
    player.waits();
    player.sees("Ask again for the move.");
    player.clicks("F2");
    player.sees("Hint: ");

    let mut player = Player::new(None, Some(folder.path()), COLOURED);
    player.clicks("Resume You v Chaplin, move 2");
    assert_eq!((player.live().game(), player.live().snapshot().is_rated), (&game, false));
    player.sees("Chaplin: ");
    assert_eq!(player.app.patience(), None);
}

#[test]
fn a_fallen_flag_loses() {
    let clock = std::sync::Arc::<TestClock>::default();
    let live = LiveGame::new(
        Record::of(&Game::default()),
        Seat::two_people(),
        "1+0".parse().ok(),
        config(clock.clone()),
    );
    let mut player = Player::new(Some(live), None, COLOURED);
    player.types("e4");
    clock.advance(Duration::from_secs(60));
    player.app.handle(Message::Tick);
    player.sees("1-0: White wins by time forfeit.");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal_and_ascii_is_ascii() {
    let mut record = Record::of(&Game::of("", "e4 d5 exd5"));
    record.line.moves[2].comments.push("é\x1b[2J\u{9b}".into());
    let live = LiveGame::new(
        record,
        [Seat::Person("\x1b]0;José\x07".into()), Seat::You],
        None,
        config(Default::default()),
    );
    let screen = Player::new(Some(live), None, Look { theme: None, is_ascii: true }).screen();
    assert!(
        screen.contains("Jose")
            && screen.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()),
        "{screen}"
    );
}

#[test]
fn random_input_at_any_size_leaves_the_screen_working() {
    use KeyCode::*;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let keys = [
        Up,
        Down,
        Left,
        Right,
        Enter,
        Enter,
        Esc,
        Tab,
        Home,
        End,
        PageUp,
        F(1),
        F(3),
        F(4),
        F(5),
        F(6),
        F(7),
        F(8),
        F(10),
        Char('é'),
    ];
    let mut player = Player::with_friend(Record::of(&Game::of("", "e4 e5 Nf3")), Some("5+3"));
    for _ in 0..3000 {
        let size = player.terminal.size().unwrap();
        match rng.random_range(0..20) {
            0 => player
                .terminal
                .backend_mut()
                .resize(rng.random_range(0..140), rng.random_range(0..60)),
            1..8 => player.press(&[*keys.choose(&mut rng).unwrap()]),
            _ => player.mouse(
                MouseEventKind::Down(MouseButton::Left),
                (rng.random_range(0..size.width + 9), rng.random_range(0..size.height + 9)),
            ),
        }
        // A click on Save only fills the prompt, and Enter must not write a file here.
        player.app.screen.iter_mut().for_each(|screen| screen.typed.clear());
    }
    player.terminal.backend_mut().resize(30, 20);
    player.sees("Make the window");
}
