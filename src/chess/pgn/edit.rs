//! Changes to a tree of moves. A place in it is named by the moves that lead there, which stay
//! true however the lines are ordered.

use std::mem::take;

use super::{AnnotatedMove, Variation};
use crate::chess::board::Move;

/// These expect a tree in which no move is offered twice, and the first move of a variation has no
/// variations of its own. [`Self::merge`] makes any tree so.
impl Variation {
    /// The line that holds the last of these moves, and its half-moves up to there.
    fn find(&mut self, moves: &[Move]) -> Option<(&mut Self, usize)> {
        let shared = self.shared_plies(moves);
        let Some(&next) = moves.get(shared) else { return Some((self, shared)) };
        let variations = &mut self.moves.get_mut(shared)?.variations;
        variations.iter_mut().find(|line| line.starts_with(next))?.find(&moves[shared..])
    }

    fn shared_plies(&self, moves: &[Move]) -> usize {
        self.moves.iter().zip(moves).take_while(|(annotated, mv)| annotated.mv == **mv).count()
    }

    fn starts_with(&self, mv: Move) -> bool {
        self.moves.first().is_some_and(|first| first.mv == mv)
    }

    /// How many of these moves the tree has.
    pub fn known_plies(&self, moves: &[Move]) -> usize {
        let shared = self.shared_plies(moves);
        let (Some(fork), Some(&next)) = (self.moves.get(shared), moves.get(shared)) else {
            return shared;
        };
        let variation = fork.variations.iter().find(|line| line.starts_with(next));
        shared + variation.map_or(0, |line| line.known_plies(&moves[shared..]))
    }

    /// The last of these moves, if the tree has it.
    pub fn move_mut(&mut self, moves: &[Move]) -> Option<&mut AnnotatedMove> {
        let (line, plies) = self.find(moves)?;
        line.moves.get_mut(plies.checked_sub(1)?)
    }

    /// Adds those of these moves that the tree lacks: to the end of a line, or as its last variation.
    pub fn add(&mut self, moves: &[Move]) {
        let (known, new) = moves.split_at(self.known_plies(moves));
        let Some((line, plies)) = self.find(known).filter(|_| !new.is_empty()) else { return };
        match line.moves.get_mut(plies) {
            Some(fork) => fork.variations.push(Self::of(new)),
            None => line.moves.extend(Self::of(new).moves),
        }
    }

    /// Adds all that another tree from the same position has, with its comments and marks.
    pub fn merge(&mut self, other: &Self) {
        add_missing(&mut self.comments, &other.comments);
        self.merge_line(&[], other);
    }

    fn merge_line(&mut self, before: &[Move], line: &Self) {
        let moves = [before, &Vec::from_iter(line.moves.iter().map(|one| one.mv))].concat();
        self.add(&moves);
        for (annotated, ply) in line.moves.iter().zip(before.len()..) {
            self.annotate(&moves[..=ply], &annotated.nags, &annotated.comments);
            for variation in &annotated.variations {
                self.merge_line(&moves[..ply], variation);
                // What stands before a variation goes to its first move, which may be promoted.
                let first = variation.moves.first().unwrap_or(annotated).mv;
                let first = [&moves[..ply], &[first]].concat();
                self.annotate(&first, &variation.nags, &variation.comments);
                self.annotate(&moves[..=ply], &[], &variation.after);
            }
        }
    }

    fn annotate(&mut self, moves: &[Move], nags: &[u8], comments: &[String]) {
        if nags.len() + comments.len() > 0
            && let Some(annotated) = self.move_mut(moves)
        {
            add_missing(&mut annotated.nags, nags);
            add_missing(&mut annotated.comments, comments);
        }
    }

    /// The line that the variation of these moves leaves, the place of the fork in it, and the
    /// variation's number there. `None` on the main line.
    fn fork(&mut self, moves: &[Move]) -> Option<(&mut Self, usize, usize)> {
        let before = moves.len() - self.find(moves)?.1;
        let (line, plies) = self.find(&moves[..before])?;
        let first = *moves.get(before)?;
        let number =
            line.moves.get(plies)?.variations.iter().position(|one| one.starts_with(first))?;
        Some((line, plies, number))
    }

    /// Lets the variation of these moves change places with the line that it leaves. Returns
    /// false on the main line.
    pub fn promote(&mut self, moves: &[Move]) -> bool {
        let Some((line, plies, number)) = self.fork(moves) else { return false };
        let mut old = line.moves.split_off(plies);
        let mut others = take(&mut old[0].variations);
        line.moves.extend(others.remove(number).moves);
        others.insert(0, Self { moves: old, ..Self::default() });
        line.moves[plies].variations = others;
        true
    }

