//! A report in words and tables, which the text and the page both show.

use unicode_width::UnicodeWidthStr;

use super::{Frequency, Report, Results, mistakes::OPENING_PLIES, tally::Example};
use crate::chess::text::counted;

/// With fewer games, nothing is called a habit.
const FEW_GAMES: usize = 10;
const OPENINGS_SHOWN: usize = 12;
const KINDS_SHOWN: usize = 10;
const KINDS_ILLUSTRATED: usize = 3;
/// An opening goes badly if it has this many games, and leaves this much less winning chance
/// than an even game, in standard errors. One game's chance varies by about this much.
const OPENING_GAMES: usize = 3;
const OPENING_DEFICIT: f64 = 1.5;
const CHANCE_SPREAD: f64 = 22.0;
const FEW_MOVES: usize = 30;

#[derive(Default)]
pub(super) struct Section<'a> {
    pub title: &'static str,
    pub sentences: Vec<String>,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Row>,
    /// Each under a heading.
    pub examples: Vec<(String, &'a Example)>,
}

pub(super) struct Row {
    pub cells: Vec<String>,
    pub bar: Bar,
}

/// What a chart shows of a row.
pub(super) enum Bar {
    /// Wins, draws and losses.
    Results([usize; 3]),
    Frequency(Frequency),
}

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.0}%"))
}

fn results_row(name: String, results: &Results) -> Row {
    let Results { games, wins, draws, losses, score, accuracy, .. } = *results;
    let cells = vec![
        name,
        games.to_string(),
        format!("{wins}-{draws}-{losses}"),
        percent(score),
        percent(accuracy),
    ];
    Row { cells, bar: Bar::Results([wins, draws, losses]) }
}

fn opening_name(results: &Results) -> String {
    format!("{}, as {}", results.name, results.color.as_deref().unwrap_or_default())
}

fn excess(name: &str, frequency: Frequency) -> String {
    format!("{name}: {} times, where {} would be usual.", frequency.count, usual(frequency))
}

fn usual(frequency: Frequency) -> String {
    format!("{:.*}", usize::from(frequency.usual < 9.95), frequency.usual)
}

impl Report {
    pub(super) fn title(&self) -> String {
        // The game calls its player so.
        format!("Report on {}", if self.player == "You" { "your games" } else { &self.player })
    }

    pub(super) fn introduction(&self) -> Vec<String> {
        let games = counted(self.overall.games, "game");
        let mut sentences = vec![format!(
            "{games}. Compared with people rated {} on Lichess's scale, {}.",
            self.rating, self.rating_source
        )];
        if self.has_few_games() {
            sentences.push(format!("That is too few games to tell habits from chance: bring at least {FEW_GAMES}, and better 50."));
        }
        sentences
    }

