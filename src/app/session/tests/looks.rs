use std::fs;

use super::*;
use crate::{
    app::view::Mood::{self, *},
    engine::persona::Face,
};

/// Black's, after each of these moves.
fn moods(moves: &str) -> Vec<Mood> {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(setup(guest("A"), guest("B"), ""));
    for text in moves.split(' ') {
        program.command(Command::Move { text: text.into() }).unwrap();
    }
    program.game().nodes[1..].iter().map(|node| node.moods.black).collect()
}

#[test]
fn a_mood_follows_what_has_happened_and_not_what_could() {
    // The queen hangs for a move before it is taken.
    assert_eq!(
        moods("e4 e5 Nf3 Qh4 Nxh4 a6 a3 b6")[3..],
        [Calm, Calm, Surprised, Surprised, Worried]
    );
    assert_eq!(moods("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 a3"), [Calm; 9]);
    assert_eq!(moods("e4 e5 Nf3 Nc6 Ng5 Qxg5 a3")[4..], [Calm, Calm, Pleased]);
    assert_eq!(moods("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")[5..], [Calm, Beaten]);
    assert_eq!(moods("e4 f6 Qh5+ g6")[2..], [Surprised, Calm]);
    assert_eq!(moods("f3 e5 g4 Qh4#")[2..], [Calm, Pleased]);
}

#[test]
fn a_mood_agrees_with_the_remark_that_is_up() {
    let machine = Machine::new();
    let folder = machine.folder.path().join("personalities");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.toml"), "format = 2\nname = 'A'\n[lines]\npromotion = 'Up!'").unwrap();
    let mut program = machine.start();
    let start = "8/8/8/7K/8/8/1kp4P/7N b - - 0 40".into();
    let full = Seat::Character { id: "own:a".into(), rating: None };
    program.session.config.limits.depth = Some(4);
    program.new_game(Setup { start, ..setup(Seat::You, full, "") });
    program.work();
    let node = program.game().nodes.remove(1);
    assert_eq!((node.speech.black.as_deref(), node.moods.black), (Some("Up!"), Pleased));
}

#[test]
fn a_clones_face_comes_from_its_name_until_it_is_changed_and_then_lasts() {
    let machine = Machine::new();
    let folder = machine.folder.path().join("personalities");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("ann.toml"), "format = 2\nname = 'Ann'\n").unwrap();
    let mut program = machine.start();
    let place = program.new_game(setup(Seat::You, character("own:ann"), ""));
    program.play("e4");
    assert_eq!(program.game().players.black.emblem, Face::of_name("Ann").to_string());

    let set = |id: &str, face: &str| Action::SetFace { character: id.into(), face: face.into() };
    let face = "umber bald grey goatee round-glasses top-hat teal";
    assert_eq!(program.act(set("tal", face)), Err(Refusal::BuiltIn));
    assert!(program.act(set("own:ann", "\"\nskill = 1")).is_err());
    program.act(set("own:ann", face)).unwrap();
    program = machine.start();
    program.show(place);
    assert_eq!([program.game().players.black.emblem, program.rows().remove(0).emblem], [face; 2]);
}
