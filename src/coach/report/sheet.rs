//! A report in words, tables and pictures, which the text, the saved page and the living one all show.

use serde::{Deserialize, Serialize};

use super::Frequency;
use crate::{
    chess::{
        board::{Color, Move},
        game::san,
    },
    coach::{ReviewedMove, library::Filter},
};

/// Each `games` in it narrows the report's own selection to the games behind a figure.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportSheet"))]
pub struct Sheet {
    pub title: String,
    pub introduction: String,
    pub sections: Vec<Section>,
    /// How to read it.
    pub key: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportSection"))]
pub struct Section {
    pub title: String,
    pub sentences: Vec<String>,
    pub charts: Vec<Chart>,
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportRow"))]
pub struct Row {
    pub cells: Vec<String>,
    pub bar: Option<Bar>,
    pub games: Filter,
}

/// What a picture shows of a row.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportBar"))]
#[serde(rename_all = "snake_case")]
pub enum Bar {
    /// Wins, draws and losses.
    Results([usize; 3]),
    Frequency(Frequency),
    /// A value for each period.
    Line(Vec<f64>),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    pub title: String,
    /// Oldest first.
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChartPoint"))]
pub struct Point {
    /// Such as `2026-01-31`.
    pub label: String,
    pub value: f64,
    pub games: Filter,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportFigure"))]
pub struct Figure {
    pub heading: String,
    pub sentences: Vec<String>,
    pub example: Option<Example>,
    pub games: Filter,
    /// The label of a button that starts practice on those games' finding.
    pub practice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReportExample"))]
pub struct Example {
    /// Such as `Ann - Bob, 2024.05.01`.
    pub game: String,
    /// That of the game, if it is stored.
    pub id: Option<String>,
    /// The half-moves before it.
    pub ply: usize,
    pub fen: String,
    pub color: Color,
    /// Such as `18. Qh3??`.
    pub played: String,
    pub best: String,
    pub explanation: String,
    /// The squares of an error and of the best move, or those of a good move alone.
    pub arrows: Vec<[String; 2]>,
}

impl Example {
    /// It has yet to be told its game.
    pub(super) fn of(ply: usize, one: &ReviewedMove) -> Self {
        let best = one.judgement.and(one.best.first().copied());
        let squares = |mv: Move| [mv.from(), mv.landing()].map(|square| square.to_string());
        Self {
            game: String::new(),
            id: None,
            ply,
            fen: one.before.to_string(),
            color: one.side(),
            played: one.title(),
            best: san(&one.before, best.unwrap_or(one.mv)),
            explanation: one.brief().unwrap_or_default(),
            arrows: [one.mv].into_iter().chain(best).map(squares).collect(),
        }
    }

    pub(super) fn within(&self, digest: &super::Digest) -> Self {
        Self { game: digest.label.clone(), id: digest.id.clone(), ..self.clone() }
    }
}
