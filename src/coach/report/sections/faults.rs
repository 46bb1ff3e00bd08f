//! The sections on blind spots, kinds of mistake and traps.

use super::{amount, times};
use crate::{
    chess::text::counted,
    coach::{
        Kind,
        library::Filter,
        notes::percent,
        report::{
            Report,
            digest::{COMMON, COMMON_MISTAKES, RARE, blind_spot},
            sheet::{Bar, Figure, Row, Section},
            tally::Spot,
        },
    },
};

const KINDS_SHOWN: usize = 10;
const ILLUSTRATED: usize = 3;

fn spot_figure(spot: &Spot, heading: String, finding: String) -> Figure {
    let share = spot.people.map(|people| {
        format!("Of players rated {}, {} would play this.", people.rating, percent(people.played))
    });
    Figure { sentences: Vec::from_iter(share), ..Figure::new(heading, &spot.example, finding) }
}

/// An error without a tactic shows little in a diagram.
fn telling(spots: &[Spot]) -> impl Iterator<Item = &Spot> {
    spots.iter().filter(|spot| spot.kind != Kind::Positional)
}

impl Report {
    pub(super) fn blind_spots(&self) -> Option<Section> {
        let all: usize = self.mistakes.iter().map(|kind| kind.frequency.count).sum();
        let [rare, common] = [&self.blind_spots, &self.common_mistakes]
            .map(|spots| spots.iter().map(|spot| spot.count).sum::<usize>());
        let mut section = Section::new("Blind spots", &["Kind", "Times"]);
        section.sentences.push(format!(
            "Of {}, {rare} would be made by under {:.0}% of people at this level: such blind spots are the quickest to mend. \
             {common} would be made by {:.0}% or more, and {} no cause for shame.",
            counted(all, "mistake"),
            100.0 * RARE,
            100.0 * COMMON,
            if common == 1 { "is" } else { "are" },
        ));
        if self.phases.iter().map(|phase| phase.errors.count).sum::<usize>() > all {
            let sentence =
                "Here and under the kinds, an oversight that lasts several moves counts once.";
            section.sentences.push(sentence.into());
        }
        let row = |name: &str, count: usize, finding: String| Row {
            cells: vec![name.into(), count.to_string()],
            bar: None,
            games: Filter::finding(finding),
        };
        for spot in &self.blind_spots {
            section.rows.push(row(&spot.name, spot.count, blind_spot(spot.kind)));
        }
        section
            .rows
            .extend((common > 0).then(|| row(COMMON_MISTAKES, common, COMMON_MISTAKES.into())));
        for spot in telling(&self.blind_spots).take(ILLUSTRATED - 1) {
            let figure = spot_figure(spot, blind_spot(spot.kind), blind_spot(spot.kind));
            section.figures.push(Figure { practice: Some("Practise these".into()), ..figure });
        }
        for spot in telling(&self.common_mistakes).take(1) {
            section.figures.push(spot_figure(
                spot,
                "A mistake that many make".into(),
                COMMON_MISTAKES.into(),
            ));
        }
        (rare + common > 0).then_some(section)
    }

    pub(super) fn kinds(&self) -> Section {
        let mut section = Section::new("Kinds of mistake", &["Kind", "Times", "Usual"]);
        let habits = self
            .mistakes
            .iter()
            .filter(|kind| kind.frequency.is_above_usual && !self.has_few_games());
        for kind in habits.clone() {
            let (count, usual) = (times(kind.frequency.count), amount(kind.frequency.usual));
            section
                .sentences
                .push(format!("{}: {count}, where {usual} would be usual.", kind.name));
        }
        if self.mistakes.is_empty() {
            section.sentences.push("There is no mistake or blunder in these games.".into());
        } else if section.sentences.is_empty() && !self.has_few_games() {
            section
                .sentences
                .push("No kind is clearly more frequent than is usual at this rating.".into());
        }
        for kind in self.mistakes.iter().take(KINDS_SHOWN) {
            section.rows.push(Row {
                cells: vec![
                    kind.name.clone(),
                    kind.frequency.count.to_string(),
                    amount(kind.frequency.usual),
                ],
                bar: Some(Bar::Frequency(kind.frequency)),
                games: Filter::finding(&kind.name),
            });
        }
        let telling = self
            .mistakes
            .iter()
            .filter(|kind| kind.frequency.is_above_usual || kind.kind != Kind::Positional);
        for kind in telling.take(ILLUSTRATED.max(habits.count())) {
            // The clearest is likely to be shown above already.
            if let Some(example) = kind.examples.last() {
                let figure = Figure::new(&kind.name, example, &kind.name);
                section.figures.push(Figure { practice: Some("Practise these".into()), ..figure });
            }
        }
        section
    }

    pub(super) fn traps(&self) -> Section {
        let mut section = Section::new("Traps that recur", &[]);
        for error in &self.repeated_errors {
            let positions = match error.positions {
                1 => "the same position".into(),
                count => format!("{count} different positions"),
            };
            let place = match &*error.line {
                "" => "on the first move".into(),
                line => format!("after {line}"),
            };
            section.figures.push(Figure {
                sentences: vec![format!("In {} games, in {positions}; here {place}.", error.games)],
                practice: Some("Practise this".into()),
                ..Figure::new(&error.name, &error.example, &error.name)
            });
        }
        if section.figures.is_empty() {
            section.sentences.push("No error of the first twenty moves comes in two games.".into());
        }
        section
    }
}