    fn has_few_games(&self) -> bool {
        self.overall.games < FEW_GAMES
    }

    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        let sections =
            [self.results(), self.phases(), self.kinds(), self.openings(), self.repertoire()];
        sections.into_iter().chain(self.clock()).collect()
    }

    fn results(&self) -> Section<'_> {
        let groups =
            std::iter::once(&self.overall).chain(&self.colors).filter(|results| results.games > 0);
        Section {
            title: "Results",
            headings: vec!["Colour", "Games", "W-D-L", "Score", "Accuracy"],
            rows: groups.map(|results| results_row(results.name.clone(), results)).collect(),
            ..Section::default()
        }
    }

    fn phases(&self) -> Section<'_> {
        let mut section = Section {
            title: "Phases",
            headings: vec!["Phase", "Moves", "Accuracy", "Mistakes", "Usual"],
            ..Section::default()
        };
        for phase in self.phases.iter().filter(|phase| phase.moves > 0) {
            let (name, errors) = (phase.name.into(), phase.errors);
            let cells = vec![
                name,
                phase.moves.to_string(),
                percent(phase.accuracy),
                errors.count.to_string(),
                usual(errors),
            ];
            section.rows.push(Row { cells, bar: Bar::Frequency(errors) });
            if errors.is_above_usual && !self.has_few_games() {
                section.sentences.push(format!(
                    "The {} has more mistakes than is usual at this rating.",
                    phase.name.to_lowercase()
                ));
            }
        }
        section
    }

    fn kinds(&self) -> Section<'_> {
        let mut section = Section {
            title: "Kinds of mistake",
            headings: vec!["Kind", "Times", "Usual"],
            ..Section::default()
        };
        let habits: Vec<_> = self
            .mistakes
            .iter()
            .filter(|kind| kind.frequency.is_above_usual && !self.has_few_games())
            .collect();
        section.sentences = habits.iter().map(|kind| excess(&kind.name, kind.frequency)).collect();
        if self.mistakes.is_empty() {
            section.sentences.push("There is no mistake or blunder in these games.".into());
        } else if habits.is_empty() && !self.has_few_games() {
            section
                .sentences
                .push("No kind is clearly more frequent than is usual at this rating.".into());
        }
        for kind in self.mistakes.iter().take(KINDS_SHOWN) {
            let cells =
                vec![kind.name.clone(), kind.frequency.count.to_string(), usual(kind.frequency)];
            section.rows.push(Row { cells, bar: Bar::Frequency(kind.frequency) });
        }
        // An error without a tactic shows little in a diagram.
        let vague = crate::coach::Kind::Positional.name();
        let telling =
            self.mistakes.iter().filter(|kind| kind.frequency.is_above_usual || kind.name != vague);
        for kind in telling.take(KINDS_ILLUSTRATED.max(habits.len())) {
            section
                .examples
                .extend(kind.examples.iter().map(|example| (kind.name.clone(), example)));
        }
        section
    }

    fn openings(&self) -> Section<'_> {
        let shown = &self.openings[..self.openings.len().min(OPENINGS_SHOWN)];
        let mut section = Section {
            title: "Openings",
            headings: vec!["Opening", "Games", "W-D-L", "Score", "Accuracy"],
            rows: shown.iter().map(|results| results_row(opening_name(results), results)).collect(),
            ..Section::default()
        };
        if shown.len() < self.openings.len() {
            section.sentences.push(format!(
                "These are the {} most played of {}.",
                shown.len(),
                self.openings.len()
            ));
        }
        section
    }

    fn repertoire(&self) -> Section<'_> {
        let mut section =
            Section { title: "Where the repertoire goes wrong", ..Section::default() };
        let known: Vec<_> =
            self.openings.iter().filter(|results| results.games >= OPENING_GAMES).collect();
        for results in &known {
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
        for error in &self.repeated_errors {
            let place = if error.line.is_empty() {
                "on the first move".into()
            } else {
                format!("after {}", error.line)
            };
            section.examples.push((format!("In {} games, {place}", error.games), &error.example));
        }
        if section.sentences.is_empty() && section.examples.is_empty() {
            section.sentences.push(if known.is_empty() {
                "No opening was played often enough to tell.".into()
            } else {
                "No opening clearly leads to bad positions, and no opening error is repeated."
                    .into()
            });
        }
        section
    }

    fn clock(&self) -> Option<Section<'_>> {
        let time = self.time.as_ref()?;
        let mut sentences = vec![format!(
            "Time ran short in {} of {} with clocks, and {} lost on time.",
            time.games_in_trouble,
            counted(time.games_with_clocks, "game"),
            match time.losses_on_time {
                0 => "none was".into(),
                1 => "1 was".into(),
                count => format!("{count} were"),
            }
        )];
        if time.moves_in_trouble.min(time.other_moves) >= FEW_MOVES {
            sentences.push(format!(
                "Short of time, {:.0}% of {} moves were mistakes or blunders; otherwise, after the opening, {:.0}%.",
                100.0 * time.errors_in_trouble as f64 / time.moves_in_trouble as f64,
                time.moves_in_trouble,
                100.0 * time.other_errors as f64 / time.other_moves as f64
            ));
        } else if time.moves_in_trouble > 0 {
            sentences.push("That leaves too few moves to tell whether it costs anything.".into());
        }
        Some(Section { title: "Time trouble", sentences, ..Section::default() })
    }

    /// For a terminal of 80 columns.
    pub fn text(&self) -> Vec<String> {
        let mut lines = vec![self.title()];
        let wrap = |text: &str, indent: &str| {
            let options =
                textwrap::Options::new(80).initial_indent(indent).subsequent_indent(indent);
            textwrap::wrap(text, options).into_iter().map(String::from).collect::<Vec<_>>()
        };
        lines.extend(wrap(&self.introduction().join(" "), ""));
        for section in self.sections() {
            lines.extend([String::new(), section.title.to_uppercase()]);
            lines.extend(section.sentences.iter().flat_map(|sentence| wrap(sentence, "")));
            lines.extend(table(&section));
            for (heading, example) in &section.examples {
                lines.push(String::new());
                lines.extend(wrap(&format!("{heading} ({})", example.game), ""));
                lines.extend(wrap(&format!("{} {}", example.played, example.explanation), "  "));
            }
        }
        lines
    }
}

fn table(section: &Section) -> Vec<String> {
    let headings: Vec<String> = section.headings.iter().map(|&heading| heading.into()).collect();
    let rows: Vec<&Vec<String>> =
        std::iter::once(&headings).chain(section.rows.iter().map(|row| &row.cells)).collect();
    let mut lines = Vec::new();
    for cells in rows.iter().filter(|_| !section.rows.is_empty()) {
        let mut line = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
            line +=
                &if column == 0 { format!("  {cell:width$}") } else { format!("  {cell:>width$}") };
        }
        lines.push(line);
    }
    lines
}
