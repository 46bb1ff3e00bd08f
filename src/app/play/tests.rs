//! Games through this module alone: no terminal, no file, and a clock that the test moves.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{clock::TimeSource, *};
use crate::{
    chess::{board::Color, game::Game, pgn::Record},
    engine::{
        controller::{Engine, Settings},
        persona::Personality,
        search::Limits,
    },
};

#[derive(Default)]
pub(crate) struct TestClock(Mutex<Duration>);

impl TestClock {
    pub fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

impl TimeSource for TestClock {
    fn elapsed(&self) -> Duration {
        *self.0.lock().unwrap()
    }

    fn date(&self) -> chrono::NaiveDateTime {
        "2001-02-03T04:05:06".parse().unwrap()
    }
}

pub(crate) fn config(time: Arc<TestClock>) -> Config {
    Config { is_interactive: true, pauses: false, limits: Limits::NONE, seed: 5, time }
}

const SECOND: Duration = Duration::from_secs(1);

fn against_alice(game: &Game, control: &str) -> (LiveGame, Arc<TestClock>) {
    let personality = Personality::named("Alice").unwrap().into();
    let alice = Seat::engine(Settings { personality, seed: 5, ..Settings::default() }, None);
    let clock = Arc::<TestClock>::default();
    let config = Config { pauses: true, ..config(clock.clone()) };
    (LiveGame::new(Record::of(game), [Seat::You, alice], control.parse().ok(), config), clock)
}

fn play(live: &mut LiveGame, text: &str) {
    live.apply(Command::Move(live.read_move(text).unwrap())).unwrap();
}

fn work(live: &mut LiveGame) {
    while let Some(task) = live.next_task() {
        live.accept(task.run());
    }
}

#[test]
fn a_whole_game_is_played_on_a_clock() {
    let (mut live, clock) = against_alice(&Game::default(), "5+3");
    let (mut helper, mut paused) = (Engine::default(), Duration::ZERO);
    while !live.is_over() {
        if let Some(pause) = live.pause() {
            assert!(matches!(live.apply(Command::Hint), Err(Refusal::OutOfTurn { .. })));
            clock.advance(pause);
            paused += pause;
            live.tick();
        } else if live.check_turn().is_ok() {
            clock.advance(2 * SECOND);
            let mv = helper.best_move(live.game(), &Limits::nodes(3000)).unwrap();
            live.apply(Command::Move(mv)).unwrap();
        }
        work(&mut live);
    }

    let snapshot = serde_json::to_value(live.snapshot()).unwrap();
    assert_eq!(snapshot["verdict"], "1-0: You win by checkmate.");
    let replies = live.game().moves().len() as f64 / 2.0 - 0.5;
    // The first move costs no time, and each later one gains a second.
    assert_eq!(snapshot["players"][0]["seconds_left"], 303.0 + replies);
    let used = 300.0 + 3.0 * replies - snapshot["players"][1]["seconds_left"].as_f64().unwrap();
    assert!(paused > 10 * SECOND && (used - paused.as_secs_f64()).abs() < 0.1 * replies, "{used}");

    let events = live.take_events();
    let moved = events.iter().filter(|event| matches!(event, Event::Moved { .. }));
    assert_eq!(moved.count(), live.game().moves().len());
    assert!(matches!(events[..], [.., Event::Ended, Event::Reviewed]), "{events:?}");
    assert_eq!(live.apply(Command::Resign), Err(Refusal::GameOver));
    assert!(live.pgn().contains("[Date \"2001.02.03\"]"));
}

#[test]
fn a_flag_falls_only_while_the_game_runs() {
    let (mut live, clock) = against_alice(&Game::of("", "e4 e5"), "1+0");
    live.set_suspended(true);
    clock.advance(100 * SECOND);
    live.set_suspended(false);
    clock.advance(59 * SECOND);
    live.tick();
    assert_eq!(live.countdown(), Some(SECOND));
    clock.advance(SECOND);
    assert_eq!(live.apply(Command::Move(live.read_move("Nf3").unwrap())), Err(Refusal::GameOver));
    assert_eq!(live.verdict().unwrap(), "0-1: Alice wins by time forfeit.");
}

#[test]
fn an_answer_to_an_earlier_position_is_void() {
    let (mut live, _) = against_alice(&Game::default(), "");
    play(&mut live, "e4");
    let task = live.next_task().unwrap();
    assert!(live.next_task().is_none());
    live.apply(Command::Undo).unwrap();
    play(&mut live, "d4");
    live.accept(task.run());
    assert_eq!((live.pause(), live.game()), (None, &Game::of("", "d4")));
    assert!(live.next_task().is_some());
}

#[test]
fn an_engine_answers_an_offer_before_it_moves_and_claims_a_draw_when_it_is_losing() {
    let (mut live, clock) = against_alice(&Game::default(), "");
    play(&mut live, "e4");
    work(&mut live);
    live.apply(Command::Draw).unwrap();
    clock.advance(60 * SECOND);
    live.tick();
    work(&mut live);
    let events = live.take_events();
    assert!(matches!(events[2..4], [Event::DrawDeclined(Color::Black), Event::Moved { .. }]));

    let (mut live, _) = against_alice(&Game::of("7k/8/8/8/8/8/8/KR6 w - - 99 90", ""), "");
    play(&mut live, "Rb2");
    work(&mut live);
    assert_eq!(live.verdict().unwrap(), "1/2-1/2: Drawn by the fifty-move rule.");
}
