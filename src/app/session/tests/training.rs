use super::{library::games, *};
use crate::app::{
    Against, Cursor, DrillCommand, RepertoireChange, StudySource, Subject,
    task::Work,
    train::Item,
    view::{BookView, DrillView, JobState, RepertoireSheet, TrainView},
};

impl Program<'_> {
    /// Puzzles are not made meanwhile, as that takes long.
    fn settle_drill(&mut self) {
        while let Some(task) = self.session.tasks.pop() {
            if !matches!(task.order.work, Work::MakePuzzles(_)) {
                self.run(task);
            }
        }
    }

    fn train(&mut self, subject: Subject) -> DrillView {
        self.act(Action::Train { subject }).unwrap();
        self.settle_drill();
        self.drill()
    }

    fn step(&mut self, command: DrillCommand) -> DrillView {
        let DrillView { id, turn, .. } = self.drill();
        self.act(Action::Drill { drill: id, turn, command }).unwrap();
        self.settle_drill();
        self.drill()
    }

    fn solve(&mut self) -> DrillView {
        let id = self.drill().id;
        let Some(Item::Exercise(exercise)) = self.session.drills[&id].item().cloned() else {
            panic!()
        };
        for mv in exercise.solution.iter().step_by(2) {
            self.step(DrillCommand::Move { text: mv.uci(false) });
        }
        self.drill()
    }

    fn training(&mut self) -> TrainView {
        self.show(Place::Train);
        let Page::Train(view) = self.view().page else { panic!() };
        *view
    }

    fn change(&mut self, side: Color, change: RepertoireChange) -> Result<Reply, Refusal> {
        self.act(Action::ChangeRepertoire { side, change })
    }

    fn survey(&mut self, side: Color) -> RepertoireSheet {
        self.show(Place::Repertoire { side });
        self.work();
        let Page::Repertoire(view) = self.view().page else { panic!() };
        view.sheet.unwrap()
    }

    fn book(&mut self, line: &str, tree: Option<String>) -> BookView {
        let source = StudySource::Repertoire { side: Color::White, line: line.into() };
        let Ok(Reply::Study { id, line }) = self.act(Action::OpenStudy { source }) else {
            panic!()
        };
        let cursor = Cursor { line: Some(line), tree, ..Cursor::default() };
        self.session
            .position_view(&Focus { cursor, ..Focus::new(None, Place::Study { id }, false) })
            .unwrap()
            .book
            .unwrap()
    }
}

#[test]
fn puzzles_never_end_count_once_and_travel_in_a_backup() {
    let machine = Machine::new();
    let mut program = machine.start();
    let forks = || Subject::Puzzles { theme: Some("Fork".into()) };
    let first = program.train(forks());
    let solved = program.solve();
    assert!(
        solved.is_solved && solved.feedback.contains("Solved!") && solved.steps.len() > 1,
        "{}",
        solved.feedback
    );
    let second = program.step(DrillCommand::Next);
    assert!(second.heading == "Puzzles: 2" && second.picture.fen != first.picture.fen);
    program.step(DrillCommand::Hint);
    program.step(DrillCommand::Hint);

    program = machine.start();
    assert_eq!(program.train(forks()).picture.fen, second.picture.fen);
    assert!(!program.solve().is_solved);
    assert_eq!(
        machine.database().cards(1).unwrap().iter().filter(|card| card.memory.is_some()).count(),
        1
    );
    let unknown = Action::Train { subject: Subject::Puzzles { theme: Some("spoons".into()) } };
    assert!(matches!(program.act(unknown), Err(Refusal::NoTheme(_))));

    let Ok(Reply::Backup { text, .. }) = program.act(Action::BackUp { profile: 1 }) else {
        panic!()
    };
    let other = Machine::new();
    let mut restored = other.start();
    restored.act(Action::Restore(text.into_bytes())).unwrap();
    assert_eq!(restored.training().puzzles, "You have solved 1 of 2 at the first try.");
}

#[test]
fn an_endgame_is_played_out_and_another_follows() {
    let machine = Machine::new();
    let mut program = machine.start();
    let mut drill = program.train(Subject::Endgames { first: Some("two rooks".into()) });
    assert!(drill.task.starts_with("Mate with two rooks.") && drill.source.contains("fences"));
    while !drill.legal_moves.is_empty() {
        let arrow = [0, 1].map(|_| program.step(DrillCommand::Hint))[1].arrow.clone().unwrap();
        drill = program.step(DrillCommand::Move { text: arrow.concat() });
    }
    assert!(drill.feedback.contains("Well played") && !drill.is_solved, "{}", drill.feedback);
    assert!(!program.step(DrillCommand::Next).task.starts_with("Mate with two rooks"));
    assert!(program.training().endgames.iter().all(|endgame| !endgame.is_solved));
}

