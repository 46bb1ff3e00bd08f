//! A game's moves, and a cursor that walks through them.

use super::{MoveError, Outcome, parse_move};
use crate::chess::board::{Color, Move, Position, Role};

/// A start position and the moves played from it. The default is a new standard game.
///
/// ```
/// use understudy::{Color, Game, Outcome};
///
/// let mut game = Game::default();
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     game.play(text)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate(Color::Black)));
/// game.step_back();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), understudy::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    cursor: usize,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl Game {
    /// A game that starts from this position.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), cursor: 0 }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.cursor]
    }

    /// The moves that led to the current position.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.cursor]
    }

    /// Plays a move given in SAN or UCI notation. Moves that were stepped back over are dropped.
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = parse_move(self.position(), text)?;
        self.push(mv);
        Ok(mv)
    }

    /// Steps one half-move back. Returns false at the start.
    pub fn step_back(&mut self) -> bool {
        self.cursor > 0 && self.go_to(self.cursor - 1)
    }

    /// Steps one half-move forward again. Returns false at the end.
    pub fn step_forward(&mut self) -> bool {
        self.go_to(self.cursor + 1)
    }

    /// Goes to the position after this many half-moves. Returns false if there is none.
    pub fn go_to(&mut self, half_moves: usize) -> bool {
        let exists = half_moves <= self.moves.len();
        if exists {
            self.cursor = half_moves;
        }
        exists
    }

    /// How the game has ended at the current position, without any claim.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if position.is_checkmate() {
            Some(Outcome::Checkmate(!position.turn()))
        } else if !position.has_legal_move() {
            Some(Outcome::Stalemate)
        } else if position.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= 150 {
            Some(Outcome::SeventyFiveMoves)
        } else {
            (self.occurrences(position) >= 5).then_some(Outcome::FivefoldRepetition)
        }
    }

    /// The outcome if every draw that can be claimed is claimed, as engines' games go.
    pub fn outcome_with_claims(&self) -> Option<Outcome> {
        self.outcome().or_else(|| {
            if self.position().halfmove_clock() >= 100 {
                Some(Outcome::FiftyMoves)
            } else {
                (self.occurrences(self.position()) >= 3).then_some(Outcome::ThreefoldRepetition)
            }
        })
    }

    /// Plays a legal move.
    pub(crate) fn push(&mut self, mv: Move) {
        let next = self.position().after(mv);
        self.moves.truncate(self.cursor);
        self.positions.truncate(self.cursor + 1);
        self.moves.push(mv);
        self.positions.push(next);
        self.cursor += 1;
    }

    /// The positions from the start to the current one.
    pub(crate) fn positions(&self) -> &[Position] {
        &self.positions[..=self.cursor]
    }

    /// Each capture that this side has made: the role of the taker, and of the piece taken.
    pub(crate) fn captures(&self, side: Color) -> impl Iterator<Item = (Role, Role)> {
        let own = self
            .positions
            .iter()
            .zip(self.moves())
            .filter(move |(before, _)| before.turn() == side);
        own.filter_map(|(before, &mv)| Some((before.mover(mv).role(), before.victim(mv)?)))
    }

    /// A move counted back from the last (0), with the position that it was played in. A null
    /// move is none.
    pub(crate) fn recent_move(&self, back: usize) -> Option<(&Position, Move)> {
        let index = self.cursor.checked_sub(back + 1)?;
        Some((&self.positions[index], self.moves[index])).filter(|&(_, mv)| mv != Move::NONE)
    }

    /// The positions that can still come again, oldest first, ending with the current one.
    pub(crate) fn repeatable_positions(&self) -> &[Position] {
        let first = self.cursor.saturating_sub(self.position().halfmove_clock().into());
        let null = self.moves()[first..].iter().rposition(|&mv| mv == Move::NONE);
        let first = null.map_or(first, |null| first + null + 1);
        &self.positions[first..=self.cursor]
    }

    /// How often a position has stood since the last capture or pawn move.
    pub(crate) fn occurrences(&self, position: &Position) -> usize {
        self.repeatable_positions().iter().filter(|past| past.hash() == position.hash()).count()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    impl Game {
        /// A game for a test; an empty FEN is the standard start.
        pub(crate) fn of(fen: &str, moves: &str) -> Self {
            let mut game =
                if fen.is_empty() { Self::default() } else { Self::new(fen.parse().unwrap()) };
            for text in moves.split_whitespace() {
                game.play(text).unwrap();
            }
            game
        }
    }

    #[test]
    fn repetition_is_claimable_at_three_and_final_at_five() {
        let outcomes = |rounds| {
            let game = Game::of("", &"Nf3 Nf6 Ng1 Ng8 ".repeat(rounds));
            (game.outcome(), game.outcome_with_claims())
        };
        assert_eq!(outcomes(1), (None, None));
        assert_eq!(outcomes(2), (None, Some(Outcome::ThreefoldRepetition)));
        assert_eq!(outcomes(4).0, Some(Outcome::FivefoldRepetition));
    }

    #[test]
    fn nothing_repeats_across_a_null_move() {
        let mut game = Game::default();
        (0..4).for_each(|_| game.push(Move::NONE));
        assert_eq!(game.outcome_with_claims(), None);
    }

    #[test]
    fn lost_castling_rights_make_a_different_position() {
        let game = Game::of("r3k3/8/8/8/8/8/8/4K2R w Kq -", &"Rh2 Ra7 Rh1 Ra8 ".repeat(2));
        assert_eq!(game.outcome_with_claims(), None);
    }

    #[test]
    fn move_rules_yield_to_mate() {
        let at = |clock: u32, mv| Game::of(&format!("7k/8/6K1/8/8/8/8/R7 w - - {clock} 90"), mv);
        assert_eq!(at(98, "Ra2").outcome_with_claims(), None);
        assert_eq!(at(99, "Ra2").outcome_with_claims(), Some(Outcome::FiftyMoves));
        assert_eq!(at(148, "Ra2").outcome(), None);
        assert_eq!(at(149, "Ra2").outcome(), Some(Outcome::SeventyFiveMoves));
        assert!(matches!(at(149, "Ra8").outcome(), Some(Outcome::Checkmate(_))));
    }

    #[test]
    fn stalemate_and_dead_positions_are_drawn() {
        let outcome = |board: &str| Game::of(&format!("{board} b - -"), "").outcome();
        assert_eq!(outcome("7k/5Q2/6K1/8/8/8/8/8"), Some(Outcome::Stalemate));
        assert_eq!(outcome("7k/8/8/8/8/8/8/KN6"), Some(Outcome::InsufficientMaterial));
        assert_eq!(outcome("6bk/8/8/8/8/8/8/KB6"), Some(Outcome::InsufficientMaterial));
        assert_eq!(outcome("5b1k/8/8/8/8/8/8/KB6"), None);
        assert_eq!(outcome("7k/8/8/8/8/8/8/KNN5"), None);
    }

    #[test]
    fn the_cursor_walks_and_a_new_move_drops_the_rest() {
        let mut game = Game::of("", "e4 e5 Nf3");
        assert!(!game.step_forward() && !game.go_to(4));
        assert!(game.go_to(0) && !game.step_back());
        assert!(game.step_forward());
        game.play("c5").unwrap();
        assert_eq!(game, Game::of("", "e4 c5"));
    }
}