    /// Removes the last of these moves and all that follows it. The moves in its place stay.
    pub fn remove(&mut self, moves: &[Move]) {
        let Some((line, plies @ 1..)) = self.find(moves) else { return };
        let mut others = take(&mut line.moves[plies - 1].variations);
        if !others.is_empty() {
            line.moves.truncate(plies - 1);
            line.moves.extend(others.remove(0).moves);
            line.moves[plies - 1].variations = others;
        } else if plies == 1
            && let Some((line, plies, number)) = self.fork(moves)
        {
            line.moves[plies].variations.remove(number);
        } else if let Some((line, plies)) = self.find(moves) {
            line.moves.truncate(plies - 1);
        }
    }

    /// With those of its variations.
    pub fn count_moves(&self) -> usize {
        self.moves.len() + self.all_variations().map(Self::count_moves).sum::<usize>()
    }

    /// How deep its variations lie within each other.
    pub fn nesting(&self) -> usize {
        self.all_variations().map(|line| 1 + line.nesting()).max().unwrap_or(0)
    }

    fn all_variations(&self) -> impl Iterator<Item = &Self> {
        self.moves.iter().flat_map(|annotated| &annotated.variations)
    }
}

fn add_missing<T: Clone + PartialEq>(own: &mut Vec<T>, others: &[T]) {
    for other in others {
        if !own.contains(other) {
            own.push(other.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::chess::{
        game::Game,
        pgn::{Reader, Record},
    };

    fn tree(text: &str) -> Variation {
        let mut tree = Variation::default();
        tree.merge(&Reader::new(text.as_bytes()).record(1).unwrap().line);
        tree
    }

    fn line(moves: &str) -> Vec<Move> {
        Game::of("", moves).moves().to_vec()
    }

    #[test]
    fn merging_joins_what_is_offered_twice_and_keeps_every_comment() {
        let odd = "{a} 1. e4 {b} (1. e4 e5 $1) ({c} 1. d4 (1. c4)) {d} *";
        assert_eq!(tree(odd), tree("{a} 1. e4 {b} {d} (1. d4 {c}) (1. c4) e5 $1 *"));
    }

    #[test]
    fn a_variation_is_promoted_one_step_at_a_time() {
        let mut edited = tree("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) (1... e6) 2. Nf3 *");
        assert!(edited.promote(&line("e4 c5 c3")));
        assert_eq!(edited, tree("1. e4 e5 (1... c5 2. c3 (2. Nf3) d5) (1... e6) 2. Nf3 *"));
        assert!(edited.promote(&line("e4 c5 c3 d5")));
        assert_eq!(edited, tree("1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) d5 *"));
        assert!(!edited.promote(&line("e4 c5")));
    }

    /// Every line from the start, as a set.
    fn lines(tree: &Variation, before: &[u16], all: &mut BTreeSet<Vec<u16>>) {
        let mut moves = before.to_vec();
        for annotated in &tree.moves {
            annotated.variations.iter().for_each(|other| lines(other, &moves, all));
            moves.push(annotated.mv.bits());
            assert!(all.insert(moves.clone()));
        }
    }

    #[test]
    fn random_edits_change_only_the_lines_that_they_name() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut record, mut wanted) = (Record::default(), BTreeSet::new());
        for _ in 0..2000 {
            let mut game = Game::default();
            for _ in 0..rng.random_range(1..5) {
                game.push(game.position().legal_moves().take(3).choose(&mut rng).unwrap());
            }
            let (moves, mut found) = (game.moves(), BTreeSet::new());
            let bits = Vec::from_iter(moves.iter().map(|mv| mv.bits()));
            match rng.random_range(0..5) {
                0 => {
                    record.line.remove(moves);
                    wanted.retain(|line: &Vec<u16>| !line.starts_with(&bits));
                }
                1 => _ = record.line.promote(moves),
                _ => {
                    record.line.add(moves);
                    wanted.extend((1..=bits.len()).map(|plies| bits[..plies].to_vec()));
                }
            }
            lines(&record.line, &[], &mut found);
            assert_eq!((record.line.count_moves(), &found), (wanted.len(), &wanted));
            assert_eq!(tree(&record.to_string()), record.line);
        }
    }
}
