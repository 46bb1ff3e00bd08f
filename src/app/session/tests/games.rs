use super::*;
use crate::{
    app::{Player, Start},
    chess::pgn::Reader,
    engine::search::Limits,
};

fn against_alice(clock: &str) -> Setup {
    setup(Seat::You, character("alice"), clock)
}

fn open_file(program: &mut Program, text: &str, players: Option<Sides<Player>>) {
    let record = Reader::new(text.as_bytes()).record(1).unwrap();
    let start = Start {
        record,
        is_from_file: true,
        players,
        folder: None,
        clock: None,
        has_tutor: false,
        characters_resign: true,
    };
    program.act(Action::Start(start.into())).unwrap();
}

#[test]
fn a_whole_game_is_played_on_a_clock_and_then_never_changes() {
    let machine = Machine::new();
    let (mut program, mut helper) = (machine.start(), Engine::default());
    let place = program.new_game(against_alice("5+3"));
    while !program.game().is_over {
        machine.pass(2);
        let game = program.session.games.values().next().unwrap().game();
        program.play(&helper.best_move(game, &Limits::nodes(3000)).unwrap().uci(false));
    }
    let game = program.game();
    assert_eq!(game.verdict.as_deref(), Some("1-0: You win by checkmate."));
    // The first move costs no time, and each later one gains a second.
    let left = 303 + game.plies / 2;
    assert_eq!(program.faces()[0], format!("{}:{:02}", left / 60, left % 60));
    assert!(game.standing.as_ref().unwrap().starts_with("This game won you 200 points."));
    assert!(program.pgn().contains("[Date \"2001.02.03\"]"));

    let mut later = machine.start();
    later.show(place);
    assert!(later.session.take_tasks().is_empty() && later.game() == game);
    for command in [Command::Undo, Command::Redo, Command::Resign] {
        assert_eq!(later.command(command), Err(Refusal::GameOver));
    }
    let [row] = &later.rows()[..] else { panic!() };
    assert_eq!(
        (&*row.state, row.rating_change, row.reviewed),
        ("Won by checkmate", Some(200), true)
    );
}

#[test]
fn a_command_that_crosses_the_reply_is_obeyed_if_it_means_the_same() {
    let machine = Machine::new();
    let mut program = machine.start();
    for (command, later_moves, is_obeyed) in [
        (Command::Resign, None, true),
        (Command::Undo, None, true),
        (Command::Tutor { is_on: true }, None, true),
        (Command::Aid { is_on: true }, None, true),
        (Command::Draw, None, false),
        (Command::Move { text: "Nf3".into() }, None, false),
        (Command::Resign, Some("Nf3"), false),
    ] {
        program.new_game(against_alice(""));
        program.command(Command::Move { text: "e4".into() }).unwrap();
        let GameView { id, turn, .. } = program.game();
        program.work();
        later_moves.inspect(|moves| program.play(moves));
        let action = Action::Play { game: id, turn, side: Color::White, command };
        let refusal = program.act(action.clone()).err();
        assert_eq!(refusal, (!is_obeyed).then_some(Refusal::Stale), "{action:?}");
    }
}

#[test]
fn time_runs_only_while_the_board_is_seen_and_stays_used_after_a_kill() {
    let machine = Machine::new();
    let mut program = machine.start();
    let place = program.new_game(against_alice("1+0"));
    program.play("e4");
    let hidden = Focus::new(None, place.clone(), false);
    program.session.focus(TAB, hidden, machine.now());
    machine.pass(100);
    program.show(place.clone());
    machine.pass(59);
    program.tick();

    program = machine.start();
    program.show(place.clone());
    assert_eq!(program.faces()[0], "0:01.0");
    machine.pass(1);
    assert_eq!(program.command(Command::Move { text: "a3".into() }), Err(Refusal::GameOver));

    program = machine.start();
    program.show(place);
    assert_eq!(program.game().verdict.unwrap(), "0-1: Alice wins by time forfeit.");
    assert_eq!(program.faces()[0], "0:00.0");
}

