//! A report as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::sheet::{Bar, Chart, Example, Figure, Section, Sheet};
use crate::{
    chess::board::Square,
    coach::diagram::{PIECES, diagram},
};

const PLAYED: &str = "#d23b32";
const BEST: &str = "#1f8a4c";

impl Sheet {
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body { (PreEscaped(PIECES)) main {
                    header {
                        p.brand { "Understudy" }
                        h1 { (self.title) }
                        p { (self.introduction) }
                    }
                    @for part in &self.sections { (section(part)) }
                    footer { (self.key) }
                } }
            }
        };
        page.into_string()
    }
}

fn section(section: &Section) -> Markup {
    let frequency = |bar: &Bar| {
        if let Bar::Frequency(one) = bar { one.usual.max(one.count as f64) } else { 0.0 }
    };
    let most = section.rows.iter().flat_map(|row| &row.bar).map(frequency).fold(0.0, f64::max);
    html! {
        section {
            h2 { (section.title) }
            @for sentence in &section.sentences { p { (sentence) } }
            div.examples { @for one in &section.charts { (chart(one)) } }
            @if !section.rows.is_empty() {
                table {
                    thead { tr { @for heading in &section.headings { th scope="col" { (heading) } } } }
                    tbody { @for row in &section.rows { tr {
                        th scope="row" { (row.cells[0]) @if let Some(one) = &row.bar { (bar(one, most)) } }
                        @for cell in &row.cells[1..] { td { (cell) } }
                    } } }
                }
                @if most > 0.0 { p.key { "Each bar is the player's count, and its tick the usual one." } }
            }
            div.examples { @for one in &section.figures { (figure(one)) } }
        }
    }
}

fn bar(bar: &Bar, most: f64) -> Markup {
    html! {
        @match bar {
            Bar::Results(counts) => span.bar aria-hidden="true" {
                @for (class, count) in ["won", "drawn", "lost"].iter().zip(counts) {
                    i class=(class) style={ "flex:" (count) } {}
                }
            },
            Bar::Frequency(one) => span.bar aria-hidden="true" {
                @let share = |count: f64| format!("{:.1}%", 100.0 * count / most.max(1.0));
                i class=(if one.is_above_usual { "lost" } else { "count" }) style={ "width:" (share(one.count as f64)) } {}
                b style={ "left:" (share(one.usual)) } {}
            },
            Bar::Line(values) => svg.spark viewBox="0 0 100 14" aria-hidden="true" {
                polyline points=(line(values, [1.0, 99.0], [13.0, 1.0])) {}
            },
        }
    }
}

fn bounds(values: &[f64]) -> [f64; 2] {
    [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0))
}

/// The points of a line that fills this box.
fn line(values: &[f64], [left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> String {
    let ([low, high], mut points) = (bounds(values), String::new());
    for (place, value) in values.iter().enumerate() {
        let x = left + (right - left) * place as f64 / (values.len() - 1).max(1) as f64;
        let y =
            bottom + (top - bottom) * if high > low { (value - low) / (high - low) } else { 0.5 };
        points += &format!("{x:.1},{y:.1} ");
    }
    points
}

fn chart(chart: &Chart) -> Markup {
    let values = Vec::from_iter(chart.points.iter().map(|point| point.value));
    let [first, last] =
        [chart.points.first(), chart.points.last()].map(|point| point.map_or("", |one| &one.label));
    html! {
        figure {
            h3 { (chart.title) }
            svg.trend viewBox="0 0 280 130" role="img" aria-label=(chart.title) {
                @for (value, y) in bounds(&values).into_iter().zip([105, 10]) {
                    path d={ "M40 " (y) "H275" } {}
                    text x="35" y=(y + 4) { (value) }
                }
                polyline points=(line(&values, [40.0, 275.0], [105.0, 10.0])) {}
                text.first x="40" y="125" { (first) }
                text x="275" y="125" { (last) }
            }
        }
    }
}

fn figure(figure: &Figure) -> Markup {
    html! {
        figure {
            h3 { (figure.heading) }
            @for sentence in &figure.sentences { p { (sentence) } }
            @if let Some(example) = &figure.example {
                @if let Some(picture) = picture(example) { (picture) }
                figcaption {
                    p { strong { (example.played) } " " (example.explanation) }
                    p.key { (example.game) }
                }
            }
        }
    }
}

fn picture(example: &Example) -> Option<Markup> {
    let mut arrows = Vec::new();
    for ([from, to], colour) in example.arrows.iter().rev().zip([BEST, PLAYED]) {
        arrows.push(([Square::parse(from)?, Square::parse(to)?], colour));
    }
    Some(diagram(&example.fen.parse().ok()?, &arrows))
}
