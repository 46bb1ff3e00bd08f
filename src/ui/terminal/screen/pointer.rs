//! Picking a move on the board, by mouse or arrow keys.

use crate::chess::{
    board::{Color, Position, Square},
    game::parse_move,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Pointer {
    /// Hidden until an arrow key is pressed.
    pub cursor: Option<Square>,
    pub selected: Option<Square>,
}

impl Pointer {
    /// `near` is the side at the bottom.
    pub fn step(&mut self, right: i8, down: i8, near: Color) {
        let step =
            |square: Square| square.step((right - 16 * down) * near.sign() as i8).unwrap_or(square);
        let first = self.selected.unwrap_or(Square::new(4, 1).relative(near));
        self.cursor = Some(self.cursor.map_or(first, step));
    }

    /// Picks a piece up, or puts it down and gives the text of that move. The error is advice.
    pub fn press(&mut self, square: Square, position: &Position) -> Result<Option<String>, String> {
        let from = self.selected.take();
        let is_own = position.side(position.turn()).contains(square);
        match from.map(|from| format!("{from}{square}")) {
            _ if from == Some(square) => Ok(None),
            Some(text) if !is_own || parse_move(position, &text).is_ok() => Ok(Some(text)),
            _ if is_own => {
                self.selected = Some(square);
                let can_move = position.legal_moves().any(|mv| mv.from() == square);
                if can_move { Ok(None) } else { Err("That piece has no legal move.".into()) }
            }
            _ => Err(format!("Choose one of {}'s pieces first.", position.turn())),
        }
    }

    /// Whether letting the mouse go here ends a drag.
    pub fn is_drop(&self, square: Square) -> bool {
        self.selected.is_some_and(|from| from != square)
    }
}
