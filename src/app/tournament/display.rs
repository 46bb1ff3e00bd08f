//! What is shown of a tournament that people have entered.

use super::competition::{Competition, Format};
use crate::{
    app::view::{
        BracketRound, EntrantView, Offer, PairingView, RoundView, TableRow, TieView, TournamentRow,
        TournamentView,
    },
    chess::text::counted,
};

/// Such as `2½`.
fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".into(),
        (whole, half) => format!("{whole}{}", "½".repeat(half as usize)),
    }
}

impl Competition {
    fn round_title(&self, round: usize) -> String {
        match self.bracket().len().checked_sub(round + 1) {
            Some(0) => "Final".into(),
            Some(1) => "Semi-finals".into(),
            Some(2) => "Quarter-finals".into(),
            _ => format!("Round {}", round + 1),
        }
    }

    fn status(&self, entrants: &[EntrantView]) -> String {
        let own = entrants.iter().position(|entrant| entrant.is_you);
        let Some(round) = self.round() else {
            let winners = self.winners();
            let names = Vec::from_iter(winners.iter().map(|&winner| &*entrants[winner].name));
            return match winners[..] {
                [winner] if Some(winner) == own => "You have won the tournament!".into(),
                [_] => format!("{} has won the tournament.", names[0]),
                _ => format!("{} share first place.", names.join(" and ")),
            };
        };
        let is_out = self.bracket().iter().flatten().any(|tie| {
            own.is_some() && tie.players.contains(&own) && tie.winner.is_some() && tie.winner != own
        });
        let games =
            Vec::from_iter(self.pairings.iter().filter(|one| {
                one.round == round && own.is_some_and(|own| one.players.contains(&own))
            }));
        let note = match (games.last(), own) {
            _ if is_out => "You are out, and can follow the rest.".into(),
            (Some(game), Some(own)) if game.half_points.is_none() => {
                let is_white = game.players[0] == own;
                let other = &entrants[game.players[usize::from(is_white)]].name;
                let (again, side) = (
                    if games.len() > 1 { " again" } else { "" },
                    if is_white { "White" } else { "Black" },
                );
                format!("You play {other}{again}, as {side}.")
            }
            (Some(_), _) => "Your game is over, and the others are still to finish.".into(),
            (None, _) => "You have a bye.".into(),
        };
        format!("{}. {note}", self.round_title(round))
    }

    pub(in crate::app) fn row(&self, id: &str, entrants: &[EntrantView]) -> TournamentRow {
        let kind = if self.format == Format::Knockout { "Knockout" } else { "Round robin" };
        TournamentRow {
            id: id.into(),
            title: format!("{kind} of {}", counted(entrants.len(), "player")),
            date: self.date.clone(),
            status: self.status(entrants),
            is_over: self.round().is_none(),
        }
    }

    /// There is an offer for each pairing.
    pub(in crate::app) fn view(
        &self,
        id: &str,
        entrants: Vec<EntrantView>,
        offers: Vec<Offer>,
    ) -> TournamentView {
        let mut rounds: Vec<RoundView> = Vec::new();
        for (number, (pairing, offer)) in self.pairings.iter().zip(offers).enumerate() {
            while rounds.len() <= pairing.round {
                rounds.push(RoundView { title: self.round_title(rounds.len()), games: Vec::new() });
            }
            let result = pairing
                .half_points
                .map(|white| format!("{}–{}", points(white.into()), points((2 - white).into())));
            rounds[pairing.round].games.push(PairingView {
                number,
                players: pairing.players,
                result,
                offer,
            });
        }
        let has = |wanted: Offer| {
            rounds.iter().flat_map(|round| &round.games).any(|game| game.offer == wanted)
        };
        let mut rules = vec![match self.format {
            Format::Knockout => "A drawn game is replayed with the other colours. After three draws, Black goes through.",
            Format::RoundRobin => "Everyone meets everyone once. A tie in points goes to whoever took theirs from the higher scorers.",
        }.to_owned()];
        rules.extend(self.control.map(|control| format!("People play at {control}.")));
        TournamentView {
            row: self.row(id, &entrants),
            rules: rules.join(" "),
            round: self.round(),
            winners: self.winners(),
            bracket: self.bracket_view(),
            table: self.table_view(),
            can_play_out: has(Offer::Watch),
            is_playing_out: has(Offer::PlayingOut),
            can_remove: false,
            entrants,
            rounds,
        }
    }

    fn bracket_view(&self) -> Vec<BracketRound> {
        let mut rounds = Vec::new();
        for (round, ties) in self.bracket().into_iter().enumerate() {
            let ties = ties.into_iter().map(|tie| {
                let mut scores = [String::new(), String::new()];
                if let [Some(first), Some(second)] = tie.players {
                    scores = [first, second].map(|entrant| {
                        let games = self
                            .games_between([first, second])
                            .filter_map(|one| one.half_points_of(entrant));
                        games
                            .map(u32::from)
                            .reduce(|sum, more| sum + more)
                            .map_or(String::new(), points)
                    });
                }
                TieView {
                    players: tie.players,
                    scores,
                    winner: tie.winner,
                    is_bye: round == 0 && tie.players.contains(&None),
                }
            });
            rounds.push(BracketRound { title: self.round_title(round), ties: ties.collect() });
        }
        rounds
    }

    fn table_view(&self) -> Vec<TableRow> {
        let table = if self.format == Format::RoundRobin { self.table() } else { Vec::new() };
        let row = |&(place, entrant): &(usize, usize)| {
            let count = |halves| {
                self.pairings
                    .iter()
                    .filter(|one| one.half_points_of(entrant) == Some(halves))
                    .count()
            };
            let record = format!("+{} ={} −{}", count(2), count(1), count(0));
            TableRow { place, entrant, record, points: points(self.half_points(entrant)) }
        };
        table.iter().map(row).collect()
    }
}
