use super::*;
use crate::app::Actor;

const ANN: Client = Client(1);
const BO: Client = Client(2);

/// This machine's tab has invited, and two devices have joined the network.
fn invite(machine: &Machine) -> (Program<'_>, Id) {
    let mut program = serve(machine);
    program.new_game(setup(Seat::You, Seat::Remote, "1+0"));
    let id = program.game().id;
    (program, id)
}

fn serve(machine: &Machine) -> Program<'_> {
    let mut program = machine.start_with(true);
    for (client, name) in [(ANN, "Ann"), (BO, "Bo")] {
        let profile = program.session.pick_profile(name).unwrap();
        program.session.admit(client, Actor { device: client.0, profile });
        program.look(client, Place::Cast);
    }
    program
}

impl Program<'_> {
    /// It asks for the first profile, whoever it is.
    fn look(&mut self, client: Client, place: Place) -> View {
        self.session.focus(client, Focus::new(Some(1), place, true), self.machine.now());
        *self.session.update(client).unwrap().view.unwrap()
    }

    fn game_of(&mut self, client: Client, id: &Id) -> GameView {
        let Page::Game(game) = self.look(client, Place::Game { id: id.clone() }).page else {
            panic!()
        };
        *game
    }

    fn ask(&mut self, client: Client, action: Action) -> Result<Reply, Refusal> {
        self.session.act(client, action, self.machine.now())
    }

    fn order(
        &mut self,
        client: Client,
        id: &Id,
        side: Color,
        command: Command,
    ) -> Result<Reply, Refusal> {
        let turn = self.game_of(client, id).turn;
        self.ask(client, Action::Play { game: id.clone(), turn, side, command })
    }
}

fn mv(text: &str) -> Command {
    Command::Move { text: text.into() }
}

#[test]
fn nobody_moves_for_another_and_an_offer_outlasts_its_makers_move() {
    let machine = Machine::new();
    let (mut program, id) = invite(&machine);
    assert_eq!(program.command(mv("e4")), Err(Refusal::NoOpponent));
    assert_eq!(
        program.look(ANN, Place::Cast).shared[0].text,
        "Host invites you to play Black (1+0)."
    );
    program.ask(ANN, Action::Join { game: id.clone() }).unwrap();
    assert_eq!(program.ask(BO, Action::Join { game: id.clone() }), Err(Refusal::SeatTaken));

    assert_eq!(program.order(ANN, &id, Color::White, mv("e4")), Err(Refusal::WrongSide));
    assert_eq!(program.order(BO, &id, Color::White, Command::Resign), Err(Refusal::Watching));
    assert!(
        program.game_of(ANN, &id).legal_moves.is_empty()
            && program.game_of(BO, &id).actor.is_none()
    );
    assert_eq!(
        program.session.game_rows(2, &Filter::default(), 0, 9).unwrap()[0].title,
        "Host v Ann"
    );
    assert_eq!(program.command(Command::Hint), Err(Refusal::NoHelp));
    program.command(Command::Draw).unwrap();
    program.command(mv("e4")).unwrap();
    assert_eq!(program.ask(BO, Action::Review { game: id.clone() }), Err(Refusal::NoHelp));
    assert_eq!(
        [program.game().draw_offer, program.game_of(ANN, &id).draw_offer],
        [None, Some(Color::White)]
    );
    program.order(ANN, &id, Color::Black, Command::Draw).unwrap();
    for (profile, games) in [(1, 1), (2, 1), (3, 0)] {
        let rows = program.session.game_rows(profile, &Filter::default(), 0, 9).unwrap();
        assert!(
            rows.len() == games && rows.iter().all(|row| row.state == "Drawn by agreement"),
            "{rows:?}"
        );
    }
    let again = Action::Rematch { game: id };
    assert_eq!(program.ask(ANN, again.clone()), program.act(again));
    assert_eq!(program.game().pairing, "White: Ann. Black: Host.");
}

#[test]
fn the_clocks_run_unseen_also_after_a_restart() {
    let machine = Machine::new();
    let (mut program, id) = invite(&machine);
    program.ask(ANN, Action::Join { game: id.clone() }).unwrap();
    program.command(mv("e4")).unwrap();
    program.order(ANN, &id, Color::Black, mv("e5")).unwrap();
    program = serve(&machine);
    assert!(program.look(ANN, Place::Cast).shared[0].is_own);
    machine.pass(64);
    assert_eq!(program.rows()[0].state, "Black won by time forfeit");
}

#[test]
fn a_device_keeps_to_its_profile() {
    let machine = Machine::new();
    let mut program = serve(&machine);
    let place = program.new_game(setup(Seat::You, character("alice"), ""));
    let view = program.look(ANN, place);
    assert!(
        matches!(view.page, Page::Missing { .. }) && view.profile == 2 && view.profiles.len() == 1
    );
    for action in [Action::BackUp { profile: 1 }, Action::ResetProfile { profile: 2 }] {
        assert_eq!(program.ask(ANN, action), Err(Refusal::OnlyLocal));
    }
    program.act(Action::RemoveProfile { profile: 2 }).unwrap();
    assert!(program.session.update(ANN).is_none() && program.ask(ANN, Action::Practise).is_err());
}
