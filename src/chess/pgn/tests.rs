use super::*;
use crate::chess::{board::tests::random_games, game::Game};

const CLEAN: &str = "[White \"José\"]\n[Black \"B\"]\n\n1. e4 Nf6 2. e5 d5 3. exd6 e6 4. Nf3 Bxd6\n5. Be2 O-O 1-0\n";

fn read(bytes: &[u8]) -> Vec<Result<Record, BadGame>> {
    Reader::new(bytes).map(|raw| raw.unwrap().parse()).collect()
}

fn only(bytes: &[u8]) -> Record {
    let mut games = read(bytes);
    assert_eq!(games.len(), 1, "{}", String::from_utf8_lossy(bytes));
    games.remove(0).unwrap()
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect()
    };
    for bytes in [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        format!("My best games\n=============\n\n{CLEAN}").into_bytes(),
        CLEAN.chars().map(|c| c as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Record { before: String::new(), ..only(&bytes) }, only(CLEAN.as_bytes()));
    }
}

#[test]
fn moves_read_the_same_however_they_were_typed() {
    for text in [
        "e4 Nf6 e5 d5 exd6 e6 Nf3 Bxd6 Be2 0-0",
        "1.e4 ♞f6 2.e5 d5 3.exd6 e.p. e6 4.♘f3 ♝xd6 5.♗e2 O–O",
        "1 . e4 {a (b} 1... Nf6!? $5 (1... e5 (1... c5) 2. f4) 2. e5 ; note\n d5 3. ed6 e6 4. Ng1-f3 Bd6\t5. Be2 O-O *",
    ] {
        assert_eq!(only(text.as_bytes()).game(), only(CLEAN.as_bytes()).game(), "{text}");
    }
}

#[test]
fn a_bad_game_is_located_and_the_next_is_read() {
    let games = read(format!("{CLEAN}\n{}\n{CLEAN}", CLEAN.replace("Be2", "Bh3")).as_bytes());
    assert_eq!(games.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(
        games[1].as_ref().unwrap_err().to_string(),
        "game 2, line 11: at move 5. 'Bh3' is not legal in this position"
    );
}

#[test]
fn what_cannot_be_read_whole_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1. e4 (1. d4 e5".into(), "never closed"),
        ("1. e4 e5 (1... f5 2. Qh5+ --) *".into(), "null move"),
        ("1. e4 e5 2. Sf3 *".into(), "must be English"),
        ("1. e4 e5 2. Кf3 *".into(), "must be English"),
        ("1. e4 e5 2. Ke4 Nc6 *".into(), "not legal"),
        ("[Variant \"Atomic\"]\n1. e4 *".into(), "'Atomic'"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n*".into(), "king"),
        (format!("1. e4 {}{} *", "(1. d4 ".repeat(101), ")".repeat(101)), "limit of 100"),
        (format!("1. e4 {{{}}} *", "long ".repeat(300_000)), "limit of 1 MB"),
    ] {
        let games = read(format!("{text}\n\n{CLEAN}").as_bytes());
        assert!(
            games[0].as_ref().unwrap_err().to_string().contains(cause),
            "{cause}: {:?}",
            games[0]
        );
        assert!(games.last().unwrap().is_ok(), "{cause}");
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    for (start, moves) in random_games(30) {
        let mut game = Game::new(start);
        moves.into_iter().for_each(|mv| game.push(mv));
        assert_eq!(only(Record::of(&game).to_string().as_bytes()).game(), game);
    }
    let mut record = only(b"{Start} 1. e4 $1 {good} (1. d4 {also} d5 (1... f5)) 1... e5 1/2-1/2");
    record.tags.set("White", "A \"B\" \\ ]");
    let copy = only(record.to_string().as_bytes());
    assert_eq!(
        (copy.tags.get("White"), &copy.line, copy.result),
        (record.tags.get("White"), &record.line, GameResult::Draw)
    );
}

#[test]
fn odd_but_ordinary_games_are_read() {
    let fen = "[FEN \"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 0\"]\n\n";
    for (text, plies) in [
        (format!("{fen}0. Bb5 a6\n1. Ba4 Nf6 *"), 4),
        ("[White \"A\"]\n[]\n[Black \"B\"]\n\n1. e4 e5 *".into(), 2),
        ("[Variant \"Odds Chess\"]\n\n1. e4 *".into(), 1),
        ("1. e4 1. e5 2. Nf3 *".into(), 3),
        ("1. e4\n1. ... e5\n2. Nf3 *".into(), 3),
        ("[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-0\n".into(), 6),
        ("[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0 0-0\n".into(), 7),
        ("[Result \"1/2-0\"]\n\n1. e4 1/2-0".into(), 1),
    ] {
        let record = only(text.as_bytes());
        assert_eq!(
            (record.line.moves.len(), record.result),
            (plies, GameResult::Unknown),
            "{text}"
        );
        assert!(record.warnings.is_empty(), "{text}");
    }
    for text in ["1. e4 e5\n1. d4 d5\n", "1. e4 e5 1. d4 d5", "e4 e5 Nf3 Nc6\n1. d4"] {
        assert_eq!(read(text.as_bytes()).iter().flatten().count(), 2, "{text}");
    }
}

#[test]
fn what_is_read_only_in_part_gets_a_warning() {
    let kings = "[FEN \"8/5p2/4k3/8/8/4K3/5P2/8 w - - 0 50\"]\n\n50. f3 f6 51. Ke4 Ke5 1/2-1/2";
    for (text, plies, warning) in [
        (kings, 3, "sensor board"),
        ("1. d4 d5 2. c4 -- 3. Nf3 *", 3, "null move"),
        ("[Result \"0-1\"]\n\n1. d4 d5 2. c4", 3, "cut off"),
        ("[White \"\u{fffd}\"]\n\n1. e4 *", 1, "--encoding"),
    ] {
        let record = only(text.as_bytes());
        assert_eq!(record.line.moves.len(), plies, "{text}");
        assert!(record.warnings.concat().contains(warning), "{:?}", record.warnings);
    }
}

#[test]
fn an_endless_game_ends_the_stream() {
    for filler in [b' ', b'e', b'{'] {
        let source = std::io::Read::chain(&b"1. e4 "[..], std::io::repeat(filler));
        let games: Vec<_> = Reader::new(source).take(3).collect();
        assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("1 MB")));
    }
}

