//! Addresses in a game's tree of moves, and changes made through them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{AnnotatedMove, Record, Variation};
use crate::chess::{board::Move, game::Game};

/// A position in a tree. `14` lies after 14 half-moves of the main line, and `6.0.3` three into
/// the first variation that leaves it after 6.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Path {
    /// For each line that is left: the half-moves before that, and the variation that is taken.
    branches: Vec<(usize, usize)>,
    /// The half-moves along the last line.
    plies: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("a path is an odd count of numbers with dots between them")]
pub struct BadPath;

impl Path {
    /// After this many half-moves of the main line.
    pub fn main(plies: usize) -> Self {
        Self { branches: Vec::new(), plies }
    }

    /// The half-moves before it, if it is on the main line.
    pub fn main_plies(&self) -> Option<usize> {
        self.branches.is_empty().then_some(self.plies)
    }

    /// One move on along its line.
    pub fn next(&self) -> Self {
        Self { branches: self.branches.clone(), plies: self.plies + 1 }
    }

    /// The same position, as the start of one of the next move's variations.
    pub fn branch(&self, variation: usize) -> Self {
        Self { branches: [&self.branches[..], &[(self.plies, variation)]].concat(), plies: 0 }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (plies, variation) in &self.branches {
            write!(f, "{plies}.{variation}.")?;
        }
        write!(f, "{}", self.plies)
    }
}

impl FromStr for Path {
    type Err = BadPath;

    fn from_str(text: &str) -> Result<Self, BadPath> {
        let numbers: Result<Vec<usize>, _> = text.split('.').map(str::parse).collect();
        let numbers = numbers.map_err(|_| BadPath)?;
        let (pairs, &[plies]) = numbers.as_chunks() else { return Err(BadPath) };
        Ok(Self { branches: pairs.iter().map(|&[plies, taken]| (plies, taken)).collect(), plies })
    }
}

impl TryFrom<String> for Path {
    type Error = BadPath;

    fn try_from(text: String) -> Result<Self, BadPath> {
        text.parse()
    }
}

impl From<Path> for String {
    fn from(path: Path) -> Self {
        path.to_string()
    }
}

impl Record {
    /// The moves that lead to a path; `None` if the tree lacks it, or a null move is among them.
    pub fn game_at(&self, path: &Path) -> Option<Game> {
        let (mut line, mut moves) = (&self.line, Vec::new());
        for &(plies, variation) in &path.branches {
            moves.extend(line.moves.get(..plies)?);
            line = line.moves.get(plies)?.variations.get(variation)?;
        }
        moves.extend(line.moves.get(..path.plies)?);
        let mut game = Game::new(self.start.clone());
        for annotated in moves {
            game.push(Some(annotated.mv).filter(|&mv| mv != Move::NONE)?);
        }
        Some(game)
    }
}

impl Variation {
    /// Goes on with this move after so many half-moves. What followed there becomes a variation.
    pub fn branch_off(&mut self, plies: usize, mv: Move) {
        let mut old = self.moves.split_off(plies);
        let mut new = AnnotatedMove::new(mv);
        if let Some(first) = old.first_mut() {
            new.variations = std::mem::take(&mut first.variations);
            new.variations.insert(0, Self { moves: old, ..Self::default() });
        }
        self.moves.push(new);
    }

    /// Ends the line after so many half-moves, and keeps the rest in a variation of its last move.
    /// A line cannot end at its start without loss, so then it stays whole.
    pub fn end_at(&mut self, plies: usize) {
        if plies == 0 || plies >= self.moves.len() {
            return;
        }
        let mut rest = self.moves.split_off(plies);
        let last = &mut self.moves[plies - 1];
        rest.insert(0, AnnotatedMove::new(last.mv));
        last.variations.push(Self { moves: rest, ..Self::default() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    fn tree() -> Record {
        let text = "1. e4 e5 {open} (1... c5 2. Nf3 (2. c3 d5) (2. -- d6)) 2. Nf3 *";
        Reader::new(text.as_bytes()).record(1).unwrap()
    }

    fn moves(record: &Record) -> String {
        record
            .to_string()
            .split_once("\n\n")
            .unwrap()
            .1
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_path_leads_through_variations() {
        let at = |text: &str| tree().game_at(&text.parse().unwrap());
        assert_eq!(at("2"), Some(Game::of("", "e4 e5")));
        assert_eq!(at("1.0.1.0.2"), Some(Game::of("", "e4 c5 c3 d5")));
        assert_eq!([at("4"), at("1.1.1"), at("1.0.1.1.2")], [None, None, None]);
        assert_eq!(Path::main(1).branch(0).next().to_string(), "1.0.1");
        assert!(["", "1.0", "-1", "a"].iter().all(|text| text.parse::<Path>().is_err()));
    }

    #[test]
    fn moves_that_are_left_become_variations() {
        let (mut branched, mut ended) = (tree(), tree());
        branched.line.branch_off(1, Game::of("", "e4 d5").moves()[1]);
        assert!(moves(&branched).starts_with("1. e4 d5 ( 1... e5 { open } 2. Nf3 ) ( 1... c5 "));
        ended.line.end_at(2);
        assert!(moves(&ended).ends_with(" ( 1... e5 2. Nf3 ) *"), "{}", moves(&ended));
    }
}
