use std::fs;

use super::*;
use crate::{
    app::{
        DrillCommand, MAX_OWN,
        view::{DrillView, JobState, JobView},
    },
    chess::pgn::Reader,
    coach::Exercise,
};

const GAMES: &str = "[White \"Tal\"]\n[Black \"You\"]\n[WhiteElo \"1200\"]\n[BlackElo \"1200\"]\n\n\
    1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

pub(super) fn exercises() -> Vec<Exercise> {
    let read = |rook: &str| {
        let pgn = format!(
            "[FEN \"7k/8/6K1/8/8/8/8/{rook} w - - 0 1\"]\n1. R{}8#",
            if rook == "R7" { 'a' } else { 'b' }
        );
        Exercise::read(&Reader::new(pgn.as_bytes()).record(1).unwrap()).unwrap()
    };
    vec![read("R7"), read("1R6")]
}

impl Program<'_> {
    pub(super) fn job(&mut self) -> JobView {
        match self.view().page {
            Page::Job(job) => job,
            other => panic!("{other:?}"),
        }
    }

    pub(super) fn drill(&mut self) -> DrillView {
        match self.view().page {
            Page::Drill(drill) => *drill,
            other => panic!("{other:?}"),
        }
    }

    fn upload(&mut self) -> Id {
        self.act(Action::Upload { name: "games.pgn".into(), bytes: GAMES.as_bytes().into() })
            .unwrap();
        self.work();
        self.job().id
    }
}

#[test]
fn a_report_goes_on_unseen_can_be_started_again_after_a_kill_and_is_kept() {
    let machine = Machine::new();
    let mut program = machine.start();
    let report = Action::Report { upload: program.upload(), player: "Tal".into() };
    assert_eq!(program.act(report.clone()), program.act(report));
    let JobView { id, .. } = program.job();

    program = machine.start();
    program.show(Place::Job { id: id.clone() });
    assert_eq!(program.job().state, JobState::Stopped);
    program.act(Action::RestartJob { job: id.clone() }).unwrap();
    program.show(Place::Home);
    machine.fill_disk(true);
    program.work();
    assert_eq!(program.view().running.len(), 1);
    machine.fill_disk(false);
    program.tick();
    assert!(machine.start().session.report_html(None, &id, None).unwrap().contains("Tal"));
}

#[test]
fn a_clone_is_made_once_is_not_its_namesake_and_can_be_renamed_and_removed() {
    let machine = Machine::new();
    let mut program = machine.start();
    let learn = Action::Learn { upload: program.upload(), player: "Tal".into() };
    for _ in 0..2 {
        program.act(learn.clone()).unwrap();
        program.work();
    }
    program.new_game(setup(Seat::You, character("own:tal"), ""));
    program.play("e4");
    program.command(Command::Resign).unwrap();
    let pgn = program.pgn();
    assert!(pgn.contains("[BlackPersonalityFile \"tal.toml\"]"), "{pgn}");

    let (character, name) = (String::from("own:tal"), String::from("Mis\"ha"));
    program
        .act(Action::RenameCharacter { character: character.clone(), name: name.clone() })
        .unwrap();
    let cards = program.cast().cards;
    let met =
        Vec::from_iter(cards.iter().filter(|card| card.score.is_some()).map(|card| &card.name));
    assert_eq!((cards.len(), met), (23, vec![&name]));
    assert_eq!(
        program.act(Action::RemoveCharacter { character: "tal".into() }),
        Err(Refusal::BuiltIn)
    );
    program.act(Action::RemoveCharacter { character }).unwrap();
    assert_eq!(program.cast().cards.len(), 22);
}

#[test]
fn a_page_cannot_name_a_file_and_a_full_cast_refuses_another() {
    let machine = Machine::new();
    let (mut program, folder) = (machine.start(), machine.folder.path().join("personalities"));
    fs::create_dir(&folder).unwrap();
    for number in 0..MAX_OWN {
        fs::write(folder.join(format!("{number}.toml")), "name = \"A\"").unwrap();
    }
    for id in [format!("file:{}/1.toml", folder.display()), "own:../personalities/1".into()] {
        let setup = setup(Seat::You, character(&id), "");
        assert_eq!(program.act(Action::NewGame { setup }), Err(Refusal::NoCharacter));
    }
    let learn = Action::Learn { upload: program.upload(), player: "Tal".into() };
    assert_eq!(program.act(learn), Err(Refusal::CastFull));
}

#[test]
fn a_wrong_move_fails_an_exercise_at_once_and_the_drill_outlives_a_kill() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.act(Action::PractiseExercises(exercises())).unwrap();
    let attempt = |program: &mut Program, text: &str| {
        let DrillView { id, turn, .. } = program.drill();
        let command = DrillCommand::Move { text: text.into() };
        let action = Action::Drill { drill: id, turn, command };
        program.act(action.clone()).unwrap();
        assert_eq!(program.act(action), Err(Refusal::Stale));
        program.work();
    };
    attempt(&mut program, "Rh1");
    let (place, before) = (program.view().place, program.drill());

    program = machine.start();
    assert_eq!(program.act(Action::Practise), Ok(Reply::Go { place }));
    assert_eq!(program.drill(), before);
    attempt(&mut program, "Ra8");
    let [card] = &machine.database().cards(1).unwrap()[..] else { panic!() };
    assert_eq!((card.failures, card.streak, card.due), (1, 0, "2001-02-04".parse().ok()));
}
