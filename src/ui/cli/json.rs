//! What the commands' JSON has in common.

use serde_json::Value;

use crate::chess::{board::Move, text::is_unprintable};

/// JSON on one line, in which text cannot steer a terminal.
pub(super) fn line(value: &Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        if is_unprintable(c) { line += &format!("\\u{:04x}", u32::from(c)) } else { line.push(c) }
    }
    line
}

pub(super) fn uci_moves(moves: &[Move], chess960: bool) -> Value {
    moves.iter().map(|mv| mv.uci(chess960)).collect()
}

pub(super) fn rounded(number: f64, digits: i32) -> Value {
    ((number * 10f64.powi(digits)).round() / 10f64.powi(digits)).into()
}