#[test]
fn a_repertoire_is_grown_drilled_and_played_on_and_a_bad_file_loses_nothing() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.import(&games(3));
    assert!(
        program.train(Subject::Repertoire { side: None }).summary.starts_with("There is no line")
    );
    program.change(Color::White, RepertoireChange::Add { line: "e2e4 e7e5 g1f3".into() }).unwrap();
    for (text, is_read) in
        [("1. e4 c5 (1... e6 2. d4) 2. c3 *", true), ("1. d4 d5 *\n\n1. e4 c5 2. Ke3 *", false)]
    {
        let upload = program.send(text);
        program.act(Action::ImportRepertoire { upload, side: Color::White }).unwrap();
        program.work();
        assert_eq!(matches!(program.job().state, JobState::Ready { .. }), is_read);
    }
    let sheet = program.survey(Color::White);
    assert_eq!((sheet.line_count, &*sheet.lines[0].moves), (3, "1. e4 e5 2. Nf3"));
    assert!(sheet.departures.len() == 3 && sheet.departures[0].is_own && !sheet.gaps.is_empty());
    assert!(sheet.wrong_turns[0].moves.ends_with("4. Qh3"), "{:?}", sheet.wrong_turns);

    let book = program.book("e2e4 e7e5", None);
    assert_eq!((&*book.branches[0].san, book.branches[0].results), ("Bc4", [0, 0, 3]));
    assert_eq!(book.repertoires.unwrap().white.moves, ["Nf3"]);

    assert_eq!(program.train(Subject::Repertoire { side: None }).progress, "1 of 3");
    let drill = program.solve().id;
    assert_eq!(program.train(Subject::Repertoire { side: None }).progress, "1 of 2");
    program.act(Action::PlayOn { drill }).unwrap();
    assert_eq!((program.game().plies, program.game().own_sides), (3, vec![Color::White]));
}

#[test]
fn today_has_what_is_due_and_the_mistakes_that_cost_most() {
    let machine = Machine::new();
    let mut program = machine.start();
    assert_eq!(program.train(Subject::Today).heading, "Today: 1 of 10");
    let page = program.session.train_view(program.session.profile()).unwrap();
    assert!(page.is_begun && !page.is_done);
    program.step(DrillCommand::Next);
    let failed = program.drill().picture.fen;
    program.import(&games(6));
    program.session.config.reviewers = 1;
    program.tick();
    program.work();

    machine.pass(86_400);
    assert_eq!(program.train(Subject::Today).picture.fen, failed);
    program.solve();
    assert!(program.step(DrillCommand::Next).source.contains("Ann"));
    assert!(program.train(Subject::Spoiled).task.starts_with("Win this won game."));
}

#[test]
fn an_opponents_games_give_a_tree_and_lichesss_puzzles_are_taken_or_refused() {
    let machine = Machine::new();
    let mut program = machine.start();
    let upload = program.send(&games(2));
    program.act(Action::Scout { upload, player: "Bo".into() }).unwrap();
    program.work();
    let job = program.job().id;
    assert_eq!(program.book("e2e4", Some(format!("{job}:black"))).branches[0].score, Some(100));
    program.act(Action::Prepare { against: Against::Scouted { job }, side: Color::Black }).unwrap();
    program.work();
    assert!(matches!(program.job().state, JobState::Failed { text } if text.contains("White")));

    let puzzle =
        "a1,6k1/5ppp/1b6/8/8/8/5PPP/R5K1 b - - 0 1,b6c5 a1a8 c5f8 a8b8,950,80,90,100,short,,\n";
    for (text, is_taken) in [(puzzle, true), ("Name,Score\nAnn,3\n", false)] {
        program
            .act(Action::Upload {
                name: "lichess_db_puzzle.CSV".into(),
                bytes: text.as_bytes().into(),
            })
            .unwrap();
        program.work();
        assert_eq!(
            matches!(program.job().state, JobState::Stocked { .. }),
            is_taken,
            "{:?}",
            program.job()
        );
    }
    assert!(program.session.shelved(1, shelf::Shelf::Reserve).unwrap().text.contains("a1a8"));
}