#[test]
fn a_restart_keeps_the_tutor_and_brings_no_second_greeting() {
    let machine = Machine::new();
    let remarks = |restarts: bool| {
        let mut program = machine.start();
        let place = program.new_game(against_alice(""));
        program.play("e4");
        program.command(Command::Tutor { is_on: true }).unwrap();
        if restarts {
            program = machine.start();
            program.show(place);
        }
        program.play("Nc3");
        assert!(program.game().has_tutor);
        Vec::from_iter(program.game().nodes.iter().map(|node| node.remarks.len()))
    };
    assert_eq!([remarks(false), remarks(true)], [[0, 0, 1, 0, 0]; 2]);
}

#[test]
fn an_answer_to_an_earlier_position_is_void() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(against_alice(""));
    program.command(Command::Move { text: "e4".into() }).unwrap();
    let task = program.session.take_tasks().remove(0);
    program.command(Command::Undo).unwrap();
    program.command(Command::Move { text: "d4".into() }).unwrap();
    program.run(task);
    assert_eq!((program.game().plies, program.session.tasks.len()), (1, 1));
}

#[test]
fn a_character_answers_an_offer_and_claims_a_draw_when_it_is_losing() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(against_alice(""));
    program.play("e4");
    program.command(Command::Draw).unwrap();
    program.work();
    assert_eq!(program.game().message, "Alice declines the draw and plays on.");

    program.new_game(Setup { start: "7k/8/8/8/8/8/8/KR6 w - - 99 90".into(), ..against_alice("") });
    program.play("Rb2");
    assert_eq!(program.game().verdict.unwrap(), "1/2-1/2: Drawn by the fifty-move rule.");
    assert_eq!(Vec::from_iter(program.rows().iter().map(|row| row.finished)), [false, true]);
}

#[test]
fn two_people_agree_only_if_the_other_accepts() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(setup(guest("Ann"), guest("Bo"), ""));
    program.play("e4 e5");
    program.command_as(Color::White, Command::Draw).unwrap();
    assert_eq!(program.command_as(Color::White, Command::Draw), Err(Refusal::AlreadyOffered));
    program.command_as(Color::Black, Command::DeclineDraw).unwrap();
    program.command_as(Color::Black, Command::Resign).unwrap();
    let [row] = &program.rows()[..] else { panic!() };
    assert_eq!([&*row.title, &row.state], ["Ann v Bo", "White won by resignation"]);
    assert!(!row.rated && program.standing().starts_with("You have no rating"));
}

#[test]
fn giving_up_before_the_first_move_aborts_for_either_colour() {
    let machine = Machine::new();
    let mut program = machine.start();
    for setup in [against_alice(""), setup(character("alice"), Seat::You, "")] {
        program.new_game(setup);
        program.work();
        program.command(Command::Resign).unwrap();
        assert_eq!(program.game().verdict.unwrap(), "The game is aborted, and does not count.");
    }
    assert!(program.rows().is_empty() && program.standing().starts_with("You have no rating"));
}

#[test]
fn a_game_that_ends_on_a_full_disk_or_in_two_copies_counts_once() {
    let machine = Machine::new();
    let (mut first, mut second) = (machine.start(), machine.start());
    let place = first.new_game(against_alice(""));
    first.play("e4");
    second.show(place);
    machine.fill_disk(true);
    first.command(Command::Resign).unwrap();
    second.command(Command::Resign).unwrap();
    assert!(first.view().notices[0].contains("the disk is full"));
    first.show(Place::Home);
    machine.fill_disk(false);
    for program in [&mut first, &mut second] {
        assert!(program.standing().starts_with("Your rating is 800 after 1 game."));
    }
    assert!(first.view().notices.is_empty());
}

