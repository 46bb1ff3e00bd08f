use super::*;
use crate::app::{
    Cursor, DrillCommand, StudyCommand, StudySource,
    view::{EventKind, PositionView, StudyView},
};

const MATED: &str = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7";

impl Program<'_> {
    fn look_at(&mut self, id: &Id, cursor: Cursor) {
        self.session.config.limits = Limits::nodes(60_000);
        let focus = Focus { cursor, ..Focus::new(None, Place::Study { id: id.clone() }, true) };
        self.session.focus(TAB, focus, self.machine.now());
    }

    /// It looks where the reply leads.
    fn follow(&mut self, action: Action) -> Result<Id, Refusal> {
        let Reply::Study { id, line } = self.act(action)? else { panic!() };
        self.look_at(&id, Cursor { line: Some(line), ..Cursor::default() });
        Ok(id)
    }

    fn paste(&mut self, text: &str) -> Result<Id, Refusal> {
        self.follow(Action::OpenStudy { source: StudySource::Text { text: text.into() } })
    }

    fn study(&mut self) -> StudyView {
        match self.view().page {
            Page::Study(study) => *study,
            other => panic!("{other:?}"),
        }
    }

    fn position(&mut self) -> PositionView {
        self.session.position_view(&self.session.viewers[&TAB].focus.clone()).unwrap()
    }

    fn edit(&mut self, line: &str, command: StudyCommand) -> Result<Id, Refusal> {
        let study = self.study().id;
        self.follow(Action::EditStudy { study, line: line.into(), command })
    }

    fn add(&mut self, line: &str, moves: &str) -> Result<Id, Refusal> {
        self.edit(line, StudyCommand::Add { moves: moves.into() })
    }

    fn movetext(&mut self, id: &Id) -> String {
        let Ok(Reply::Pgn { text }) = self.act(Action::ExportStudy { study: id.clone() }) else {
            panic!()
        };
        Vec::from_iter(text.split_once("\n\n").unwrap().1.split_whitespace()).join(" ")
    }

    fn titles(&mut self) -> Vec<String> {
        self.session.study_rows(1).unwrap().into_iter().map(|row| row.title).collect()
    }

    fn mated_game(&mut self) -> Id {
        self.new_game(setup(guest("Ann"), guest("Ben"), ""));
        self.play(MATED);
        self.game().id
    }
}

#[test]
fn every_change_outlasts_a_kill_and_a_board_that_was_only_opened_is_not_listed() {
    let machine = Machine::new();
    let mut program = machine.start();
    let id = program.paste("").unwrap();
    assert!(program.titles().is_empty());
    for _ in 0..2 {
        program.add("", "1. e4 e5 2. Nf3").unwrap();
        program.add("e2e4", "c5 Nf3 d6").unwrap();
    }
    program
        .edit("e2e4 c7c5", StudyCommand::Comment { text: "Sharp }\n[Event \"x\"]".into() })
        .unwrap();
    program.edit("e2e4 c7c5 g1f3", StudyCommand::MakeMainLine).unwrap();
    program.edit("e2e4 e7e5 g1f3", StudyCommand::Remove).unwrap();
    assert_eq!(program.edit("e2e4 e7e5 g1f3", StudyCommand::Remove), Err(Refusal::Stale));
    assert!(matches!(
        program.add("e2e4", "e4"),
        Err(Refusal::Illegal { .. } | Refusal::Unreadable(_))
    ));
    let before = program.study();

    let mut program = machine.start();
    program.look_at(&id, Cursor::default());
    assert_eq!((program.study(), &*program.position().line), (before, "e2e4 e7e5"));
    assert_eq!(program.movetext(&id), "1. e4 c5 ; Sharp } [Event \"x\"] ( 1... e5 ) 2. Nf3 d6 *");
    assert_eq!(program.titles(), ["Sicilian Defense: Modern Variations"]);
}

#[test]
fn two_copies_add_to_one_study_and_a_full_disk_changes_nothing() {
    let machine = Machine::new();
    let (mut first, mut second) = (machine.start(), machine.start());
    let id = first.paste("1. e4").unwrap();
    second.look_at(&id, Cursor::default());
    first.add("e2e4", "e5").unwrap();
    second.add("e2e4", "c5").unwrap();
    machine.fill_disk(true);
    assert_eq!(first.add("e2e4", "e6"), Err(StoreError::Full.into()));
    assert_eq!(first.movetext(&id), "1. e4 e5 ( 1... c5 ) *");
}

