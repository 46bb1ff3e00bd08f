//! Files as people have them: compressed, in other code pages, linked, or also the input.

mod common;

use std::{fs, io::Write, path::Path};

use common::{run, run_with};

const GAME: &str =
    "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn analyse(flags: &[&str], input: &[u8]) -> common::Run {
    run_with(&[&["analyse", "-", "--depth", "2", "--json"], flags].concat(), input)
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new_stream(Vec::new());
    for (name, content) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn downloads_read_as_their_text_and_a_cut_one_says_so() {
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    bzip2.write_all(GAME.as_bytes()).unwrap();
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0";
    let expected = analyse(&[], GAME.repeat(2).as_bytes()).stdout;
    for packed in [
        gzip(GAME.as_bytes()).repeat(2),
        bzip2.finish().unwrap().repeat(2),
        include_bytes!("samples/game.pgn.xz").repeat(2),
        [&skippable[..], &zstd::encode_all(GAME.as_bytes(), 1).unwrap()].concat().repeat(2),
        zip(&[
            ("a.PGN", GAME),
            ("__MACOSX/._a.pgn", "\0\u{5}"),
            ("read me", "1. e5"),
            ("b.pgn", GAME),
        ]),
    ] {
        let whole = analyse(&[], &packed);
        assert_eq!((&whole.stdout, &*whole.stderr), (&expected, ""));
        let padded = analyse(&[], &[&packed[..], &[0; 509]].concat());
        assert_eq!((&padded.stdout, &*padded.stderr), (&expected, ""));
        for missing in [1, 9, 30, 50] {
            let cut = analyse(&[], &packed[..packed.len() - missing]);
            assert!(cut.status == Some(1) && cut.stderr.contains("cut off"), "{missing}: {cut:?}");
        }
    }
}

#[test]
fn every_game_in_an_archive_is_read_or_named_as_skipped() {
    let game = GAME.as_bytes().to_vec();
    let mut files = vec![
        ("a.pgn", GAME.replace("Ann", "Zoë").into_bytes()),
        ("b.pgn.gz", gzip(&game)),
        ("c.zip", zip(&[("d.pgn", GAME), ("notes", "none")])),
        ("e.txt", GAME.replace("Ann", "Zoë").chars().map(|c| c as u8).collect()),
        ("logo.png", PNG.into()),
    ];
    let all = analyse(&[], &zip(&files));
    assert_eq!((all.stdout.lines().count(), &*all.stderr), (4, ""));
    assert_eq!(all.stdout.matches("Zoë").count(), 2);
    files.insert(0, ("f.7z", b"7z\xbc\xaf\x27\x1c\0\x04".into()));
    let most = analyse(&[], &zip(&files));
    assert!(most.status == Some(1) && most.stderr.contains("skipped f.7z"), "{most:?}");
    assert_eq!(most.stdout, all.stdout);
    let deep = (0..5).fold(game, |content, _| gzip(&content));
    assert!(analyse(&[], &deep).stderr.contains("limit of 3"));
}

#[test]
fn an_archive_that_needs_too_much_memory_says_so() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(GAME.as_bytes()).unwrap();
    let mut packed = encoder.finish().unwrap();
    // The frame's window descriptor, for 1 GB.
    packed[5] = 20 << 3;
    assert!(analyse(&[], &packed).stderr.contains("limit of 128 MB"));
}

#[test]
fn another_kind_of_file_gets_one_message() {
    let rtf = format!("{{\\rtf1\\ansi\n{}}}", GAME.replace('\n', "\\par\n"));
    for bytes in [PNG, rtf.as_bytes(), b"%PDF-1.4\n1. e4", b"\x07\0\0\x2c e4 e5"] {
        let run = analyse(&[], bytes);
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1), "{run:?}");
        assert!(run.stderr.contains("not PGN"), "{run:?}");
    }
}

#[test]
fn a_file_in_two_encodings_says_what_to_do() {
    let mixed = [GAME.replace("Ann", "Zoë").as_bytes(), b"[White \"Zo\xeb\"]\n\n1. e4 *"].concat();
    let run = analyse(&[], &mixed);
    assert!(run.status == Some(1) && run.stderr.contains("line 1 is UTF-8, and line 6 is not"));
    assert_eq!(analyse(&["--encoding", "latin1"], &mixed).stdout.lines().count(), 2);
}

