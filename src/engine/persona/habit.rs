//! What a player is counted to do more or less often than comparable players.

use super::TRAITS;

/// The traits that a move either has or lacks, and that people can see. Each completes "He ...".
pub const HABITS: [(&str, &str); 28] = [
    ("checks", "gives check"),
    ("threats", "threatens to win material"),
    ("pawn_storms", "pushes a pawn at the enemy king"),
    ("invasions", "moves a piece into the enemy half"),
    ("pawn_sacrifices", "offers a pawn"),
    ("piece_sacrifices", "offers a piece"),
    ("captures", "captures"),
    ("pawn_grabbing", "takes a pawn with a piece"),
    ("pawn_trades", "trades pawns"),
    ("minor_trades", "trades a knight or bishop"),
    ("rook_trades", "trades rooks"),
    ("queen_trades", "goes for a trade of queens"),
    ("trade_offers", "offers a trade"),
    ("pawn_breaks", "makes a pawn break"),
    ("bishop_pawns", "pushes the f-pawn"),
    ("rook_pawns", "pushes a rook's pawn"),
    ("locked_pawns", "locks the pawns"),
    ("passed_pawns", "makes or pushes a passed pawn"),
    ("knight_moves", "moves a knight"),
    ("bishop_moves", "moves a bishop"),
    ("rook_moves", "moves a rook"),
    ("queen_moves", "moves the queen"),
    ("king_moves", "moves the king"),
    ("retreats", "moves a piece back"),
    ("manoeuvres", "moves the same piece again"),
    ("open_files", "puts a rook on an open file"),
    ("outposts", "takes an outpost"),
    ("long_castling", "castles long"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habit {
    /// In [`HABITS`].
    pub index: usize,
    /// How many times as often.
    pub ratio: f32,
}

impl Habit {
    /// The place in [`TRAITS`] of each of [`HABITS`].
    pub fn traits() -> [usize; HABITS.len()] {
        HABITS.map(|(key, _)| {
            TRAITS.iter().position(|named| named.key == key).expect("a habit is a trait")
        })
    }

    pub fn key(self) -> &'static str {
        HABITS[self.index].0
    }

    /// Such as `Offers a piece 1.6 times as often`.
    pub fn text(self) -> String {
        let (first, rest) = HABITS[self.index].1.split_at(1);
        let amount = match self.ratio {
            ratio @ 1.45.. => format!("{ratio:.1} times as often"),
            ratio @ 1.0.. => format!("{:.0}% more often", 100.0 * (ratio - 1.0)),
            ratio => format!("{:.0}% less often", 100.0 * (1.0 - ratio)),
        };
        format!("{}{rest} {amount}", first.to_uppercase())
    }
}
