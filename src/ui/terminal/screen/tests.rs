//! Whole games, driven by the events that a terminal would send.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
};

use super::{Options, app::App};
use crate::{
    app::{
        self, Action, Config, Sides, SquareColors, Start,
        view::{GameView, Page},
    },
    chess::{
        board::{Color, Square},
        game::Game,
        pgn::Record,
    },
    engine::{controller::Engine, search::Limits},
    host::{database::Database, runtime::Runtime},
    ui::terminal::{Connection, Message},
};

const COLOURED: Options = Options { theme: None, has_colour: true, is_ascii: false };

fn connect() -> Connection {
    let config = Config { pauses: false, seed: 1, ..Config::default() };
    Connection::new(Runtime::new(Database::in_memory(), config, None).unwrap())
}

fn start(connection: &mut Connection, record: Record, players: Sides<app::Player>, clock: &str) {
    let start = Start {
        record,
        is_from_file: true,
        players: Some(players),
        folder: None,
        clock: clock.parse().ok(),
        has_tutor: false,
        characters_resign: true,
    };
    connection.act(Action::Start(start.into())).unwrap();
}

/// With a game of two people in view.
fn two_people(fen: &str, moves: &str, clock: &str) -> Connection {
    let mut connection = connect();
    start(&mut connection, Record::of(&Game::of(fen, moves)), app::Player::two_people(), clock);
    connection
}

struct Player<'a> {
    app: App<'a>,
    terminal: Terminal<TestBackend>,
}

impl<'a> Player<'a> {
    fn new(connection: &'a mut Connection) -> Self {
        Self::with(connection, COLOURED)
    }

    fn with(connection: &'a mut Connection, options: Options) -> Self {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { app: App::new(connection, options), terminal }
    }

    #[track_caller]
    fn game(&self) -> Box<GameView> {
        match &self.app.connection.view().page {
            Page::Game(game) => game.clone(),
            page => panic!("no game in {page:?}"),
        }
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
        keys.iter().for_each(|&key| self.app.handle(Some(Message::Screen(Event::Key(key.into())))));
    }

    fn types(&mut self, words: &str) {
        for word in words.split(' ') {
            self.press(
                &word.chars().map(KeyCode::Char).chain([KeyCode::Enter]).collect::<Vec<_>>(),
            );
            self.waits();
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) {
        self.screen();
        self.app.handle(Some(Message::Screen(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))));
    }

