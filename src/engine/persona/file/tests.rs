use super::{parse, read, with_face};
use crate::{
    chess::board::Square,
    engine::persona::{Personality, ROSTER, occasion::Mentions},
};

/// A file of format 1, which every release must read.
const FORMAT_1: &str = r#"format = 1
name = "José"
description = "Calm."
skill = 4
[learned]
games = 12
rating = 1250
amplified = 2.5
[style]
checks = -1
space = 0.5
[openings.white]
"1. e4 e5 2.Nf3" = 3
[openings.black]
"d4 f5" = 1
[lines]
win = ["Thanks.", "Again?"]
loss = "Well played."
[steering]
checks = 0.25
"#;

#[test]
fn format_1_is_read_whole() {
    let personality = parse(FORMAT_1).unwrap();
    assert_eq!(
        (personality.name(), personality.skill, &*personality.description),
        ("José", 4, "Calm.")
    );
    assert_eq!(
        personality.origin.map(|origin| (origin.games, origin.rating, origin.amplified)),
        Some((12, 1250, 2.5))
    );
    assert_eq!(
        personality.style.ranked().iter().map(|named| named.1).collect::<Vec<_>>(),
        [-1.0, 0.5]
    );
    assert_eq!(personality.tastes().ranked()[0].1, -0.75);
    assert_eq!(personality.repertoire.choices(&Default::default())[0].1, 3);
    assert_eq!(personality.lines.values().map(Vec::len).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_placeholder_of_format_2_is_plain_text_in_format_1() {
    let said = |format: u8| {
        let personality = parse(&format!(
            "format = {format}\nname = 'A'\n[lines]\nplay = '{{piece}} {{square}}'"
        ))
        .unwrap();
        let line =
            parse(&personality.to_toml()).unwrap().lines.into_values().flatten().next().unwrap();
        Mentions { square: Square::parse("e4"), ..Mentions::default() }.fill(&line).unwrap()
    };
    assert_eq!([said(1), said(2)], ["piece {square}", "piece e4"]);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let odd = Personality { name: "A \"B\" \\ 'C' #".into(), ..parse(FORMAT_1).unwrap() };
    let cued = parse(
        "format = 2\nname = 'A'\n[favourites.black]\n'Bg7 after g7g6' = 1\n'Pf5 with pawns e6 f7' = 2",
    )
    .unwrap();
    assert_eq!(cued.favourites.0.len(), 2);
    for personality in ROSTER.iter().map(|(_, text)| parse(text).unwrap()).chain([odd, cued]) {
        assert_eq!(parse(&personality.to_toml()), Ok(personality));
    }
}

#[test]
fn a_face_changes_only_its_own_line_and_the_format() {
    let [first, second] = ["cap", "umber bun"].map(|words| words.parse().unwrap());
    for ending in ["\n", "\r\n", "\r"] {
        let text = "Zoë's\n\nname = 'Zoë'\nFormat\u{a0}= 2 # mine\n[lines]\nplay = '{square}'";
        let dressed = with_face(&text.replace('\n', ending), first).unwrap();
        let expected = text.replace("2 # mine", &format!("3 # mine\nface = \"{second}\""));
        assert_eq!(with_face(&dressed, second), Ok(expected.replace('\n', ending)));
    }
    let old = FORMAT_1.replace("Again?", "{square}");
    let wanted = Personality { face: Some(first), ..parse(&old).unwrap() };
    assert_eq!(parse(&with_face(&old, first).unwrap()).as_ref(), Ok(&wanted));
    assert_eq!(parse(&wanted.to_toml()), Ok(wanted));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for bytes in [
        FORMAT_1.replace('\n', "\r\n").into_bytes(),
        FORMAT_1.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{FORMAT_1}").into_bytes(),
        format!("My personality\n\n{FORMAT_1}").into_bytes(),
        FORMAT_1.replace("[style]\nchecks", "[Style]\nCHECKS").into_bytes(),
        format!("```toml\n{}```\n", FORMAT_1.replace(" = ", " =\u{a0}")).into_bytes(),
        FORMAT_1.chars().map(|c| c as u8).collect(),
        utf16(format!("\u{feff}{FORMAT_1}")),
    ] {
        assert_eq!(read(&bytes[..]), parse(FORMAT_1));
    }
}

#[test]
fn a_mistake_names_its_line_and_key() {
    for (right, wrong, expected) in [
        ("skill = 4", "skill = 11", "line 4, key 'skill': expected a whole number from 1 to 10"),
        ("checks", "cheks", "line 10, key 'style.cheks': unknown key; choose from checks,"),
        ("0.5", "nan", "line 11, key 'style.space': expected a number from -5 to 5"),
        ("space", "Checks", "line 11, key 'style.Checks': this key is given twice"),
        ("d4 f5", "d4 f4", "line 15, key 'openings.black.d4 f4': 'f4' is not legal"),
        ("\"Again?\"", "\n7", "line 18, key 'lines.win': expected text"),
        ("\"Calm.\"", "Calm.", "line 3: "),
        ("format = 1", "format = 4", "line 1, key 'format': this version"),
        ("skill = 4", "face = 'cap'", "line 4, key 'face': a face needs 'format = 3'"),
        ("format = 1", "format = 3\nface = 'fez'", "line 2, key 'face': 'fez' is no part"),
        ("format = 1", "", "the key 'format' is missing"),
        ("name = \"José\"", "", "the key 'name' is missing"),
    ] {
        let message = parse(&FORMAT_1.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn text_stays_on_one_line_and_size_is_limited() {
    let personality = parse(&FORMAT_1.replace("José", r"A\nbestmove \u001b[2J")).unwrap();
    assert_eq!(personality.name(), "A bestmove [2J");
    assert!(read(std::io::repeat(b'#')).unwrap_err().to_string().contains("1 MB"));
    assert!(parse(&format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_word_processors_signs_are_named_as_the_cause() {
    for (line, cause) in [
        ("description = “Bold”", "straight quote (\") for the curly “"),
        ("description = \"Bold”", "straight quote (\") for the curly ”"),
        ("[style]\nchecks = −0.5", "plain minus (-) for the −"),
        ("[style]\nchecks = –1", "plain minus (-) for the –"),
        ("skill\u{2009}= 3", "U+2009"),
    ] {
        let text = format!("format = 2\nname = \"A – “B”\"\n{line}\n");
        let error = super::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
