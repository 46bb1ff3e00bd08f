//! The sections on results, phases and openings.

use super::{amount, percent};
use crate::coach::{
    library::Filter,
    report::{
        Report,
        digest::errors_in,
        mistakes::OPENING_PLIES,
        sheet::{Bar, Row, Section},
        tally::Results,
    },
};

const OPENINGS_SHOWN: usize = 12;
/// An opening goes badly if it has this many games, and leaves this much less winning chance
/// than an even game, in standard errors. One game's chance varies by about this much.
const OPENING_GAMES: usize = 3;
const OPENING_DEFICIT: f64 = 1.5;
const CHANCE_SPREAD: f64 = 22.0;

fn row(name: String, results: &Results, family: Option<String>) -> Row {
    let Results { games, wins, draws, losses, score, accuracy, .. } = *results;
    let color = results.color.as_ref().map(|color| color.to_lowercase());
    Row {
        cells: vec![
            name,
            games.to_string(),
            format!("{wins}-{draws}-{losses}"),
            percent(score),
            percent(accuracy),
        ],
        bar: Some(Bar::Results([wins, draws, losses])),
        games: Filter { color, family, ..Filter::default() },
    }
}

fn opening_name(results: &Results) -> String {
    format!("{}, as {}", results.name, results.color.as_deref().unwrap_or_default())
}

impl Report {
    pub(super) fn results(&self) -> Section {
        let mut section =
            Section::new("Results", &["Colour", "Games", "W-D-L", "Score", "Accuracy"]);
        for results in std::iter::once(&self.overall).chain(&self.colors) {
            section
                .rows
                .extend((results.games > 0).then(|| row(results.name.clone(), results, None)));
        }
        section
    }

    pub(super) fn phases(&self) -> Section {
        let headings = ["Phase", "Moves", "Accuracy", "Mistakes", "Usual", "Rating"];
        let mut section = Section::new("The rating that the moves suggest", &headings);
        section.sentences.push(match self.estimated_rating {
            Some(estimated) => format!(
                "The moves of {} suggest a Lichess rating of {estimated}. \
                 Such a range holds the real rating about 4 times in 5. \
                 It goes by who would choose such moves, so a phase can be \
                 rated high in spite of a few costly mistakes.",
                self.latest_games()
            ),
            None => "There are too few moves to suggest a rating.".into(),
        });
        for (place, phase) in self.phases.iter().enumerate().filter(|(_, phase)| phase.moves > 0) {
            let errors = phase.errors;
            let cells = vec![
                phase.name.into(),
                phase.moves.to_string(),
                percent(phase.accuracy),
                errors.count.to_string(),
                amount(errors.usual),
                phase.estimated_rating.map_or("-".into(), |estimated| estimated.to_string()),
            ];
            let games = Filter::finding(errors_in(place));
            section.rows.push(Row { cells, bar: Some(Bar::Frequency(errors)), games });
            if errors.is_above_usual && !self.has_few_games() {
                let name = phase.name.to_lowercase();
                section
                    .sentences
                    .push(format!("The {name} has more mistakes than is usual at this rating."));
            }
        }
        section
    }

    pub(super) fn openings(&self) -> Section {
        let mut section =
            Section::new("Openings", &["Opening", "Games", "W-D-L", "Score", "Accuracy"]);
        for results in self.openings.iter().filter(|results| results.games >= OPENING_GAMES) {
            let bar = 50.0 - OPENING_DEFICIT * CHANCE_SPREAD / (results.games as f64).sqrt();
            if let Some(chance) =
                results.chance_after_opening.filter(|&chance| chance < bar.min(45.0))
            {
                section.sentences.push(format!(
                    "{}: by move {} the winning chance is down to {chance:.0}%, on average over {} games.",
                    opening_name(results),
                    OPENING_PLIES / 2,
                    results.games
                ));
            }
        }
        if section.sentences.is_empty() {
            let is_known = self.openings.iter().any(|results| results.games >= OPENING_GAMES);
            section.sentences.push(match is_known {
                true => "No opening clearly leads to bad positions.".into(),
                false => "No opening was played often enough to judge it.".into(),
            });
        }
        if self.openings.len() > OPENINGS_SHOWN {
            let count = self.openings.len();
            section
                .sentences
                .push(format!("These are the {OPENINGS_SHOWN} most played of {count}."));
        }
        for results in self.openings.iter().take(OPENINGS_SHOWN) {
            section.rows.push(row(opening_name(results), results, Some(results.name.clone())));
        }
        section
    }
}
