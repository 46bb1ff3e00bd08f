//! Draws the course of games as SVG.

use super::Review;
use crate::{
    chess::{board::Color, game::numbered_line, pgn::Record, text::excerpt},
    engine::{eval::winning_chance, tactics::Judgement},
};

const WIDTH: f32 = 800.0;
const HEIGHT: f32 = 200.0;
const MARGIN: f32 = 20.0;
const PANEL: f32 = HEIGHT + 80.0;
const COLOURS: [&str; 3] = ["#2f9fe0", "#e69f00", "#df3333"];

/// One panel for each game, one below another.
#[derive(Default)]
pub struct Graphs {
    panels: Vec<String>,
    pub left_out: usize,
}

impl Graphs {
    pub const LIMIT: usize = 100;

    pub fn add(&mut self, record: &Record, review: &Review) {
        if self.panels.len() == Self::LIMIT {
            self.left_out += 1;
            return;
        }
        let top = PANEL * self.panels.len() as f32 + 36.0;
        let (plot, caption) = (plot(review), caption(record, review));
        self.panels
            .push(format!("<g transform=\"translate({MARGIN} {top})\">\n{caption}{plot}</g>\n"));
    }

    pub fn svg(&self) -> String {
        let (width, height) = (WIDTH + 2.0 * MARGIN, PANEL * self.panels.len().max(1) as f32);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.panels.concat()
        )
    }
}

fn caption(record: &Record, review: &Review) -> String {
    let [white, black] = Color::ALL.map(|side| {
        let name = record.tags.player(side).map_or(side.to_string(), escaped);
        review
            .accuracy(side)
            .map_or(name.clone(), |accuracy| format!("{name} ({accuracy:.1}% accurate)"))
    });
    let key: String = (Judgement::ALL.iter().zip(COLOURS))
        .map(|(judgement, colour)| {
            format!("<tspan dx=\"12\" fill=\"{colour}\">&#9679; {}</tspan>", judgement.name())
        })
        .collect();
    format!(
        "<text y=\"-10\" font-weight=\"bold\">{white} - {black}, {}</text>\n<text y=\"{}\">White's winning chance after each move{key}</text>\n",
        record.result.text(),
        HEIGHT + 36.0
    )
}

fn plot(review: &Review) -> String {
    let plies = review.game.moves().len().max(1);
    let x = |ply: usize| WIDTH * ply as f32 / plies as f32;
    let y = |score: i32| HEIGHT * (1.0 - winning_chance(score) / 100.0);
    let start = review.moves.first().map_or(0, |first| first.scores[0].0);
    let (mut outline, mut marks) = (format!("0,{HEIGHT} 0,{:.1}", y(start)), String::new());
    let label_every = 5 * plies.div_ceil(150) as u32;
    for (one, ply) in review.moves.iter().zip(1..) {
        let (x, y, number) = (x(ply), y(one.scores[1].0), one.before.move_number());
        outline += &format!(" {x:.1},{y:.1}");
        if let Some(judgement) = one.judgement {
            let (colour, played) =
                (COLOURS[judgement as usize], numbered_line(&one.before, &[one.mv]));
            marks += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"><title>{played}: {}</title></circle>\n",
                judgement.name()
            );
        }
        if one.before.turn() == Color::White && (number == 1 || number % label_every == 0) {
            marks += &format!(
                "<text x=\"{x:.1}\" y=\"{}\" text-anchor=\"middle\">{number}</text>\n",
                HEIGHT + 16.0
            );
        }
    }
    format!(
        "<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"#403d39\"/>\n<polygon points=\"{outline} {WIDTH},{HEIGHT}\" fill=\"#e8e6e3\"/>\n\
         <path d=\"M0 {}H{WIDTH}\" stroke=\"#999\"/>\n{marks}",
        HEIGHT / 2.0
    )
}

fn escaped(text: &str) -> String {
    maud::html! { (excerpt(text).replace(['\u{fffe}', '\u{ffff}'], " ")) }.into_string()
}
