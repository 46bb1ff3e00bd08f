use std::fs;

use super::*;

impl Program<'_> {
    fn backup(&mut self) -> String {
        let Ok(Reply::Backup { text, .. }) = self.act(Action::BackUp { profile: 1 }) else {
            panic!()
        };
        text
    }

    fn restore(&mut self, text: &str) -> Result<Reply, Refusal> {
        self.act(Action::Upload { name: "a.json".into(), bytes: text.as_bytes().into() })
    }

    fn lose_to(&mut self, id: &str) {
        self.new_game(setup(Seat::You, character(id), ""));
        self.play("e4");
        self.command(Command::Resign).unwrap();
    }
}

fn with_clone(description: &str) -> Machine {
    let machine = Machine::new();
    fs::create_dir(machine.folder.path().join("personalities")).unwrap();
    let text = format!("format = 2\nname = \"Bo\"\ndescription = \"{description}\"\n");
    fs::write(machine.folder.path().join("personalities/bo.toml"), text).unwrap();
    machine
}

#[test]
fn a_profile_goes_back_and_forth_and_nothing_comes_twice() {
    let (desk, phone) = (with_clone("Mine."), with_clone("Another."));
    phone.pass(1000);
    let (mut desk, mut phone) = (desk.start(), phone.start());
    desk.lose_to("own:bo");
    let place = desk.new_game(setup(Seat::You, character("own:bo"), "5+0"));
    desk.play("d4");

    let backup = desk.backup();
    for text in [
        "The backup has brought 2 games to the profile You.",
        "The profile You had all of the backup's games already.",
    ] {
        let text = text.into();
        assert_eq!(phone.restore(&backup), Ok(Reply::Restored { profile: 1, text }));
    }
    let unreviewed = desk.rows().into_iter().map(|row| GameRow { reviewed: false, ..row });
    assert_eq!((phone.rows(), phone.standing()), (unreviewed.collect(), desk.standing()));
    assert_eq!(phone.session.cast.files.list().len(), 2);
    phone.show(place);
    assert!(phone.pgn().contains("bo-2.toml") && phone.faces() == desk.faces());

    phone.command(Command::Resign).unwrap();
    desk.restore(&phone.backup()).unwrap();
    assert!(desk.game().is_over && desk.standing().contains("after 2 games"));
    assert!(desk.pgn().contains("\"bo.toml\""));
    phone.restore(&backup).unwrap();
    assert!(phone.game().is_over);
}

#[test]
fn a_strangers_backup_becomes_a_profile_of_its_own_and_a_bad_one_changes_nothing() {
    let (mine, theirs) = (Machine::new(), Machine::new());
    theirs.pass(1000);
    let (mut mine, mut theirs) = (mine.start(), theirs.start());
    mine.lose_to("alice");
    theirs.lose_to("alice");
    let backup = theirs.backup();
    assert!(matches!(mine.restore(&backup[..backup.len() / 2]), Err(Refusal::BadBackup(_))));
    assert_eq!(mine.restore(&backup.replacen(":1,", ":2,", 1)), Err(Refusal::NewerBackup));
    mine.restore(&backup.replace("\"alice\"", "\"file:/etc/alice.toml\"")).unwrap();
    let profiles = mine.session.profiles().unwrap();
    assert_eq!(
        Vec::from_iter(profiles.iter().map(|one| (&*one.name, one.games))),
        [("You", 1), ("You 2", 1)]
    );
    assert_eq!(mine.session.store.results(2).unwrap()[0].opponent, "own:alice");
}
