use std::{fs, io::Write as _};

use super::*;
use crate::{
    app::{
        Client, Config, Focus, Place, Query,
        store::{Store, Which, Write},
        view::Page,
    },
    coach::library::Filter,
    host::runtime::Runtime,
};

/// A saved game of format 1, which every release must read.
const UNFINISHED: &str = "[Event \"Understudy game\"]\n[Date \"2026.01.02\"]\n[White \"Tal\"]\n[Black \"You\"]\n\
    [WhiteType \"program\"]\n[WhiteElo \"1234\"]\n[BlackType \"human\"]\n[TimeControl \"300+3\"]\n[Rated \"yes\"]\n\
    [UnderstudyFormat \"1\"]\n\n1. e4 { [%clk 0:05:03.0] } { Tal: Hello! } *\n";
/// A record and a practice file of format 1, likewise. The second game's file has been removed.
const RECORD: &str = r#"{"format": 1, "games": [
    {"id": "g2", "date": "2026-01-02", "opponent": "Tal", "opponent_rating": 1000, "color": "Black", "result": "won", "rated": true},
    {"id": "gone", "date": "2026-01-03", "opponent": "Chaplin", "opponent_rating": null, "color": "White", "result": "drawn", "rated": false}
]}"#;
const PRACTICE: &str = r#"{"format": 1, "searched_games": ["g2"], "cards": [
    {"position": "7k/8/6K1/8/8/8/8/R7 w - -", "pgn": "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Ra8#", "due": "2026-01-04", "failures": 2, "streak": 1}
]}"#;

fn write_old_files(folder: &Path, games: usize) {
    let won = UNFINISHED.replace('*', "1... e5 0-1");
    let clone = won.replace("[Rated", "[WhitePersonalityFile \"/home/ann/tal.toml\"]\n[Rated");
    for part in ["games", "unfinished"] {
        fs::create_dir(folder.join(part)).unwrap();
    }
    for number in (0..games).rev() {
        let text = if number == 1 { &clone } else { &won };
        fs::write(folder.join(format!("games/g{number}.pgn")), text).unwrap();
    }
    // The first is what a kill has left of a game that is finished.
    for (name, text) in [
        ("unfinished/g2.pgn", UNFINISHED),
        ("unfinished/open.pgn", UNFINISHED),
        ("record.json", RECORD),
        ("practice.json", PRACTICE),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
}

fn open(folder: &Path) -> Database {
    Database::open_in(folder, &mut |_, _| {}).unwrap()
}

fn results(database: &mut Database) -> Vec<String> {
    let results = database.results(1).unwrap();
    results.iter().map(|result| format!("{} {}", result.game, result.opponent)).collect()
}

#[test]
fn an_earlier_releases_folder_is_taken_in_whole() {
    let folder = tempfile::tempdir().unwrap();
    write_old_files(folder.path(), 3);
    let mut database = open(folder.path());
    assert_eq!(results(&mut database), ["g2 tal", "gone chaplin", "g0 tal", "g1 own:tal"]);
    assert_eq!(database.game_ids(1, Which::Unsearched).unwrap(), ["g0", "g1"]);
    let card = database.cards(1).unwrap().remove(0);
    assert_eq!((card.due, card.failures, card.streak), ("2026-01-04".parse().ok(), 2, 1));
    assert!(database.take_notices().is_empty());
    assert_eq!(fs::read_to_string(folder.path().join("before-0.2/record.json")).unwrap(), RECORD);

    let mut runtime: Runtime = Runtime::new(database, Config::default(), None).unwrap();
    let place = Place::Game { id: "open".into() };
    runtime.focus(Client(0), Focus::new(None, place, false));
    let update = runtime.update(Client(0)).unwrap();
    let (Page::Game(game), Some(clocks)) = (update.view.unwrap().page, update.clocks) else {
        panic!()
    };
    assert_eq!((&*game.pairing, game.is_rated), ("White: Tal (1234). Black: You.", true));
    assert_eq!([clocks.white.face, clocks.black.face], ["5:03", "5:00"]);
    assert_eq!(game.nodes[1].speech.white.as_deref(), Some("Hello!"));
    let pgn = runtime.session().pgn(1, &"g1".into()).unwrap();
    assert!(
        pgn.contains("{ [%clk 0:05:03.0] } { Tal: Hello! }") && !pgn.contains("/home"),
        "{pgn}"
    );
}

#[test]
fn an_intake_that_is_cut_short_at_any_point_happens_once() {
    let folder = tempfile::tempdir().unwrap();
    write_old_files(folder.path(), 3);
    let cut_short = || Database::open_in(folder.path(), &mut |done, _| assert!(done < 3)).map(drop);
    assert!(std::panic::catch_unwind(cut_short).is_err());
    assert!(folder.path().join("record.json").exists());

    let mut database = open(folder.path());
    database.write(&[Write::RemoveGame { game: "g0".into() }]).unwrap();
    // As if it had been killed before the files were moved.
    write_old_files(folder.path(), 3);
    let mut database = open(folder.path());
    assert_eq!(results(&mut database).len(), 4);
    assert_eq!(database.game_ids(1, Which::All).unwrap(), ["g2", "g1", "open"]);
}

#[test]
fn a_damaged_record_is_rebuilt_in_the_order_played_and_a_damaged_game_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    write_old_files(folder.path(), 3);
    fs::write(folder.path().join("record.json"), &RECORD[..40]).unwrap();
    fs::write(folder.path().join("games/bad.pgn"), "1. e5").unwrap();
    let mut database = open(folder.path());
    assert_eq!(results(&mut database), ["g0 tal", "g1 own:tal", "g2 tal"]);
    let notice = database.take_notices().remove(0);
    assert!(
        notice.contains("record.json could not be taken in") && notice.contains("1 more"),
        "{notice}"
    );
    assert!(folder.path().join("before-0.2/games/bad.pgn").exists());
}

