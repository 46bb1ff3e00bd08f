//! The openings that a player means to play with one colour.

mod departure;
mod file;
mod survey;
#[cfg(test)]
mod tests;

pub use departure::Leaver;
pub(super) use file::state_side;
pub use survey::likeliest_lines;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::opening_tree::{OpeningTree, WrongTurn};
use crate::chess::{
    board::{Color, Move, Position},
    game::Game,
    pgn::{BadGame, MAX_GAME_BYTES, MAX_NESTING, Variation},
};

const MAX_MOVES: usize = 20_000;
const MAX_PLIES: usize = 120;

#[derive(Debug, thiserror::Error)]
pub enum RepertoireError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Game(#[from] BadGame),
    #[error("game {0} is Chess960, and a repertoire is of standard chess")]
    Chess960(usize),
    #[error("game {0} starts from a position that no line of the repertoire leads to")]
    Unreached(usize),
    #[error("a repertoire's lines start from the standard position")]
    OtherStart,
    #[error("there are no moves in it")]
    Empty,
    #[error(
        "it does not show whose repertoire it is: add the tag [Orientation \"white\"] or [Orientation \"black\"]"
    )]
    UnknownSide,
    #[error("a repertoire holds at most 20,000 half-moves, in lines of at most 120")]
    TooManyMoves,
    #[error("a repertoire holds at most 1 MB of PGN, with variations at most 100 deep")]
    TooLarge,
}

/// It is stored as the PGN that it displays as. A change that is refused leaves it as it was.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(into = "String", try_from = "String")]
pub struct Repertoire {
    side: Color,
    /// From the standard start. No move is offered twice, and none is a pass.
    tree: Variation,
}

/// For each position's hash, its moves in the tree's order. So transpositions meet.
struct Book(HashMap<u64, Vec<Move>>);

impl Book {
    fn moves(&self, position: &Position) -> &[Move] {
        self.0.get(&position.hash()).map_or(&[], Vec::as_slice)
    }
}

/// Visits each move of a tree with the game before it, the main line's before its variations'.
fn walk(line: &Variation, game: &mut Game, visit: &mut impl FnMut(&Game, Move)) {
    let start = game.moves().len();
    for annotated in &line.moves {
        visit(game, annotated.mv);
        annotated.variations.iter().for_each(|variation| walk(variation, game, visit));
        game.push(annotated.mv);
    }
    game.go_to(start);
}

fn moves_from_start(game: &Game) -> Result<&[Move], RepertoireError> {
    let is_standard = game.positions()[0].hash() == Position::default().hash();
    let is_real = !game.moves().contains(&Move::NONE);
    if is_standard && is_real { Ok(game.moves()) } else { Err(RepertoireError::OtherStart) }
}

impl Repertoire {
    pub fn new(side: Color) -> Self {
        Self { side, tree: Variation::default() }
    }

    /// A player's usual move in each position that they have met more than once with this side.
    /// Where that is a wrong turn, the better move stands in its place.
    pub fn of_games(
        games: &OpeningTree,
        side: Color,
        wrong_turns: &[WrongTurn],
    ) -> Result<Self, RepertoireError> {
        let (mut repertoire, mut passed) = (Self::new(side), HashSet::new());
        let mut waiting = vec![Game::default()];
        while let Some(mut game) = waiting.pop() {
            let mut branches = games.branches(game.position());
            branches.retain(|branch| branch.tally.games > 1);
            if branches.is_empty() || !passed.insert(game.position().hash()) {
                continue;
            }
            if game.position().turn() != side {
                for branch in branches.iter().rev() {
                    let mut next = game.clone();
                    next.push(branch.mv);
                    waiting.push(next);
                }
                continue;
            }
            let usual = game.position().after(branches[0].mv).hash();
            let wrong = wrong_turns.iter().find(|turn| turn.habit.game.position().hash() == usual);
            let better = wrong.and_then(|turn| turn.better.as_ref()?.moves().last().copied());
            game.push(better.filter(|&mv| game.position().is_legal(mv)).unwrap_or(branches[0].mv));
            repertoire.tree.add(game.moves());
            waiting.push(game);
        }
        repertoire.checked()
    }

    pub fn side(&self) -> Color {
        self.side
    }

    /// Of both sides.
    pub fn count_moves(&self) -> usize {
        self.tree.count_moves()
    }

    /// The positions in which it has several moves for the player.
    pub fn count_forks(&self) -> usize {
        let (book, mut forks) = (self.book(), HashSet::new());
        walk(&self.tree, &mut Game::default(), &mut |game, _| {
            let position = game.position();
            if position.turn() == self.side && book.moves(position).len() > 1 {
                forks.insert(position.hash());
            }
        });
        forks.len()
    }

    /// Its moves in a position, by whatever order that was reached. The chief one is first.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        self.book().moves(position).to_vec()
    }

    /// Adds the moves of a game, up to its current position.
    pub fn add(&mut self, game: &Game) -> Result<(), RepertoireError> {
        self.merge(&Self { side: self.side, tree: Variation::of(moves_from_start(game)?) })
    }

    /// Adds all that another has, with its comments.
    pub fn merge(&mut self, other: &Self) -> Result<(), RepertoireError> {
        let mut merged = self.clone();
        merged.tree.merge(&other.tree);
        *self = merged.checked()?;
        Ok(())
    }

    /// Removes a game's last move and all that follows it, by whatever order it is reached.
    pub fn remove(&mut self, game: &Game) {
        let Some((position, mv)) = game.recent_move(0) else { return };
        let mut routes = Vec::new();
        walk(&self.tree, &mut Game::default(), &mut |before, known| {
            if known == mv && before.position().hash() == position.hash() {
                routes.push([before.moves(), &[mv]].concat());
            }
        });
        routes.iter().for_each(|route| self.tree.remove(route));
    }

    fn book(&self) -> Book {
        let mut book = Book(HashMap::new());
        walk(&self.tree, &mut Game::default(), &mut |game, mv| {
            let moves = book.0.entry(game.position().hash()).or_default();
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        });
        book
    }

    /// What is stored must be readable again.
    fn checked(self) -> Result<Self, RepertoireError> {
        if self.count_moves() > MAX_MOVES || longest_line(&self.tree) > MAX_PLIES {
            Err(RepertoireError::TooManyMoves)
        } else if self.tree.nesting() >= MAX_NESTING
            || self.to_string().len() as u64 >= MAX_GAME_BYTES
        {
            Err(RepertoireError::TooLarge)
        } else {
            Ok(self)
        }
    }
}

/// In half-moves.
fn longest_line(line: &Variation) -> usize {
    let mut longest = line.moves.len();
    for (ply, annotated) in line.moves.iter().enumerate() {
        for variation in &annotated.variations {
            longest = longest.max(ply + longest_line(variation));
        }
    }
    longest
}