#[test]
fn profiles_keep_their_games_apart_and_a_removed_loss_is_not_refunded() {
    let machine = Machine::new();
    let mut program = machine.start();
    let place = program.new_game(against_alice(""));
    program.play("e4");
    program.command(Command::Resign).unwrap();
    let game = program.game().id;
    let profile = program.add_profile(" Ann ");
    assert_eq!(
        program.act(Action::AddProfile { name: "aNN".into() }),
        Err(Refusal::NameTaken("Ann".into()))
    );
    program.session.focus(TAB, Focus::new(Some(profile), place, true), machine.now());
    let remove = Action::RemoveGames { games: vec![game] };
    assert_eq!(program.act(remove.clone()), Err(Refusal::OthersGame("You".into())));

    program.show(Place::Home);
    program.act(remove).unwrap();
    assert!(program.rows().is_empty() && program.standing().starts_with("Your rating is 800"));
    program.act(Action::ResetProfile { profile: program.session.profile() }).unwrap();
    assert!(program.standing().starts_with("You have no rating"));
}

#[test]
fn playing_on_in_a_file_loses_nothing_of_it() {
    let text = "My notes\n\n[White \"Ann\"]\n[Black \"Bo\"]\n[BlackElo \"1750\"]\n[TimeControl \"40/7200\"]\n\n\
        1. e4 {sharp} e5 (1... c5 {mine}) 2. Nf3 {develops} Nc6 * That was Tuesday.\n";
    let machine = Machine::new();
    let mut program = machine.start();
    open_file(&mut program, text, None);
    program.command(Command::Undo).unwrap();
    let undone = program.pgn();
    program.command(Command::Move { text: "Bc4".into() }).unwrap();
    let saved = program.pgn();
    for part in
        text.lines().take(6).chain(["sharp", "c5 { mine }", "Nf3 { develops }", "Nc6", "Tuesday"])
    {
        assert!(undone.replace('\n', " ").contains(part), "{part} in {undone}");
        assert!(saved.replace('\n', " ").contains(part), "{part} in {saved}");
    }
    let pairing = program.game().pairing;
    open_file(&mut program, &saved, None);
    assert_eq!((program.game().pairing, program.game().plies), (pairing, 3));
    assert_eq!(program.pgn(), saved);
    let paths = Vec::from_iter(program.game().nodes.iter().map(|node| node.path.to_string()));
    assert_eq!(paths, ["0", "1", "2", "3", "1.0.1", "2.0.1", "2.0.2"]);
}

#[test]
fn a_finished_file_is_stored_once_and_counts_for_nobody() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(against_alice(""));
    program.play("e4");
    program.command(Command::Resign).unwrap();
    let saved = program.pgn();
    for _ in 0..2 {
        open_file(&mut program, &saved, None);
        assert_eq!(program.command(Command::Undo), Err(Refusal::GameOver));
    }
    assert_eq!((program.pgn(), program.rows().len()), (saved, 1));
    assert!(program.standing().contains("after 1 game."));
}

#[test]
fn named_people_are_called_by_their_names_and_others_by_their_colours() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(setup(guest("Ann"), guest(""), ""));
    program.play("e4 e5");
    program.command(Command::Draw).unwrap();
    assert_eq!(program.game().message, "Ann offers a draw.");
    program.command_as(Color::Black, Command::DeclineDraw).unwrap();
    assert_eq!(program.game().message, "Black declines the draw and plays on.");
    program.command_as(Color::Black, Command::Resign).unwrap();
    let outcome = program.game().outcome.unwrap();
    assert_eq!((&*outcome.headline, &*outcome.how), ("Ann wins", "by resignation"));
    assert_eq!((outcome.fate, outcome.ratings), (None, None));
}

#[test]
fn chess960_draws_a_start_which_a_rematch_keeps() {
    let machine = Machine::new();
    let mut program = machine.start();
    let mut starts = Vec::new();
    for _ in 0..3 {
        program.new_game(Setup { is_chess960: true, ..against_alice("") });
        starts.push(program.game().nodes[0].picture.fen.clone());
    }
    assert!(starts[0] != starts[1] || starts[1] != starts[2]);
    let game = program.game().id;
    let Ok(Reply::Go { place }) = program.act(Action::Rematch { game }) else {
        panic!("no rematch")
    };
    program.show(place);
    assert_eq!(program.game().nodes[0].picture.fen, starts[2]);
    assert!(program.pgn().contains("[Variant \"Chess960\"]"));
}