    fn drag(&mut self, from: (u16, u16), to: (u16, u16)) {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from);
        self.mouse(MouseEventKind::Up(MouseButton::Left), to);
    }

    #[track_caller]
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

    fn waits_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed().as_secs() < 300, "stuck at\n{}", self.screen());
            let message = self.app.connection.wait(Some(Duration::from_secs(1)));
            self.app.handle(message);
        }
    }

    /// Until it is the person's turn.
    fn waits(&mut self) {
        self.waits_until(|player| !player.app.connection.view().is_busy);
    }

    /// Plays well until the game is over and its recap is in.
    fn finishes(&mut self) {
        let mut helper = Engine::default();
        self.waits();
        while !self.game().is_over {
            let view = self.game();
            let mut game = Game::new(view.nodes[0].picture.position.clone());
            view.nodes[1..=view.plies].iter().for_each(|node| _ = game.play(&node.san).unwrap());
            self.types(&helper.best_move(&game, &Limits::nodes(3000)).unwrap().uci(false));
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
    let mut connection = connect();
    let mut player = Player::new(&mut connection);
    for (side, rated) in [(Color::White, "after 1 game."), (Color::Black, "after 2 games.")] {
        player.clicks("Play a celebrity");
        if side == Color::White {
            player.clicks("I know the rules");
        }
        player.clicks("Alice");
        player.sees("far side of the mirror");
        player.press(&[KeyCode::Tab]);
        player.press(&vec![KeyCode::Right; side.index()]);
        player.clicks("Start");
        assert_eq!(player.game().actor, Some(side));
        player.finishes();
        ["You win by ", "accurate", rated].iter().for_each(|text| player.sees(text));
        player.press(&[KeyCode::Esc]);
    }
    player.clicks("Your record");
    player.sees("Alice                       2      0     0");
    player.press(&[KeyCode::Esc]);
    player.clicks("Your games");
    ["Won by ", " +", "Enter Review"].iter().for_each(|text| player.sees(text));
}

#[test]
fn a_review_explains_a_mistake_and_lets_it_be_tried_again() {
    let mut connection = two_people("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "");
    let mut player = Player::new(&mut connection);
    player.finishes();
    player.clicks("Next mistake");
    ["3... Nf6??", "threat", "Answer: 4. Qxf7#", "Better: 3... ", "█"]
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
    let mut connection = connect();
    let mut player = Player::new(&mut connection);
    ["Watch two", "Napoleon", "Next", "Alice", "Start"].iter().for_each(|text| player.clicks(text));
    player.finishes();
    player.sees("1-0: Napoleon wins by ");
}

#[test]
fn two_people_move_by_clicks_drags_arrows_and_typing() {
    let mut connection = connect();
    let mut player = Player::new(&mut connection);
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
    player.sees("Answer: 2... Qh4#");
    player.types("Nc3");
    ["Trying 2. Nc3", "What if"].iter().for_each(|text| player.sees(text));
}

#[test]
fn promotion_and_who_resigns_are_asked_about() {
    let mut connection = two_people("8/P6k/7p/8/8/8/8/K7 w - -", "", "");
    let mut player = Player::new(&mut connection);
    player.drag(at("a7"), at("a8"));
    player.clicks("Knight");
    player.sees("a8=N");
    player.types("h5 Kb1 resign");
    player.clicks("Nobody");
    player.clicks("Resign");
    // It is Black's move.
    player.clicks("White (w)");
    player.sees("0-1: Black wins by resignation.");
}

#[test]
fn two_people_have_names_and_the_other_answers_an_offer_of_a_draw() {
    let mut connection = connect();
    let mut player = Player::new(&mut connection);
    player.clicks("Two people");
    player.app.handle(Some(Message::Screen(Event::Paste("Ann".into()))));
    player.press(&[KeyCode::Tab]);
    player.types("Bo e4 e5");
    player.press(&[KeyCode::F(7), KeyCode::F(7)]);
    player.sees("Ann offers a draw.");
    player.press(&[KeyCode::Esc]);
    assert!(!player.game().is_over && player.game().draw_offer.is_none());
    player.types("Nf3 draw");
    player.clicks("Yes");
    player.sees("Drawn by agreement.");
    player.press(&[KeyCode::Esc]);
    player.clicks("Your games");
    player.sees("Ann v Bo");
}

#[test]
fn a_game_waits_while_another_is_played_and_help_makes_it_unrated() {
    let mut connection = connect();
    let mut player = Player::new(&mut connection);
    player.press(&[KeyCode::Enter]);
    player.sees("How well do you play?");
    player.press(&[KeyCode::Char('3'), KeyCode::Enter]);
    player.types("e4");
    let first = player.game();
    player.clicks("Undo");
    assert_eq!(player.game().plies, 0);
    player.clicks("Redo");
    player.clicks("Hint");
    player.waits();
    player.sees("Ask again for the move.");
    player.clicks("F2");
    player.sees("Hint: ");

    player.press(&[KeyCode::Esc]);
    ["Two people", "Start"].iter().for_each(|text| player.clicks(text));
    player.types("d4");
    player.press(&[KeyCode::Esc]);
    ["Your games (2 unfinished)", "You v Silver", "Resume"]
        .iter()
        .for_each(|text| player.clicks(text));
    let again = player.game();
    assert_eq!((&again.id, again.plies, again.is_rated), (&first.id, 2, false));
    player.sees("Silver: ");
}

#[test]
fn the_list_turns_pages_exports_over_no_file_and_asks_before_it_removes() {
    let (mut connection, folder) = (connect(), tempfile::tempdir().unwrap());
    for number in 0..60 {
        let guest = |side: Color| app::Player::Guest { name: format!("{side}{number}") };
        start(&mut connection, Record::of(&Game::default()), Sides::from_fn(guest), "");
        Player::new(&mut connection).types("e4");
    }
    let mut player = Player::new(&mut connection);
    player.press(&[KeyCode::Esc]);
    player.clicks("Your games");
    player.sees("60 games: page 1 of ");
    player.clicks("Next page");
    player.sees("page 2 of ");
    player.press(&[KeyCode::Up]);
    player.sees("page 1 of ");
    player.press(&[KeyCode::End]);
    let file = folder.path().join("first.pgn");
    for answer in ["Saved as", "exists already"] {
        player.clicks("Export");
        player.press(&[KeyCode::Backspace; 80]);
        player.types(file.to_str().unwrap());
        player.sees(answer);
    }
    assert!(std::fs::read_to_string(file).unwrap().contains("[White \"White0\"]"));
    player.press(&[KeyCode::Esc, KeyCode::Delete, KeyCode::Enter]);
    player.sees("60 games");
    ["Remove", "Yes"].iter().for_each(|text| player.clicks(text));
    player.sees("59 games");
    assert!(!player.screen().contains("White0"));
}

#[test]
fn each_profile_has_its_own_games_and_theme() {
    let mut connection = two_people("", "", "");
    let mut player = Player::new(&mut connection);
    let squares =
        |player: &Player| player.app.connection.view().preferences.as_ref().map(|one| one.squares);
    player.types("e4");
    player.press(&[KeyCode::F(6), KeyCode::Esc]);
    player.clicks("Add a profile");
    player.types("you");
    player.sees("already.");
    player.press(&[KeyCode::Backspace; 3]);
    player.types("Ann");
    assert!(!player.screen().contains("Resume") && squares(&player).is_none());
    ["Profile: Ann", "You"].iter().for_each(|text| player.clicks(text));
    player.sees("Resume White v Black");
    assert_eq!(squares(&player), Some(SquareColors::Forest));

    let profile = player.app.connection.view().profile;
    player.app.connection.act(Action::RemoveProfile { profile }).unwrap();
    player.app.handle(None);
    player.sees("Your profile has been removed");
    ["Back", "Two people", "Start"].iter().for_each(|text| player.clicks(text));
    player.sees("White to move");
}

#[test]
fn a_fallen_flag_loses() {
    let mut connection = two_people("", "", "0.04+0");
    let mut player = Player::new(&mut connection);
    player.types("e4 e5");
    player.waits_until(|player| player.game().is_over);
    player.sees("0-1: Black wins by time forfeit.");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal_and_ascii_is_ascii() {
    let (mut connection, mut record) = (connect(), Record::of(&Game::of("", "e4 d5 exd5")));
    record.line.moves[2].comments.push("é\x1b[2J\u{9b}".into());
    let white = app::Player::Guest { name: "\x1b]0;José\x07".into() };
    start(&mut connection, record, Sides { white, black: app::Player::You }, "");
    let plain = Options { theme: None, has_colour: false, is_ascii: true };
    let screen = Player::with(&mut connection, plain).screen();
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
    let mut connection = two_people("", "e4 e5 Nf3", "5+3");
    let mut player = Player::new(&mut connection);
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
        // Save and Export only fill a prompt, and Enter must not write a file here.
        if player.screen().contains("Change the name") {
            player.press(&[KeyCode::Backspace; 80]);
            player.press(&[Esc]);
        }
    }
    player.terminal.backend_mut().resize(30, 20);
    player.sees("Make the window");
}
