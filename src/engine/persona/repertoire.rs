//! A personality's openings.

use std::collections::HashMap;

use crate::chess::board::{Color, Move, Position};

/// Lines from the standard start, counted by position so that transpositions meet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    /// For each colour, with their weights.
    lines: [Vec<(Vec<Move>, u32)>; 2],
    choices: HashMap<u64, Vec<(Move, u32)>>,
}

impl Repertoire {
    /// Adds this weight to each of this side's moves in a legal line.
    pub fn add(&mut self, side: Color, line: Vec<Move>, weight: u32) {
        let mut position = Position::default();
        for &mv in &line {
            if position.turn() == side {
                let choices = self.choices.entry(position.hash()).or_default();
                match choices.iter_mut().find(|(known, _)| *known == mv) {
                    Some((_, total)) => *total = total.saturating_add(weight),
                    None => choices.push((mv, weight)),
                }
            }
            position.make(mv);
        }
        self.lines[side.index()].push((line, weight));
    }

    pub fn choices(&self, position: &Position) -> &[(Move, u32)] {
        self.choices.get(&position.hash()).map_or(&[], Vec::as_slice)
    }

    pub fn lines(&self, side: Color) -> &[(Vec<Move>, u32)] {
        &self.lines[side.index()]
    }

    /// Of all this side's lines.
    pub fn weight(&self, side: Color) -> u64 {
        self.lines(side).iter().map(|&(_, weight)| u64::from(weight)).sum()
    }

    /// The ways that its lines go on from here to its next move, the heaviest first.
    pub fn continuations(&self, side: Color, start: &[Move]) -> Vec<(&[Move], u64)> {
        let length = if start.is_empty() { 1 + side.index() } else { start.len() + 2 };
        let mut totals: Vec<(&[Move], u64)> = Vec::new();
        for (line, weight) in self.lines(side).iter().filter(|(line, _)| line.starts_with(start)) {
            let Some(longer) = line.get(..length) else { continue };
            match totals.iter_mut().find(|(known, _)| *known == longer) {
                Some((_, total)) => *total += u64::from(*weight),
                None => totals.push((longer, u64::from(*weight))),
            }
        }
        totals.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::Game;

    #[test]
    fn transposed_lines_add_up_and_only_own_moves_count() {
        let mut repertoire = Repertoire::default();
        for (line, weight) in [("d4 Nf6 c4 e6 Nc3", 2), ("c4 e6 d4 Nf6 Nc3", 3)] {
            repertoire.add(Color::White, Game::of("", line).moves().to_vec(), weight);
        }
        let weights = |line| {
            repertoire
                .choices(Game::of("", line).position())
                .iter()
                .map(|choice| choice.1)
                .collect::<Vec<_>>()
        };
        assert_eq!(weights("d4 e6 c4 Nf6"), [5]);
        assert_eq!(weights(""), [2, 3]);
        assert!(weights("d4").is_empty());
    }
}
