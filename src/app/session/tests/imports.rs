//! Imports from stand-ins for the two sites, which follow their published descriptions.

use chrono::DateTime;
use serde_json::json;

use super::*;
use crate::app::{
    import::{ImportTally, Response, Site},
    view::JobState,
};

const FIRST_SECOND: i64 = 1_700_000_000;

/// Ann's, with its own address. Two begin in each second.
fn game(number: usize, ending: &str) -> (i64, String) {
    let began = FIRST_SECOND + number as i64 / 2;
    let time = DateTime::from_timestamp(began, 0).unwrap();
    let (date, time) = (time.format("%Y.%m.%d"), time.format("%H:%M:%S"));
    let result = ending.rsplit(' ').next().unwrap();
    let pgn = format!(
        "[Site \"https://lichess.org/g{number}\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"{result}\"]\n\
         [UTCDate \"{date}\"]\n[UTCTime \"{time}\"]\n[WhiteElo \"1500\"]\n[TimeControl \"180+0\"]\n{ending}\n\n"
    );
    (began, pgn)
}

fn won(number: usize) -> (i64, String) {
    game(number, "\n1. e4 e5 2. Nf3 1-0")
}

/// A status and a body.
type Answer = (u16, String);

/// The games are oldest first.
fn lichess(games: &[(i64, String)], path: &str) -> Answer {
    let Some(query) = path.strip_prefix("/api/games/user/ann?") else {
        return (404, String::new());
    };
    let number = |name: &str| {
        query
            .split('&')
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')?.parse::<i64>().ok())
    };
    let times = number("since").unwrap_or(0)..=number("until").unwrap_or(i64::MAX);
    let fitting = games.iter().rev().filter(|(began, _)| times.contains(&(1000 * began + 500)));
    (200, fitting.take(number("max").unwrap() as usize).map(|(_, pgn)| &**pgn).collect())
}

impl Program<'_> {
    /// Answers at most so many requests, and returns their paths. `None` is a site that is not reached.
    fn serve(&mut self, most: usize, mut site: impl FnMut(&str) -> Option<Answer>) -> Vec<String> {
        let mut paths = Vec::new();
        while paths.len() < most
            && let Some(mut task) = self.session.tasks.pop()
        {
            assert!(self.session.tasks.is_empty());
            if let Some(download) = task.order.download() {
                let (status, body) = site(&download.path).unzip();
                let problem = status.is_none().then(|| "no route".into());
                task.order.response = Response { status, problem };
                task.order.file = body.map(|body| body.into_bytes().into());
                paths.push(download.path);
            }
            self.run(task);
        }
        paths
    }

    fn download(&mut self, site: Site) {
        self.act(Action::Download { site, name: " Ann ".into() }).unwrap();
    }

    fn imported(&mut self) -> (ImportTally, Option<String>) {
        match self.job().state {
            JobState::Imported { tally, problem, .. } => (tally, problem),
            other => panic!("{other:?}"),
        }
    }

    fn count(&mut self) -> usize {
        self.session.game_ids(1).unwrap().len()
    }
}

#[test]
fn later_only_new_games_are_fetched_and_one_that_was_going_on_is_not_missed() {
    let machine = Machine::new();
    let (mut program, mut games) = (machine.start(), Vec::from_iter((0..310).map(won)));
    games[300] = game(300, "[Termination \"Unterminated\"]\n\n1. d4 d5 *");
    games[7] = game(7, "[Variant \"Atomic\"]\n\n1. e4 e5 1-0");
    games[9] = game(9, "[Termination \"Abandoned\"]\n\n1. e4 *");
    program.download(Site::Lichess);
    program.download(Site::Lichess);
    program.serve(9, |path| Some(lichess(&games, path)));
    let text = "Added 307 games. Skipped: 1 aborted, 1 in another variant, 1 unfinished.";
    assert_eq!(program.imported().0.text(), text);
    assert!(program.standing().starts_with("Your Lichess blitz rating is 1500."));

    games[300] = won(300);
    games.push(won(400));
    program = machine.start();
    program.download(Site::Lichess);
    let paths = program.serve(9, |path| Some(lichess(&games, path)));
    assert_eq!(paths, ["/api/games/user/ann?max=300&clocks=true&ongoing=true&since=1700000150000"]);
    assert_eq!((program.imported().0.added, program.count()), (2, 309));
}

