//! How much each move appeals to a player, given a style and perhaps a lapse.

use super::{Deliberation, Level, deliberation::felt_pawns, policy::normalise};
use crate::{board::Move, persona::Style, search::Searcher};

/// The least appeal, below the highest, of a move that comes to mind: at all, and in a lapse.
const PLAUSIBLE: f32 = -3.0;
const TEMPTING: f32 = -2.0;
const FLAW_DEPTH: i32 = 4;
/// In felt pawns, each of which adds 1 to a tempting move's logit.
const GREATEST_FLAW: f32 = 1.5;
/// A style sometimes finds a better move too, which pays for this much elsewhere.
const TOLERATED_FLAW: f32 = 0.016;
/// The most that a style can add to the weight of a felt pawn.
const GREATEST_CARE: f32 = 3.0;

pub(super) struct Impulses {
    /// Logits, from about 0 down.
    pub appeals: Vec<f32>,
    /// What they would be without the style.
    plain: Vec<f32>,
    /// The index of each plausible move, and the felt pawns that a short search finds it to lose.
    flaws: Vec<(usize, f32)>,
}

impl Impulses {
    pub fn new(
        seen: &Deliberation,
        level: &Level,
        style: &Style,
        is_lapse: bool,
        searcher: &mut Searcher,
    ) -> Self {
        let [appeals, plain] = [style, &Style::PLAIN].map(|style| {
            let tastes = style.tastes(&seen.features, &seen.moves);
            let logits: Vec<f32> = tastes
                .iter()
                .zip(&seen.naturalness)
                .map(|(taste, natural)| taste + level.naturalness as f32 * natural)
                .collect();
            let highest = logits.iter().copied().fold(f32::MIN, f32::max);
            logits.iter().map(|logit| logit - highest).collect::<Vec<f32>>()
        });
        let mut impulses = Self { appeals, plain, flaws: Vec::new() };
        if is_lapse || impulses.appeals != impulses.plain {
            impulses.find_flaws(seen, searcher);
        }
        if is_lapse {
            tempt(&mut impulses.appeals, &impulses.flaws);
            tempt(&mut impulses.plain, &impulses.flaws);
        }
        impulses
    }

    fn find_flaws(&mut self, seen: &Deliberation, searcher: &mut Searcher) {
        let plausible = || {
            (0..seen.moves.len())
                .filter(|&index| self.appeals[index].max(self.plain[index]) >= PLAUSIBLE)
        };
        let moves: Vec<Move> = plausible().map(|index| seen.moves[index]).collect();
        let pawns: Vec<f32> = searcher
            .score_moves(seen.game, &moves, FLAW_DEPTH)
            .into_iter()
            .map(felt_pawns)
            .collect();
        let best = pawns.iter().copied().fold(f32::MIN, f32::max);
        self.flaws = plausible().zip(pawns.iter().map(|pawns| best - pawns)).collect();
    }

    /// How much more than `weight` the scores must count for the style to cost nothing on average.
    /// So a style changes which moves are played, and not how good they are.
    pub fn care(&self, weight: f32, temperature: f32) -> f32 {
        let expected_flaw = |appeals: &[f32], weight: f32| {
            let mut logits: Vec<f32> = self
                .flaws
                .iter()
                .map(|&(index, flaw)| (appeals[index] - weight * flaw) / temperature)
                .collect();
            normalise(&mut logits);
            logits.iter().zip(&self.flaws).map(|(logit, (_, flaw))| logit.exp() * flaw).sum::<f32>()
        };
        let allowed = expected_flaw(&self.plain, weight) + TOLERATED_FLAW;
        let mut cares = (0..30).map(|step| GREATEST_CARE * step as f32 / 30.0);
        cares
            .find(|care| expected_flaw(&self.appeals, weight + care) <= allowed)
            .unwrap_or(GREATEST_CARE)
    }
}

/// In a lapse only the most appealing moves come to mind, and one with a flaw is the likelier.
/// So errors fall on the moves that tempt people, where noise alone would spread them over moves
/// that nobody considers.
fn tempt(appeals: &mut [f32], flaws: &[(usize, f32)]) {
    appeals
        .iter_mut()
        .filter(|appeal| **appeal < TEMPTING)
        .for_each(|appeal| *appeal += 2.0 * TEMPTING);
    for &(index, flaw) in flaws {
        if appeals[index] >= TEMPTING {
            appeals[index] += flaw.min(GREATEST_FLAW);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_taste_for_the_worse_move_needs_care() {
        let care = |appeals: [f32; 2]| {
            Impulses {
                appeals: appeals.into(),
                plain: vec![0.0; 2],
                flaws: vec![(0, 0.0), (1, 2.0)],
            }
            .care(0.3, 0.5)
        };
        assert_eq!([[0.0, 0.0], [0.0, -0.9], [-0.9, 0.0]].map(care), [0.0, 0.0, 0.5]);
    }
}
