//! Picking a move on the board, by mouse or arrow keys.

use crate::{
    app::view::{LegalMove, Picture},
    chess::board::{Color, Square},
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
    pub fn press(
        &mut self,
        square: Square,
        picture: &Picture,
        moves: &[LegalMove],
    ) -> Result<Option<String>, String> {
        let is_own = picture.position.side(picture.turn).contains(square);
        match self.selected.take() {
            Some(from) if from == square => Ok(None),
            Some(from) if !is_own || targets(moves, from).any(|to| to == square) => {
                Ok(Some(format!("{from}{square}")))
            }
            _ if is_own => {
                self.selected = Some(square);
                let can_move = targets(moves, square).next().is_some();
                if can_move { Ok(None) } else { Err("That piece has no legal move.".into()) }
            }
            _ => Err(format!("Choose one of {}'s pieces first.", picture.turn)),
        }
    }

    /// Whether letting the mouse go here ends a drag.
    pub fn is_drop(&self, square: Square) -> bool {
        self.selected.is_some_and(|from| from != square)
    }
}

/// Where the piece on a square can be put down.
pub(super) fn targets(moves: &[LegalMove], from: Square) -> impl Iterator<Item = Square> {
    let from = from.to_string();
    moves.iter().filter(move |mv| mv.from == from).filter_map(|mv| Square::parse(&mv.to))
}
