use super::*;
use crate::app::{
    Subject,
    view::{JobState, ReportView},
};

/// Ann misses a mate in one on the first of each month, and allows one on the second.
pub(super) fn games(months: usize) -> String {
    let mut text = String::new();
    for month in 1..=months {
        text += &format!(
            "[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2024.{month:02}.01\"]\n[TimeControl \"180+0\"]\n\n\
             1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1\n\n\
             [White \"Cy_%\"]\n[Black \"Ann\"]\n[Date \"2024.{month:02}.02\"]\n[TimeControl \"600+0\"]\n\n\
             1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"
        );
    }
    text
}

fn filter(pairs: &str) -> Filter {
    let pairs = pairs.split(';').filter_map(|pair| pair.split_once('='));
    serde_json::from_value(pairs.map(|(name, value)| (name, serde_json::json!(value))).collect())
        .unwrap()
}

impl Program<'_> {
    pub(super) fn send(&mut self, text: &str) -> Id {
        self.act(Action::Upload { name: "games.pgn".into(), bytes: text.as_bytes().into() })
            .unwrap();
        self.work();
        self.job().id
    }

    pub(super) fn import(&mut self, text: &str) -> String {
        let upload = self.send(text);
        self.act(Action::Import { upload, player: "ann".into() }).unwrap();
        self.work();
        let JobState::Imported { text, .. } = self.job().state else { panic!() };
        text
    }

    fn found(&mut self, pairs: &str) -> Vec<GameRow> {
        self.session.game_rows(1, &filter(pairs), 0, 99).unwrap()
    }

    fn report(&mut self, pairs: &str) -> ReportView {
        self.show(Place::Report { filter: filter(pairs).into() });
        self.work();
        let Page::Report(report) = self.view().page else { panic!() };
        *report
    }
}

#[test]
fn a_game_is_stored_once_however_it_arrives() {
    let machine = Machine::new();
    let mut program = machine.start();
    let upload = program.send(&games(1));
    let open =
        |number| Action::OpenUploaded { upload: upload.clone(), number, player: String::new() };
    program.act(open(1)).unwrap();
    program.work();
    let others = "[White \"Bo\"]\n[Black \"Cy\"]\n\n1. d4 d5 1-0\n\n";
    let cut = "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. d4 d5 2. c4";
    assert_eq!(
        program.import(&(games(2) + others + cut)),
        "Added 3 games. 1 was here already. Skipped: 1 cut off, 1 of other players."
    );
    program.act(open(2)).unwrap();
    program.work();
    assert_eq!((program.rows().len(), program.found("result=lost").len()), (4, 4));

    program.act(Action::RenameProfile { profile: 1, name: "Ann".into() }).unwrap();
    program.new_game(setup(Seat::You, character("alice"), ""));
    program.play("e4");
    program.command(Command::Resign).unwrap();
    let Ok(Reply::Pgn { text }) = program.act(Action::ExportGames { games: Vec::new() }) else {
        panic!()
    };
    assert_eq!(program.import(&text), "There is no new game. 5 were here already.");
}

#[test]
fn the_library_is_searched_by_each_fact_and_text_stays_text() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.import(&games(3));
    for (pairs, count) in [
        ("opponent=BO", 3),
        ("opponent=%", 3),
        ("opponent=' OR 1 --", 0),
        ("color=Black;result=lost;speed=rapid;source=file;player=Ann", 3),
        ("result=won", 0),
        ("opening=bishops op", 3),
        ("opening=C23;family=Bishop's Opening", 3),
        ("since=2024-02;until=2024.3.1", 3),
        ("until=2024-01", 2),
        ("position=e4 e5 Qh5", 3),
    ] {
        assert_eq!(program.found(pairs).len(), count, "{pairs}");
    }
    let transposed =
        program.found("position=r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w - - 0 1");
    assert_eq!((transposed.len(), &*transposed[0].date), (6, "2024-03-02"));
    assert_eq!(transposed[0].at.as_ref().unwrap().to_string(), "6");
    program.show(Place::Games { page: 9, filter: filter("since=May").into() });
    let Page::Games(view) = program.view().page else { panic!() };
    assert!(view.problem.unwrap().starts_with("'May' is no date"));
}

#[test]
fn reviews_go_newest_first_yield_to_play_and_can_be_paused() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.import(&games(2));
    program.new_game(setup(Seat::You, guest(""), "5+0"));
    program.play("e4");
    program.session.config.reviewers = 1;
    program.tick();
    assert!(program.session.tasks.is_empty());

    program.show(Place::games(1));
    program.act(Action::PauseReviews { is_paused: true }).unwrap();
    program.work();
    let reviewed = |program: &mut Program| {
        Vec::from_iter(program.found("player=ann").iter().map(|row| row.reviewed))
    };
    assert_eq!(reviewed(&mut program), [true, false, false, false]);
    program.act(Action::PauseReviews { is_paused: false }).unwrap();
    program.work();
    assert_eq!(reviewed(&mut machine.start()), [true; 4]);
}

#[test]
fn a_report_leads_to_its_games_and_to_practice_and_a_game_has_one_accuracy() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.import(&games(6));
    program.session.config.reviewers = 2;
    let sheet = program.report("").sheet.unwrap();
    assert!(sheet.introduction.starts_with("12 games."), "{}", sheet.introduction);
    for section in &sheet.sections {
        let links = section
            .rows
            .iter()
            .map(|row| &row.games)
            .chain(section.figures.iter().map(|figure| &figure.games));
        for games in links {
            assert!(!program.session.game_rows(1, games, 0, 1).unwrap().is_empty(), "{games:?}");
        }
    }
    assert!(program.report("color=black").sheet.unwrap().introduction.starts_with("6 games."));
    assert_eq!(program.report("result=won").sheet, None);

    let row = program.found("finding=Missing a mate").remove(0);
    assert_eq!(row.at.unwrap().to_string(), "7");
    program.show(Place::Game { id: row.id });
    let accuracies = |program: &mut Program| {
        let sides = program.game().review.unwrap().sides;
        (sides.white.accuracy, sides.black.accuracy.is_some())
    };
    assert_eq!(accuracies(&mut program), (row.accuracy, false));
    program.work();
    assert_eq!(accuracies(&mut program), (row.accuracy, true));

    program
        .act(Action::Train {
            subject: Subject::Finding { filter: filter("finding=Missing a mate").into() },
        })
        .unwrap();
    program.work();
    program.work();
    let drill = program.drill();
    assert_eq!((&*drill.progress, &*drill.source), ("1 of 10", "Ann - Bo, 2024.06.01"));
    program
        .act(Action::Train {
            subject: Subject::Finding { filter: filter("finding=Losing on time").into() },
        })
        .unwrap();
    assert_eq!(program.faces(), ["3:00", "3:00"]);
}

#[test]
fn a_clone_of_oneself_is_made_once() {
    let machine = Machine::new();
    let mut program = machine.start();
    assert_eq!(program.act(Action::CloneOwn), Err(Refusal::NoGames));
    program.import(&games(1));
    let first = program.act(Action::CloneOwn);
    program.work();
    assert!(
        matches!(program.job().state, JobState::Learned { text, .. } if text.starts_with("Your clone has joined"))
    );
    assert_eq!(program.act(Action::CloneOwn), first);
}
