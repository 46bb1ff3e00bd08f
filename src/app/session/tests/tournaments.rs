use super::*;
use crate::app::{
    tournament::{Entries, Format},
    view::{Offer, TournamentView, TournamentsView},
};

fn entries(format: Format, characters: &[&str]) -> Entries {
    let characters = characters.iter().map(|&id| id.into()).collect();
    Entries { format, profiles: Vec::new(), characters, is_matched: false, clock: String::new() }
}

impl Program<'_> {
    fn enter(&mut self, entries: Entries) -> Id {
        let reply = self.act(Action::NewTournament { entries }).unwrap();
        let Reply::Go { place: Place::Tournament { id } } = reply else { panic!() };
        id
    }

    fn tournament(&mut self, id: &Id) -> TournamentView {
        self.show(Place::Tournament { id: id.clone() });
        match self.view().page {
            Page::Tournament(tournament) => *tournament,
            other => panic!("{other:?}"),
        }
    }

    fn tournaments(&mut self) -> TournamentsView {
        self.show(Place::Tournaments);
        let Page::Tournaments(tournaments) = self.view().page else { panic!() };
        tournaments
    }

    /// The first game with this offer, if there is one.
    fn take_offer(&mut self, id: &Id, offer: &Offer) -> Option<Reply> {
        let mut games = self.tournament(id).rounds.into_iter().flat_map(|round| round.games);
        let number = games.find(|game| game.offer == *offer)?.number;
        Some(self.act(Action::OpenPairing { tournament: id.clone(), number }).unwrap())
    }

    fn play_out(&mut self, id: &Id) {
        if let Some(round) = self.tournament(id).round {
            self.act(Action::PlayOutRound { tournament: id.clone(), round }).unwrap();
        }
    }
}

#[test]
fn a_knockout_is_won_across_restarts_and_every_game_can_be_seen() {
    let machine = Machine::new();
    let id = machine.start().enter(entries(Format::Knockout, &["pinocchio", "quixote", "alice"]));
    assert_eq!(
        machine.start().tournament(&id).row.status,
        "Semi-finals. You play Pinocchio, as White."
    );
    // Work that a kill cuts short is asked for again.
    machine.start().play_out(&id);
    while machine.start().tournament(&id).round.is_some() {
        let mut program = machine.start();
        if program.take_offer(&id, &Offer::Play).is_some() {
            assert!(!program.game().can_rematch);
            program.win();
        }
        program.play_out(&id);
        program.work();
    }
    let mut program = machine.start();
    let tournament = program.tournament(&id);
    assert_eq!(tournament.row.status, "You have won the tournament!");
    assert_eq!(program.rows().len(), 2);
    for game in tournament.rounds.iter().flat_map(|round| &round.games) {
        program.act(Action::OpenPairing { tournament: id.clone(), number: game.number }).unwrap();
        assert!(program.game().is_over);
    }
    let leaders = program.tournaments().leaders;
    let own = leaders.iter().find(|leader| leader.entrant.is_you).unwrap();
    assert_eq!((own.titles, own.crowns), (1, 6));
    assert!(leaders.is_sorted_by_key(|leader| leader.place));
}

#[test]
fn a_pairing_has_one_game_and_its_loss_outlasts_the_game() {
    let machine = Machine::new();
    let (mut program, mut other) = (machine.start(), machine.start());
    let id = program.enter(entries(Format::Knockout, &["pinocchio", "quixote", "alice"]));
    let first = program.take_offer(&id, &Offer::Play);
    assert_eq!(other.take_offer(&id, &Offer::Resume), first);

    // A game that is aborted is played afresh.
    program.command(Command::Resign).unwrap();
    assert_ne!(program.take_offer(&id, &Offer::Play), first);
    program.play("e4");
    program.command(Command::Resign).unwrap();
    let games = vec![program.game().id];
    program.act(Action::RemoveGames { games }).unwrap();
    assert_eq!(
        other.tournament(&id).row.status,
        "Semi-finals. You are out, and can follow the rest."
    );
    assert!(other.take_offer(&id, &Offer::LookThrough).is_some() && other.game().is_over);
}