#[test]
fn what_is_made_to_be_shared_holds_no_local_path() {
    let folder = tempfile::Builder::new().prefix("private").tempdir().unwrap();
    let [games, style, page] = ["a.pgn", "b.toml", "c.html"].map(|name| folder.path().join(name));
    fs::write(&games, format!("{GAME}[White \"Ann\"]\n\n1. e4 e4 *\n")).unwrap();
    let (games, style, page) = (text(&games), text(&style), text(&page));
    run(&["learn", games, "--player", "Ann", "--output", style]);
    run(&["report", games, "--player", "Ann", "--html", page]);
    let player = format!("{style}@1");
    for made in [
        fs::read_to_string(style).unwrap(),
        fs::read_to_string(page).unwrap(),
        run(&["tournament", &player, "Alice", "--pgn", "-"]).stdout,
        run(&["tournament", &player, "Alice", "--json"]).stdout,
        run(&["analyse", games, "--depth", "2"]).stdout,
        run(&["analyse", games, "--depth", "2", "--json"]).stdout,
        run(&["analyse", games, "--depth", "2", "--svg"]).stdout,
    ] {
        assert!(made.contains("Ann") && !made.contains("private"), "{made}");
    }
}

#[test]
fn an_archive_of_one_endless_game_is_refused_at_the_limit() {
    let frame = zstd::encode_all("Nf3 Nf6 Ng1 Ng8 ".repeat(1 << 18).as_bytes(), 1).unwrap();
    let run = analyse(&[], &frame.repeat(2000));
    assert!(run.status == Some(1) && run.stderr.contains("1 MB"), "{run:?}");
}

#[test]
fn the_encoding_can_be_named_and_a_wrong_one_is_pointed_out() {
    let game = b"[White \"\xdf\xed\"]\n\n1. e4 *\n";
    assert!(analyse(&["--encoding", "CP1251"], game).stdout.contains("\"Ян\""));
    assert!(analyse(&["--encoding", "latin-1"], game).stdout.contains("\"ßí\""));
    assert!(analyse(&["--encoding", "utf-8"], game).stderr.contains("--encoding"));
    let unknown = analyse(&["--encoding", "\u{9b}2J"], game);
    assert!(unknown.status == Some(2) && !unknown.stderr.contains('\u{9b}'), "{unknown:?}");
}

#[test]
fn no_command_writes_over_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let [games, link, style] = ["a.pgn", "b.pgn", "c.toml"].map(|name| folder.path().join(name));
    fs::write(&games, GAME).unwrap();
    fs::write(&style, "format = 1\nname = \"C\"\n").unwrap();
    fs::hard_link(&games, &link).unwrap();
    let player = format!("{}@3", text(&style));
    for command in [
        &["learn", text(&games), "--player", "Ann", "--output", text(&link), "--force"][..],
        &["analyse", text(&games), "--svg", text(&games), "--force"],
        &["tournament", &player, "Alice", "--pgn", text(&style), "--force"],
    ] {
        assert!(run(command).stderr.contains("is also read"), "{command:?}");
    }
    let appended = fs::File::options().append(true).open(&games).unwrap();
    let mut command = std::process::Command::new(common::PROGRAM);
    assert!(
        !command
            .args(["analyse", text(&games)])
            .stdout(appended)
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(fs::read_to_string(&games).unwrap(), GAME);
}

#[test]
fn a_dash_is_standard_output() {
    let games = run(&["tournament", "Alice", "Alice", "--pgn", "-"]);
    assert!(games.stdout.starts_with("[Event") && games.stderr.contains("Alice (2)"), "{games:?}");
    assert_eq!(games.stdout.matches("[Termination \"normal\"]").count(), 2);
    let learned = run_with(&["learn", "-", "--player", "Ann", "--output", "-"], GAME.as_bytes());
    assert!(learned.stdout.contains("format = 2") && learned.stderr.contains("Learned Ann"));
}

#[cfg(unix)]
#[test]
fn force_writes_through_links_and_devices_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [secret, link, sink] = ["secret", "link", "sink"].map(|name| folder.path().join(name));
    fs::write(&secret, "").unwrap();
    fs::set_permissions(&secret, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("secret", &link).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&sink).status().unwrap().success());
    let piped = std::thread::spawn({
        let sink = sink.clone();
        || fs::read_to_string(sink).unwrap()
    });
    for path in [&link, &sink] {
        assert_eq!(
            run(&["tournament", "Alice", "Alice", "--pgn", text(path), "--force"]).status,
            Some(0)
        );
    }
    assert!(link.is_symlink() && fs::read_to_string(&secret).unwrap().starts_with("[Event"));
    assert_eq!(secret.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(piped.join().unwrap().starts_with("[Event") && !sink.is_file());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let script = format!(
        "trap '' XFSZ; ulimit -f 16; '{}' tournament Alice Alice --games 40 --pgn '{}'",
        common::PROGRAM,
        text(&path)
    );
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    let games = fs::read_to_string(&path).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(["1-0\n\n", "0-1\n\n", "1/2\n\n"].iter().any(|end| games.ends_with(end)), "{games}");
}
