//! Searches the library.

use rusqlite::{ToSql, types::Value};

use super::Database;
use crate::{
    app::{
        Query,
        store::{ListedGame, Stored},
    },
    chess::board::Color,
    coach::{REVIEW_VERSION, library::POSITION_BYTES, report::DIGEST_VERSION},
};

/// The latest first.
pub(super) const ORDER: &str = "ORDER BY played DESC, library.number DESC";

/// A query's conditions, and their values.
fn conditions(query: &Query) -> (String, Vec<Value>) {
    let text = |text: Option<&str>| text.map(|text| Value::Text(text.into()));
    let number = |number: Option<u32>| number.map(|number| Value::Integer(number.into()));
    let version =
        |wanted: bool| number((query.is_digested == Some(wanted)).then_some(DIGEST_VERSION));
    let all = [
        ("library.profile = ?", number(Some(query.profile))),
        ("digested = ?", version(true)),
        ("digested < ?", version(false)),
        ("is_white IS NOT ?", query.is_own.then_some(Value::Null)),
        ("is_white = ?", number(query.side.map(|side| (side == Color::White).into()))),
        ("half_points = ?", number(query.fate.map(|fate| fate.half_points().into()))),
        ("speed = ?", text(query.speed.map(|speed| speed.name()))),
        ("source = ?", text(query.source.map(|source| source.name()))),
        ("player = ?", text(query.player.as_deref())),
        ("family = ?", text(query.family.as_deref())),
        ("date >= ?", text(query.since.as_deref())),
        // The last sign comes after the rest of any date.
        ("date BETWEEN '1' AND ? || '~'", text(query.until.as_deref())),
        ("instr(opponent, ?)", text(query.opponent.as_deref())),
        ("instr(opening, ?)", text(query.opening.as_deref())),
        (
            "instr(findings, ?)",
            query.finding.as_ref().map(|name| Value::Text(format!("\n{name}\t"))),
        ),
        ("instr(positions, ?)", query.position.map(|key| Value::Blob(key.into()))),
    ];
    let given = all.into_iter().filter_map(|(sql, value)| Some((sql, value?)));
    let (conditions, values): (Vec<&str>, Vec<Value>) = given.unzip();
    (conditions.join(" AND "), values)
}

pub(super) fn write_findings(findings: &[(String, usize)]) -> String {
    findings.iter().map(|(name, ply)| format!("\n{name}\t{ply}")).collect()
}

/// Those of a query's finding, or else of its position.
fn plies(query: &Query, findings: &str, positions: &[u8]) -> Vec<usize> {
    let Some(wanted) = &query.finding else {
        let is_it = |key: &[u8]| query.position.is_some_and(|wanted| wanted == key);
        return Vec::from_iter(positions.chunks(POSITION_BYTES).position(is_it));
    };
    let found = findings.lines().filter_map(|line| line.split_once('\t'));
    found.filter(|(name, _)| name == wanted).filter_map(|(_, ply)| ply.parse().ok()).collect()
}

impl Database {
    /// `sql` makes a statement of the query's conditions.
    pub(super) fn search<T>(
        &mut self,
        query: &Query,
        sql: impl Fn(&str) -> String,
        read: impl Fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Stored<Vec<T>> {
        let (conditions, values) = conditions(query);
        let values = Vec::from_iter(values.iter().map(|value| value as &dyn ToSql));
        self.rows(&sql(&conditions), &values, read)
    }

    pub(super) fn search_games(
        &mut self,
        query: &Query,
        offset: usize,
        count: usize,
    ) -> Stored<Vec<ListedGame>> {
        // The games themselves are large, so only those of the page are looked up.
        let sql = |conditions: &str| {
            format!(
                "SELECT game, (SELECT state FROM games WHERE id = game),
                   EXISTS (SELECT 1 FROM reviews WHERE reviews.game = library.game AND version = {REVIEW_VERSION}),
                   iif(digested = {DIGEST_VERSION}, accuracy, NULL), findings, positions
                 FROM library WHERE number IN
                   (SELECT number FROM library WHERE {conditions} {ORDER} LIMIT {count} OFFSET {offset})
                 {ORDER}"
            )
        };
        self.search(query, sql, |row| {
            let (id, state, is_reviewed, accuracy) = row.try_into()?;
            let (findings, positions): (String, Option<Vec<u8>>) = (row.get(4)?, row.get(5)?);
            let plies = plies(query, &findings, &positions.unwrap_or_default());
            Ok(ListedGame {
                id,
                state,
                is_reviewed,
                accuracy,
                plies,
                is_at_move: query.finding.is_some(),
            })
        })
    }
}