#[test]
fn what_is_written_has_the_seven_tags_and_short_lines() {
    let comment =
        "{[%eval 0.12] [%clk 0:01:00] [%emt 0:00:03] [%csl Ga1,Gb2,Gc3] [%cal Ga1b2,Gb2c3] %}";
    let text = format!(
        "[eco \"A\"]\n[black \"B\"]\n[Annotator \"C\"]\n\n1. e4 {comment} e5 {{[%clk 0:01:00]}} 2. Nf3 {comment} *"
    );
    let (record, written) = (only(text.as_bytes()), only(text.as_bytes()).to_string());
    let names: Vec<&str> =
        written.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(
        names,
        ["Event", "Site", "Date", "Round", "White", "eco", "black", "Result", "Annotator"]
    );
    assert!(written.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{written}");
    assert_eq!(only(written.as_bytes()).line, record.line);
}

/// What is written for a game, without its tags and on one line.
fn movetext(record: &Record) -> String {
    let written = record.to_string();
    written
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('['))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn nothing_is_dropped_or_moved() {
    for (text, written) in [
        (
            "1. e4 { sad :-{ } e5 2. Nf3 ; glad :-}\nNc6 *",
            "1. e4 { sad :-{ } 1... e5 2. Nf3 ; glad :-} 2... Nc6 *",
        ),
        ("1. e4 {a {b} c} e5 *", "1. e4 ; a {b} c 1... e5 *"),
        ("1. d4 {a} (1. c4) {b} d5 *", "1. d4 { a } ( 1. c4 ) { b } 1... d5 *"),
        (
            "1. e4 -- {threat} 2. d4 (2. c4 <> 3. a3) *",
            "1. e4 -- { threat } 2. d4 ( 2. c4 -- 3. a3 ) *",
        ),
        ("1. e4 f5 2. Qh5+ -- {why} 3. Qf7 *", "1. e4 f5 2. Qh5+ { -- } { why } { Qf7 } *"),
        ("1. e4 e5 2. Ke4 {end} 1-0", "1. e4 e5 { Ke4 } { end } 1-0"),
        (
            "1. e4 (=) e5 (1... f5 1-0)\n% aside\n*",
            "1. e4 { (=) } 1... e5 ( 1... f5 { 1-0 } ) { aside } *",
        ),
        ("Title\n{a}\n[White \"A\"]\n1. e4 * {b}\n\nNote", "Title {a} 1. e4 * {b} Note"),
        (
            "1. e4 → e5↑ 2. f4=/∞ (⌓2.Nf3N ⨀) d5 =∞ ⊥ *",
            "1. e4 $40 e5 $37 2. f4 $44 ( $142 2. Nf3 $146 $23 ) 2... d5 $45 { ⊥ } *",
        ),
        (
            "1. e4 f5 2. Qh5+→ g6+-⇆ 3. ∆Qh4 ○ ⟳ ⨁ *",
            "1. e4 f5 2. Qh5+ $40 g6 $18 $133 $140 3. Qh4 $26 $32 $138 *",
        ),
    ] {
        assert_eq!(movetext(&only(text.as_bytes())), written);
    }
}

#[test]
fn a_stray_brace_swallows_no_move() {
    assert!(read(b"1. e4 { :-{ } e5 2. Nf3 } Nc6 *")[0].is_err());
}

#[test]
fn what_follows_a_null_move_becomes_a_variation_when_the_game_goes_on() {
    let mut record = only(b"1. e4 -- 2. d4 *");
    record.line = only(b"1. e4 e5 *").line;
    assert_eq!(movetext(&record), "1. e4 e5 ( 1... -- 2. d4 ) *");
}

#[test]
fn tags_keep_their_spelling_until_the_record_says_otherwise() {
    let tags = "[Result \"½-½\"]\n[Variant \"wild/fr\"]\n[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -\"]\n";
    let mut record = only(format!("{tags}\n1. O-O O-O").as_bytes());
    assert!(record.chess960 && record.to_string().contains(tags), "{record}");
    record.result = GameResult::Unknown;
    assert!(record.to_string().contains("[Result \"*\"]"));
}

#[test]
fn a_list_of_games_without_moves_is_not_one_game() {
    assert_eq!(read("[Event \"A\"]\n[White \"B\"]\n".repeat(3).as_bytes()).len(), 3);
}