#[test]
fn what_is_pasted_opens_whole_or_says_what_is_wrong() {
    let machine = Machine::new();
    let mut program = machine.start();
    let pgn = "\u{feff}[White \"Ann\"]\r\n[Black \"Ben\"]\r\n[Date \"2001/02/03\"]\r\n\r\n\
        1. e4 {[%clk 0:01:00] old} e5 (1... -- 2. d4) 1-0\r\n";
    let id = program.paste(pgn).unwrap();
    program.edit("e2e4", StudyCommand::Comment { text: "new".into() }).unwrap();
    assert_eq!(program.add("e2e4 0000 d2d4", "d5"), Ok(id.clone()));
    assert_eq!(program.edit("e2e4 0000", StudyCommand::Promote), Err(Refusal::NullMove));
    let kept = "1. e4 { [%clk 0:01:00] } { new } 1... e5 ( 1... -- 2. d4 d5 ) 1-0";
    assert_eq!((program.movetext(&id), program.titles()), (kept.into(), vec!["Ann v Ben".into()]));

    program.paste(" 7k/8/6K1/8/8/8/8/R7 b - - 0 1\n").unwrap();
    assert_eq!((program.study().near, program.position().legal_moves.len()), (Color::Black, 1));
    for (text, said) in [
        ("8/8/8/8/8/8/8/8 w - -", "king"),
        ("[Event \"x\"]\n1. e5", "e5"),
        ("xyzzy", "xyzzy"),
        ("https://example.test/a/b", "link"),
    ] {
        let refusal = program.paste(text).unwrap_err().to_string();
        assert!(refusal.contains(said), "{refusal}");
    }
    let text = pgn.repeat(2);
    let reply = program.act(Action::OpenStudy { source: StudySource::Text { text } });
    assert!(matches!(reply, Ok(Reply::Go { place: Place::Job { .. } })));
}

#[test]
fn the_position_in_view_is_analysed_and_no_other() {
    let machine = Machine::new();
    let mut program = machine.start();
    let id = program.paste("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6").unwrap();
    program.work();
    let position = program.position();
    assert_eq!(position.evaluation.unwrap().score, "#1");
    assert_eq!((&*position.lines[0].moves[0].text, position.is_deepening), ("4. Qxf7#", false));
    assert_eq!((&*position.moves[0].san, position.moves[0].chances), ("Qxf7#", Some([100, 100])));
    assert!(position.moves.iter().all(|row| row.trend.len() == 5 && row.score.is_some()));
    let explained = position.explained.unwrap();
    assert_eq!((&*explained.mark, &*explained.refutation[0].uci), ("??", "h5f7"));

    let line = Some("e2e4 e7e5 d1h5 b8c6".to_owned());
    program.look_at(&id, Cursor { line, rating: Some(800), character: None, tree: None });
    let task = program.session.tasks.pop().unwrap();
    assert!(program.session.update(TAB).unwrap().position.is_some());
    program.look_at(
        &id,
        Cursor {
            line: Some("e2e4".into()),
            character: Some("tal".into()),
            rating: None,
            tree: None,
        },
    );
    assert!(task.ticket.signals.is_stopped());
    assert_eq!(program.session.update(TAB).unwrap().view, None);
    let task = program.session.tasks.pop().unwrap();
    program.show(Place::games(1));
    assert!(task.ticket.signals.is_stopped() && program.session.studies.is_empty());
}

#[test]
fn a_game_has_one_study_and_loses_its_rating_by_it_only_while_it_goes_on() {
    let machine = Machine::new();
    let mut program = machine.start();
    let game = program.mated_game();
    let open = |line: &str| Action::OpenStudy {
        source: StudySource::Game { id: game.clone(), line: line.into() },
    };
    let id = program.follow(open("e2e4")).unwrap();
    assert!(program.titles().is_empty());
    assert_eq!(program.follow(open("e2e4 e7e5 d1h5 b8c6 f1c4 g7g6")), Ok(id.clone()));
    assert!(program.movetext(&id).ends_with("Nf6 $4 ( 3... g6 ) 4. Qxf7# 1-0"));
    assert_eq!(program.titles(), ["Ann v Ben"]);

    program.session.config.limits = Limits::NONE;
    let place = program.new_game(setup(Seat::You, character("tal"), ""));
    let source = StudySource::Game { id: program.game().id, line: String::new() };
    assert!(program.game().is_rated);
    program.follow(Action::OpenStudy { source }).unwrap();
    let mut program = machine.start();
    program.show(place);
    assert!(!program.game().is_rated);
}

