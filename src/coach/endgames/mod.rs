//! Standard endgames, and won games that were spoiled, played out against the toughest defence.

mod judge;
mod playout;
mod reason;
pub mod table;
#[cfg(test)]
mod tests;

pub use playout::Playout;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::chess::board::Position;

/// The easiest of each group first.
pub static ENDGAMES: LazyLock<Vec<Endgame>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        endgame: Vec<Endgame>,
    }
    let file: File = toml::from_str(include_str!("endgames.toml")).expect("a test reads them");
    file.endgame
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Mate,
    /// To promote safely, or to take the last thing that the opponent has.
    Win,
    Draw,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Endgame {
    /// It stays the same from release to release.
    pub id: String,
    pub name: String,
    pub group: String,
    /// About the rating at which it is worth learning.
    pub rating: u32,
    pub goal: Goal,
    /// It names no square or colour, so it holds for each start.
    pub idea: String,
    /// In FEN, with the player as White and to move.
    boards: Vec<String>,
    /// By how many files the boards may also be moved, towards the h-file.
    #[serde(default)]
    shifts: Vec<i32>,
}

impl Endgame {
    /// Each board with its shifts, also mirrored and with the colours changed. The player is to move.
    pub fn starts(&self) -> Vec<Position> {
        let mut starts = Vec::new();
        for board in &self.boards {
            for shift in [0].iter().chain(&self.shifts) {
                for turn in 0..4 {
                    let fen = turned(board, *shift, turn & 1 == 1, turn & 2 == 2);
                    starts.push(fen.parse().expect("a test reads all starts"));
                }
            }
        }
        starts
    }
}

/// A whole FEN. What a shift pushes off one edge comes back at the other.
fn turned(board: &str, shift: i32, is_mirrored: bool, is_black: bool) -> String {
    let mut ranks = Vec::new();
    for text in board.split('/') {
        let mut squares = Vec::new();
        for letter in text.chars() {
            match letter.to_digit(10) {
                Some(empty) => squares.extend((0..empty).map(|_| '1')),
                None if !is_black => squares.push(letter),
                None if letter.is_uppercase() => squares.push(letter.to_ascii_lowercase()),
                None => squares.push(letter.to_ascii_uppercase()),
            }
        }
        squares.rotate_right(shift.rem_euclid(8) as usize);
        if is_mirrored {
            squares.reverse();
        }
        let runs = squares.chunk_by(|left, right| [*left, *right] == ['1'; 2]);
        let run = |run: &[char]| if run[0] == '1' { run.len().to_string() } else { run[0].into() };
        ranks.push(String::from_iter(runs.map(run)));
    }
    if is_black {
        ranks.reverse();
    }
    format!("{} {} - - 0 1", ranks.join("/"), if is_black { 'b' } else { 'w' })
}