#[test]
fn a_game_that_was_watched_for_a_while_is_played_out_from_there() {
    let machine = Machine::new();
    let mut program = machine.start();
    let id = program.enter(entries(Format::RoundRobin, &["pinocchio", "quixote", "alice"]));
    program.take_offer(&id, &Offer::Watch).unwrap();
    for _ in 0..6 {
        let task = program.session.tasks.pop().unwrap();
        program.run(task);
    }
    let sans = |game: GameView| Vec::from_iter(game.nodes.into_iter().take(7).map(|node| node.san));
    let seen = sans(program.game());
    program.play_out(&id);
    program.play_out(&id);
    assert!(program.tournament(&id).is_playing_out);
    program.work();
    assert_eq!(program.rows().len(), 0);
    program.take_offer(&id, &Offer::LookThrough).unwrap();
    assert_eq!(sans(program.game()), seen);
    assert_eq!(program.take_offer(&id, &Offer::Watch), None, "the round waits for the player");
}

#[test]
fn each_profile_plays_its_own_games_and_a_backup_keeps_the_tournament() {
    let machine = Machine::new();
    let mut program = machine.start();
    let ann = program.add_profile("Ann");
    let both =
        Entries { profiles: vec![ann], ..entries(Format::Knockout, &["pinocchio", "quixote"]) };
    let id = program.enter(both);
    let games = program.tournament(&id).rounds.remove(0).games;
    let hers = games.iter().find(|game| matches!(game.offer, Offer::Switch { .. })).unwrap();
    let open = Action::OpenPairing { tournament: id.clone(), number: hers.number };
    assert_eq!(program.act(open.clone()), Err(Refusal::OthersPairing("Ann".into())));

    let host = program.session.profile();
    let Ok(Reply::Backup { text, .. }) = program.act(Action::BackUp { profile: host }) else {
        panic!()
    };
    program.session.profile = ann;
    program.act(open).unwrap();
    assert!(program.game().is_rated && program.tournaments().rows.len() == 1);
    let removal = Action::RemoveTournament { tournament: id.clone() };
    assert_eq!(program.act(removal), Err(Refusal::OthersTournament("Host".into())));

    let elsewhere = Machine::new();
    let mut there = elsewhere.start();
    there.act(Action::Restore(text.into_bytes())).unwrap();
    assert!(there.tournament(&id).rounds[0].games.iter().all(|game| game.offer == Offer::Play));
}

#[test]
fn a_field_that_is_too_small_or_has_a_double_is_refused() {
    let machine = Machine::new();
    let mut program = machine.start();
    for characters in [&["tal"][..], &["tal", "alice", "tal"]] {
        let entries = entries(Format::RoundRobin, characters);
        assert_eq!(
            program.act(Action::NewTournament { entries }),
            Err(Refusal::BadField("round robin", 10))
        );
    }
    let entries = entries(Format::Knockout, &["tal", "nobody"]);
    assert_eq!(program.act(Action::NewTournament { entries }), Err(Refusal::NoCharacter));
    assert_eq!(program.tournaments().rows, []);
}

#[test]
fn two_profiles_who_meet_each_keep_the_game() {
    let machine = Machine::new();
    let mut program = machine.start();
    let ann = program.add_profile("Ann");
    let id = program.enter(Entries { profiles: vec![ann], ..entries(Format::Knockout, &["tal"]) });
    program.take_offer(&id, &Offer::Play).unwrap();
    program.play("f3 e5 g4 Qh4#");
    assert_eq!(program.rows().len(), 1);
    program.session.profile = ann;
    let [row] = &program.rows()[..] else { panic!() };
    assert!(row.title.contains("Host") && row.title.contains("Ann") && row.result == "0-1");
}