#[test]
fn whatever_is_cut_off_or_killed_each_game_comes_once() {
    for seed in 0..12 {
        let (machine, mut rng) = (Machine::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut games = Vec::from_iter((0..20).map(won));
        for _ in 0..4 {
            let mut program = machine.start();
            program.download(Site::Lichess);
            program.serve(rng.random_range(1..4), |path| {
                let (status, mut body) = lichess(&games, path);
                // Without a sign, as when a connection's end is the end of the reply.
                body.truncate(rng.random_range(1..=body.len().max(1)));
                let is_silent =
                    body.ends_with("1-0") || body.ends_with('\n') && body.trim().ends_with("1-0");
                Some((status, body)).filter(|_| !is_silent && rng.random_bool(0.8))
            });
            games.extend([0, 1, 2].map(|more| won(games.len() + more)));
        }
        let mut program = machine.start();
        program.download(Site::Lichess);
        program.serve(9, |path| Some(lichess(&games, path)));
        assert_eq!((program.imported().1, program.count()), (None, games.len()), "seed {seed}");
    }
}

#[test]
fn each_failure_is_named_and_a_limit_is_waited_out_even_after_a_restart() {
    let machine = Machine::new();
    let mut program = machine.start();
    let mut problem = |site: Site, first: Option<u16>, body: &str| {
        program.download(site);
        program.serve(9, |path| {
            Some((if path.contains("games") { first? } else { 200 }, body.into()))
        });
        program.imported().1.unwrap()
    };
    assert!(problem(Site::Lichess, None, "").starts_with("Lichess cannot be reached (no route)"));
    assert_eq!(problem(Site::Lichess, Some(404), ""), "There is no account called Ann on Lichess.");
    assert!(problem(Site::Lichess, Some(404), r#"{"disabled": true}"#).ends_with("is closed."));
    assert!(
        problem(Site::ChessCom, Some(200), r#"{"archives": [], "status": "closed:abuse"}"#)
            .ends_with("is closed.")
    );
    assert!(problem(Site::ChessCom, Some(503), "").contains("error 503"));
    for site in [Site::Lichess, Site::ChessCom] {
        assert!(problem(site, Some(200), "<html>Sign in</html>").contains("cannot be read"));
    }
    assert!(problem(Site::Lichess, Some(429), "").contains("a minute's rest"));
    assert_eq!(program.session.account_views(1).unwrap(), []);
    let bad = Action::Download { site: Site::Lichess, name: "../token?x".into() };
    assert!(matches!(program.act(bad), Err(Refusal::BadAccount { .. })));

    program = machine.start();
    program.download(Site::Lichess);
    for (seconds, tasks) in [(59, 0), (3, 1)] {
        machine.pass(seconds);
        program.tick();
        assert_eq!(program.session.tasks.len(), tasks);
    }
}

#[test]
fn chess_com_is_asked_only_for_months_that_may_have_changed() {
    let machine = Machine::new();
    let (mut program, months) = (machine.start(), ["2000/11", "2000/12", "2001/01", "2001/02"]);
    let site = |path: &str, is_cut: bool| {
        let Some(month) = months.iter().position(|month| path.ends_with(month)) else {
            let archives = months
                .map(|month| format!("https://elsewhere.invalid/pub/player/ann/games/{month}"));
            return Some((200, json!({ "archives": archives }).to_string()));
        };
        let games =
            [0, 1].map(|number| json!({ "pgn": won(2 * month + number).1, "rules": "chess" }));
        let body = json!({ "games": [games[0], { "rules": "bughouse" }, games[1]] }).to_string();
        Some((200, if is_cut && month == 1 { body[..body.len() - 30].into() } else { body }))
    };
    let mut fetch = |is_cut: bool| {
        program.download(Site::ChessCom);
        let paths = program.serve(9, |path| site(path, is_cut));
        let (tally, problem) = program.imported();
        (paths.len() - 1, tally.added, problem.is_some())
    };
    assert_eq!(fetch(true), (3, 5, true));
    assert_eq!(fetch(false), (4, 3, false));
    // It is the third of February, so January's may still lag.
    assert_eq!(fetch(false), (2, 0, false));
}

#[test]
fn a_clone_of_an_account_leaves_the_library_as_it_was() {
    let (machine, games) = (Machine::new(), Vec::from_iter((0..3).map(won)));
    let mut program = machine.start();
    program
        .act(Action::CloneAccount {
            site: Site::Lichess,
            name: "https://lichess.org/@/Ann/all".into(),
        })
        .unwrap();
    program.serve(9, |path| Some(lichess(&games, path)));
    let JobState::Learned { text, .. } = program.job().state else { panic!() };
    assert_eq!((&*text, program.count()), ("Ann has joined the cast, from 3 games.", 0));
}
