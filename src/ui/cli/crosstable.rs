//! Shows a tournament's results.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::{
    app::tournament::{Estimate, Standings, Tournament},
    chess::text::counted,
};

pub(super) struct Crosstable<'a> {
    tournament: &'a Tournament,
    standings: &'a Standings,
    ranking: Vec<usize>,
    nominal: Vec<Option<u32>>,
    ratings: Vec<Estimate>,
}

impl<'a> Crosstable<'a> {
    pub fn new(tournament: &'a Tournament, standings: &'a Standings) -> Self {
        let nominal: Vec<_> = tournament
            .entrants
            .iter()
            .map(|entrant| entrant.settings.strength().rating())
            .collect();
        Self {
            tournament,
            standings,
            ranking: standings.ranking(),
            ratings: standings.ratings(&nominal),
            nominal,
        }
    }

    fn name(&self, player: usize) -> &str {
        &self.tournament.entrants[player].name
    }

    fn points(&self, player: usize, opponent: usize) -> Option<f64> {
        (self.standings.games(player, opponent) > 0)
            .then(|| self.standings.points(player, opponent))
    }

    pub fn tell(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for tie in &self.standings.ties {
            let ([winner, loser], [won, lost]) =
                (tie.players.map(|player| self.name(player)), tie.points);
            let how = if won == lost { ", as the earlier listed" } else { "" };
            lines.push(format!(
                "Round {}: {winner} knocks out {loser}, {won}-{lost}{how}",
                tie.round
            ));
        }
        if let Some(last) = self.standings.ties.last() {
            lines.push(format!("Winner: {}\n", self.name(last.players[0])));
        }
        let titles =
            ["#", "Player", "Set to", "Points", "Games", "Rating", "+/-"].map(String::from);
        let mut rows = vec![
            titles
                .into_iter()
                .chain((1..=self.ranking.len()).map(|place| place.to_string()))
                .collect(),
        ];
        rows.extend(self.ranking.iter().zip(1..).map(|(&player, place)| self.row(player, place)));
        lines.extend(aligned(&rows));
        let scale = if self.nominal.iter().any(Option::is_some) {
            "keep the mean of those that were set"
        } else {
            "are relative to the field"
        };
        lines.push(format!(
            "\n{}, seed {}. Ratings {scale}; +/- is their 95% margin.",
            counted(self.standings.games_played(), "game"),
            self.tournament.seed
        ));
        lines
    }

    fn row(&self, player: usize, place: usize) -> Vec<String> {
        let Estimate { rating, margin } = self.ratings[player];
        let own = [
            place.to_string(),
            self.name(player).into(),
            self.nominal[player].map_or("full".into(), |rating| rating.to_string()),
            format!("{:.1}", self.standings.total(player)),
            self.standings.results(player).iter().sum::<usize>().to_string(),
            (rating.round() as i64).to_string(),
            format!("{margin:.0}"),
        ];
        let against = |&opponent: &usize| {
            self.points(player, opponent).map_or("-".into(), |points| format!("{points:.1}"))
        };
        own.into_iter().chain(self.ranking.iter().map(against)).collect()
    }

    pub fn describe(&self) -> Value {
        let player = |&player: &usize| {
            let ([wins, draws, losses], Estimate { rating, margin }) =
                (self.standings.results(player), self.ratings[player]);
            json!({
                "name": self.name(player),
                "elo": self.nominal[player],
                "points": self.standings.total(player),
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "rating": rating.round() as i64,
                "margin": margin.round() as i64,
                "against": Value::from_iter(self.ranking.iter().map(|&opponent| self.points(player, opponent))),
            })
        };
        let matches = self.standings.ties.iter().map(|tie| {
            json!({ "round": tie.round, "winner": self.name(tie.players[0]), "loser": self.name(tie.players[1]), "points": tie.points })
        });
        json!({
            "seed": self.tournament.seed,
            "games": self.standings.games_played(),
            "players": Value::from_iter(self.ranking.iter().map(player)),
            "matches": Value::from_iter(matches),
        })
    }
}

/// In columns: the second to the left, and the others to the right.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let cell = |(column, text): (usize, &String)| {
        let gap = " ".repeat(widths[column] - text.width());
        if column == 1 { format!("{text}{gap}") } else { format!("{gap}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}