#[test]
fn a_newer_store_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    open(folder.path()).connection.pragma_update(None, "user_version", FORMAT + 1).unwrap();
    write_old_files(folder.path(), 3);
    let before = fs::read(folder.path().join(FILE)).unwrap();
    assert!(matches!(Database::open_in(folder.path(), &mut |_, _| {}), Err(StoreError::Newer(_))));
    assert!(
        fs::read(folder.path().join(FILE)).unwrap() == before
            && folder.path().join("games").exists()
    );
}

#[test]
fn a_damaged_store_is_set_aside_and_what_can_be_read_is_saved() {
    // The start of the file, a page in the middle, and the end.
    for (place, least) in [(0.0, 0), (0.6, 250), (1.0, 200)] {
        let folder = tempfile::tempdir().unwrap();
        write_old_files(folder.path(), 300);
        let (path, _) = (folder.path().join(FILE), open(folder.path()));
        let mut bytes = fs::read(&path).unwrap();
        let page = (place * bytes.len() as f64) as usize / 4096 * 4096;
        match place {
            1.0 => bytes.truncate(page - 8 * 4096),
            _ => (&mut bytes[page..]).write_all(&[0xa5; 3 * 4096]).unwrap(),
        }
        fs::write(&path, &bytes).unwrap();

        let mut database = open(folder.path());
        let games = database.list_library(&Query::all(1), 0, 1000).unwrap().len();
        let notice = database.take_notices().remove(0);
        assert!(games >= least, "{games}: {notice}");
        let aside = notice.split_once("set aside as ").unwrap().1.split_once(". ").unwrap().0;
        assert!(fs::read(aside).unwrap() == bytes);
        database.write(&[Write::AddProfile { name: "Ann".into() }]).unwrap();
    }
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    write_old_files(folder.path(), 3);
    let mut database = open(folder.path());
    let mut game = database.game("open").unwrap().unwrap();
    let (remove, revision) = (Write::RemoveGame { game: "g0".into() }, game.revision);
    let stale = Write::Game { game: game.clone(), replaces: Some(!revision) };
    assert_eq!(database.write(&[remove.clone(), stale]), Err(StoreError::Conflict));

    game.pgn = "x".repeat(1 << 20);
    database.connection.pragma_update(None, "max_page_count", 1).unwrap();
    assert_eq!(
        database.write(&[remove, Write::Game { game, replaces: Some(revision) }]),
        Err(StoreError::Full)
    );
    assert_eq!(database.count_games(1, Which::All), Ok(4));
}

#[test]
fn a_store_of_format_1_gains_its_library() {
    let folder = tempfile::tempdir().unwrap();
    write_old_files(folder.path(), 3);
    // Its games and results are as format 1 had them.
    let undo = "DROP TABLE library; DROP TABLE digests; ALTER TABLE cards DROP memory; PRAGMA user_version = 1;
                ALTER TABLE results DROP crowns;
                ALTER TABLE results ADD searched INTEGER NOT NULL DEFAULT 0;
                UPDATE results SET searched = 1 WHERE game = 'g1';";
    open(folder.path()).connection.execute_batch(undo).unwrap();
    let mut runtime: Runtime = Runtime::new(open(folder.path()), Config::default(), None).unwrap();
    let filter =
        Filter { opponent: Some("tal".into()), result: Some("won".into()), ..Filter::default() };
    assert_eq!(runtime.session().game_rows(1, &filter, 0, 9).unwrap().len(), 3);
    let unsearched = open(folder.path()).game_ids(1, Which::Unsearched).unwrap();
    assert!(unsearched.len() == 2 && !unsearched.contains(&"g1".into()));
}