#[test]
fn the_moves_that_were_played_are_the_main_line_of_a_games_study() {
    let machine = Machine::new();
    let mut program = machine.start();
    let place = program.new_game(setup(guest("Ann"), guest("Ben"), ""));
    program.play("e4");
    let source = StudySource::Game { id: program.game().id, line: "e2e4 c7c5".into() };
    program.follow(Action::OpenStudy { source: source.clone() }).unwrap();
    program.show(place);
    program.play("e5");
    let id = program.follow(Action::OpenStudy { source }).unwrap();
    assert_eq!(program.movetext(&id), "1. e4 e5 ( 1... c5 ) *");
}

#[test]
fn an_exercise_is_analysed_only_once_it_is_over() {
    let machine = Machine::new();
    let mut program = machine.start();
    let game = program.mated_game();
    program.act(Action::Retry { game, path: Some("6".parse().unwrap()) }).unwrap();
    let Page::Drill(drill) = program.view().page else { panic!() };
    assert_eq!((&*drill.progress, drill.path.unwrap().main_plies()), ("1 of 1", Some(6)));
    let open = Action::OpenStudy { source: StudySource::Drill { id: drill.id.clone() } };
    assert_eq!(program.act(open.clone()), Err(Refusal::ExerciseOpen));
    program
        .act(Action::Drill { drill: drill.id, turn: drill.turn, command: DrillCommand::Next })
        .unwrap();
    program.work();
    program.follow(open).unwrap();
    assert_eq!(
        (program.position().picture.fen, program.study().near),
        (drill.picture.fen, Color::Black)
    );
}

#[test]
fn a_review_has_lines_to_step_through_and_judges_moves_that_are_tried() {
    let machine = Machine::new();
    let mut program = machine.start();
    let game = program.mated_game();
    let view = program.game();
    let verdict = view.nodes[6].verdict.clone().unwrap();
    let [better, answer] =
        [verdict.better, verdict.refutation].map(|line| &view.nodes[line.unwrap().first]);
    assert_eq!((&*answer.san, answer.previous, answer.explains), ("Qxf7#", Some(6), Some(6)));
    assert_eq!((&*better.label, better.previous), ("3...", Some(5)));
    assert!(view.review.unwrap().moments.black.contains(&6));

    for (plies, moves, line) in [
        (None, "3... g6", "3... g6"),
        (None, "Qf3", "3... g6 4. Qf3"),
        (Some(6), "Qe7", "3... Qe7"),
        (Some(6), "2.Nf3 Nc6", "2. Nf3 Nc6"),
    ] {
        program.act(Action::Try { game: game.clone(), plies, moves: moves.into() }).unwrap();
        program.work();
        let trial = program.game().trial.unwrap();
        assert!(trial.line == line && !trial.notes.is_empty(), "{trial:?}");
    }
    assert_eq!(program.session.update(TAB).unwrap().events.last().unwrap().kind, EventKind::Tried);
    let late = Action::Try { game, plies: None, moves: "9. e4".into() };
    assert_eq!(
        (program.act(late), program.game().plies),
        (Err(Refusal::NoSuchMove("9".into())), 7)
    );
}

#[test]
fn a_backup_carries_studies_both_ways() {
    let machines = [Machine::new(), Machine::new()];
    let [mut here, mut there] = [&machines[0], &machines[1]].map(Machine::start);
    let carry = |from: &mut Program, to: &mut Program| {
        let Ok(Reply::Backup { text, .. }) = from.act(Action::BackUp { profile: 1 }) else {
            panic!()
        };
        to.act(Action::Restore(text.into())).unwrap();
    };
    let id = here.paste("1. e4").unwrap();
    carry(&mut here, &mut there);
    there.look_at(&id, Cursor::default());
    there.add("e2e4", "c5").unwrap();
    here.add("e2e4", "e5").unwrap();
    carry(&mut there, &mut here);
    assert_eq!((here.movetext(&id), here.titles().len()), ("1. e4 e5 ( 1... c5 ) *".into(), 1));
}
