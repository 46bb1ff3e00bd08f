//! A report as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Report,
    sections::{Bar, Section},
    tally::Example,
};
use crate::coach::diagram::{PIECES, diagram};

const PLAYED: &str = "#d23b32";
const BEST: &str = "#1f8a4c";
/// The trend of accuracy is the mean of this many games, and has at most this many points.
const TREND_GAMES: usize = 10;
const MOST_POINTS: usize = 400;

impl Report {
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title()) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body { (PreEscaped(PIECES)) main {
                    header {
                        p.brand { "Understudy" }
                        h1 { (self.title()) }
                        p { (self.introduction().join(" ")) }
                    }
                    @for (place, part) in self.sections().iter().enumerate() {
                        (section(part))
                        @if place == 0 && self.accuracies.len() >= TREND_GAMES { (trend(&self.accuracies)) }
                    }
                    footer {
                        "A mistake gives away 10 points of winning chance or more. In a diagram the player "
                        "is at the bottom; the red arrow is the move played, and the green one the best."
                    }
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
    let most = section.rows.iter().map(|row| frequency(&row.bar)).fold(0.0, f64::max);
    html! {
        section {
            h2 { (section.title) }
            @for sentence in &section.sentences { p { (sentence) } }
            @if !section.rows.is_empty() {
                table {
                    thead { tr { @for heading in &section.headings { th scope="col" { (heading) } } } }
                    tbody { @for row in &section.rows { tr {
                        th scope="row" { (row.cells[0]) (bar(&row.bar, most)) }
                        @for cell in &row.cells[1..] { td { (cell) } }
                    } } }
                }
                @if most > 0.0 { p.key { "Each bar is the player's count, and its tick the usual one." } }
            }
            div.examples { @for (heading, one) in &section.examples { (example(heading, one)) } }
        }
    }
}

fn bar(bar: &Bar, most: f64) -> Markup {
    html! {
        span.bar aria-hidden="true" {
            @match bar {
                Bar::Results(counts) => @for (class, count) in ["won", "drawn", "lost"].iter().zip(counts) {
                    i class=(class) style={ "flex:" (count) } {}
                },
                Bar::Frequency(one) => {
                    @let share = |count: f64| format!("{:.1}%", 100.0 * count / most.max(1.0));
                    i class=(if one.is_above_usual { "lost" } else { "count" }) style={ "width:" (share(one.count as f64)) } {}
                    b style={ "left:" (share(one.usual)) } {}
                }
            }
        }
    }
}

fn example(heading: &str, example: &Example) -> Markup {
    let [played, best] = example.moves;
    html! {
        figure {
            (diagram(&example.position, &[(played, PLAYED), (best, BEST)]))
            figcaption {
                h3 { (heading) }
                p { strong { (example.played) } " " (example.explanation) }
                p.key { (example.game) }
            }
        }
    }
}

fn trend(accuracies: &[f64]) -> Markup {
    let x = |game: usize| 44.0 + 546.0 * game as f64 / (accuracies.len() - 1) as f64;
    let y = |accuracy: f64| 190.0 - 1.8 * accuracy;
    let games = (0..accuracies.len()).step_by(accuracies.len().div_ceil(MOST_POINTS));
    let mut line = String::new();
    for game in games.clone() {
        let near = &accuracies
            [game.saturating_sub(TREND_GAMES / 2)..accuracies.len().min(game + TREND_GAMES / 2)];
        line += &format!("{:.1},{:.1} ", x(game), y(near.iter().sum::<f64>() / near.len() as f64));
    }
    html! {
        section {
            h2 { "Accuracy, game by game" }
            svg.trend viewBox="0 0 600 200" role="img" aria-label="The accuracy of each game" {
                @for level in [0.0, 25.0, 50.0, 75.0, 100.0] {
                    path d={ "M44 " (y(level)) "H590" } {}
                    text x="38" y=(y(level) + 4.0) { (level) "%" }
                }
                @for game in games { circle cx=(format!("{:.1}", x(game))) cy=(format!("{:.1}", y(accuracies[game]))) r="2.5" {} }
                polyline points=(line) {}
            }
            p.key { "The games stand in the order of the files. The line is the mean of ten." }
        }
    }
}
