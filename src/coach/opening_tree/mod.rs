//! The openings of some games: each move with its count and score, joined by transposition.

mod faults;

pub use faults::WrongTurn;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::learn::{Kept, PlayedGame};
use crate::chess::{
    board::{Color, Move, Position},
    pgn::{GameResult, Record},
    text::counted,
};

/// The half-moves of each game that count.
pub const TREE_PLIES: usize = 30;

/// One of a player's games, with its result.
#[derive(Clone)]
pub struct ScoredGame {
    pub played: PlayedGame,
    pub result: GameResult,
}

impl Kept for ScoredGame {
    const PURPOSE: &'static str = "prepared from";

    fn of(record: &Record, side: Color) -> Self {
        Self { played: PlayedGame::of(record, side), result: record.result }
    }
}

/// Some games, and the results of those that have one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Tally {
    pub games: u32,
    /// White's and Black's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Tally {
    fn add(&mut self, result: GameResult) {
        self.games += 1;
        match result {
            GameResult::Win(winner) => self.wins[winner.index()] += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Unknown => {}
        }
    }

    pub fn finished(self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// This side's share of the points in percent, if any game has a result.
    pub fn score(self, side: Color) -> Option<f32> {
        let points = self.wins[side.index()] as f32 + self.draws as f32 / 2.0;
        (self.finished() > 0).then(|| 100.0 * points / self.finished() as f32)
    }

    /// Such as `38% in 13 games`.
    pub fn text(self, side: Color) -> Option<String> {
        Some(format!("{:.0}% in {}", self.score(side)?, counted(self.finished() as usize, "game")))
    }
}

/// A move, and the games in which it was played from a position, however they came there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub mv: Move,
    pub tally: Tally,
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct Node {
    reached: Tally,
    /// Each as its bits.
    moves: Vec<(u16, Tally)>,
}

/// It is keyed by the positions' hashes, so it may be sent to a task but not stored.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct OpeningTree(HashMap<u64, Node>);

impl OpeningTree {
    /// Of the games in which a player had this side.
    pub fn of(games: &[ScoredGame], side: Color) -> Self {
        let mut tree = Self::default();
        for game in games.iter().filter(|game| game.played.side == side) {
            tree.add(&game.played.moves, game.result);
        }
        tree
    }

    /// Adds a game's main line, unless it starts from another position than the standard one.
    pub fn add_record(&mut self, record: &Record) {
        if !record.chess960 && record.start.hash() == Position::default().hash() {
            let moves = record.line.moves.iter().take(TREE_PLIES).map(|annotated| annotated.mv);
            self.add(&Vec::from_iter(moves), record.result);
        }
    }

    /// Adds legal moves from the standard start. A position counts once, also if it is repeated.
    pub fn add(&mut self, moves: &[Move], result: GameResult) {
        let (moves, mut position) = (&moves[..moves.len().min(TREE_PLIES)], Position::default());
        let mut passed = Vec::with_capacity(moves.len() + 1);
        for mv in moves.iter().copied().map(Some).chain([None]) {
            if !passed.contains(&position.hash()) {
                passed.push(position.hash());
                self.0.entry(position.hash()).or_default().add(mv, result);
            }
            if let Some(mv) = mv {
                position.make(mv);
            }
        }
    }

    /// The games that reached a position.
    pub fn tally(&self, position: &Position) -> Tally {
        self.0.get(&position.hash()).map_or_else(Tally::default, |node| node.reached)
    }

    /// The commonest first.
    pub fn branches(&self, position: &Position) -> Vec<Branch> {
        let moves = self.0.get(&position.hash()).map_or(&[][..], |node| &node.moves);
        let branches =
            moves.iter().map(|&(bits, tally)| Branch { mv: Move::from_bits(bits), tally });
        let mut branches = Vec::from_iter(branches.filter(|branch| position.is_legal(branch.mv)));
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.tally.games));
        branches
    }
}

impl Node {
    fn add(&mut self, mv: Option<Move>, result: GameResult) {
        self.reached.add(result);
        let Some(bits) = mv.map(Move::bits) else { return };
        let place = self.moves.iter().position(|&(known, _)| known == bits).unwrap_or_else(|| {
            // Most positions only ever have one move.
            self.moves.reserve_exact(1);
            self.moves.push((bits, Tally::default()));
            self.moves.len() - 1
        });
        self.moves[place].1.add(result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::game::Game, engine::search::Signals};

    const WON: GameResult = GameResult::Win(Color::White);
    const LOST: GameResult = GameResult::Win(Color::Black);

    impl OpeningTree {
        /// So many games with each line and result.
        pub(in crate::coach) fn of_lines(lines: &[(usize, &str, GameResult)]) -> Self {
            let mut tree = Self::default();
            for &(count, line, result) in lines {
                (0..count).for_each(|_| tree.add(Game::of("", line).moves(), result));
            }
            tree
        }
    }

    fn wrong_turns(tree: &OpeningTree) -> Vec<String> {
        let habits = tree.habits(Color::White).into_iter();
        let turns = habits.filter_map(|habit| habit.examine(1500, &Signals::default()));
        WrongTurn::earliest(turns.collect()).into_iter().map(|turn| turn.sentence).collect()
    }

    #[test]
    fn transpositions_meet_and_a_repeated_position_counts_once() {
        let tree = OpeningTree::of_lines(&[
            (2, "d4 Nf6 c4 e6 Nc3", WON),
            (1, "c4 e6 d4 Nf6 Nc3", GameResult::Draw),
            (1, "Nf3 Nf6 Ng1 Ng8 c4 Nf6 d4 e6 g3", GameResult::Unknown),
        ]);
        let branches = tree.branches(Game::of("", "d4 e6 c4 Nf6").position());
        assert_eq!(Vec::from_iter(branches.iter().map(|one| one.mv.uci(false))), ["b1c3", "g2g3"]);
        assert_eq!(branches[0].tally.text(Color::White).unwrap(), "83% in 3 games");
        assert_eq!(branches[1].tally.score(Color::White), None);
        assert_eq!(tree.tally(&Position::default()).games, 4);
    }

    #[test]
    fn a_bad_opening_is_traced_to_its_first_bad_move() {
        let tree = OpeningTree::of_lines(&[(3, "e4 e5 Nf3 Nc6 Nxe5 Nxe5 Qh5 Nc6 Qxh7", LOST)]);
        let [told] = &wrong_turns(&tree)[..] else { panic!() };
        assert!(
            told.starts_with("After 1. e4 e5 2. Nf3 Nc6 you played 3. Nxe5 in 3 games"),
            "{told}"
        );
    }

    #[test]
    fn a_sound_move_is_blamed_only_for_results_that_are_beyond_chance() {
        let tree = |games| OpeningTree::of_lines(&[(games, "e4", WON), (games, "d4", LOST)]);
        assert!(wrong_turns(&tree(2)).is_empty());
        let [told] = &wrong_turns(&tree(12))[..] else { panic!() };
        assert!(told.contains("1. d4 in 12 games") && told.contains("100% in 12 games"), "{told}");
    }
}
