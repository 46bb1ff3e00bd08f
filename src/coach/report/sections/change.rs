//! The sections on change over time.

use super::amount;
use crate::{
    chess::text::counted,
    coach::{
        library::{Filter, Speed},
        report::{
            Report,
            sheet::{Bar, Chart, Point, Row, Section},
            trend::{Change, Measure, Period, Trend},
        },
    },
};

impl Period {
    fn dates(&self) -> Option<String> {
        let (since, until) = (self.since.as_ref()?, self.until.as_ref()?);
        Some(if since == until {
            format!("of {since}")
        } else {
            format!("from {since} to {until}")
        })
    }

    /// Such as `12 games of 2026-01-31`.
    fn text(&self) -> String {
        Vec::from_iter([counted(self.games, "game")].into_iter().chain(self.dates())).join(" ")
    }
}

impl Trend {
    fn show(&self, period: &Period) -> String {
        match self.measure {
            Measure::Accuracy => format!("{:.1}%", period.value),
            Measure::Weakness(_) => amount(period.value),
            _ => period.value.to_string(),
        }
    }

    fn games(&self) -> Filter {
        let finding = matches!(self.measure, Measure::Weakness(_)).then(|| self.name.clone());
        Filter { speed: Some(self.speed.name().into()), finding, ..Filter::default() }
    }

    fn chart(&self) -> Chart {
        let (mut points, mut games) = (Vec::new(), 0);
        for Period { since, until, games: count, value } in &self.periods {
            let label = since.clone().unwrap_or_else(|| format!("Game {}", games + 1));
            let period = Filter { since: since.clone(), until: until.clone(), ..self.games() };
            points.push(Point { label, value: *value, games: period });
            games += count;
        }
        Chart { title: self.name.clone(), points }
    }

    fn row(&self) -> Row {
        let verdict = match self.change {
            Change::Better => "Better",
            Change::Worse => "Worse",
            Change::Noise => "Only noise",
        };
        Row {
            cells: vec![
                self.name.clone(),
                self.show(&self.earlier),
                self.show(&self.later),
                verdict.into(),
            ],
            bar: Some(Bar::Line(self.periods.iter().map(|period| period.value).collect())),
            games: self.games(),
        }
    }

    fn latest_text(&self) -> Option<String> {
        let last = self.periods.last()?;
        let verdict = match self.latest_change? {
            Change::Better => "which is clearly better than before",
            Change::Worse => "which is clearly worse than before",
            Change::Noise => "which differs from before only by noise",
        };
        Some(format!("The latest {} were {} accurate, {verdict}.", last.text(), self.show(last)))
    }
}

impl Report {
    /// One for each speed.
    pub(super) fn changes(&self) -> impl Iterator<Item = Section> {
        self.trend.chunk_by(|one, next| one.speed == next.speed).map(|trends| {
            let title = match trends[0].speed {
                Speed::Other if trends.len() == self.trend.len() => "Change over time".into(),
                speed => format!("Change over time: {} games", speed.name()),
            };
            let mut section = Section::new(title, &["Measure", "Earlier", "Later", "Change"]);
            for trend in trends {
                if trend.measure == Measure::Accuracy {
                    section.sentences.extend(trend.latest_text());
                    section.sentences.push(format!(
                        "The table compares the {} with the later {}. For a weakness it gives the points that are lost in 100 games.",
                        trend.earlier.text(),
                        trend.later.text()
                    ));
                }
                if !matches!(trend.measure, Measure::Weakness(_)) {
                    section.charts.push(trend.chart());
                }
                section.rows.push(trend.row());
            }
            section
        })
    }
}
