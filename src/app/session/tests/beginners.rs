use super::*;
use crate::{
    chess::board::Handicap,
    engine::persona::{Occasion, Personality},
};

fn against_pinocchio() -> Setup {
    let pinocchio = Seat::Character { id: "pinocchio".into(), rating: Some(100) };
    Setup { characters_resign: true, ..setup(Seat::You, pinocchio, "") }
}

#[test]
fn a_newcomer_is_asked_once_and_their_rating_starts_from_the_answer() {
    let machine = Machine::new();
    let mut program = machine.start();
    let cast = program.cast();
    assert!(cast.cards.iter().all(|card| !card.is_suggested) && cast.home.answers.len() > 3);
    program.act(Action::DeclareLevel { rating: 1600 }).unwrap();

    let mut later = machine.start();
    assert_eq!(later.cast().home.answers, []);
    assert_eq!(later.standing(), "You have no rating yet. Try Cleopatra at rating 1600.");
    later.new_game(against_pinocchio());
    later.play("e4");
    later.command(Command::Resign).unwrap();
    assert_eq!(later.game().outcome.unwrap().ratings, Some([1600, 1200]));
    assert_eq!(later.act(Action::DeclareLevel { rating: 2800 }), Err(Refusal::Stale));
}

#[test]
fn whoever_picks_the_gentlest_unasked_does_not_start_from_1000() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.new_game(against_pinocchio());
    program.win();
    assert_eq!(program.game().outcome.unwrap().ratings, Some([100, 300]));
}

#[test]
fn a_win_earns_crowns_by_the_help_that_was_used_and_the_best_stays() {
    let machine = Machine::new();
    let mut program = machine.start();
    let mut crowns = |setup: Setup, help: Option<Command>| {
        program.new_game(setup);
        if let Some(command) = help {
            program.play("e4");
            program.command(command).unwrap();
        }
        program.win();
        let earned = program.game().outcome.unwrap().crowns.map(|crowns| crowns.count);
        (earned, machine.start().cast().cards[0].crowns.as_ref().map(|crowns| crowns.count))
    };
    let usual = against_pinocchio;
    assert_eq!(
        crowns(
            Setup { start: "f3 e5 g4".into(), players: usual().players.swapped(), ..usual() },
            None
        ),
        (None, None)
    );
    assert_eq!(
        crowns(Setup { handicap: Some(Handicap::Queen), ..usual() }, None),
        (Some(1), Some(1))
    );
    assert_eq!(crowns(Setup { has_aid: true, ..usual() }, None), (Some(2), Some(2)));
    assert_eq!(crowns(Setup { has_aid: true, ..usual() }, Some(Command::Undo)), (Some(1), Some(2)));
    assert_eq!(crowns(usual(), None), (Some(3), Some(3)));
}

#[test]
fn odds_are_given_by_the_character_whichever_side_it_has() {
    let machine = Machine::new();
    let mut program = machine.start();
    let usual = against_pinocchio();
    program.new_game(Setup {
        handicap: Some(Handicap::Rook),
        players: usual.players.clone().swapped(),
        ..usual
    });
    let game = program.game();
    assert_eq!(
        (game.opening.as_deref(), game.is_rated),
        (Some("White gives odds of a rook"), false)
    );
    assert!(game.nodes[0].picture.fen.contains("/1NBQKBNR w Kkq"));
}

#[test]
fn a_piece_that_is_put_down_wrongly_gets_a_reason() {
    let machine = Machine::new();
    let mut program = machine.start();
    let mut why = |from: &str, to: &str| {
        let fen = "4k3/1P6/8/8/1b6/8/3N4/4K3 w - - 0 1".into();
        program.act(Action::ExplainMove { fen, from: from.into(), to: to.into() }).unwrap()
    };
    let text = "That knight is pinned: moving it there would expose its king to check.".into();
    assert_eq!(why("d2", "f3"), Reply::Text { text });
    assert_eq!([why("e1", "e2"), why("<b>", "")], [Reply::Done, Reply::Done]);
}

#[test]
fn a_level_that_is_short_of_time_can_be_flagged() {
    let machine = Machine::new();
    let mut program = machine.start();
    program.session.config.pauses = true;
    program.new_game(setup(Seat::You, character("chaplin"), "0.001+0"));
    program.play("e4");
    machine.pass(1);
    program.tick();
    assert_eq!(program.game().verdict.as_deref(), Some("1-0: You win by time forfeit."));
    let said = program.game().nodes[1].remarks[0].text.clone();
    assert!(Personality::named("Chaplin").unwrap().lines[&Occasion::LossOnTime].contains(&said));
}
